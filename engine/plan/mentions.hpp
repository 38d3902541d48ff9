#pragma once

#include "engine/plan/measured_tests.hpp"
#include "engine/select/lexical/lexical_targeting.hpp"
#include "engine/select/selection/unit_choice.hpp"

namespace cmutate {

/// Lexical targeting over the baseline's units. The tests' texts are read only if it is asked.
class Mentions {
public:
  Mentions(const RunContext& context, const Inventory& inventory, const ShadowBuild& shadow,
           const MeasuredTests& measured_tests)
      : context_(context), inventory_(inventory), shadow_(shadow), measured_tests_(measured_tests) {}

  UnitChoice choose(const SourceFile& file, const Mutant& mutant, const Settings& settings);
  /// The names of the tests that seem meant for the file.
  std::vector<std::string> best_guess(const SourceFile& file);

private:
  const LexicalTargeting& index_for(const Settings& settings);
  TestTexts read_tests() const;

  const RunContext& context_;
  const Inventory& inventory_;
  const ShadowBuild& shadow_;
  const MeasuredTests& measured_tests_;
  std::map<const Settings*, LexicalTargeting> indexes_;
  /// By the name of a function, whose mutants all get the same.
  std::map<std::tuple<const Settings*, const SourceFile*, std::string>, UnitChoice> choices_;
};

} // namespace cmutate
