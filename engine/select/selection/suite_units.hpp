#pragma once

#include "engine/model/baseline.hpp"

#include <functional>

namespace cmutate {

/// The units that stand for all of a test: the whole if it is healthy or has no cases, else its cases.
std::vector<UnitIndex> all_of_suite(const Baseline& baseline, const Suite& suite);

/// `all_of_suite` for each chosen test that `wanted` takes.
std::vector<UnitIndex> all_of_suites(const Baseline& baseline,
                                     const std::function<bool(std::size_t test)>& wanted);

/// Drops each whole test that stands beside cases of its own, unless it has cases that run in no other way.
std::vector<UnitIndex> without_repeats(const Baseline& baseline, std::vector<UnitIndex> units);

} // namespace cmutate
