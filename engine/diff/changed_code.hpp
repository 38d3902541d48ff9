#pragma once

#include "engine/diff/code_match.hpp"
#include "engine/model/changed_files.hpp"

#include <span>

namespace cmutate {

/// Tells which mutants are in code that has changed since a commit.
class ChangedCode {
public:
  /// `analysed` are the files that will be asked about.
  ChangedCode(const ChangedFiles& changes, std::span<const SourceFile* const> analysed);
  ChangedCode(const ChangedCode&) = delete;
  ChangedCode& operator=(const ChangedCode&) = delete;

  bool is_changed(const SourceFile& file) const { return names_.contains(&file); }
  bool is_changed(const SourceFile& file, const Mutant& mutant) const;
  /// The changed files that held the mutant's code in the commit.
  std::set<std::string> earlier_files(const SourceFile& file, const Mutant& mutant) const;

private:
  /// Only for the analysed files that have changed.
  std::map<const SourceFile*, std::string> names_;
  FileTexts before_;
  FileTexts now_;
  std::optional<CodeMatch> match_;
};

/// True for a changed C or C++ file that differs from the commit's in comments and layout alone.
bool is_only_reformatted(const ChangedFiles& changes, const std::string& name);

} // namespace cmutate
