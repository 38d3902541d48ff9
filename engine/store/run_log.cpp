#include "engine/store/run_log.hpp"

#include "engine/store/history_file.hpp"
#include "engine/store/verdict_store.hpp"
#include "engine/support/digest.hpp"
#include "engine/support/shell.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace cmutate {

void RunLog::add(const Results& results, const RunOrigin& origin, std::time_t now) const {
  RunRecords records = cmutate::records_of(results);
  std::vector<MutantRecord>& mutants = records.mutants;
  std::ranges::sort(mutants, {}, &MutantRecord::id); // the table's order, so that each page is written once
  std::map<std::string, std::size_t> counts;
  for (const MutantRecord& mutant : mutants) ++counts[std::string(name_of(mutant.verdict))];
  std::vector<std::string> scope = results.scope;
  for (const std::string& name : results.test_filter.names) scope.insert(scope.end(), {"--tests", name});
  double seconds = 0;
  for (const PhaseTime& phase : results.work.phases) seconds += phase.wall_seconds;
  database_.transaction([&] {
    database_.prepare("INSERT INTO runs VALUES(NULL, ?, ?, ?, ?, ?, ?, ?)")
        .with(std::int64_t{now}, origin.revision, shell_join(scope), seconds, nlohmann::json(counts).dump(),
              origin.base_key, std::int64_t{origin.is_whole ? 1 : 0})
        .step();
    const std::int64_t run = database_.integer_of("SELECT last_insert_rowid()");
    Statement insert = database_.prepare("REPLACE INTO run_mutants VALUES(?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
    for (const MutantRecord& mutant : mutants)
      insert
          .with(run, mutant.id, mutant.file, std::int64_t{mutant.line}, mutant.function, mutant.operator_name,
                mutant.replacement, name_of(mutant.verdict), std::int64_t{mutant.span.begin},
                std::int64_t{mutant.span.end})
          .step();
    Statement insert_file = database_.prepare("INSERT INTO run_files VALUES(?, ?, ?)");
    Statement insert_text = database_.prepare("INSERT OR IGNORE INTO texts VALUES(?, ?)");
    for (const auto& [file, text] : records.texts) {
      const std::string digest = digest_of(text);
      insert_file.with(run, file, digest).step();
      insert_text.with(digest, Blob{text}).step();
    }
  });
}

std::vector<LoggedRun> RunLog::runs() const {
  std::vector<LoggedRun> all;
  for (Statement row =
           database_.prepare("SELECT id, finished, revision, scope, seconds, whole FROM runs ORDER BY id");
       row.step();) {
    LoggedRun& run =
        all.emplace_back(LoggedRun{row.integer(0), row.integer(1), row.bytes(2), row.bytes(3), row.real(4)});
    run.is_whole = row.integer(5) != 0;
    Statement count = database_.prepare("SELECT key, value FROM runs, json_each(counts) WHERE runs.id = ?");
    for (count.with(run.number); count.step();)
      run.score.add(verdict_named(count.bytes(0)).value_or(Verdict::pending),
                    static_cast<std::size_t>(count.integer(1)));
  }
  return all;
}

std::vector<LoggedRun> RunLog::trend() const {
  std::vector<LoggedRun> all = runs();
  if (all.empty()) return all;
  const bool has_whole =
      std::ranges::any_of(all, [](const LoggedRun& run) { return are_comparable(run, {}); });
  const LoggedRun model = has_whole ? LoggedRun() : all.back();
  std::erase_if(all, [&](const LoggedRun& run) { return !are_comparable(run, model); });
  if (all.size() < 2) return all;
  LoggedRun& last = all.back();
  const Comparison changes = compare_runs(records_of(all[all.size() - 2]), records_of(last));
  for (const MutantRecord& mutant : changes.newly_killed) last.newly_killed.push_back(mutant.id);
  for (const auto* list : {&changes.new_survivors, &changes.new_uncovered, &changes.alive_again})
    for (const MutantRecord& mutant : *list) last.newly_alive.push_back(mutant.id);
  return all;
}

std::vector<LoggedRun> RunLog::runs_of(const RunOrigin& origin) const {
  const std::vector<LoggedRun> all = runs();
  std::vector<LoggedRun> found;
  Statement row =
      database_.prepare("SELECT id FROM runs WHERE revision = ? AND base_key = ? ORDER BY id DESC");
  for (row.with(origin.revision, origin.base_key); row.step();)
    found.push_back(*std::ranges::lower_bound(all, row.integer(0), {}, &LoggedRun::number));
  return found;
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

RunRecords RunLog::records_of(const LoggedRun& run) const {
  RunRecords records{"run " + std::to_string(run.number)};
  Statement row = database_.prepare("SELECT mutant, file, line, function, operator, replacement, verdict, "
                                    "first_byte, end_byte FROM run_mutants "
                                    "WHERE run = ? ORDER BY file, line");
  const auto number_in = [&](int column) { return static_cast<std::uint32_t>(row.integer(column)); };
  for (row.with(run.number); row.step();)
    records.mutants.push_back({row.bytes(0), row.bytes(1), number_in(2), row.bytes(3), row.bytes(4),
                               row.bytes(5), verdict_named(row.bytes(6)).value_or(Verdict::pending),
                               Span{number_in(7), number_in(8)}});
  Statement file =
      database_.prepare("SELECT file, content FROM run_files JOIN texts USING(digest) WHERE run = ?");
  for (file.with(run.number); file.step();) records.texts[file.bytes(0)] = file.bytes(1);
  return records;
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
    database_.execute("DELETE FROM texts WHERE digest NOT IN (SELECT digest FROM run_files)");
  });
  database_.execute("VACUUM");
  return removed;
}

bool are_comparable(const LoggedRun& first, const LoggedRun& second) {
  if (first.score.count(Verdict::pending) + second.score.count(Verdict::pending) > 0) return false;
  if (first.is_whole || second.is_whole) return first.is_whole && second.is_whole;
  return first.scope == second.scope && !contains(first.scope, "--since ");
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
