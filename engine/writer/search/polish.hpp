#pragma once

#include "engine/writer/search/review.hpp"

namespace cmutate::writer {

/// Turns a shrunk scenario into one that a person would write: with whole texts, distinct names, everything
/// closed, and a last call that shows what the others have done. `holds` stays true for it.
Scenario polished(Scenario scenario, const Api& api, const Reviewer& reviewer,
                  std::span<const std::string> known_texts, const Reviewer::Runner& run,
                  const std::function<bool(const Scenario&)>& holds);

} // namespace cmutate::writer
