#pragma once

#include "engine/execute/mutant_tester.hpp"
#include "engine/ports/observer.hpp"

namespace cmutate {

/// Receives results, one at a time, with the position of their job. A later result for a job replaces the
/// earlier one, but their `work` adds up. A kill arrives only once its test has passed again with no mutant
/// on; until then the job's result is pending. Returning false stops the testing.
using ResultSink = std::function<bool(std::size_t job, JobResult result)>;

/// Tests the chosen jobs on this machine's workers: first those with a switch, then those that need a real
/// edit.
void run_jobs(MutantTester& tester, std::span<const MutantJob> jobs, const JobIndices& chosen,
              const ResultSink& sink, Observer& observer);

} // namespace cmutate
