#pragma once

#include "engine/writer/calls/scenario.hpp"
#include "engine/writer/text/code_style.hpp"

namespace cmutate::writer {

/// Gives the variables of one scenario names that hide nothing.
class VariableNames {
public:
  VariableNames(const Api& api, const CodeStyle& style) : api_(api), style_(style) {}

  /// The first of these that is free and fit for a name.
  std::string take(std::vector<std::string> wishes);
  /// For what a call returns.
  std::string take_for_result(const Scenario& calls, int call);
  bool is_empty() const { return names_.empty(); }

private:
  bool is_free(const std::string& name) const;

  const Api& api_;
  const CodeStyle& style_;
  std::set<std::string> names_;
};

} // namespace cmutate::writer
