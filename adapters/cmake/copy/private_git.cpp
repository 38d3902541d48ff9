#include "adapters/cmake/copy/private_git.hpp"

#include "adapters/cmake/copy/file_modes.hpp"
#include "adapters/cmake/file_state.hpp"
#include "engine/os/linux/tool.hpp"
#include "engine/support/digest.hpp"
#include "engine/support/text.hpp"

#include <set>
#include <unistd.h>

namespace cmutate::cmake {
namespace {

/// Submodules and work trees keep their data in a folder that a small file names.
Path folder_named_in(const Path& file, std::string_view label) {
  const std::string text = read_file(file);
  return normal_path(trim(std::string_view(text).substr(text.starts_with(label) ? label.size() : 0)),
                     file.parent_path());
}

/// Settings that name the user's work tree, or start programs there, must go.
std::string private_settings(const Path& config) {
  std::string kept;
  const std::string text = read_file(config);
  for (const std::string_view line : split_lines(text)) {
    const std::string name = to_lower(trim(line.substr(0, line.find('='))));
    if (name != "worktree" && name != "bare" && name != "fsmonitor") kept.append(line).append("\n");
  }
  return kept;
}

std::set<Path> names_in_either(const Path& original, const Path& copy) {
  std::set<Path> names;
  std::error_code unreadable;
  for (const Path& side : {original, copy})
    for (const auto& entry : fs::directory_iterator(side, unreadable)) names.insert(entry.path().filename());
  return names;
}

void mirror_git_files(const Path& original, const Path& copy) {
  std::error_code unreadable;
  if (fs::is_regular_file(original, unreadable)) {
    const TemporarilyWritable writable(copy);
    write_file_if_changed(copy, read_file(original));
  } else if (fs::is_directory(original, unreadable)) {
    fs::create_directories(copy);
    const TemporarilyWritable writable(copy);
    for (const Path& name : names_in_either(original, copy)) mirror_git_files(original / name, copy / name);
  } else {
    remove_tree(copy);
  }
  copy_mode(original, copy, Owner::own);
}

struct GitFolders {
  explicit GitFolders(const Path& git)
      : own(fs::is_directory(git) ? git : folder_named_in(git, "gitdir:")),
        common(fs::exists(own / "commondir") ? folder_named_in(own / "commondir", "") : own) {}

