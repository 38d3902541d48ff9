#pragma once

#include "engine/diff/statements.hpp"

namespace cmutate {

inline constexpr std::uint32_t no_statement = UINT32_MAX;

/// For each statement of `now`, the one of `before` that it most likely was, or `no_statement`. The two have
/// the same shape, and none is used twice. It follows moves within and between files, in linear time.
std::vector<std::uint32_t> pair_statements(const StatementList& before, const StatementList& now);

} // namespace cmutate
