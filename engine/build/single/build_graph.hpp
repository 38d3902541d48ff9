#pragma once

#include "engine/build/single/single_build.hpp"
#include "engine/model/baseline.hpp"

#include <unordered_map>

namespace cmutate {

/// Which tests are built from which files, and which code the build itself runs.
class BuildGraph {
public:
  /// Targets, with all that they need.
  using Program = std::set<std::string>;

  BuildGraph(const Tools& tools, const Inventory& inventory, const SingleBuild& build,
             const std::vector<Test>& tests, const Baseline& baseline);

  /// Whether anything that the chosen tests need is compiled from the file.
  bool is_built(const Path& file) const {
    return targets_by_file_.contains(file.native()) || generator_inputs_.contains(file);
  }
  /// For each test, whether an edit of the file can affect it at all.
  std::vector<bool> tests_built_from(const Path& file) const;
  /// Tests with the same targets get the same object.
  const Program& program_of(std::size_t test) const { return *programs_.at(test); }
  /// Whether a program that the build runs, such as a generator, reaches the switch.
  bool runs_during_build(std::uint32_t slot) const { return slots_in_build_.contains(slot); }
  /// The files that such programs are compiled from. What they make may go into any test.
  const std::set<Path>& generator_inputs() const { return generator_inputs_; }

private:
  const Program& program_of_targets(const std::vector<std::string>& targets);
  bool is_made_from(const Program& program, const Path& file) const;
  void read_build_steps(const Tools& tools, const SingleBuild& build, const std::vector<Test>& tests);

  const Project& project_;
  const std::map<std::string, std::set<Path>>& by_target_;
  /// Indexed this way round, because a list of files for each program would grow with programs times files.
  std::unordered_map<std::string, std::vector<const std::string*>> targets_by_file_;
  Program everything_;
  std::map<std::vector<std::string>, Program> by_targets_;
  std::vector<const Program*> programs_;
  std::set<std::uint32_t> slots_in_build_;
  std::set<Path> generator_inputs_;
};

} // namespace cmutate
