#include "engine/pipeline/run.hpp"

#include "engine/cluster/dispatch.hpp"
#include "engine/execution/canary.hpp"
#include "engine/pipeline/advice.hpp"
#include "engine/pipeline/archive.hpp"
#include "engine/pipeline/capacity.hpp"
#include "engine/pipeline/equivalents.hpp"
#include "engine/pipeline/pace.hpp"
#include "engine/pipeline/phases.hpp"
#include "engine/pipeline/test_places.hpp"
#include "engine/pipeline/warning_keeper.hpp"
#include "engine/process/confinement.hpp"
#include "engine/process/host.hpp"

#include <fmt/core.h>

namespace cmutate {
namespace {

/// Mutants that need a test, each with its position among the inventory's entries.
struct Docket {
  std::vector<std::size_t> entries;
  std::vector<Candidate> candidates;

  void add(std::size_t entry, Candidate candidate) {
    entries.push_back(entry);
    candidates.push_back(std::move(candidate));
  }
};

Briefing briefing_for(const RunContext& context, const SingleBuild& build, const Bench& bench) {
  Briefing briefing{.shadow = build.workshop().name(),
                    .wanted = build.wanted(),
                    .baseline = bench.baseline,
                    .sandbox = build.workshop().sandbox_spec(build.probes()),
                    .passing_files = bench.pool->passing_files(),
                    .edit_targets = build.edit_rules().targets,
                    .edit_step_seconds = build.edit_rules().step_seconds,
                    .canary = context.settings.canary};
  for (const Test& test : bench.list->tests()) briefing.tests.push_back(test.name);
  return briefing;
}

class Run {
public:
  explicit Run(const RunContext& given, bool writes_reports)
      : warnings_(given.observer), context_(given.heard_by(warnings_)),
        archive_(writes_reports ? std::make_unique<Archive>(context_) : nullptr),
        inventory_(find_mutants(context_, archive_ ? archive_->report_beyond_scope() : nullptr)),
        ledger_(context_, inventory_) {}

  Results& results() {
    Results& results = ledger_.results();
    results.warnings = warnings_.warnings();
    clock_.account(results.work);
    return results;
  }

  void build_and_test() {
    const auto needs_test = [&](const Entry& entry) { return !inventory_.mutant_of(entry).exemption; };
    if (inventory_.reported.empty() && std::ranges::none_of(inventory_.entries, needs_test)) return;

    require_confinement(context_.settings.disposable_machine); // before the build, which may take long
    clock_.enter("build");
    SingleBuild build(context_, inventory_);
    build.build();

    clock_.enter("baseline");
    const Bench bench = set_up_bench(context_, inventory_, build);
    describe(build, bench);
    Targeter targeter(context_, inventory_, build, bench);
    if (archive_) archive_->compare(inventory_, bench, targeter);
    Docket docket = draw_up_docket(targeter);

    if (archive_) judge_all(build, bench, targeter, std::move(docket));
    warn_of_weak_results(context_, inventory_, ledger_, targeter.mentions());
  }

  std::vector<Path> write_reports(bool finished = false) {
    return archive_->write_reports(results(), inventory_, finished);
  }

private:
  void describe(const SingleBuild& build, const Bench& bench) {
    Results& results = ledger_.results();
    results.tests = placed_tests(context_.project(), build.workshop().shadow(), bench);
    results.inputs_digest = bench.prints->inputs_digest();
    const BuildCounts counts = build.workshop().shadow().counts();
    results.work.objects_compiled = counts.compiled;
    results.work.objects_reused = counts.reused;
    results.work.baseline_runs = bench.pool->uses();
  }

  Docket draw_up_docket(Targeter& targeter) {
    Docket docket;
    // Were these to come first, they could use up the time budget of one run after another.
    std::vector<std::pair<std::size_t, Candidate>> last;
    const std::uint64_t memory = available_memory();
    std::uint64_t pairs = 0;
    for (std::size_t entry = 0; entry < inventory_.entries.size(); ++entry) {
      if (inventory_.mutant_of(inventory_.entries[entry]).exemption) continue;
      Candidate candidate = targeter.candidate_for(inventory_.entries[entry]);
      require_room_for_pairs(pairs += candidate.choice.covering.size(), memory);
      ledger_.judgement(entry).covered_by = candidate.choice.covering;
      ledger_.judgement(entry).chosen_by = candidate.choice.rule;
      if (archive_ && archive_->reuse(entry, candidate, ledger_)) continue;
      if (archive_ && context_.settings.time_budget && archive_->is_never_reused(candidate))
        last.emplace_back(entry, std::move(candidate));
      else
        docket.add(entry, std::move(candidate));
    }
    for (auto& [entry, candidate] : last) docket.add(entry, std::move(candidate));
    return docket;
  }

