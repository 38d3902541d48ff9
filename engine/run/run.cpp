#include "engine/run/run.hpp"

#include "engine/os/linux/host.hpp"
#include "engine/run/advice.hpp"
#include "engine/run/execute_plan.hpp"

namespace cmutate {
namespace {

bool needs_tests(const Inventory& inventory) {
  return !inventory.reported.empty() || std::ranges::any_of(inventory.entries, [&](const Entry& entry) {
    return !inventory.mutant_of(entry).exemption;
  });
}

/// Notes each mutant's tests in the results. With a store, a mutant whose stored verdict holds gets that, and
/// no job.
RunPlan plan_run(const Inventory& inventory, Targeter& targeter, RunResults& results, ResultStore* store,
                 bool has_time_budget) {
  const auto turn_for = [&](std::size_t entry, MutantJob& job) {
    results.status(entry).covered_by = job.choice.covering;
    results.status(entry).chosen_by = job.choice.rule;
    if (store == nullptr || store->reuse(entry, job, results)) return Turn::none;
    // Timeouts and errors are never reused. Were they first, each run on a budget would spend it all on them.
    return has_time_budget && store->is_never_reused(job) ? Turn::last : Turn::in_order;
  };
  return make_plan(
      inventory, [&](const Entry& entry) { return targeter.job_for(entry); }, turn_for, available_memory());
}

} // namespace

RunOutcome run_mutants(const RunContext& given) {
  RunAccount account(given.observer);
  const RunContext context = given.with_observer(account.warnings);
  ResultStore store(context);
  const Inventory inventory = find_mutants(context, store.report_beyond_scope());
  RunResults results(context, inventory);
  if (needs_tests(inventory)) {
    PreparedTests prepared(context, inventory, account.clock, results.results());
    store.compare(inventory, prepared.tests, prepared.targeter);
    RunPlan plan =
        plan_run(inventory, prepared.targeter, results, &store, context.settings.time_budget.has_value());
    execute_plan(std::move(plan), context, inventory, prepared, results, store, account);
    warn_of_weak_results(context, inventory, results, prepared.targeter.mentions());
  }
  std::vector<Path> reports = store.write_reports(account.add_to(results), inventory, /*finished=*/true);
  return {account.add_to(results), std::move(reports)};
}

Results choose_tests(const RunContext& given) {
  RunAccount account(given.observer);
  const RunContext context = given.with_observer(account.warnings);
  const Inventory inventory = find_mutants(context);
  RunResults results(context, inventory);
  if (needs_tests(inventory)) {
    PreparedTests prepared(context, inventory, account.clock, results.results());
    plan_run(inventory, prepared.targeter, results, nullptr, false);
    warn_of_weak_results(context, inventory, results, prepared.targeter.mentions());
  }
  return account.add_to(results);
}

Results list_mutants(const RunContext& given) {
  RunAccount account(given.observer);
  const RunContext context = given.with_observer(account.warnings);
  const Inventory inventory = find_mutants(context);
  RunResults results(context, inventory);
  return account.add_to(results);
}

} // namespace cmutate
