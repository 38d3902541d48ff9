#pragma once

#include "engine/mutants/scope/selector.hpp"
#include "engine/mutants/scope/subject_code.hpp"

namespace cmutate {

/// The first step of a scope: which files to look into. Safe on any thread.
class WantedFiles {
public:
  WantedFiles(const Project& project, const Settings& settings, const Path& current_folder,
              const TestFrameworks& frameworks);

  bool contains(const Path& file) const;
  /// Whether this selector takes the file, or may take functions in it.
  bool is_selected(const Path& file, const Selector& selector) const;

  bool is_in_subject(const Path& file, const SubjectCode& subject) const;
  /// Throws if a selector, or a subject's pattern, matches nothing in the files that were found.
  void require_matches(std::span<const SourceFile* const> files) const;
  /// As in `ScopeFilter`.
  std::vector<std::string> left_out() const;
  std::map<Path, std::string> files_left_out() const;
  const std::vector<std::string>& idle_patterns() const { return idle_patterns_; }

  const std::vector<Selector>& selectors() const { return selectors_; }
  /// The subjects that the scope names, or else the declared ones.
  const std::vector<SubjectCode>& subjects() const { return subjects_; }
  /// Whether code outside these subjects is out of scope.
  bool keeps_to_subjects() const;

private:
  /// Notes the reason, and returns false.
  bool leave_out(const Path& file, std::string_view reason) const;
  bool is_admitted(const Path& file, const PathPattern* named_by) const;
  bool passes_settings(const Path& file, const PathPattern* named_by) const;
  bool passes_changes_and_reports(const Path& file) const;
  void require_match(const Selector& selector, std::span<const SourceFile* const> files) const;

  const Project& project_;
  Scope scope_;
  FileRoles roles_;
  TargetFiles target_files_;
  std::vector<PathPattern> includes_;
  std::vector<PathPattern> excludes_;
  std::vector<std::string> idle_patterns_;
  std::vector<Selector> selectors_;
  std::vector<SubjectCode> subjects_;
  /// Where an earlier report found the mutants that the scope names.
  std::set<Path> reported_files_;

  mutable std::mutex mutex_;
  mutable std::map<Path, std::string> left_out_;
};

} // namespace cmutate
