#include "engine/mutants/scope/wanted_files.hpp"

#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cmutate {
namespace {

/// For a folder and a reason: the files in it that are left out for that reason, or the folder itself if all
/// are.
using ReasonGroups = std::map<std::pair<Path, std::string>, std::set<Path>>;

/// Where single files with one reason lie in many folders, groups them under the folder that contains them
/// all.
void join_scattered(ReasonGroups& groups) {
  constexpr std::size_t most_folders = 5;
  std::map<std::string, std::vector<Path>> scattered;
  for (const auto& [group, holders] : groups)
    if (!holders.contains(group.first)) scattered[group.second].push_back(group.first);
  for (const auto& [reason, folders] : scattered) {
    if (folders.size() <= most_folders) continue;
    Path common = folders.front();
    std::set<Path> files;
    for (const Path& member : folders) {
      while (!is_within(member, common)) common = common.parent_path();
      files.merge(groups.extract({member, reason}).mapped());
    }
    groups[{common, reason}].merge(files);
  }
}

bool is_in_another_language(const Path& source) {
  return is_among(to_lower(source.extension().native()),
                  {".s", ".asm", ".nasm", ".cu", ".hip", ".f", ".for", ".f77", ".f90", ".f95", ".f03", ".f08",
                   ".m", ".mm", ".swift", ".ispc"});
}

} // namespace

WantedFiles::WantedFiles(const Project& project, const Settings& settings, const Path& current_folder,
                         const TestFrameworks& frameworks)
    : project_(project), scope_(settings.scope), roles_(project, frameworks), target_files_(project, roles_) {
  for (const std::string& glob : settings.includes) includes_.emplace_back(glob, project.source_root);
  for (const std::string& glob : settings.excludes) excludes_.emplace_back(glob, project.source_root);
  for (const auto& [key, globs] :
       {std::pair("includes", &settings.includes), std::pair("excludes", &settings.excludes)})
    for (const std::string& glob : *globs)
      if (const PathPattern pattern(glob, project.source_root);
          !pattern.finds_something(project) &&
          (is_within(pattern.fixed_part(), project.source_root) || !fs::exists(pattern.fixed_part())))
        idle_patterns_.push_back(fmt::format("'{}' in `{}` matches no file", glob, key));
  for (const std::string& text : scope_.selectors)
    selectors_.push_back(read_selector(text, project, current_folder));

  std::set<std::string> names(scope_.subjects.begin(), scope_.subjects.end());
  if (names.empty())
    for (const Subject& subject : project.subjects) names.insert(subject.name);
  for (const std::string& name : names) subjects_.emplace_back(name, project);

  for (const auto& [id, file] : scope_.facts.survivors)
    reported_files_.insert(normal_path(file, project.source_root));
  for (const std::string& file : scope_.facts.mutant_files)
    reported_files_.insert(normal_path(file, project.source_root));
}

bool WantedFiles::keeps_to_subjects() const {
  const bool names_code = !selectors_.empty() || !scope_.mutants.empty() || !scope_.survivors_from.empty() ||
                          !reported_files_.empty();
  return !scope_.subjects.empty() || (!subjects_.empty() && !names_code);
}

bool WantedFiles::contains(const Path& file) const {
  const auto has_it = [&](const SubjectCode& subject) { return subject.has_file(file, target_files_); };
  if (keeps_to_subjects() && std::ranges::none_of(subjects_, has_it)) {
    // What lies outside a scope that the user has named needs no mention.
    if (!scope_.subjects.empty() || !scope_.since.empty()) return false;
    return is_admitted(file, nullptr) && leave_out(file, "in no subject");
  }
  // Selectors ignore `--since` here, so that a typo in a selector can be told from a file without changes.
  if (selectors_.empty()) return passes_changes_and_reports(file) && is_admitted(file, nullptr);
  return std::ranges::any_of(selectors_,
                             [&](const Selector& selector) { return is_selected(file, selector); });
}

bool WantedFiles::is_selected(const Path& file, const Selector& selector) const {
  if (!selector.path) return is_admitted(file, nullptr);
  return selector.path->matches(file) && is_admitted(file, &*selector.path);
}

bool WantedFiles::is_in_subject(const Path& file, const SubjectCode& subject) const {
  return subject.has_file(file, target_files_);
}

bool WantedFiles::passes_changes_and_reports(const Path& file) const {
  const ChangedFiles& changes = scope_.facts.changes;
  if (scope_.keeps_to_changed_code() && !changes.names.contains(changes.name_of(file))) return false;
  return reported_files_.contains(file) || (scope_.survivors_from.empty() && reported_files_.empty());
}

