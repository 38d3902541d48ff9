#pragma once

#include "engine/build/runtime/build_record.hpp"
#include "engine/build/runtime/runtime_library.hpp"
#include "engine/execute/sandbox_edits.hpp"
#include "engine/ports/tools.hpp"

namespace cmutate {

/// The name of the build tree without mutant switches, which `cmutate try` uses.
inline const std::string plain_build_tree = "plain";

/// A shadow build with the runtime linked in, which builds the targets that the chosen tests need.
class BuildTree {
public:
  /// `name` is the tree's folder within the work folder.
  BuildTree(const Tools& tools, const Settings& settings, Observer& observer, const std::string& name,
            const WantedTests& wanted, std::vector<std::string> extra_flags = {});

  /// From now on, builds the targets that these tests need.
  void set_wanted_tests(const WantedTests& wanted) {
    targets_ = tools_.test_driver.targets_needed(*shadow_, wanted);
  }

  /// Builds with these texts in place of the user's. Returns the build's output if it fails.
  std::optional<std::string> build(const std::map<Path, std::string>& texts);
  /// The same for a `FailedCompilation::syntax_check`.
  std::optional<std::string> check_syntax(const Command& check) const;
  /// Builds the user's own texts, or these earlier versions of them, and throws if that fails.
  void build_plain(const std::map<Path, std::string>& originals = {});

  /// The write outside the copy that a build needed, in this run or an earlier one. Empty if there was none.
  std::string outside_write() const;

  /// Only a build reveals all the targets that tests need. Adds any that are missing, and returns true if it
  /// did.
  bool add_missing_targets(const TestList& list);
  /// The targets that only these tests need. At least one of them must be on the list.
  std::vector<std::string> targets_for(const WantedTests& wanted, const TestList& list) const;

  /// False if the programs are built for a machine on which no probe can work.
  bool has_runtime() const { return runtime_kind_ != RuntimeKind::none; }
  bool is_hosted() const { return runtime_kind_ == RuntimeKind::hosted; }
  const std::string& name() const { return name_; }
  /// A file time, as in `FileVersion`, from before this run's copying and building.
  std::int64_t opened_at() const { return opened_at_; }
  ShadowBuild& shadow() const { return *shadow_; }
  /// Where the programs that a build runs record what they reach.
  Path build_log() const { return tools_.work_folder() / "build-log" / name_; }
  const BuildRecord& record() const { return record_; }
  EditRules edit_rules() const;
  SandboxSpec sandbox_spec(ProbeCounts probes = {}) const;

private:
  Path outside_write_note() const { return build_log() / "outside-write"; }

  const Tools& tools_;
  const Settings& settings_;
  std::string name_;
  RuntimeKind runtime_kind_;
  BuildRecord record_;
  std::int64_t opened_at_ = 0;
  std::unique_ptr<ShadowBuild> shadow_;
  std::vector<std::string> targets_;
};

} // namespace cmutate
