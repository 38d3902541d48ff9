#include "adapters/git/changed_lines.hpp"

#include "adapters/git/revision.hpp"
#include "engine/os/linux/tool.hpp"
#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>
#include <llvm/ADT/StringRef.h>

namespace cmutate {
namespace {

/// Git writes an unusual path as a C string, and a tab after one with a space.
std::string unquoted(llvm::StringRef path) {
  path.consume_back("\t");
  if (!path.consume_front("\"")) return path.str();
  std::string bytes;
  for (path.consume_back("\""); !path.empty();) {
    unsigned char octal = 0;
    if (path.size() == 1 || !path.consume_front("\\")) {
      bytes += path.front();
    } else if (path.size() >= 3 && !path.take_front(3).getAsInteger(8, octal)) {
      bytes += static_cast<char>(octal);
      path = path.drop_front(2);
    } else {
      const std::size_t letter = std::string_view("abtnvfr").find(path.front());
      bytes += letter == std::string_view::npos ? path.front() : "\a\b\t\n\v\f\r"[letter];
    }
    path = path.drop_front();
  }
  return bytes;
}

/// Parses a hunk header such as "@@ -7,2 +9,3 @@". Nothing if the hunk only deletes lines.
std::optional<LineRange> new_lines(llvm::StringRef hunk) {
  const auto [start, size] = hunk.split('+').second.split(' ').first.split(',');
  std::uint32_t first = 0;
  std::uint32_t count = 1;
  if (start.getAsInteger(10, first) || (!size.empty() && size.getAsInteger(10, count)) || count == 0)
    return std::nullopt;
  return LineRange{first, first + count - 1};
}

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

ChangedLines read_patch(std::string_view patch) {
  ChangedLines changed;
  std::string file;
  bool in_header = false; // an added line may start like a header's
  for (const std::string_view line : split_lines(patch)) {
    if (line.starts_with("diff --git ")) in_header = true;
    if (in_header && line.starts_with("+++ ")) file = unquoted(line.substr(4));
    if (!line.starts_with("@@ ")) continue;
    in_header = false;
    if (const auto lines = new_lines(line)) changed[file].push_back(*lines);
  }
  return changed;
}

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
