#pragma once

#include "engine/writer/search/review.hpp"

// The parts of polishing that change only arguments. `holds` stays true for what they return.
namespace cmutate::writer {

/// Closes what shrinking has left open in a text, and fills what it has left empty.
Scenario with_whole_texts(Scenario scenario, const Api& api,
                          const std::function<bool(const Scenario&)>& holds);

/// Shrinking leaves "a" and 1 everywhere. This puts in values that a reader knows, and that a check can tell
/// apart.
Scenario with_telling_values(Scenario scenario, const Api& api, std::span<const std::string> known_texts,
                             const Reviewer::Runner& run, const std::function<bool(const Scenario&)>& holds);

} // namespace cmutate::writer
