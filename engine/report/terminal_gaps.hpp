#pragma once

#include "engine/gaps/gaps.hpp"
#include "engine/report/terminal_style.hpp"

#include <span>

namespace cmutate {

/// Each gap as a compiler's warning, with its leading edit and at most so many of its steps.
std::string terminal_gaps(const Results& results, std::span<const Gap> gaps, std::size_t most_steps,
                          const TerminalStyle& style);

/// "3 gaps with 14 undetected mutants".
std::string gap_count_text(std::span<const Gap> gaps);

} // namespace cmutate
