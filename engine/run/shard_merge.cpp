#include "engine/run/shard_merge.hpp"

#include "engine/report/reporters.hpp"
#include "engine/run/advice.hpp"
#include "engine/store/history/history_file.hpp"
#include "engine/store/history/history_join.hpp"
#include "engine/store/history/run_log.hpp"
#include "engine/store/results/report_merger.hpp"
#include "engine/store/results/shard_set.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cmutate {
namespace {

Path folder_of(const ShardReport& shard) {
  return fs::absolute(shard.file).parent_path();
}

void take_history(const Database& history, const ShardReport& shard, Observer& observer) {
  if (!fs::exists(folder_of(shard) / history_file_name)) return;
  std::vector<std::string> judged;
  for (const FileResults& file : shard.results.files)
    for (const MutantResult& mutant : file.mutants) judged.push_back(mutant.id);
  try {
    join_history(history, folder_of(shard), judged);
  } catch (const DamagedDatabase& damage) {
    observer.warn(fmt::format("{}, so the next run judges that shard's mutants again", damage.what()));
  }
}

void take_logs(ShardReport& shard, const Path& reports_dir) {
  const Path folder = folder_of(shard);
  for (FileResults& file : shard.results.files)
    for (MutantResult& mutant : file.mutants) {
      std::string& log = mutant.status.log;
      const std::string name = log_of_mutant(Path(mutant.id).filename());
      if (log == name && fs::is_regular_file(folder / name)) {
        write_file(reports_dir / name, read_file(folder / name));
        continue;
      }
      log.clear();
      // The log of an earlier verdict would pass for this one's when it is reused.
      if (mutant.status.verdict != Verdict::pending) fs::remove(reports_dir / name);
    }
}

} // namespace

RunOutcome merge_shards(std::vector<ShardReport> shards, const Settings& settings,
                        const std::function<void(Results&)>& adjust, Observer& observer) {
  const Path& reports_dir = settings.reports_dir;
  stored_report_in(reports_dir, observer); // one that is damaged or newer is not to be overwritten
  std::optional<Database> history;
  if (settings.incremental) history = open_history(reports_dir, observer);
  for (ShardReport& shard : shards) {
    if (fs::equivalent(folder_of(shard), reports_dir)) continue;
    if (history) take_history(*history, shard, observer);
    take_logs(shard, reports_dir);
  }

  Results whole = join_results(shards);
  adjust(whole);
  if (const std::optional<Weakness> weakness = weakness_of(whole))
    whole.warnings.push_back(weakness->warning);
  for (const std::string& warning : whole.warnings) observer.warn(warning);
  if (!settings.compare_to.empty()) mark_what_is_new(whole, load_records(settings.compare_to, reports_dir));

  if (history && std::ranges::count(whole.scope, "--survivors-from") == 0)
    RunLog(*history).add(whole, shards.front().terms.revision, std::time(nullptr));
  std::vector<Path> reports = write_reports(whole, settings.reporters, reports_dir,
                                            history ? RunLog(*history).runs() : std::vector<LoggedRun>());
  return {std::move(whole), std::move(reports)};
}

} // namespace cmutate
