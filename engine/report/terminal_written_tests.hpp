#pragma once

#include "engine/report/terminal_style.hpp"
#include "engine/report/test_offers.hpp"

namespace cmutate {

/// What `write-tests` prints. Unless `in_full`, it lists only the first gaps that have no test.
std::string terminal_writing(const Results& results, const WritingOutcome& outcome, bool in_full,
                             const TerminalStyle& style);

/// For `show`: the written tests, why none kills the mutant, or how to get one.
std::string terminal_offer(const TestOffer& offer, const MutantResult& mutant, const TerminalStyle& style);

} // namespace cmutate
