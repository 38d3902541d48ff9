#include "engine/mutants/scope/file_roles.hpp"

#include "engine/support/text.hpp"
#include "engine/tokens/tokens.hpp"

#include <algorithm>

namespace cmutate {
namespace {

bool is_library(const Target* target) {
  return target->kind != TargetKind::program && target->kind != TargetKind::custom;
}

bool is_foreign(CodeRole role) {
  return role == CodeRole::third_party || role == CodeRole::generated || role == CodeRole::outside;
}

bool is_public_header_folder(const Path& relative) {
  return std::ranges::count(relative.parent_path(), Path("include")) > 0;
}

std::string text_if_file(const Path& file) {
  std::error_code ignored;
  return fs::is_regular_file(file, ignored) ? read_file(file) : std::string();
}

std::set<Path> names_included_by(const Path& file) {
  const std::string text = text_if_file(file);
  const Tokens tokens(text);
  std::set<Path> names;
  for (const TokenRange directive : tokens.directives())
    if (const std::optional<Include> include = include_in(tokens, directive))
      names.insert(Path(include->name).filename());
  return names;
}

std::set<std::string> licences_in(const Path& folder) {
  std::set<std::string> texts;
  for (const char* name : {"LICENSE", "LICENSE.txt", "LICENSE.md", "LICENSE.rst", "LICENCE", "COPYING"})
    if (std::error_code ignored; fs::is_regular_file(folder / name, ignored))
      texts.insert(read_file(folder / name));
  return texts;
}

/// Some projects keep their build description in a folder such as `build/cmake`, away from the code.
Path top_of_code(const Project& project) {
  const auto sources_within = [&](const Path& folder) {
    std::size_t count = 0;
    for (const Target& target : project.targets)
      if (is_within(target.source_directory, project.source_root))
        count += std::ranges::count_if(target.sources, [&](const Path& source) {
          return is_within(source, folder) && (!is_within(source, project.build_root) ||
                                               is_within(project.source_root, project.build_root));
        });
    return count;
  };
  const std::size_t inside = sources_within(project.source_root);
  const Path parent = project.source_root.parent_path();
  for (const Path& folder : {parent, parent.parent_path()})
    if (folder != folder.root_path() && sources_within(folder) > 2 * inside) return folder;
  return project.source_root;
}

} // namespace

FileRoles::FileRoles(const Project& project, TestFrameworks frameworks)
    : project_(project), frameworks_(std::move(frameworks)), top_(top_of_code(project)),
      own_licences_(licences_in(top_)) {
  for (const Target& target : project.targets)
    if (target.kind != TargetKind::custom)
      for (const Path& source : target.sources) targets_by_source_[source].push_back(&target);
  for (const Target& target : project.targets) target_roles_[&target] = classify_target(target);
  find_library_folders();
  for (const Target& target : project.targets)
    if (belongs_to_product(target)) products_.insert(&target);
}

/// If a library has sources that are clearly the project's own, its other folders are too: `src/sample` is
/// then about sampling.
void FileRoles::find_library_folders() {
  std::set<Path> folders;
  for (const Target& target : project_.targets) {
    const auto is_plainly_own = [&](const Path& source) {
      return of_folder(source.parent_path()).role == CodeRole::own;
    };
    if (!is_library(&target) || role_of_targets_name(target) != CodeRole::own ||
        std::ranges::none_of(target.sources, is_plainly_own))
      continue;
    for (const Path& source : target.sources)
      for (Path folder = source.parent_path(); folder != top_ && is_within(folder, top_);
           folder = folder.parent_path())
        if (!folders.insert(folder).second) break;
  }
  library_folders_ = std::move(folders);
  known_folders_.clear();
}

const std::vector<const Target*>& FileRoles::targets_listing(const Path& file) const {
  static const std::vector<const Target*> none;
  const auto found = targets_by_source_.find(file);
  return found == targets_by_source_.end() ? none : found->second;
}

FileRole FileRoles::of(const Path& file) const {
  const std::scoped_lock lock(mutex_);
  if (const auto known = known_files_.find(file); known != known_files_.end()) return known->second;
  const FileRole above = of_folder(file.parent_path());
  return known_files_[file] = above.role != CodeRole::own ? above : FileRole{classify_file(file), file};
}

FileRole FileRoles::of_folder(const Path& path) const {
  const Path& build = project_.build_root;
  if (is_within(path, build) && !is_within(project_.source_root, build))
    return is_within(path, build / "_deps") ? FileRole{CodeRole::third_party, build / "_deps"}
                                            : FileRole{CodeRole::generated, build};
  if (!is_within(path, top_)) return {CodeRole::outside, path};
  if (path == top_) return {CodeRole::own, path};
  if (const auto known = known_folders_.find(path); known != known_folders_.end()) return known->second;
  const FileRole above = of_folder(path.parent_path());
  return known_folders_[path] = above.role != CodeRole::own ? above : FileRole{classify_folder(path), path};
}

CodeRole FileRoles::classify_folder(const Path& folder) const {
  const std::string name = folder.filename();
  const CodeRole role = role_of_folder_name(name, folder.parent_path() == top_);
  if (is_foreign(role)) return role;
  if (name == "test" || name == "tests")
    return is_public_header_folder(folder.lexically_relative(top_)) ? CodeRole::own : CodeRole::test;
  if (is_foreign_checkout(folder) || is_copy_of_known_library(folder)) return CodeRole::third_party;
  if (library_folders_.contains(folder) || is_public_header_folder(folder.lexically_relative(top_)))
    return CodeRole::own;
  return role;
}

bool FileRoles::is_foreign_checkout(const Path& folder) const {
  if (is_within(project_.source_root, folder) ||
      to_lower(folder.filename().native()) == to_lower(project_.name))
    return false;
  std::error_code ignored;
  if (fs::exists(folder / ".git", ignored)) return true;
  if (std::ranges::includes(own_licences_, licences_in(folder))) return false;
  // A project may put its library under another licence than its tools.
  const std::string name = folder.filename();
  if (folder.parent_path() == top_ && (name == "lib" || name == "src" || name == "include")) return false;
  return std::ranges::none_of(project_.targets, [&](const Target& target) {
    return is_library(&target) && to_lower(target.name).starts_with(to_lower(project_.name)) &&
           !target.sources.empty() &&
           std::ranges::all_of(target.sources, [&](const Path& source) { return is_within(source, folder); });
  });
}

/// A well-known library is not foreign to itself, and one test framework does not bundle another.
bool FileRoles::is_copy_of_known_library(const Path& path) const {
  const std::string name = path.filename();
  return names_known_library(name, frameworks_) && role_of_name(project_.name) != CodeRole::test &&
         !to_lower(project_.name).starts_with(words_of_name(name).front());
}

/// To a project that is itself about tests or benchmarks, such a word in a library's name means nothing.
CodeRole FileRoles::role_of_targets_name(const Target& target) const {
  if (to_lower(target.name) == to_lower(project_.name)) return CodeRole::own;
  const CodeRole role = role_of_name(target.name);
  const bool is_projects_topic = role == role_of_name(project_.name);
  return is_library(&target) && is_projects_topic ? CodeRole::own : role;
}

/// A name does not make a test. It must also use a test framework, or be a program that a test runs.
CodeRole FileRoles::classify_target(const Target& target) const {
  const CodeRole role = role_of_targets_name(target);
  if (role != CodeRole::test || (!is_library(&target) && target.is_named_by_tests)) return role;
  const auto uses_framework = [&](const Path& source) {
    return role_of_harness(text_if_file(source), frameworks_) == CodeRole::test;
  };
  return std::ranges::any_of(target.sources, uses_framework) ? CodeRole::test : CodeRole::own;
}

CodeRole FileRoles::classify_file(const Path& file) const {
  if (is_copy_of_known_library(file)) return CodeRole::third_party;
  const std::string text = text_if_file(file);
  if (says_generated(text)) return CodeRole::generated;
  if (!targets_listing(file).empty()) return classify_listed_file(file, text);
  // A file that no target lists is classified by its name alone, and only as a test: "sample.h" says too
  // little.
  const bool is_test = role_of_name(file.stem().native()) == CodeRole::test &&
                       role_of_name(project_.name) != CodeRole::test &&
                       !is_public_header_folder(file.lexically_relative(top_)) && !has_own_source(file) &&
                       !is_included_by_own_code(file);
  return is_test ? CodeRole::test : CodeRole::own;
}

/// Looks at the files that targets list, and at the headers beside this one whose names say nothing of tests.
bool FileRoles::is_included_by_own_code(const Path& header) const {
  const auto is_own_user = [&](const Path& file) {
    if (of(file).role != CodeRole::own) return false;
    const auto [names, is_new] = included_names_.try_emplace(file);
    if (is_new) names->second = names_included_by(file);
    return names->second.contains(header.filename());
  };
  for (const auto& [file, targets] : targets_by_source_)
    if (is_own_user(file)) return true;
  std::error_code missing;
  return std::ranges::any_of(fs::directory_iterator(header.parent_path(), missing), [&](const Path& file) {
    return file.extension() == header.extension() && role_of_name(file.stem().native()) != CodeRole::test &&
           is_own_user(file);
  });
}

/// Whether a listed file beside it, with the same name but for the extension, is own code.
bool FileRoles::has_own_source(const Path& header) const {
  const Path stem = Path(header).replace_extension();
  for (auto next = targets_by_source_.lower_bound(stem);
       next != targets_by_source_.end() && next->first.native().starts_with(stem.native()); ++next)
    if (next->first.stem() == stem.filename() && of(next->first).role == CodeRole::own) return true;
  return false;
}

CodeRole FileRoles::classify_listed_file(const Path& file, std::string_view text) const {
  const std::vector<const Target*>& targets = targets_listing(file);
  const auto is_plain = [&](const Target* target) { return role_of_target(*target) == CodeRole::own; };
  if (std::ranges::any_of(targets,
                          [&](const Target* target) { return is_library(target) && is_plain(target); }))
    return CodeRole::own;

  const CodeRole by_name = role_of_name(file.stem().native());
  const Target& first = *targets.front();
  if (std::ranges::any_of(targets, is_plain)) {
    // A file that several targets share, or that belongs to the main program, is own code whatever its name.
    if (targets.size() > 1 || to_lower(first.name) == to_lower(project_.name)) return CodeRole::own;
    const bool is_told_by_name =
        by_name == CodeRole::test ? first.is_named_by_tests : by_name != CodeRole::own;
    if (is_told_by_name && first.sources.size() == 1) return by_name;
    return role_of_harness(text, frameworks_);
  }
  // Tests and examples often compile the product's sources along with their own.
  const CodeRole by_target = role_of_target(first);
  if (by_name == by_target || first.sources.size() == 1 || file.stem() == "main") return by_target;
  return role_of_harness(text, frameworks_);
}

bool FileRoles::belongs_to_product(const Target& target) const {
  if (target.kind == TargetKind::custom || role_of_target(target) != CodeRole::own) return false;
  if (target.sources.empty()) return of_folder(target.source_directory).role == CodeRole::own;
  const auto is_own = [&](const Path& source) { return of(source).role == CodeRole::own; };
  const auto is_harness = [&](const Path& source) { return !is_own(source) && !is_foreign(of(source).role); };
  return std::ranges::any_of(target.sources, is_own) &&
         (is_library(&target) || std::ranges::none_of(target.sources, is_harness));
}

} // namespace cmutate
