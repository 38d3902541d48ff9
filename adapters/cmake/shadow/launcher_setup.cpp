#include "adapters/cmake/shadow/launcher_setup.hpp"

#include "adapters/cmake/launcher/protocol.hpp"
#include "engine/os/linux/tool.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cmutate::cmake {
namespace {

launcher::Settings settings_for(const ShadowOptions& options) {
  return {.prelude = options.prelude,
          .shared_runtime = options.shared_runtime,
          .static_runtime = options.static_runtime,
          .debug_flag = options.lean_debug_information ? "-g1" : "",
          .extra_flags = options.extra_flags};
}

/// The flag for the fastest linker that the project's compiler can call; empty if there is none.
std::string fast_linker_flag(const ShadowOptions& options, const Project& project) {
  if (project.compilations.empty()) return {};
  const Compilation& sample = project.compilations.front();
  // Linkers lay out a program for bare metal each in its own way.
  if (!options.prelude.empty() && options.shared_runtime.empty()) return {};
  for (const std::string linker : {"mold", "lld", "gold"}) {
    std::string flag = "-fuse-ld=" + linker;
    if (find_program("ld." + linker) &&
        run_tool({.arguments = {sample.compiler.program, flag, "-Wl,--version"}}).succeeded())
      return flag;
  }
  return {};
}

} // namespace

void install_launcher(const Path& control, const Path& program) {
  write_file(control / launcher::tally_file, "");
  fs::remove(control / "launcher");
  fs::create_symlink(program, control / "launcher");
}

void write_launcher_settings(const Path& control, const ShadowOptions& options, const Project& project) {
  launcher::Settings settings = settings_for(options);
  if (options.shortcuts) settings.linker_flag = fast_linker_flag(options, project);
  if (!options.prelude.empty()) {
    // The switches of a long chain of operators are nested more deeply than Clang allows by default.
    if (!project.compilations.empty() &&
        std::ranges::all_of(project.compilations, [](const Compilation& each) {
          return each.compiler.family == CompilerFamily::clang;
        }))
      settings.switch_flags = {"-fbracket-depth=2048"};
    // Compilers warn of nothing in a system header, in what it includes, or in its macros.
    const Path quiet = control / launcher::quiet_prelude_file;
    write_file_if_changed(
        quiet, fmt::format("#pragma GCC system_header\n#include \"{}\"\n", options.prelude.string()));
  }
  write_file(control / launcher::settings_file, to_bytes(settings));
}

std::map<std::string, std::string> launcher_cache_entries(const Path& control) {
  // Double quotes, because Make's link scripts are read by CMake and not by a shell.
  const auto command = [&](std::string_view action) {
    return fmt::format(R"("{0}/launcher" {1} "{0}")", control.string(), action);
  };
  return {{"CMUTATE_COMPILE_LAUNCHER", command("compile") + " <LANGUAGE>"},
          {"CMUTATE_LINK_LAUNCHER", command("link")}};
}

std::string describe_options(const ShadowOptions& options) {
  return to_bytes(settings_for(options)) + (options.shortcuts ? "shortcuts" : "") + options.record_id;
}

} // namespace cmutate::cmake
