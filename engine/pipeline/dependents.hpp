#pragma once

#include "engine/pipeline/bench.hpp"

namespace cmutate {

/// Which tests an edit of a file can affect at all: those whose programs are built from it.
class Dependents {
public:
  Dependents(const Context& context, const Inventory& inventory, const SingleBuild& build,
             const Bench& bench);

  /// Whether anything that the chosen tests need is compiled from the file.
  bool is_built(const Path& file) const { return built_.contains(file); }
  bool depends(std::size_t test, const Path& file) const;
  /// The user's files that a test's programs are compiled from.
  const std::set<Path>& inputs_of(std::size_t test) const { return *inputs_.at(test); }
  /// Whether a program that the build runs, such as a generator, reaches the switch.
  bool runs_during_build(std::uint32_t slot) const { return slots_in_build_.contains(slot); }
  /// The files that such programs are compiled from. What they make may go into any test.
  const std::set<Path>& generator_inputs() const { return generator_inputs_; }

private:
  const std::set<Path>& inputs_of_targets(const std::vector<std::string>& targets);
  void read_build_steps(const Context& context, const SingleBuild& build, const TestList& list);

  const Project& project_;
  std::map<std::string, std::set<Path>> by_target_;
  std::set<Path> built_;
  std::map<std::vector<std::string>, std::set<Path>> by_targets_;
  std::vector<const std::set<Path>*> inputs_;
  std::set<std::uint32_t> slots_in_build_;
  std::set<Path> generator_inputs_;
};

} // namespace cmutate
