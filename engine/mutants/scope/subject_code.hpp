#pragma once

#include "engine/mutants/scope/selector.hpp"
#include "engine/mutants/scope/target_files.hpp"

namespace cmutate {

/// The code of one subject: what its targets, files and functions all have in common.
class SubjectCode {
public:
  /// A declared subject, or else a target. Throws if there is neither.
  SubjectCode(const std::string& name, const Project& project);

  const std::string& name() const { return subject_.name; }
  bool is_declared() const { return declared_; }

  bool has_file(const Path& file, const TargetFiles& target_files) const;
  /// `function` is null outside any function.
  bool has_function(const Function* function) const;
  /// For a file that is not the project's own code: whether the subject asks for it all the same, by its path
  /// or by a target that has no own code.
  bool names_explicitly(const Path& file, const FileRoles& roles) const;

  /// Throws if one of the subject's patterns matches nothing in `files`.
  void require_matches(std::span<const SourceFile* const> files) const;

private:
  const Project& project_;
  Subject subject_;
  bool declared_ = false;
  std::vector<const Target*> targets_;
  std::vector<PathPattern> files_;
  std::vector<FunctionPattern> functions_;
};

} // namespace cmutate
