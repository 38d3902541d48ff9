#pragma once

#include "engine/writer/text/literals.hpp"
#include "engine/writer/text/scenario_text.hpp"
#include "engine/writer/text/variable_names.hpp"

#include <span>

namespace cmutate::writer {

struct ExpectedException {
  /// As in `Observation::exception`.
  const Value& thrown;
  /// Null if only its type is checked.
  const NamedMessage* message = nullptr;
};

/// The lines that check that the statement throws. `title` is for the checks that take a message.
std::vector<std::string> exception_lines(const std::string& statement, const ExpectedException& expected,
                                         const std::string& title, const CodeStyle& style,
                                         LiteralWriter& literals, VariableNames& names);

/// One loop over their inputs. Empty unless they all give a text to one function, and get one named message.
std::optional<ScenarioText> exception_loop(std::span<const RecordedScenario* const> cases, const Api& api,
                                           const CodeStyle& style, const std::string& title);

} // namespace cmutate::writer
