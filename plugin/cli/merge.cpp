#include "engine/os/linux/folder_lock.hpp"
#include "engine/report/outcome.hpp"
#include "engine/run/shard_merge.hpp"
#include "engine/support/error.hpp"
#include "plugin/cli/results_output.hpp"

namespace cmutate {
namespace {

/// Where no build folder is configured, the reports go where a run would put them once it has made one.
BuildLocation location_for_merge(const Invocation& invocation) {
  try {
    return locate_build(invocation.build_request());
  } catch (const Error&) {
    if (invocation.build_request().names_preset() && !invocation.has("--reports-dir")) throw;
    return {fs::current_path(), normal_path(invocation.value("--build").value_or("build"))};
  }
}

/// The shards' checkouts may be on other machines, and reporters look for the repository.
void move_to_local_checkout(Results& results, const BuildLocation& location) {
  if (results.files.empty() || !fs::exists(location.source_root / results.files.front().path)) return;
  results.source_root = location.source_root;
  results.build_root = location.build_root;
}

int merge_action(Invocation& invocation) {
  const BuildLocation location = location_for_merge(invocation);
  const Settings settings = invocation.settings(location);
  std::vector<ShardReport> shards =
      read_shard_reports(std::vector<Path>(invocation.operands().begin(), invocation.operands().end()));
  const bool strict = settings.strict_exit_codes || shards.front().results.shard_metadata.strict_exit_codes;
  if (invocation.has("--fail-on-new") && settings.compare_to.empty() &&
      shards.front().results.compared_to.empty())
    throw Error("--fail-on-new needs a base", "Add --compare-to, or run the shards with --since.");
  const auto apply_options = [&](Thresholds& thresholds) {
    if (invocation.has("--fail-on-new")) thresholds.fail_on_new = true;
    if (invocation.has("--min-score") || invocation.has("--fail-on-new"))
      thresholds.low = settings.thresholds.low;
    if (invocation.has("--min-msi")) thresholds.msi = settings.thresholds.msi;
  };
  const auto adjust = [&](Results& whole) {
    apply_options(whole.thresholds);
    for (SubjectGate& subject : whole.subjects) apply_options(subject.thresholds);
    move_to_local_checkout(whole, location);
  };

  const FolderLock lock(settings.reports_dir, settings.wait, invocation.observer());
  const auto [results, reports] = merge_shards(std::move(shards), settings, adjust, invocation.observer());
  const int exit_code = exit_code_of(results, strict);
  print_results(invocation, settings, results, reports, exit_code);
  return exit_code;
}

} // namespace

CliCommand merge_command() {
  return {.name = "merge",
          .summary = "Join the reports and histories of shards into those of one run",
          .operands = {.usage = "REPORT...", .least = 1, .most = Operands::unlimited},
          .option_groups = {project_options(),
                            run_options({"--reporters", "--compare-to", "--min-score", "--min-msi",
                                         "--fail-on-new", "--strict-exit-codes", "--show-disabled",
                                         "--suggest-tests", "--dashboard-version", "--dashboard-module",
                                         "--no-incremental", "--wait"})},
          .action = merge_action,
          .examples = {"cmutate merge shards/*",
                       "cmutate merge 1.json 2.json --reports-dir merged --min-score 80"}};
}

} // namespace cmutate
