#include "adapters/git/revision.hpp"

#include "engine/process/tool.hpp"
#include "engine/support/text.hpp"

namespace cmutate {

std::string current_commit(const Path& source_root) {
  const ProcessResult result =
      run_tool({.arguments = {"git", "rev-parse", "--verify", "--quiet", "HEAD"}, .directory = source_root},
               {.errors_apart = true});
  return std::string(result.succeeded() ? trim(result.output) : "");
}

} // namespace cmutate
