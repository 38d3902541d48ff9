#include "adapters/git/changed_lines.hpp"

#include "adapters/git/git_command.hpp"
#include "adapters/git/patch.hpp"
#include "engine/os/linux/tool.hpp"
#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>

namespace cmutate {
namespace {

std::string merge_base(const std::string& revision, const Path& top) {
  const auto commit = git_answer(top, {"rev-parse", "--verify", "--end-of-options", revision + "^{commit}"});
  if (const auto base = commit ? git_answer(top, {"merge-base", *commit, "HEAD"}) : std::nullopt)
    return *base;

  const std::string cause = commit ? fmt::format("HEAD and '{}' have no commit in common", revision)
                                   : fmt::format("git knows no revision '{}'", revision);
  if (git_answer(top, {"rev-parse", "--is-shallow-repository"}) == "true")
    throw Error(
        cause + " in this shallow clone",
        "Fetch the branch with its history: `git fetch --unshallow`, or `fetch-depth: 0` on GitHub Actions.");
  throw Error(
      cause,
      "Give --since a branch, tag or commit of this history, such as origin/main; fetch it if need be.");
}

/// Unlike `git diff`, `diff-index` neither refreshes the index nor heeds the user's display settings.
ChangedLines changed_in_tracked_files(const std::string& base, const Path& top) {
  const TemporaryFolder scratch;
  const Path patch = scratch.path() / "patch";
  tool_output(git_command(top, {"diff-index", "--unified=0", "--inter-hunk-context=0", "--find-renames",
                                "-l0", "--no-prefix", "--text", "--ignore-cr-at-eol", "--ignore-submodules",
                                "--output=" + patch.string(), base, "--"}));
  return read_patch(read_file(patch));
}

} // namespace

ChangedLines changed_lines_since(const std::string& revision, const Path& source_root) {
  const std::string printed = tool_output(git_command(source_root, {"rev-parse", "--show-toplevel"}),
                                          "--since needs git, and sources that lie in a git repository.");
  const Path top = split(printed, '\n').front();
  ChangedLines from_top = changed_in_tracked_files(merge_base(revision, top), top);
  const std::string untracked =
      tool_output(git_command(top, {"ls-files", "-z", "--others", "--exclude-standard"}));
  for (const std::string_view file : split(untracked, '\0'))
    if (!file.empty()) from_top[std::string(file)] = {LineRange{}};

  const Path root = fs::canonical(source_root);
  ChangedLines changed;
  for (auto& [file, lines] : from_top)
    changed[(top / file).lexically_relative(root).generic_string()] = std::move(lines);
  return changed;
}

} // namespace cmutate
