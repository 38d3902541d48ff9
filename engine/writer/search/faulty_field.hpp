#pragma once

#include "engine/writer/search/review.hpp"

namespace cmutate::writer {

/// For a call that refuses a document with keys: what is wrong with that, as in "missing value". It is found
/// by repairing the document, with the keys that the known texts have. Empty if no repair helps.
std::string faulty_field(const Scenario& scenario, int call, std::span<const std::string> known_texts,
                         const Api& api, const Reviewer::Runner& run);

} // namespace cmutate::writer
