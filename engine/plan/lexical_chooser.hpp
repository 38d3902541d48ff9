#pragma once

#include "engine/baseline/measured_tests.hpp"
#include "engine/select/lexical/lexical_targeting.hpp"

namespace cmutate {

/// Applies lexical targeting to the baseline's units. The tests' sources are read at the first call.
class LexicalChooser {
public:
  LexicalChooser(const Request& request, const Tools& tools, const Inventory& inventory,
                 const ShadowBuild& shadow, const MeasuredTests& tests)
      : request_(request), tools_(tools), inventory_(inventory), shadow_(shadow), tests_(tests) {}

  /// The units that mention the mutant's function, by the settings of this subject.
  const UnitChoice& choose(const SourceFile& file, const Mutant& mutant, const std::string& subject);
  /// The names of the tests that seem meant for the file.
  std::vector<std::string> best_guess(const SourceFile& file);

private:
  const LexicalTargeting& index_for(const std::string& subject);
  TestTexts read_tests() const;

  const Request& request_;
  const Tools& tools_;
  const Inventory& inventory_;
  const ShadowBuild& shadow_;
  const MeasuredTests& tests_;
  std::map<std::string, LexicalTargeting> by_subject_;
  /// By subject, file and function name.
  std::map<std::tuple<std::string, Path, std::string>, UnitChoice> choices_;
};

} // namespace cmutate
