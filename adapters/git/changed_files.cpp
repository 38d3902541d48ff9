#include "adapters/git/changed_files.hpp"

#include "adapters/git/revision.hpp"
#include "engine/model/report_files.hpp"
#include "engine/os/linux/tool.hpp"
#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>

namespace cmutate {
namespace {

constexpr std::string_view submodule_mode = "160000";
constexpr std::string_view absent_mode = "000000";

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

std::vector<std::string> listed_by_git(const Path& top, std::vector<std::string> arguments) {
  const std::string output = tool_output(git_command(top, std::move(arguments)));
  std::vector<std::string> fields;
  for (const std::string_view field : split(output, '\0'))
    if (!field.empty()) fields.emplace_back(field);
  return fields;
}

bool is_in_build_folder(const Path& top, const Path& name) {
  Path folder = top;
  for (const Path& part : name) {
    folder /= part;
    if (is_report_file(part.native()) || part == "CMakeFiles" ||
        (fs::exists(folder / "CMakeCache.txt") && !fs::exists(folder / "CMakeLists.txt")))
      return true;
  }
  return false;
}

bool is_same_file(const Path& before, const Path& now) {
  const fs::file_status earlier = fs::symlink_status(before);
  const fs::file_status current = fs::symlink_status(now);
  if (earlier.type() != current.type()) return false;
  if (fs::is_symlink(current)) return fs::read_symlink(before) == fs::read_symlink(now);
  return !fs::is_regular_file(current) ||
         (((earlier.permissions() ^ current.permissions()) & fs::perms::owner_exec) == fs::perms::none &&
          fs::file_size(before) == fs::file_size(now) && read_file(before) == read_file(now));
}

/// Collects the changed files of a repository and its submodules, and their earlier versions.
class ChangeCollector {
public:
  ChangeCollector(Path top, const Path& storage) : top_(std::move(top)), storage_(storage) {}

  Path earlier_top() const { return storage_ / "files"; }
  /// Relative to the top of the outermost repository.
  const std::set<Path>& files() const { return files_; }

  /// `folder` is the repository's, from the top. With no commit, all its files are new.
  void add_repository(const Path& folder, const std::string& commit) {
    const Path top = top_ / folder;
    std::vector<std::string> listing = {"ls-files", "-z", "--others", "--exclude-standard"};
    if (commit.empty()) listing.emplace_back("--cached");
    for (const std::string& name : listed_by_git(top, std::move(listing)))
      if (!name.ends_with('/') && !is_in_build_folder(top, name)) files_.insert(folder / name);
    if (!commit.empty()) add_tracked_files(folder, commit);
  }

private:
  // Unlike `git diff`, `diff-index` neither refreshes the index nor heeds the user's display settings. So it
  // also lists files that were only touched.
  void add_tracked_files(const Path& folder, const std::string& commit) {
    const std::vector<std::string> fields =
        listed_by_git(top_ / folder, {"diff-index", "--raw", "-z", "--no-renames", "--ignore-submodules=none",
                                      commit, "--"});
    std::vector<std::string> in_commit;
    for (std::size_t at = 0; at + 1 < fields.size(); at += 2) {
      // ":OLD_MODE NEW_MODE OLD_ID NEW_ID STATUS", and then the path.
      const std::vector<std::string_view> entry = split(std::string_view(fields[at]).substr(1), ' ');
      const std::string& name = fields[at + 1];
      const bool was_submodule = entry.at(0) == submodule_mode;
      if (entry.at(1) == submodule_mode)
        add_submodule(folder / name, std::string(was_submodule ? entry.at(2) : ""));
      else
        files_.insert(folder / name);
      if (!was_submodule && entry.at(0) != absent_mode) in_commit.push_back(name);
    }
    extract(folder, commit, in_commit);
  }

  void add_submodule(const Path& folder, const std::string& commit) {
    if (!fs::exists(top_ / folder / ".git")) return; // it is not checked out
    if (!commit.empty() && !git_answer(top_ / folder, {"cat-file", "-e", commit}))
      throw Error(fmt::format("the submodule {} lacks its earlier commit {}", folder.string(), commit),
                  "Fetch its history: `git submodule foreach git fetch --unshallow`.");
    add_repository(folder, commit);
  }

  /// Goes through an index of its own, so that the files get the line endings and modes of a checkout.
  void extract(const Path& folder, const std::string& commit, const std::vector<std::string>& names) const {
    constexpr std::size_t names_per_command = 200;
    const auto git = [&](std::vector<std::string> arguments) {
      arguments.insert(arguments.begin(), {"-c", "core.splitIndex=false", "-c", "core.sparseCheckout=false"});
      Command command = git_command(top_ / folder, std::move(arguments));
      command.environment["GIT_INDEX_FILE"] = storage_ / "index";
      tool_output(command);
    };
    if (!names.empty()) git({"read-tree", commit});
    for (std::size_t first = 0; first < names.size(); first += names_per_command) {
      std::vector<std::string> arguments = {"checkout-index",
                                            "--prefix=" + (earlier_top() / folder / "").string(), "--"};
      for (std::size_t at = first; at < std::min(names.size(), first + names_per_command); ++at)
        arguments.push_back(names[at]);
      git(std::move(arguments));
    }
  }

  Path top_;
  const Path& storage_;
  std::set<Path> files_;
};

} // namespace

ChangedFiles changed_files_since(const std::string& revision, const Path& source_root) {
  const std::string printed = tool_output(git_command(source_root, {"rev-parse", "--show-toplevel"}),
                                          "--since needs git, and sources that lie in a git repository.");
  const Path top = split(printed, '\n').front();
  ChangedFiles changes{.commit = merge_base(revision, top),
                       .source_root = fs::canonical(source_root),
                       .storage = std::make_shared<TemporaryFolder>()};
  ChangeCollector collector(top, changes.storage->path());
  collector.add_repository({}, changes.commit);
  changes.earlier_root = collector.earlier_top() / changes.source_root.lexically_relative(top);
  for (const Path& file : collector.files())
    if (!is_same_file(collector.earlier_top() / file, top / file))
      changes.names.insert((top / file).lexically_relative(changes.source_root));
  return changes;
}

} // namespace cmutate
