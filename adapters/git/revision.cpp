#include "adapters/git/revision.hpp"

#include "engine/process/tool.hpp"
#include "engine/support/text.hpp"

namespace cmutate {
namespace {

std::string output_or_nothing(const Command& command) {
  const ProcessResult result = run_tool(command, {.errors_apart = true});
  return std::string(result.succeeded() ? trim(result.output) : "");
}

} // namespace

std::string current_commit(const Path& source_root) {
  return output_or_nothing({{"git", "rev-parse", "--verify", "--quiet", "HEAD"}, source_root});
}

std::string current_branch(const Path& source_root) {
  return output_or_nothing({{"git", "branch", "--show-current"}, source_root});
}

} // namespace cmutate
