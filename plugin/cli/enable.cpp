#include "engine/support/printable.hpp"
#include "engine/support/shell.hpp"
#include "plugin/cli/invocation.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace cmutate {
namespace {

int enable_in_build(Invocation& invocation) {
  const BuildLocation location = ensure_build(invocation.build_request(), invocation.observer());
  enable_cmake_module(location, invocation.build_request());
  const std::string build = location.build_root.string();
  if (invocation.json())
    invocation.print_json({{"sourceRoot", location.source_root.string()}, {"buildRoot", build}});
  else
    invocation.print(fmt::format("Added the mutate targets and the mutation tests. Run either of:\n"
                                 "  cmake --build {0} --target mutate\n"
                                 "  ctest --test-dir {0} -L mutation\n",
                                 printable(shell_join({&build, 1}))));
  return 0;
}

} // namespace

CliCommand enable_command() {
  return {.name = "enable",
          .summary = "Add the mutate targets and tests to a build folder, with no edit to the project",
          .option_groups = {project_options()},
          .action = enable_in_build,
          .examples = {"cmutate enable -B build"}};
}

} // namespace cmutate
