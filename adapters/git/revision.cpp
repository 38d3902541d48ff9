#include "adapters/git/revision.hpp"

#include "adapters/git/git_command.hpp"

namespace cmutate {

std::string current_commit(const Path& source_root) {
  return git_answer(source_root, {"rev-parse", "--verify", "--quiet", "HEAD"}).value_or("");
}

std::string current_branch(const Path& source_root) {
  return git_answer(source_root, {"branch", "--show-current"}).value_or("");
}

} // namespace cmutate
