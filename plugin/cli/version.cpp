#include "engine/support/installation.hpp"
#include "plugin/cli/invocation.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace cmutate {
namespace {

int print_version(Invocation& invocation) {
  if (invocation.json())
    invocation.print_json({{"name", "cmutate"}, {"version", version()}});
  else
    invocation.print(fmt::format("cmutate {}\n", version()));
  return 0;
}

} // namespace

CliCommand version_command() {
  return {.name = "version",
          .summary = "Print the version",
          .action = print_version,
          .examples = {"cmutate version"}};
}

} // namespace cmutate
