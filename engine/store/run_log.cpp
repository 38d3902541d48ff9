#include "engine/store/run_log.hpp"

#include "engine/store/history_file.hpp"
#include "engine/store/verdict_store.hpp"
#include "engine/support/shell.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace cmutate {

void RunLog::add(const Results& results, const std::string& revision, std::time_t now) const {
  std::vector<MutantRecord> mutants = records_of(results);
  std::ranges::sort(mutants, {}, &MutantRecord::id); // the table's order, so that each page is written once
  std::map<std::string, std::size_t> counts;
  for (const MutantRecord& mutant : mutants) ++counts[std::string(name_of(mutant.verdict))];
  double seconds = 0;
  for (const PhaseTime& phase : results.work.phases) seconds += phase.wall_seconds;
  database_.transaction([&] {
    database_.prepare("INSERT INTO runs(finished, revision, scope, seconds, counts) VALUES(?, ?, ?, ?, ?)")
        .with(std::int64_t{now}, revision, shell_join(results.scope), seconds, nlohmann::json(counts).dump())
        .step();
    const std::int64_t run = database_.integer_of("SELECT last_insert_rowid()");
    Statement insert = database_.prepare("REPLACE INTO run_mutants VALUES(?, ?, ?, ?, ?, ?, ?, ?)");
    for (const MutantRecord& mutant : mutants)
      insert
          .with(run, mutant.id, mutant.file, std::int64_t{mutant.line}, mutant.function, mutant.operator_name,
                mutant.replacement, name_of(mutant.verdict))
          .step();
  });
}

std::vector<LoggedRun> RunLog::runs() const {
  std::vector<LoggedRun> all;
  for (Statement row =
           database_.prepare("SELECT id, finished, revision, scope, seconds FROM runs ORDER BY id");
       row.step();) {
    LoggedRun& run =
        all.emplace_back(LoggedRun{row.integer(0), row.integer(1), row.bytes(2), row.bytes(3), row.real(4)});
    Statement count = database_.prepare("SELECT key, value FROM runs, json_each(counts) WHERE runs.id = ?");
    for (count.with(run.number); count.step();)
      run.score.add(verdict_named(count.bytes(0)).value_or(Verdict::pending),
                    static_cast<std::size_t>(count.integer(1)));
  }
  return all;
}

std::vector<LoggedRun> RunLog::trend() const {
  std::vector<LoggedRun> all = runs();
  if (all.size() < 2) return all;
  Statement row = database_.prepare(
      "SELECT now.mutant, now.verdict, coalesce(was.verdict, '') FROM run_mutants AS now LEFT JOIN "
      "run_mutants AS was "
      "ON was.run = ? AND was.mutant = now.mutant WHERE now.run = ? AND now.verdict IS NOT was.verdict");
  for (row.with(all[all.size() - 2].number, all.back().number); row.step();) {
    const Verdict now = verdict_named(row.bytes(1)).value_or(Verdict::pending);
    const Verdict was = verdict_named(row.bytes(2)).value_or(Verdict::pending);
    if (is_alive(was) && is_detected(now)) all.back().newly_killed.push_back(row.bytes(0));
    if (is_alive(now) && (now == Verdict::survived || !is_alive(was)))
      all.back().newly_alive.push_back(row.bytes(0));
  }
  return all;
}

LoggedRun RunLog::find(const std::string& reference) const {
  const std::vector<LoggedRun> all = runs();
  for (std::size_t index = 0; index < all.size(); ++index)
    if (reference == std::to_string(all[index].number) || (reference == "last" && index + 1 == all.size()) ||
        (reference == "previous" && index + 2 == all.size()))
      return all[index];
  throw Error(fmt::format("the history has no run `{}`", reference),
              "`cmutate history list` shows the runs. Name one by its number, or as `last` or `previous`.");
}

std::vector<MutantRecord> RunLog::mutants_of(const LoggedRun& run) const {
  std::vector<MutantRecord> mutants;
  Statement row = database_.prepare(
      "SELECT mutant, file, line, function, operator, replacement, verdict FROM run_mutants "
      "WHERE run = ? ORDER BY file, line");
  for (row.with(run.number); row.step();)
    mutants.push_back({row.bytes(0), row.bytes(1), static_cast<std::uint32_t>(row.integer(2)), row.bytes(3),
                       row.bytes(4), row.bytes(5), verdict_named(row.bytes(6)).value_or(Verdict::pending)});
  return mutants;
}

std::size_t RunLog::remove_finished_before(std::time_t limit) const {
  std::size_t removed = 0;
  database_.transaction([&] {
    database_
        .prepare("WITH gone AS (SELECT mutant FROM run_mutants EXCEPT "
                 "SELECT mutant FROM run_mutants JOIN runs ON run = id "
                 "WHERE finished >= ? OR id = (SELECT max(id) FROM runs)) "
                 "DELETE FROM verdicts WHERE mutant IN "
                 "(SELECT mutant FROM gone UNION ALL SELECT mutant || ? FROM gone)")
        .with(std::int64_t{limit}, filtered_key(""))
        .step();
    forget_unused_snapshots(database_);
    database_.prepare("DELETE FROM runs WHERE finished < ?").with(std::int64_t{limit}).step();
    removed = static_cast<std::size_t>(database_.integer_of("SELECT changes()"));
  });
  database_.execute("VACUUM");
  return removed;
}

std::vector<LoggedRun> stored_trend(const Path& reports_dir, Observer& observer) {
  if (!fs::exists(reports_dir / history_file_name)) return {};
  try {
    return RunLog(open_existing_history(reports_dir)).trend();
  } catch (const Error& error) {
    observer.warn(fmt::format("{}, so the report shows no trend", error.what()));
    return {};
  }
}

} // namespace cmutate
