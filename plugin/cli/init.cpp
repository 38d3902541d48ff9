#include "engine/support/error.hpp"
#include "engine/support/printable.hpp"
#include "plugin/cli/invocation.hpp"
#include "plugin/settings/reference.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace cmutate {
namespace {

Path file_to_initialise(const Invocation& invocation) {
  const bool names_build = invocation.names_build();
  const bool is_at_sources = fs::exists("CMakeLists.txt") && !names_build;
  if (is_at_sources || invocation.has("--config-file")) return invocation.settings_file(fs::current_path());
  if (!names_build && !fs::exists("CMakeCache.txt"))
    throw Error("there is no CMakeLists.txt here",
                "Run it at the top of the project, or name a build folder with -B.");
  return invocation.settings_file(locate_build(invocation.build_request()).source_root);
}

int write_starter_file(Invocation& invocation) {
  const Path file = file_to_initialise(invocation);
  if (fs::exists(fs::symlink_status(file)))
    throw Error(fmt::format("{} already exists", file.string()), "Edit it, or move it away to start afresh.");
  replace_file(file, starter_settings_file());
  if (invocation.json())
    invocation.print_json({{"file", file.string()}});
  else
    invocation.print(fmt::format("Wrote {}\n", printable(file.string())));
  return 0;
}

} // namespace

CliCommand init_command() {
  return {.name = "init",
          .summary = "Write a commented .cmutate.yml, unless there is one",
          .option_groups = {project_options()},
          .action = write_starter_file,
          .examples = {"cmutate init"}};
}

} // namespace cmutate
