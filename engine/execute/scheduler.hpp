#pragma once

#include "engine/execute/mutant_tester.hpp"
#include "engine/ports/observer.hpp"

#include <span>

namespace cmutate {

/// Takes each result, one at a time, with the index of its job. A later result on a job replaces
/// the earlier. A kill is `pending` until its test has passed again, and stays so if that turns out flaky.
/// Returning false stops the run, and leaves the rest unjudged.
using ResultSink = std::function<bool(std::size_t job, JobResult job_result)>;

/// Judges the jobs that have a switch, on all workers. Returns those that still need a real edit;
/// nothing if the sink stopped it.
std::vector<std::size_t> run_switches(MutantTester& tester, std::span<const MutantJob> mutant_jobs,
                                      const ResultSink& sink, Observer& observer);

void run_edits(MutantTester& tester, std::span<const MutantJob> mutant_jobs,
               std::span<const std::size_t> chosen, EditRules rules, const ResultSink& sink,
               Observer& observer);

} // namespace cmutate