/// A path that names a file explicitly overrides every rule that would leave the file out.
bool WantedFiles::is_admitted(const Path& file, const PathPattern* named_by) const {
  if (reported_files_.contains(file)) return true;
  const FileRole role = roles_.of(file);
  if (!passes_settings(file, named_by))
    return leave_out(file, role.role == CodeRole::own ? "excluded by the settings" : name_of(role.role));
  const auto names_file = [&](const PathPattern& pattern) {
    return pattern.matches(file) && pattern.names_path(role.holder);
  };
  const auto names_it = [&](const SubjectCode& subject) {
    return subject.has_file(file, target_files_) && subject.names_explicitly(file, roles_);
  };
  if (role.role == CodeRole::own || (named_by && (role.role == CodeRole::outside || names_file(*named_by))) ||
      std::ranges::any_of(includes_, names_file) || std::ranges::any_of(subjects_, names_it))
    return true;
  return leave_out(file, name_of(role.role));
}

bool WantedFiles::leave_out(const Path& file, std::string_view reason) const {
  // Nobody needs to be told of the system's headers.
  if (roles_.of(file).role == CodeRole::outside && roles_.targets_listing(file).empty()) return false;
  const std::scoped_lock lock(mutex_);
  left_out_.try_emplace(file, reason);
  return false;
}

bool WantedFiles::passes_settings(const Path& file, const PathPattern* named_by) const {
  const auto excludes = [&](const PathPattern& pattern) {
    return pattern.matches(file) && !(named_by && pattern.matches(named_by->fixed_part()));
  };
  if (std::ranges::any_of(excludes_, excludes)) return false;
  if (includes_.empty() ||
      std::ranges::any_of(includes_, [&](const auto& pattern) { return pattern.matches(file); }))
    return true;
  // `includes` narrow a named folder that they lie in. Any other named path overrides them.
  return named_by != nullptr && std::ranges::none_of(includes_, [&](const PathPattern& pattern) {
           return pattern.names_path(named_by->fixed_part());
         });
}

void WantedFiles::require_matches(std::span<const SourceFile* const> files) const {
  for (const Selector& selector : selectors_) require_match(selector, files);
  if (!selectors_.empty() || !scope_.since.empty() || !scope_.survivors_from.empty() ||
      !scope_.mutants.empty() || !reported_files_.empty())
    return;
  if (files.empty() && !includes_.empty() && scope_.subjects.empty())
    throw Error("`includes` and `excludes` leave no file to mutate",
                "Their globs start from the source root.");
  for (const SubjectCode& subject : subjects_) {
    std::vector<const SourceFile*> its_files;
    std::ranges::copy_if(files, std::back_inserter(its_files),
                         [&](const SourceFile* file) { return is_in_subject(file->path, subject); });
    subject.require_matches(its_files);
  }
}

void WantedFiles::require_match(const Selector& selector, std::span<const SourceFile* const> files) const {
  if (selector.function) selector.function->require_match(files);
  if (!selector.path ||
      std::ranges::any_of(files, [&](const SourceFile* file) { return is_selected(file->path, selector); }))
    return;
  if (!scope_.subjects.empty())
    throw Error(fmt::format("'{}' matches no file of {}", selector.text, join(scope_.subjects, " or ")),
                "Leave out --subject, or name a file that belongs to it.");
  for (const auto& target : project_.targets)
    for (const Path& source : target.sources)
      if (selector.path->matches(source) && !is_selected(source, selector))
        throw Error(fmt::format("'{}' matches only files that are left out, such as {}", selector.text,
                                project_.relative(source)),
                    "Name the files themselves to mutate them all the same.");
  throw Error(fmt::format("no target compiles or includes '{}'", selector.text),
              "Check that this build has it switched on, and that the files which use it can be parsed.");
}

std::map<Path, std::string> WantedFiles::files_left_out() const {
  std::set<Path> compiled;
  for (const Compilation& compilation : project_.compilations) compiled.insert(compilation.source);
  for (const Target& target : project_.targets)
    for (const Path& source : target.sources)
      if (target.kind != TargetKind::custom && !project_.copies.contains(source) && contains(source) &&
          is_in_another_language(source) && !compiled.contains(source))
        leave_out(source, "not C or C++");
  const std::scoped_lock lock(mutex_);
  return left_out_;
}

std::vector<std::string> WantedFiles::left_out() const {
  // Single files are reported by folder, as a project may keep a test beside each source.
  ReasonGroups groups;
  for (const auto& [file, reason] : files_left_out()) {
    const Path holder = roles_.of(file).holder;
    groups[{holder == file ? file.parent_path() : holder, reason}].insert(holder);
  }
  join_scattered(groups);
  const auto name = [&](const Path& path) {
    return is_within(path, project_.source_root) ? project_.relative(path) : path.string();
  };
  std::vector<std::string> entries;
  for (const auto& [group, holders] : groups) {
    const auto& [folder, reason] = group;
    std::string what = name(folder) + "/";
    if (!holders.contains(folder))
      what =
          holders.size() == 1 ? name(*holders.begin()) : fmt::format("{} files in {}", holders.size(), what);
    entries.push_back(fmt::format("{} ({})", what, reason));
  }
  return entries;
}

} // namespace cmutate
