#pragma once

#include "engine/writer/calls/scenario.hpp"
#include "engine/writer/text/code_style.hpp"

namespace cmutate::writer {

struct ScenarioText {
  /// Without the indentation of the block that they go into.
  std::vector<std::string> lines;
  bool declares_variables = false;
  /// The standard headers that they need.
  std::set<std::string> headers;
};

/// The statements that make the calls, check all that these gave, and free what is left. The last check gets
/// the title, if it takes a message.
ScenarioText scenario_text(const RecordedScenario& recorded, const Api& api, const CodeStyle& style,
                           const std::string& title = {});

} // namespace cmutate::writer
