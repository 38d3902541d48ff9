#pragma once

#include "engine/model/verdict.hpp"
#include "engine/ports/shadow_build.hpp"
#include "engine/sandbox/sandbox.hpp"

namespace cmutate {

/// How edits of the shadow build are built.
struct EditRules {
  const ShadowBuild* build = nullptr;
  /// All that the chosen tests need.
  std::vector<std::string> targets;
  unsigned jobs = 1;
  /// For each of the project's own programs that the build runs.
  double step_seconds = 0;
};

struct BuildFailure {
  Verdict verdict = Verdict::compile_error;
  std::string reason;
  std::string log;
};

/// Real edits in a held sandbox, built no further than is asked for.
class EditBuilder {
public:
  EditBuilder(Sandbox& sandbox, const EditRules& rules) : sandbox_(sandbox), rules_(rules) {}

  void write(const Path& user_file, std::string_view text);

  /// With no targets, it builds all that the chosen tests need.
  std::optional<BuildFailure> build(const std::vector<std::string>& targets = {});

  /// Whether a build was denied a file, so that all since have had stand-ins.
  bool uses_stand_ins() const { return uses_stand_ins_; }

private:
  ProcessResult run(const Command& build);

  Sandbox& sandbox_;
  const EditRules& rules_;
  std::set<std::string> built_;
  bool built_all_ = false;
  bool uses_stand_ins_ = false;
};

} // namespace cmutate