  void judge_all(const SingleBuild& build, const Bench& bench, Targeter& targeter, Docket docket) {
    Judge judge(*bench.pool, *bench.list, bench.baseline);
    if (context_.settings.canary && context_.queue == nullptr)
      check_canaries(judge, docket.candidates, build.edit_rules());
    Pace pace(context_.settings, PhaseClock::process_began());
    const RulingSink sink = [&](std::size_t candidate, Ruling ruling) {
      const Verdict before = ledger_.judgement(docket.entries[candidate]).verdict;
      if (ruling.judgement.verdict == Verdict::pending && before == Verdict::pending)
        return pace.reason_to_stop().empty();
      if (ruling.judgement.verdict == Verdict::survived) pace.count_survivor();
      // A verdict for which nothing ran costs less to find again than a checkpoint does.
      const bool took_work = ruling.judgement.lane != Lane::none;
      record(docket.entries[candidate], docket.candidates[candidate], std::move(ruling));
      if (took_work) pace.count_verdict([&] { archive_->save_history(); }, [&] { write_reports(); });
      return pace.reason_to_stop().empty();
    };
    try {
      for (std::size_t known_flaky = 0;;) {
        clock_.enter("mutants");
        if (context_.queue == nullptr) judge_here(judge, build, docket, sink);
        if (context_.queue != nullptr) judge_on_cluster(judge, build, bench, docket, sink);
        const std::size_t flaky = judge.standings().flaky_units().size();
        if (std::exchange(known_flaky, flaky) == flaky) break;
        docket = withdraw_what_flaky_tests_decided(judge.standings(), targeter);
        if (!pace.reason_to_stop().empty()) break;
        context_.observer.note("Running again what flaky tests decided");
      }
      if (context_.settings.detect_equivalent) clock_.enter("equivalents");
      detect_equivalents(context_, inventory_, build, ledger_);
    } catch (...) {
      withdraw_what_flaky_tests_decided(judge.standings(), targeter);
      archive_->save_history();
      write_reports();
      throw;
    }
    clock_.enter("reports");
    archive_->close_history();
    judge.standings().account(ledger_.results().work);
    tell_of_loose_ends(judge.standings().flaky_units(), bench.baseline, docket, pace);
  }

  void record(std::size_t entry, const Candidate& candidate, Ruling ruling) {
    archive_->remember(inventory_.entries[entry], candidate, ruling);
    ledger_.record(entry, std::move(ruling));
  }

  /// Makes those results pending, reused ones too, and returns all that are pending.
  Docket withdraw_what_flaky_tests_decided(const Standings& standings, Targeter& targeter) {
    Docket docket;
    if (standings.flaky_units().empty()) return docket;
    for (std::size_t entry = 0; entry < inventory_.entries.size(); ++entry) {
      const Judgement& judgement = ledger_.judgement(entry);
      const bool is_withdrawn = standings.rests_on_flaky_tests(judgement);
      if (!is_withdrawn && judgement.verdict != Verdict::pending) continue;
      Candidate candidate = targeter.candidate_for(inventory_.entries[entry]);
      if (is_withdrawn)
        record(entry, candidate,
               {{.covered_by = candidate.choice.covering, .chosen_by = candidate.choice.rule}});
      docket.add(entry, std::move(candidate));
    }
    return docket;
  }

  void judge_here(Judge& judge, const SingleBuild& build, const Docket& docket, const RulingSink& sink) {
    const std::vector<std::size_t> to_edit = run_switches(judge, docket.candidates, sink, context_.observer);
    if (!to_edit.empty()) clock_.enter("rebuilds");
    run_edits(judge, docket.candidates, to_edit, build.edit_rules(), sink, context_.observer);
  }

  void judge_on_cluster(Judge& judge, const SingleBuild& build, const Bench& bench, const Docket& docket,
                        const RulingSink& sink) {
    run_on_cluster({*context_.queue, context_.settings.slurm.tasks, briefing_for(context_, build, bench)},
                   judge, TrialRunner(*bench.pool, *bench.list, bench.baseline), docket.candidates, sink,
                   context_.observer)
        .account(ledger_.results().work);
  }

  void tell_of_loose_ends(const std::vector<UnitIndex>& flaky, const Baseline& baseline, const Docket& docket,
                          const Pace& pace) {
    for (const UnitIndex unit : flaky)
      context_.observer.warn(fmt::format("the test {} turned out to be flaky, so it kills nothing",
                                         baseline.units[unit].description.id));
    const auto left = std::ranges::count_if(docket.entries, [&](std::size_t entry) {
      return ledger_.judgement(entry).verdict == Verdict::pending;
    });
    if (left > 0)
      context_.observer.note(fmt::format("Stopped {}, with {} pending. The next run goes on from here.",
                                         pace.reason_to_stop(), counted(left, "mutant")));
  }

  PhaseClock clock_{"analysis"};
  WarningKeeper warnings_;
  RunContext context_;
  /// Null for a run that only looks.
  std::unique_ptr<Archive> archive_;
  Inventory inventory_;
  Ledger ledger_;
};

} // namespace

Results list_mutants(const RunContext& context) {
  return Run(context, false).results();
}

Results choose_tests(const RunContext& context) {
  Run run(context, false);
  run.build_and_test();
  return run.results();
}

RunOutcome run_mutants(const RunContext& context) {
  Run run(context, true);
  run.build_and_test();
  std::vector<Path> reports = run.write_reports(/*finished=*/true);
  return {run.results(), std::move(reports)};
}

} // namespace cmutate
