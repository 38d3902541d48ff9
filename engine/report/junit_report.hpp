#pragma once

#include "engine/model/results.hpp"

namespace cmutate {

/// A suite for each file and a case for each mutant: it passes if the mutant is detected, fails if it
/// survives, is an error if CMutate could not run it, and is skipped otherwise.
std::string junit_report(const Results& results);

} // namespace cmutate
