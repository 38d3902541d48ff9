#include "engine/pipeline/run.hpp"

#include "engine/execution/canary.hpp"
#include "engine/execution/scheduler.hpp"
#include "engine/pipeline/advice.hpp"
#include "engine/pipeline/phases.hpp"
#include "engine/pipeline/targeting.hpp"

#include <fmt/core.h>

namespace cmutate {
namespace {

enum class Goal { mutants, tests, verdicts };

class Run {
public:
  explicit Run(const Context& given)
      : warnings_(given.observer), context_(given.heard_by(warnings_)), inventory_(find_mutants(context_)),
        ledger_(context_, inventory_) {
    for (std::size_t entry = 0; entry < inventory_.entries.size(); ++entry)
      if (!inventory_.mutant_of(inventory_.entries[entry]).exemption) open_entries_.push_back(entry);
  }

  Results up_to(Goal goal) {
    if (goal != Goal::mutants && !open_entries_.empty()) build_and_test(goal);
    Results& results = ledger_.results();
    results.warnings = warnings_.warnings();
    clock_.account(results.work);
    return std::move(results);
  }

private:
  void build_and_test(Goal goal) {
    clock_.enter("build");
    SingleBuild build(context_, inventory_);
    build.build();

    clock_.enter("baseline");
    const Bench bench = set_up_bench(context_, inventory_, build);
    const Dependents dependents(context_, inventory_, build, bench);
    Targeter targeter(context_, inventory_, build, bench, dependents);
    for (const Unit& unit : bench.baseline.units) ledger_.results().tests.push_back(unit.description);
    std::vector<Candidate> candidates;
    for (const std::size_t entry : open_entries_) {
      candidates.push_back(targeter.candidate_for(inventory_.entries[entry]));
      ledger_.judgement(entry).covered_by = candidates.back().choice.covering;
      ledger_.judgement(entry).chosen_by = candidates.back().choice.rule;
    }

    if (goal == Goal::verdicts) judge_all(build, bench, candidates);
    warn_of_weak_results(context_, inventory_, ledger_, targeter.mentions());
    const BuildCounts counts = build.workshop().shadow().counts();
    ledger_.results().work.objects_compiled = counts.compiled;
    ledger_.results().work.objects_reused = counts.reused;
  }

  void judge_all(const SingleBuild& build, const Bench& bench, std::vector<Candidate>& candidates) {
    Judge judge(*bench.pool, *bench.list, bench.baseline);
    if (context_.settings.canary) check_canaries(judge, candidates, build.probes(), build.edit_rules());
    const RulingSink sink = [&](std::size_t candidate, Ruling ruling) {
      ledger_.record(open_entries_[candidate], std::move(ruling));
      return true;
    };
    clock_.enter("mutants");
    const std::vector<std::size_t> to_edit = run_switches(judge, candidates, sink, context_.observer);
    if (!to_edit.empty()) clock_.enter("rebuilds");
    run_edits(judge, candidates, to_edit, build.edit_rules(), sink, context_.observer);

    judge.account(ledger_.results().work);
    for (UnitIndex unit = 0; unit < bench.baseline.units.size(); ++unit)
      if (judge.turned_out_flaky(unit))
        context_.observer.warn(fmt::format("the test {} turned out to be flaky, so it kills nothing",
                                           bench.baseline.units[unit].description.id));
  }

  PhaseClock clock_{"analysis"};
  WarningKeeper warnings_;
  Context context_;
  Inventory inventory_;
  Ledger ledger_;
  /// The entries that need a test; each has the candidate at the same position.
  std::vector<std::size_t> open_entries_;
};

} // namespace

Results list_mutants(const Context& context) {
  return Run(context).up_to(Goal::mutants);
}

Results choose_tests(const Context& context) {
  return Run(context).up_to(Goal::tests);
}

Results run_mutants(const Context& context) {
  return Run(context).up_to(Goal::verdicts);
}

} // namespace cmutate
