#pragma once

#include "engine/model/results.hpp"

namespace cmutate {

/// Commands for GitHub's runner: a warning for each survivor, and a notice for each function with mutants
/// that no test runs. GitHub shows the first ten of each.
std::string github_annotations(const Results& results);

/// Adds the Markdown report to a step's summary, as far as GitHub's limit on that file leaves room. Returns
/// false if there was no room at all.
bool append_step_summary(const Results& results, const Path& summary);

} // namespace cmutate
