#pragma once

#include "engine/report/suggestions.hpp"
#include "engine/report/terminal_style.hpp"

namespace cmutate {

/// The hint, the nearest test and the skeleton, if any. The test's path is joined to `root`, which may be
/// empty.
std::string suggestion_text(const TestSuggestion& suggestion, const Path& root, const TerminalStyle& style);

/// A table of the tests with the most kills, then of the tests without kills that have the most survivors.
std::string test_kills_table(const Results& results, const TerminalStyle& style);

} // namespace cmutate