  /// The work tree's own git folder, and the one that it may share with other work trees.
  Path own;
  Path common;
};

/// Such as HEAD, MERGE_HEAD, the shared part of a split index, and a rebase that is under way.
bool is_work_tree_state(const std::string& name) {
  return name.ends_with("HEAD") || name.starts_with("sharedindex.") || name.starts_with("BISECT_") ||
         name.starts_with("rebase-") || name == "sequencer" || name == "MERGE_MSG" || name == "MERGE_MODE";
}

/// A file with two digests: the user's index when it was copied, and the copy's after the refresh. While both
/// match, no refresh is needed.
Path index_note(const Path& copy) {
  return copy / "cmutate-index";
}

std::string digest_of_index(const Path& folder) {
  return digest_of(read_or_empty(folder / "index"));
}

std::string state_of_indexes(const Path& own, const Path& copy) {
  return digest_of_index(own) + digest_of_index(copy);
}

void mirror_settings(const Path& original, const Path& copy) {
  if (!fs::exists(original)) return remove_tree(copy);
  if (const TemporarilyWritable writable(copy); write_file_if_changed(copy, private_settings(original)))
    fs::permissions(copy, fs::perms::owner_read | fs::perms::owner_write);
  copy_mode(original, copy, Owner::own);
}

/// Git's output, split at NULs. Failures are ignored: the project's own calls to git would fail too.
std::vector<std::string> ask_git(const Path& folder, std::vector<std::string> words,
                                 const EnvironmentChanges& environment,
                                 const std::vector<BindMount>& mounts) {
  words.insert(words.begin(),
               {"git", "--no-optional-locks", "-c", "core.fsmonitor=", "-c", "core.hooksPath=/dev/null"});
  const ProcessResult result =
      run_tool({words, folder, environment}, {.errors_apart = true, .mounts = mounts});
  std::vector<std::string> names;
  for (const std::string_view name : split(result.output, '\0'))
    if (!name.empty()) names.emplace_back(name);
  return names;
}

} // namespace

std::optional<Path> enclosing_repository(const Path& path) {
  std::error_code unreadable;
  for (Path folder = path; folder.has_relative_path(); folder = folder.parent_path())
    if (fs::exists(folder / ".git", unreadable)) return folder / ".git";
  return std::nullopt;
}

bool is_repository(const Path& git) {
  std::error_code unreadable;
  return fs::exists(git, unreadable) && access(git.c_str(), R_OK) == 0 &&
         access((GitFolders(git).common / "config").c_str(), R_OK) == 0;
}

Path pointer_to_repository(const Path& copy) {
  return copy / "cmutate-gitdir";
}

bool mirror_repository(const Path& git, const PathMap& map, const CopyMounts& mounts) {
  if (!is_repository(git)) return false;
  const GitFolders original(git);
  const Path copy = map.place_of(git);
  const TemporarilyWritable around(nearest_existing(copy));
  write_file_if_changed(copy / "objects/info/alternates",
                        mounts.original(original.common / "objects").string() + "\n");
  write_file_if_changed(pointer_to_repository(copy), "gitdir: " + copy.string() + "\n");
  mirror_settings(original.common / "config", copy / "config");
  mirror_settings(original.own / "config.worktree", copy / "config.worktree");
  for (const char* name : {"refs", "reftable", "packed-refs", "shallow", "info", "logs/refs/stash"})
    mirror_git_files(original.common / name, copy / name);
  for (const char* name : {"logs/HEAD", "info/sparse-checkout"})
    mirror_git_files(original.own / name, copy / name);
  // CMutate keeps its own files at the root of the copy.
  if (const Path exclude = copy / "info/exclude"; copy.parent_path() == map.root())
    write_file(exclude, read_or_empty(exclude) + "\n/.cmutate\n/.cmutate-home\n");

  const bool keeps_index = read_or_empty(index_note(copy)) == state_of_indexes(original.own, copy);
  if (!keeps_index) {
    mirror_git_files(original.own / "index", copy / "index");
    write_file(index_note(copy), digest_of_index(copy) + digest_of_index(copy));
  }
  for (const Path& name : names_in_either(original.own, copy)) {
    // Refreshing a split index may give it a shared part of its own.
    const bool is_own_part =
        keeps_index && name.native().starts_with("sharedindex.") && !fs::exists(original.own / name);
    if (is_work_tree_state(name) && !is_own_part) mirror_git_files(original.own / name, copy / name);
  }
  copy_access(original.own, copy, Owner::own);
  return !keeps_index;
}

void refresh_index(const Path& git, const PathMap& map, const CopyMounts& mounts) {
  const Path copy = map.place_of(git);
  if (!is_repository(git) || !fs::exists(copy / "index")) return;
  const Path original = git.parent_path();
  const Path seen = map.mounted() ? original : copy.parent_path();
  const EnvironmentChanges environment = copy_environment(map);
  const auto ask_copy = [&](std::vector<std::string> words) {
    return ask_git(seen, std::move(words), environment, mounts.all());
  };

  // Mark the files that were not copied as unchanged, unless the user has changed them. Removing the note
  // makes the next update check that again.
  std::set<std::string> left_out;
  for (std::string& name : ask_copy({"ls-files", "-z", "--deleted"})) left_out.insert(std::move(name));
  if (!left_out.empty()) {
    fs::remove(index_note(copy));
    for (const std::string& name :
         ask_git(original, {"--git-dir", copy, "--work-tree", original, "ls-files", "-z", "--modified"},
                 environment, {}))
      left_out.erase(name);
  }
  while (!left_out.empty()) {
    constexpr std::size_t most_words = 2000;
    std::vector<std::string> words = {"update-index", "--skip-worktree", "--"};
    while (!left_out.empty() && words.size() < most_words)
      words.push_back(std::move(left_out.extract(left_out.begin()).value()));
    ask_copy(std::move(words));
  }
  ask_copy({"update-index", "-q", "--unmerged", "--ignore-submodules", "--refresh"});
  if (!fs::exists(index_note(copy))) return;
  const std::string refreshed = digest_of_index(copy);
  write_file_if_changed(index_note(copy),
                        read_file(index_note(copy)).substr(0, refreshed.size()) + refreshed);
}

} // namespace cmutate::cmake
