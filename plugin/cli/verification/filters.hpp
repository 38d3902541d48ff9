#pragma once

#include "engine/model/settings.hpp"
#include "engine/report/reported_mutant.hpp"

namespace cmutate {

/// For each mutant, the filters that chose the tests that gave its verdict. `by_subject` holds those that
/// the subjects have today.
std::vector<std::vector<TestFilter>> filters_of(const std::vector<ReportedMutant>& mutants,
                                                const TestFilter& of_run,
                                                std::map<std::string, TestFilter> by_subject,
                                                const Settings& settings);

} // namespace cmutate
