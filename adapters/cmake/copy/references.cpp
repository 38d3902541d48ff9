#include "adapters/cmake/copy/references.hpp"

#include "engine/support/environment.hpp"
#include "engine/support/source_names.hpp"
#include "engine/support/text.hpp"

#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>

namespace cmutate::cmake {
namespace {

bool may_include(const Path& file) {
  return file.has_extension() && may_be_c_or_cxx_file(file);
}

/// The lines of a file that can name a path: CMake's code, and includes.
std::string path_lines(const Path& file) {
  const bool is_cmake = is_cmake_code(file);
  if (!is_cmake && !may_include(file)) return {};
  const std::string text = read_file(file);
  std::string lines;
  for (const std::string_view line : split_lines(text)) {
    const bool has_hash = trim(line).starts_with('#');
    if (is_cmake ? !has_hash : has_hash && trim(trim(line).substr(1)).starts_with("include"))
      lines.append(line).append("\n");
  }
  return lines;
}

/// A quoted argument counts both whole and word by word.
std::vector<std::string> words_of(std::string_view line) {
  llvm::SmallVector<llvm::StringRef> pieces;
  llvm::SplitString(line, pieces, " \t\"()<>;:=,");
  llvm::SplitString(line, pieces, "\"");
  return {pieces.begin(), pieces.end()};
}

/// Where a word with `..` leads from `folder`, up to the first variable or wildcard. A leading variable is
/// assumed to be `folder`.
std::optional<Path> resolve_dot_dot(std::string_view word, const Path& folder) {
  const std::size_t dots = word.find("..");
  if (dots == std::string_view::npos) return std::nullopt;
  if (const std::size_t variable = word.rfind("}/", dots); variable != std::string_view::npos) {
    if (word.substr(0, variable).ends_with("BINARY_DIR")) return std::nullopt;
    word.remove_prefix(variable + 2);
  }
  if (const std::size_t unknown = word.find_first_of("$*?"); unknown != std::string_view::npos)
    word = word.substr(0, word.rfind('/', unknown) + 1);
  if (word.starts_with('/')) return std::nullopt;
  return normal_path(word, folder);
}

bool takes_parent_of_sources(std::string_view line) {
  const auto has = [&](std::string_view part) { return line.find(part) != std::string_view::npos; };
  return (has("SOURCE_DIR") || has("LIST_DIR")) &&
         (has("PARENT_PATH") || (has("get_filename_component") && (has(" DIRECTORY") || has(" PATH"))));
}

/// System files are never copied.
bool is_system_path(const Path& path) {
  static const std::set<Path> folders = {
      "/bin", "/dev", "/etc",     "/lib",         "/lib64",   "/nix",           "/proc",
      "/run", "/sys", "/usr/bin", "/usr/include", "/usr/lib", "/usr/local/bin", "/usr/share"};
  return is_within_any(path, folders);
}

/// Whether the folder holds more than one project, as /tmp and the home folder do.
bool is_shared_folder(const Path& folder) {
  return !folder.parent_path().has_relative_path() || folder == fs::temp_directory_path() ||
         is_within(environment_variable("HOME"), folder);
}

/// Whether the folder is cheap enough to copy even if the build may not use it.
bool is_small(const Path& folder) {
  constexpr std::uintmax_t cost_of_entry = 20'000;
  constexpr std::uintmax_t most = 200'000'000;
  std::uintmax_t cost = 0;
  std::error_code unreadable;
  fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, unreadable);
  for (; entry != fs::end(entry) && cost <= most; entry.increment(unreadable)) {
    cost += cost_of_entry;
    if (fs::is_regular_file(entry->symlink_status(unreadable)))
      cost += entry->file_size(unreadable);
    else if (entry->path().filename() == ".git" || fs::exists(entry->path() / cache_name, unreadable))
      entry.disable_recursion_pending();
  }
  return cost <= most;
}

} // namespace

bool is_cmake_code(const Path& file) {
  return file.filename() == "CMakeLists.txt" || file.extension() == ".cmake";
}

std::vector<Path> rule_files(const Path& build_root) {
  static const std::set<std::string> names = {"flags.make", "build.make", "link.txt", "Makefile.cmake",
                                              "CTestTestfile.cmake"};
  std::vector<Path> files;
  std::error_code unreadable;
  fs::recursive_directory_iterator entry(build_root, fs::directory_options::skip_permission_denied,
                                         unreadable);
  for (; entry != fs::end(entry); entry.increment(unreadable)) {
    const Path& path = entry->path();
    if (entry->is_directory(unreadable)) {
      if (path == build_root / "cmutate" || fs::exists(path / cache_name, unreadable))
        entry.disable_recursion_pending();
    } else if (names.contains(path.filename()) || path.extension() == ".ninja") {
      files.push_back(path);
    }
  }
  return files;
}

std::string generated_rules(const Path& build_root) {
  std::string rules;
  for (const Path& file : rule_files(build_root))
    rules += replace_all(replace_all(read_file(file), "$ ", " "), "\\ ", " ");
  return rules;
}

