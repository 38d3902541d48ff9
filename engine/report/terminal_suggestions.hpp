#pragma once

#include "engine/report/suggestions.hpp"
#include "engine/report/terminal_style.hpp"

namespace cmutate {

/// The hint, the nearest test and the skeleton. The test's file is named below `root`, which may be empty.
std::string suggestion_text(const TestSuggestion& suggestion, const Path& root, const TerminalStyle& style);

/// The tests with most kills, and those with none that let most mutants survive.
std::string test_kills_table(const Results& results, const TerminalStyle& style);

} // namespace cmutate
