#include "engine/run/shard_merge.hpp"

#include "engine/run/advice.hpp"
#include "engine/store/comparison.hpp"
#include "engine/store/history_file.hpp"
#include "engine/store/merge_results.hpp"
#include "engine/store/result_store.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cmutate {
namespace {

void take_history(const Database& history, const Results& shard, const Path& folder, Observer& observer) {
  if (!fs::exists(folder / history_file_name)) return;
  std::vector<std::string> tested;
  for (const auto& [id, mutant] : mutants_by_id(shard)) tested.emplace_back(id);
  try {
    join_history(history, folder, tested);
  } catch (const DamagedDatabase& damage) {
    observer.warn(fmt::format("{}, so the next run tests that shard's mutants again", damage.what()));
  }
}

void take_logs(const ResultStore& store, Results& shard, const Path& folder) {
  for (FileResults& file : shard.files)
    for (MutantResult& mutant : file.mutants) {
      const std::string name = ResultStore::log_name(mutant.id);
      if (mutant.status.log == name && fs::is_regular_file(folder / name)) {
        store.set_log(mutant.id, read_file(folder / name));
        continue;
      }
      mutant.status.log.clear();
      // The log of an earlier verdict would pass for this one's when it is reused.
      if (mutant.status.verdict != Verdict::pending) store.set_log(mutant.id, {});
    }
}

} // namespace

RunOutcome merge_shards(std::vector<ShardReport> shards, const Settings& settings,
                        const std::function<void(Results&)>& adjust, Observer& observer) {
  const ResultStore store(settings.reports_dir, settings.incremental, observer);
  store.latest_results(); // sets a damaged report aside, and refuses to overwrite a newer one
  const ShardMetadata& first = shards.front().results.shard_metadata;
  RunOrigin origin{first.revision, first.base_key};
  std::vector<Results> parts;
  for (ShardReport& shard : shards) {
    const Path folder = fs::is_directory(shard.path) ? shard.path : fs::absolute(shard.path).parent_path();
    if (!fs::equivalent(folder, settings.reports_dir)) {
      if (store.history() != nullptr) take_history(*store.history(), shard.results, folder, observer);
      take_logs(store, shard.results, folder);
    }
    if (shard.results.shard_metadata.base_key != origin.base_key) origin.base_key.clear();
    parts.push_back(std::move(shard.results));
  }

  Results whole = join_shards(parts);
  adjust(whole);
  if (const std::optional<ScoreWarning> weakness = score_warning_for(whole))
    whole.warnings.push_back(weakness->warning);
  for (const std::string& warning : whole.warnings) observer.warn(warning);
  if (!settings.compare_to.empty())
    mark_what_is_new(whole, load_records(settings.compare_to, settings.reports_dir));

  origin.is_whole = whole.scope.empty() && whole.test_filter.names.empty();
  if (!whole.has_scope_option("--survivors-from")) store.add_run(whole, origin);
  std::vector<Path> reports = store.save(whole, settings.reporters);
  return {std::move(whole), std::move(reports)};
}

} // namespace cmutate
