#pragma once

#include "engine/baseline/measured_tests.hpp"

namespace cmutate {

/// A digest of what decides a commit's mutants and verdicts, apart from its files. It is the same in any
/// checkout.
std::string base_key_of(const Request& request, const Project& project);

/// True if the tests ran on the files of the commit. Untracked files that nothing used do not count.
bool is_as_committed(const ChangedFiles& uncommitted, const Project& project, const MeasuredTests& tests);

/// Whether a run's results, with those that it was merged into, cover all that a run without a scope would.
/// `subjects` are those that they have.
bool covers_whole_project(const Request& request, const std::set<std::string>& subjects);

} // namespace cmutate
