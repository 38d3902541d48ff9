// Finds the build folder that the user means, and configures it if it is not yet what they asked for.
#include "adapters/cmake/cache.hpp"
#include "adapters/cmake/cmake_project.hpp"
#include "adapters/cmake/presets/choice.hpp"
#include "adapters/cmake/superbuild.hpp"
#include "engine/os/linux/tool.hpp"
#include "engine/support/environment.hpp"
#include "engine/support/error.hpp"
#include "engine/support/shell.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cmutate {
namespace {

bool has_cache(const Path& folder) {
  return fs::exists(folder / cmake::cache_name);
}

/// Whether CMake wrote a build system. A failed first run leaves only a cache.
bool is_generated(const Path& folder) {
  return fs::exists(folder / "cmake_install.cmake") || fs::exists(folder / "Makefile") ||
         fs::exists(folder / "build.ninja");
}

/// The build folder that a preset has configured, if any. Throws if there are several.
std::optional<Path> folder_configured_by_preset(const std::vector<cmake::Preset>& presets,
                                                const Path& sources) {
  std::map<Path, std::string> choices;
  for (const cmake::Preset& preset : presets) {
    if (!preset.binary_dir || !has_cache(*preset.binary_dir)) continue;
    const Path& build = *preset.binary_dir;
    std::error_code missing;
    // Checkouts may share a folder outside them.
    const bool is_ours = is_within(build, sources) ||
                         fs::equivalent(cmake::Cache(build).value("CMAKE_HOME_DIRECTORY"), sources, missing);
    const auto likely = cmake::likely_presets(presets, {sources, build});
    if (is_ours && !likely.empty()) choices.try_emplace(build, likely.front()->name);
  }
  if (choices.empty()) return std::nullopt;
  if (choices.size() == 1) return choices.begin()->first;
  std::string list;
  for (const auto& [build, name] : choices)
    list +=
        fmt::format("\n  {}  ({})", shell_join(std::vector<std::string>{"--preset", name}), build.string());
  throw Error("presets have configured several build folders:" + list, "Choose one with --preset or -B.");
}

Path requested_folder(const BuildRequest& request) {
  const Path here = fs::current_path();
  if (request.build_dir) return normal_path(*request.build_dir);
  Path usual = has_cache(here) ? here : here / "build";
  if (!fs::exists(here / "CMakeLists.txt") || (has_cache(here) && !request.names_preset())) return usual;
  const std::vector<cmake::Preset> presets = cmake::presets_for(request, here);
  if (const cmake::Preset* preset = cmake::requested_preset(presets, request))
    return preset->binary_dir.value_or(here / "build");
  return folder_configured_by_preset(presets, here).value_or(usual);
}

/// Uses CMake's own spelling of the source and build folders, because the generated commands contain it.
BuildLocation location_of(const Path& folder) {
  const cmake::Cache cache(folder);
  const BuildLocation location{cache.value("CMAKE_HOME_DIRECTORY"), cache.value("CMAKE_CACHEFILE_DIR")};
  const std::string cure = fmt::format("Delete {} and configure the project again.", folder.string());
  std::error_code missing;
  if (location.source_root.empty() || location.build_root.empty())
    throw Error(fmt::format("{} is incomplete", (folder / cmake::cache_name).string()), cure);
  if (!fs::equivalent(folder, location.build_root, missing))
    throw Error(fmt::format("the build folder {} was moved or copied from {}", folder.string(),
                            location.build_root.string()),
                cure);
  if (!fs::exists(location.source_root / "CMakeLists.txt"))
    throw Error(
        fmt::format("the sources of {} are no longer in {}", folder.string(), location.source_root.string()),
        cure);
  return {normal_path(location.source_root), normal_path(location.build_root)};
}

std::string name_of_definition(const std::string& definition) {
  return definition.substr(0, definition.find_first_of(":="));
}

bool is_as_requested(const BuildRequest& request, const cmake::Preset* preset, const Path& folder) {
  if (!has_cache(folder) || !is_generated(folder)) return false;
  const cmake::Cache cache(folder);
  const auto is_set = [&](const std::string& definition) {
    const auto entry = cache.entries().find(name_of_definition(definition));
    return entry != cache.entries().end() && definition.ends_with("=" + entry->second);
  };
  return std::ranges::all_of(request.definitions, is_set) &&
         (preset == nullptr || cmake::is_configured_by(*preset, folder));
}

Command configure_command(const BuildRequest& request, const cmake::Preset* preset, const Path& folder) {
  Command command{.arguments = {"cmake"}, .directory = fs::current_path()};
  if (has_cache(folder)) {
    command.directory = location_of(folder).source_root;
    if (const Path used = cmake::Cache(folder).value("CMAKE_COMMAND"); fs::exists(used))
      command.arguments = {used};
    Observer silent;
    if (preset == nullptr)
      command.environment = cmake::choose_presets(request, location_of(folder), silent).configure_environment;
  } else if (!fs::exists(command.directory / "CMakeLists.txt")) {
    throw Error(
        fmt::format("{} is not a CMake build folder, and there is no CMakeLists.txt here to make one from",
                    folder.string()),
        "Run this in the project's top folder, or name a configured build folder with -B.");
  } else if (preset == nullptr) {
    const std::string type = request.configuration.empty() ? "Debug" : request.configuration;
    command.arguments.push_back("-DCMAKE_BUILD_TYPE=" + type); // the user's own -D comes later, and wins
  } else if (environment_variable("CMAKE_BUILD_TYPE").empty()) {
    command.environment["CMAKE_BUILD_TYPE"] = "Debug"; // yields to the preset's
  }
  if (preset != nullptr) command.arguments.push_back("--preset=" + preset->name);
  command.arguments.insert(command.arguments.end(), {"-S", command.directory, "-B", folder});
  for (const std::string& definition : request.definitions) command.arguments.push_back("-D" + definition);
  return command;
}

} // namespace

BuildLocation locate_build(const BuildRequest& request) {
  const Path folder = requested_folder(request);
  if (!has_cache(folder))
    throw NotConfigured(
        fmt::format("{} is not a CMake build folder", folder.string()),
        "Name a configured build folder with -B, or make one with `cmutate run`. To read reports "
        "that lie elsewhere, give --reports-dir.");
  return location_of(cmake::noted_inner_build(location_of(folder).build_root));
}

BuildLocation ensure_build(const BuildRequest& request, Observer& observer) {
  const Path folder = requested_folder(request);
  const bool is_new = !has_cache(folder);
  const std::vector<cmake::Preset> presets =
      cmake::presets_for(request, is_new ? fs::current_path() : location_of(folder).source_root);
  const cmake::Preset* preset = cmake::requested_preset(presets, request);
  if (is_as_requested(request, preset, folder)) return location_of(folder);

  if (is_new && preset == nullptr && !presets.empty())
    observer.note("The project has presets. To configure with one of them, give --preset.");
  const Command command = configure_command(request, preset, folder);
  if (!find_program(command.arguments.front()))
    throw Error("cmake is not on the PATH", "Install CMake 3.20 or later.");
  observer.begin("Configuring " + folder.string(), 0);
  if (const ProcessResult result = run_tool(command); !result.succeeded())
    throw Error(fmt::format("`{}` {}:\n{}", shell_join(command.arguments), describe_ending(result),
                            last_lines(result.output, 30)),
                "Fix the error that CMake reports, or name a configured build folder with -B.");
  BuildLocation location = location_of(folder);
  if (preset != nullptr) cmake::note_configured_by(*preset, folder);
  return location;
}

} // namespace cmutate
