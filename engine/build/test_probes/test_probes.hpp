#pragma once

#include "engine/ports/tools.hpp"

namespace cmutate {

/// The probes in test programs that cannot choose their cases. They cost a compilation, so a program without
/// a known framework gets them only once it has proved slow, and keeps them in later runs.
class TestProbes {
public:
  /// `mutated` are the files with mutants, which get no such probes.
  TestProbes(const Tools& tools, const ShadowBuild& shadow, std::set<Path> mutated, bool is_on);

  /// The texts with probes, by the user's path.
  const std::map<Path, std::string>& texts() const { return texts_; }
  /// The ids of the variables in which this target's program may record its failures.
  std::vector<std::uint32_t> failure_records(const std::string& target) const;

  /// Adds probes to the targets that are new, given with their inputs. True if that changes a text.
  bool add(const std::map<std::string, std::set<Path>>& targets, const std::set<std::string>& failing_tests);
  /// Removes all probes if a test fails that did not when they were added. They stay away in later runs if
  /// that mends it, and else come back. True if that changes a text.
  bool remove_if_tests_broke(const std::set<std::string>& failing_tests);
  /// Removes all probes for this run. False if there were none.
  bool remove_for_this_run();
  /// Keeps them away in later runs too.
  void disable_for_good();

  struct State {
    /// The files of each probed target's tests.
    std::map<std::string, std::set<Path>> files;
    std::set<std::string> failing_tests;
    bool is_disabled = false;
  };

private:
  void make_texts();
  void save() const;

  const Tools& tools_;
  const ShadowBuild& shadow_;
  std::set<Path> mutated_;
  State state_;
  bool is_on_;
  bool has_come_back_ = false;
  /// The tests that failed just before the probes were removed.
  std::optional<std::set<std::string>> failing_with_probes_;
  std::map<Path, std::string> texts_;
  std::map<std::string, std::vector<std::uint32_t>> records_;
};

} // namespace cmutate