void ReferenceScanner::follow_relative_paths(const std::vector<Path>& files) {
  for (const Path& file : files) {
    const auto is_rebuilt = [&](const Path& folder) {
      return is_within(file, folder) && !is_within(build_.source_root, folder);
    };
    if (std::ranges::any_of(plan_.rebuilt, is_rebuilt)) continue; // what was fetched stands by itself
    const std::string lines = path_lines(file);
    for (const std::string_view line : split_lines(lines)) {
      if (takes_parent_of_sources(line)) reach(file.parent_path().parent_path());
      if (line.find("..") == std::string_view::npos) continue;
      for (const std::string& word : words_of(line)) {
        const bool from_top = word.find("{CMAKE_SOURCE_DIR}") != std::string::npos ||
                              word.find("{PROJECT_SOURCE_DIR}") != std::string::npos;
        if (const auto path = resolve_dot_dot(word, file.parent_path())) reach(*path);
        if (const auto path = resolve_dot_dot(word, build_.source_root); path && from_top) reach(*path);
      }
    }
  }
}

void ReferenceScanner::follow_listing(const FileListing& listing) {
  for (const auto& [link, target] : listing.links) {
    const Path destination = link_destination(link, target);
    std::error_code unreadable;
    if (is_planned(destination) || is_system_path(destination) ||
        fs::equivalent(destination, build_.build_root, unreadable))
      continue;
    if (fs::is_regular_file(destination, unreadable) ||
        (fs::is_directory(destination, unreadable) && !is_shared_folder(destination) &&
         !is_within(build_.source_root, destination) &&
         !is_within(real_path(build_.source_root), real_path(destination)) &&
         !fs::exists(destination / cache_name, unreadable) &&
         (is_small(destination) || holds_used_sources(link))))
      plan_.copied.insert(destination);
  }
  for (const Path& folder : listing.other_build_folders)
    if (!is_within(build_.build_root, folder) && is_used(folder)) plan_.copied.insert(folder);
}

void ReferenceScanner::follow_cache(const std::set<Path>& sources) {
  for (const auto& [name, value] : build_.cache.entries()) {
    // CMake records where each project() lies; such entries do not lead the project there.
    const bool is_record = build_.cache.text().find("\n" + name + ":STATIC=") != std::string::npos;
    if (!value.starts_with('/') || is_record || name.find("CACHE") != std::string::npos) continue;
    const Path folder = normal_path(value);
    const auto inside = sources.lower_bound(folder);
    if (inside != sources.end() && is_within(*inside, folder) && !is_planned(*inside) &&
        !is_within(folder, "/usr") && !is_shared_folder(folder) && !is_within(build_.source_root, folder))
      plan_.copied.insert(folder);
  }
}

void ReferenceScanner::reach(const Path& path) {
  std::error_code unreadable;
  if (is_planned(path) || !reached_.insert(path).second || !fs::exists(path, unreadable)) return;
  if (is_within(build_.source_root, path))
    reach_ancestor(path);
  else if (!is_system_path(path))
    reach_sibling(path);
}

void ReferenceScanner::reach_sibling(const Path& path) {
  // A file's includes lie beside it.
  const Path folder = fs::is_directory(path) ? path : path.parent_path();
  if (is_within(build_.source_root, folder)) {
    plan_.copied.insert(path);
    reach(folder);
  } else if (is_used(folder) || is_small(folder)) {
    plan_.copied.insert(folder);
  } else if (folder != path) {
    plan_.copied.insert(path);
  }
}

/// The folder above the sources may be the rest of the project, or the user's whole home.
void ReferenceScanner::reach_ancestor(const Path& folder) {
  if (!folder.has_relative_path()) return;
  const bool copies_all = !is_shared_folder(folder) && is_small(folder) &&
                          (fs::exists(folder / ".git") || !fs::exists(build_.source_root / ".git"));
  std::error_code unreadable;
  for (const auto& entry : fs::directory_iterator(folder, unreadable)) {
    const Path& child = entry.path();
    if (is_planned(child) || child.filename() == ".git" || fs::exists(child / cache_name, unreadable))
      continue;
    if (is_within(build_.source_root, child))
      reach(child);
    else if (copies_all || (is_used(child) && !child.filename().string().starts_with('.')))
      plan_.copied.insert(child);
  }
}

/// Whether the build compiles a file in this folder, or looks for headers there.
bool ReferenceScanner::holds_used_sources(const Path& folder) {
  if (!is_used(folder)) return false;
  return rules_->find("-I" + folder.native()) != std::string::npos ||
         std::ranges::any_of(mentions_of(*rules_, folder),
                             [](std::string_view file) { return may_include(file); });
}

bool ReferenceScanner::is_planned(const Path& path) const {
  return is_within_any(path, plan_.copied) || is_within_any(path, plan_.rebuilt);
}

bool ReferenceScanner::is_used(const Path& path) {
  if (!rules_) rules_ = generated_rules(build_.build_root);
  // CMake leaves the `..` in include folders and arguments.
  return mentions(*rules_, path) ||
         rules_->find("/../" + path.filename().string() + "/") != std::string::npos;
}

std::set<Path> folders_named(std::string_view text, const CopyPlan& plan) {
  std::set<Path> named;
  for (const Path& folder : plan.folders())
    if (mentions(text, folder)) named.insert(folder);
  return named;
}

std::set<Path> folders_hard_coded(const Path& file, const CopyPlan& plan) {
  // Other CMake files may be left over from a build, and be full of paths that nothing reads.
  if (file.extension() == ".cmake") return {};
  std::set<Path> named = folders_named(path_lines(file), plan);
  // A container's /src or /build could be part of a pattern. Leave those to the check of the generated rules.
  std::erase_if(named, [](const Path& folder) { return !folder.parent_path().has_relative_path(); });
  return named;
}

} // namespace cmutate::cmake
