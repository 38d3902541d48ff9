#include "engine/execute/canary.hpp"

#include "engine/support/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cmutate {
namespace {

/// A test may well expect a crash at one place, but not at this many.
constexpr std::size_t most_traps = 12;

[[noreturn]] void refuse(std::string_view what, const JobResult& job_result, const std::string& cure) {
  const MutantStatus& status = job_result.status;
  throw Error(fmt::format("the canary failed, so no verdict could be trusted: {} came out as `{}`{}{}\n{}",
                          what, name_of(status.verdict), status.reason.empty() ? "" : ", because ",
                          status.reason, last_lines(job_result.log, 20)),
              cure + " --no-canary runs regardless.");
}

/// A copy that runs its cheapest units alone.
MutantJob cheap_copy(const MutantTester& tester, const MutantJob& job) {
  MutantJob copy = job;
  copy.choice.to_run = tester.planner().plan(tester.flakiness().able_to_kill(job.choice.to_run), {}).front();
  return copy;
}

void expect_survival(const JobResult& job_result) {
  if (job_result.status.verdict != Verdict::survived)
    refuse("a change that does nothing", job_result,
           "Tests must pass whenever the code is unchanged. If they are slow, raise --timeout.");
}

void check_switches(MutantTester& tester, const std::vector<const MutantJob*>& runnable) {
  MutantJob harmless = cheap_copy(tester, *runnable.front());
  harmless.switched =
      SwitchSlots{.mutant = CMUTATE_MOST_PROBES, .gate = harmless.switched.value_or(SwitchSlots()).gate};
  expect_survival(tester.as_canary(harmless, false));

  // Without an exact map, a job's tests need not reach it.
  std::vector<const MutantJob*> reached;
  std::ranges::copy_if(runnable, std::back_inserter(reached),
                       [&](auto* each) { return tester.reaches(*each); });
  if (reached.empty()) return;
  JobResult job_result;
  const std::size_t stride = (reached.size() + most_traps - 1) / most_traps;
  for (std::size_t index = 0; index < reached.size(); index += stride) {
    job_result = tester.as_canary(*reached[index], true);
    if (is_detected(job_result.status.verdict)) return;
  }
  refuse("a crash in code that the tests run", job_result,
         "Check that the tests can fail at all: a script may be dropping its program's exit code.");
}

void check_edits(MutantTester& tester, const MutantJob& job, bool only_lane, const EditRules& rules) {
  const auto end = static_cast<std::uint32_t>(job.file->text.size());
  Mutant edit{
      .id = "canary", .span = {end, end}, .replacement = "\n#include \"cmutate canary: no such file\"\n"};
  MutantJob copy = cheap_copy(tester, job);
  copy.mutant = &edit;
  copy.edit_targets.clear(); // its own subject's tests need not be built from its file
  const JobResult job_result = tester.by_edit(0, copy, rules);
  if (job_result.status.verdict != Verdict::compile_error)
    refuse(fmt::format("an edit that breaks {}", job.file->path.string()), job_result,
           "The build does not seem to compile that file from the project's copy, or to notice that it "
           "changed.");
  if (!only_lane) return;
  edit.replacement = "\n";
  expect_survival(tester.by_edit(0, copy, rules));
}

} // namespace

void check_canaries(MutantTester& tester, std::span<const MutantJob> mutant_jobs, const EditRules& rules) {
  std::vector<const MutantJob*> switched;
  const MutantJob* edited = nullptr;
  for (const MutantJob& job : mutant_jobs) {
    if (tester.flakiness().able_to_kill(job.choice.to_run).empty()) continue;
    if (job.switched)
      switched.push_back(&job);
    else if (edited == nullptr)
      edited = &job;
  }
  if (!switched.empty()) check_switches(tester, switched);
  if (edited != nullptr) check_edits(tester, *edited, switched.empty(), rules);
}

} // namespace cmutate
