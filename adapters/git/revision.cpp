#include "adapters/git/revision.hpp"

#include "engine/os/linux/tool.hpp"

namespace cmutate {

Command git_command(const Path& folder, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), "git");
  // Hooks set the first three for another folder. The last keeps git from refreshing a submodule's index.
  return {std::move(arguments),
          folder,
          {{"GIT_DIR", std::nullopt},
           {"GIT_WORK_TREE", std::nullopt},
           {"GIT_INDEX_FILE", std::nullopt},
           {"GIT_OPTIONAL_LOCKS", "0"}}};
}

std::optional<std::string> git_answer(const Path& folder, std::vector<std::string> arguments) {
  const ProcessResult result = run_tool(git_command(folder, std::move(arguments)), {.errors_apart = true});
  if (!result.succeeded()) return std::nullopt;
  return result.output.substr(0, result.output.find('\n'));
}

std::string current_commit(const Path& source_root) {
  return git_answer(source_root, {"rev-parse", "--verify", "--quiet", "HEAD"}).value_or("");
}

std::string current_branch(const Path& source_root) {
  return git_answer(source_root, {"branch", "--show-current"}).value_or("");
}

} // namespace cmutate
