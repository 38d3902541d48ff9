#include "engine/os/linux/confinement.hpp"
#include "engine/os/linux/host.hpp"
#include "engine/os/linux/tool.hpp"
#include "engine/support/error.hpp"
#include "engine/support/installation.hpp"
#include "engine/support/printable.hpp"
#include "engine/support/text.hpp"
#include "plugin/cli/invocation.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace cmutate {
namespace {

using Findings = nlohmann::ordered_json;

Findings examine_tool(const std::string& name) {
  const std::optional<Path> program = find_program(name);
  if (!program) return {{"name", name}, {"path", nullptr}, {"version", nullptr}};
  const ProcessResult result = run_tool({{program->string(), "--version"}}, {.timeout = 10});
  const std::string version =
      result.succeeded() ? std::string(trim(split(result.output, '\n').front())) : describe_ending(result);
  return {{"name", name}, {"path", program->string()}, {"version", version}};
}

Findings examine_tools() {
  Findings tools;
  for (const char* name :
       {"cmake", "ctest", "ninja", "make", "gcc", "gcov", "clang", "llvm-cov", "mold", "git"})
    tools.push_back(examine_tool(name));
  return tools;
}

Findings examine_host() {
  const Confinement confinement = machine_confinement();
  return {{"cpus", available_cpus()},
          {"memoryBytes", available_memory()},
          {"mountNamespaces", confinement.mount_namespaces},
          {"landlock", confinement.landlock},
          {"seccomp", confinement.seccomp()},
          {"confinesMutants", confinement.is_complete()}};
}

Findings examine_project(const Project& project) {
  std::set<std::string> compilers;
  for (const Compilation& compilation : project.compilations)
    compilers.insert(
        fmt::format("{} {}", compilation.compiler.program.string(), compilation.compiler.version));
  std::vector<std::string> subjects(project.subjects.size());
  std::ranges::transform(project.subjects, subjects.begin(), &Subject::name);
  return {{"name", project.name},
          {"sourceRoot", project.source_root.string()},
          {"buildRoot", project.build_root.string()},
          {"configuration", project.configuration},
          {"compilers", compilers},
          {"targets", project.targets.size()},
          {"subjects", subjects}};
}

Findings examine_settings(const LayeredSettings& layers) {
  Findings settings;
  for (const SettingInForce& setting : layers.in_force())
    settings.push_back(
        {{"name", setting.name}, {"value", Findings::parse(setting.value)}, {"origin", setting.origin}});
  return settings;
}

/// Empty if there is no usable build folder, which is an error only if the command line names one. A folder
/// that exists but cannot be used gets a note.
std::optional<BuildLocation> find_build(Invocation& invocation) {
  try {
    return locate_build(invocation.build_request());
  } catch (const NotConfigured&) {
    if (invocation.names_build()) throw;
  } catch (const Error& failure) {
    if (invocation.names_build()) throw;
    invocation.observer().note(failure.what());
  }
  return std::nullopt;
}

std::string finding_line(std::string_view label, std::string_view text) {
  return fmt::format("  {:<28} {}\n", label, printable(text));
}

std::string tool_lines(const Findings& tools) {
  std::string text;
  for (const Findings& tool : tools)
    text += finding_line(tool["name"].get<std::string>(),
                         tool["path"].is_null() ? "not found"
                                                : fmt::format("{} ({})", tool["version"].get<std::string>(),
                                                              tool["path"].get<std::string>()));
  return text;
}

std::string host_lines(const Findings& host) {
  return finding_line("CPUs", host["cpus"].dump()) +
         finding_line("memory", fmt::format("{} MiB", host["memoryBytes"].get<std::uint64_t>() >> 20));
}

std::string confinement_lines(const Confinement& confinement) {
  return finding_line("mount namespaces",
                      confinement.mount_namespaces
                          ? "yes: tests see your own paths, and overlays take what they write"
                          : "no: tests see the copy's paths, and those that write to it take turns") +
         finding_line("Landlock",
                      confinement.landlock ? "yes: the kernel bars writes outside the run" : "no") +
         finding_line("seccomp", confinement.seccomp()
                                     ? "yes: file changes, signals, sockets and IPC objects are checked"
                                     : "no: " + confinement.seccomp_failure) +
         finding_line("mutants are confined",
                      confinement.is_complete() ? "yes" : "no: they run only with tests.disposable_machine");
}

std::string project_lines(const Findings& project) {
  if (project.is_null()) return "  No configured build folder was found; name one with -B.\n";
  const std::string configuration = project["configuration"];
  const auto listed = [&](const char* key) {
    return project[key].empty() ? "none" : join(project[key].get<std::vector<std::string>>(), ", ");
  };
  return finding_line("name", project["name"].get<std::string>()) +
         finding_line("sources", project["sourceRoot"].get<std::string>()) +
         finding_line("build folder", project["buildRoot"].get<std::string>()) +
         finding_line("configuration", configuration.empty() ? "none" : configuration) +
         finding_line("compilers", listed("compilers")) + finding_line("targets", project["targets"].dump()) +
         finding_line("subjects", listed("subjects"));
}

std::string setting_lines(const LayeredSettings& layers) {
  std::string text;
  for (const SettingInForce& setting : layers.in_force())
    text += finding_line(setting.name, fmt::format("{:<16} ({})", setting.value, setting.origin));
  return text;
}

int examine_all(Invocation& invocation) {
  const std::optional<BuildLocation> build = find_build(invocation);
  const LayeredSettings layers =
      invocation.layers(build.value_or(BuildLocation{fs::current_path(), normal_path("build")}));
  const Findings project =
      build
          ? examine_project(open_cmake_project(invocation.build_request(), invocation.observer())->project())
          : Findings();
  const Findings tools = examine_tools();
  const Findings host = examine_host();
  if (invocation.json()) {
    invocation.print_json({{"version", version()},
                           {"prefix", installation_prefix().string()},
                           {"tools", tools},
                           {"host", host},
                           {"project", project},
                           {"settings", examine_settings(layers)}});
    return 0;
  }
  const auto heading = [&](std::string_view title) {
    return "\n" + invocation.style().paint(Ink::bold, title) + "\n";
  };
  invocation.print(fmt::format("cmutate {} in {}\n", version(), printable(installation_prefix().string())) +
                   heading("Tools") + tool_lines(tools) + heading("This machine") + host_lines(host) +
                   confinement_lines(machine_confinement()) + heading("Project") + project_lines(project) +
                   heading("Settings") + setting_lines(layers));
  return 0;
}

} // namespace

CliCommand doctor_command() {
  return {.name = "doctor",
          .summary = "Show the tools found, what the kernel allows, and each setting with its origin",
          .option_groups = {project_options(), run_options()},
          .action = examine_all,
          .examples = {"cmutate doctor", "cmutate doctor -B out/debug --format json"}};
}

} // namespace cmutate
