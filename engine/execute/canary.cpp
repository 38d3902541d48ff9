#include "engine/execute/canary.hpp"

#include "engine/os/linux/probe_layout.h"
#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cmutate {
namespace {

/// A test may expect a crash at one place, but hardly at this many.
constexpr std::size_t most_traps = 12;

[[noreturn]] void fail_canary(std::string_view change, const JobResult& result, const std::string& cure) {
  const std::string reason = result.outcome.reason();
  throw Error(fmt::format("the canary failed, so no verdict could be trusted: {} came out as `{}`{}{}\n{}",
                          change, name_of(result.verdict()), reason.empty() ? "" : ", because ", reason,
                          last_lines(result.log, 20)),
              cure + " --no-canary runs regardless.");
}

MutantJob with_cheapest_batch_only(const MutantTester& tester, MutantJob job) {
  job.choice.to_run = tester.planner().plan(tester.flakiness().able_to_kill(job.choice.to_run), {}).front();
  return job;
}

void expect_survival(const JobResult& result) {
  if (result.verdict() != Verdict::survived)
    fail_canary("a change that does nothing", result,
                "Tests must pass whenever the code is unchanged. If they are slow, raise --timeout.");
}

/// True if a reliable test reached the job's switch in the baseline. Lexical targeting does not ensure that.
bool is_reached(const MutantTester& tester, const MutantJob& job) {
  return job.switched && std::ranges::any_of(job.choice.to_run, [&](UnitIndex unit) {
           return tester.flakiness().can_kill(unit) &&
                  std::ranges::binary_search(tester.baseline().units[unit].reach.reached,
                                             job.switched->mutant);
         });
}

void check_switches(MutantTester& tester, std::vector<const MutantJob*> jobs) {
  MutantJob harmless = with_cheapest_batch_only(tester, *jobs.front());
  harmless.switched =
      SwitchSlots{.mutant = CMUTATE_MOST_PROBES, .gate = harmless.switched.value_or(SwitchSlots()).gate};
  expect_survival(tester.as_canary(harmless, Canary::harmless));

  std::erase_if(jobs, [&](const MutantJob* job) { return !is_reached(tester, *job); });
  if (jobs.empty()) return;
  JobResult result;
  const std::size_t stride = (jobs.size() + most_traps - 1) / most_traps;
  for (std::size_t index = 0; index < jobs.size(); index += stride) {
    result = tester.as_canary(*jobs[index], Canary::trap);
    if (is_detected(result.verdict())) return;
  }
  fail_canary("a crash in code that the tests run", result,
              "Check that the tests can fail at all: a script may be dropping its program's exit code.");
}

void check_edits(MutantTester& tester, const MutantJob& job, bool check_survival) {
  const auto end = static_cast<std::uint32_t>(job.file->text.size());
  MutantJob canary = with_cheapest_batch_only(tester, job);
  canary.id = "canary";
  canary.span = {end, end};
  canary.replacement = "\n#include \"cmutate canary: no such file\"\n";
  canary.compile_time_switch.reset();
  canary.edit_targets.clear(); // the tests of the job's subject need not be built from its file
  if (const JobResult result = tester.by_edit(0, canary); result.verdict() != Verdict::compile_error)
    fail_canary(fmt::format("an edit that breaks {}", job.file->path.string()), result,
                "The build does not seem to compile that file from the project's copy, or to notice that it "
                "changed.");
  if (!check_survival) return;
  canary.replacement = "\n";
  expect_survival(tester.by_edit(0, canary));
}

} // namespace

void check_canaries(MutantTester& tester, std::span<const MutantJob> jobs, const JobIndices& chosen) {
  std::vector<const MutantJob*> switched;
  const MutantJob* edited = nullptr;
  for (const std::size_t index : chosen) {
    const MutantJob& job = jobs[index];
    if (tester.flakiness().able_to_kill(job.choice.to_run).empty()) continue;
    if (job.switched)
      switched.push_back(&job);
    else if (edited == nullptr)
      edited = &job;
  }
  if (!switched.empty()) check_switches(tester, switched);
  if (edited != nullptr) check_edits(tester, *edited, /*check_survival=*/switched.empty());
}

} // namespace cmutate
