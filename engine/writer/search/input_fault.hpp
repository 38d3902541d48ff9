#pragma once

#include "engine/writer/search/review.hpp"

// What is wrong with an input that a call refuses is found by repairing the input.
namespace cmutate::writer {

/// For a document with keys, as in "missing value". The known texts have the keys to try. Empty if no repair
/// helps.
std::string faulty_field(const Scenario& scenario, int call, std::span<const std::string> known_texts,
                         const Api& api, const Reviewer::Runner& run);

/// For a short text that a reader refuses, as in "missing colon". Empty unless one character repairs it.
std::string faulty_character(const Scenario& scenario, int call, const Api& api, const Reviewer::Runner& run);

} // namespace cmutate::writer
