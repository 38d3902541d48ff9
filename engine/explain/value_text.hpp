#pragma once

#include "engine/mutants/analysis/trace_points.hpp"

// Traced values in words.
namespace cmutate {

std::string number_text(ValueKind kind, std::int64_t bits);

/// "6", "`Colour::red`", "null". A text is shown from near the place where it differs from `other`.
std::string result_text(const TracedResults& type, const TracedReturn& result, std::string_view other = {});

/// "3", "3 and 8", "3, 5 and 8".
std::string listed(const std::vector<std::string>& items);

} // namespace cmutate
