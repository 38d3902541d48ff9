#include "engine/run/sanitize.hpp"

#include "engine/baseline/test_places.hpp"
#include "engine/execute/execute_plan.hpp"
#include "engine/explain/explain_survivors.hpp"
#include "engine/os/linux/host.hpp"
#include "engine/plan/job_maker.hpp"
#include "engine/plan/make_plan.hpp"
#include "engine/run/side_observer.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>

namespace cmutate {
namespace {

constexpr std::string_view sanitizer_flag = "-fsanitize=address,undefined";

/// "a heap-buffer-overflow". Empty if no sanitizer spoke.
std::string sanitizer_finding(std::string_view log) {
  if (contains(log, "LeakSanitizer: detected memory leaks")) return "a leak";
  if (contains(log, ": runtime error: ")) return "undefined behaviour";
  constexpr std::string_view mark = "SUMMARY: AddressSanitizer: ";
  const std::size_t start = log.find(mark);
  if (start == std::string_view::npos)
    return contains(log, "ERROR: AddressSanitizer") ? "a memory error" : "";
  log.remove_prefix(start + mark.size());
  return fmt::format("a memory error ({})",
                     log.substr(0, std::min<std::size_t>(log.find_first_of(" \r\n"), 40)));
}

} // namespace

void test_under_sanitizers(const std::map<std::size_t, Explanation*>& survivors, const Request& request,
                           const Tools& tools, const Inventory& inventory, Observer& observer) {
  SideObserver own_observer(observer, "in the build with sanitizers");
  Request uncached = request; // the cached baseline is the other build's
  uncached.settings.incremental = false;
  SingleBuild build(uncached, tools, inventory, own_observer,
                    {"sanitized", {std::string(sanitizer_flag), "-fno-sanitize-recover=all"}});
  const MeasuredTests tests = measure_tests(uncached, tools, inventory, build, own_observer);
  const std::vector<TestUnit> units =
      placed_tests(tools.project(), build.build_tree().shadow(), tests, tools.frameworks);
  std::vector<MutantJob> jobs =
      JobMaker(uncached, tools, inventory, build, tests).jobs_in_scope(available_memory());
  std::erase_if(jobs, [&](const MutantJob& job) { return !survivors.contains(job.index); });
  std::vector<ReuseDecision> none(jobs.size());
  const RunPlan plan = make_plan(std::move(jobs), std::move(none), /*may_stop_early=*/false);

  SandboxRunner runner(*tests.pool, *tests.list, tests.baseline, build.edit_rules());
  MutantTester tester(runner);
  std::map<std::size_t, JobResult> results;
  WorkDone work;
  execute_plan(
      plan,
      [&](const JobIndices& chosen, const ResultSink& sink) {
        run_jobs(tester, plan.jobs, chosen, sink, own_observer);
      },
      tester.flakiness(), {},
      [&](const MutantJob& job, const JobResult& result) { results[job.index] = result; }, work,
      own_observer);

  for (const auto& [index, result] : results) {
    Explanation& explanation = *survivors.at(index);
    if (result.verdict() != Verdict::survived && !is_detected(result.verdict())) continue;
    const std::string finding = result.killer ? sanitizer_finding(result.log) : "";
    if (finding.empty() && explanation.missing == Missing::sanitizer) explanation = {};
    if (finding.empty() && explanation.spread == Spread::edit) {
      explanation.missing = Missing::assertion;
      explanation.action = check_the_change;
    }
    explanation.sanitizers = finding.empty() ? SanitizerVerdict::survived : SanitizerVerdict::killed;
    // Where a test gets another result, an assertion would do too.
    if (finding.empty() || explanation.spread >= Spread::test) continue;
    const TestUnit& test = units[result.killer.value()];
    explanation = {
        .missing = Missing::sanitizer,
        .finding = fmt::format("{}, sanitizers find {} in {}", with_the_edit, finding, quoted_test(test)),
        .action = fmt::format("Run the tests in a build with `{}` too, as `cmutate run --sanitize` does.",
                              sanitizer_flag),
        .sanitizers = SanitizerVerdict::killed};
    place_in(explanation, test);
  }
}

} // namespace cmutate
