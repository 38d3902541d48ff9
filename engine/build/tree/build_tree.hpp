#pragma once

#include "engine/build/runtime/build_record.hpp"
#include "engine/execute/edit_builder.hpp"
#include "engine/ports/run_context.hpp"

namespace cmutate {

/// The name of the build tree without mutant switches, which `cmutate try` uses.
inline const std::string plain_build_tree = "plain";

/// A shadow build with the runtime linked in, and what the chosen tests need of it.
class BuildTree {
public:
  /// `name` tells it from the others in the work folder.
  BuildTree(const RunContext& context, const std::string& name, const WantedTests& wanted,
            std::vector<std::string> extra_flags = {});

  /// From now on it builds what these tests need.
  void serve(const WantedTests& wanted) { targets_ = context_.test_driver.targets_needed(*shadow_, wanted); }

  /// Builds with these texts in place of the user's. Returns the build's output if it fails.
  std::optional<std::string> build(const std::map<Path, std::string>& texts);
  /// Builds the user's own texts, or these earlier versions of them, and throws if that fails.
  void build_plain(const std::map<Path, std::string>& originals = {});

  /// What a build of it, in this run or an earlier one, had to do outside the copy; empty if nothing.
  std::string outside_write() const;

  /// What tests need is known in full only after a build. Tells whether these need more than it has built.
  bool widen_for(const TestList& list);
  /// What it would build if it served only these tests. At least one of them must be on the list.
  std::vector<std::string> targets_for(const WantedTests& wanted, const TestList& list) const;

  const std::string& name() const { return name_; }
  /// By the clock of files, as in `FileVersion`. Its copying and building in this run are later.
  std::int64_t opened_at() const { return opened_at_; }
  ShadowBuild& shadow() const { return *shadow_; }
  /// Where the programs that a build runs record what they reach.
  Path build_log() const { return context_.work_folder() / "build-log" / name_; }
  const BuildRecord& record() const { return record_; }
  EditRules edit_rules() const;
  SandboxSpec sandbox_spec(ProbeCounts probes = {}) const;

private:
  Path outside_write_note() const { return build_log() / "outside-write"; }

  const RunContext& context_;
  std::string name_;
  BuildRecord record_;
  std::int64_t opened_at_ = 0;
  std::unique_ptr<ShadowBuild> shadow_;
  std::vector<std::string> targets_;
};

/// Throws, with the compiler's words, unless what the chosen tests need builds.
void require_plain_build(const RunContext& context);

/// Builds that, and gives the compilations in which the generated files can be found.
std::vector<Compilation> compilations_after_generating(const RunContext& context);

} // namespace cmutate
