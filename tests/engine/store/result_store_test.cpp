#include "engine/report/json_report.hpp"
#include "engine/store/history_file.hpp"
#include "engine/store/result_store.hpp"
#include "engine/store/run_log.hpp"
#include "engine/store/verdict_store.hpp"
#include "tests/engine/report/sample_results.hpp"
#include "tests/support/listener.hpp"
#include "tests/support/scratch.hpp"

#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

class Store : public testing::Test {
protected:
  ResultStore open(bool with_history = true) { return {folder.path(), with_history, listener}; }
  Path path(const char* name) const { return folder.path() / name; }

  static Results named(const std::string& project) {
    Results results = results_with({Verdict::killed, Verdict::survived});
    results.project = project;
    return results;
  }

  /// The name in the latest results, on which runs and readers must agree.
  std::string latest(bool with_history = true) {
    const std::string name = open(with_history).latest_results().value().project;
    EXPECT_EQ(load_results(folder.path()).project, name);
    return name;
  }

  TemporaryFolder folder;
  Listener listener;
};

TEST_F(Store, GivesTheSameReportFromTheHistory) {
  Results results = hostile_results();
  results.shard = {2, 3};
  results.shard_metadata = {{{"scope", "src"}}, "abc", "key", true, true};
  EXPECT_FALSE(open().latest_results());
  EXPECT_THAT(open().save(results, {"terminal"}), IsEmpty());
  EXPECT_EQ(json_report(load_results(folder.path())), json_report(results));
}

TEST_F(Store, KeepsItsResultsWithTheReportAloneAndForgetsThemWithoutIt) {
  open().save(named("kept"), {"json"});
  fs::remove(path(history_file_name));
  EXPECT_EQ(latest(), "kept");
  open().save(named("of an earlier job"), {"json"});
  fs::remove(path(json_report_name));
  EXPECT_FALSE(open().latest_results());
  EXPECT_THAT([&] { load_results(folder.path()); },
              testing::ThrowsMessage<Error>(HasSubstr("there is no report")));
}

TEST_F(Store, ImportsAReportThatWasPutThereSinceButNotOneThatItLeftBehind) {
  open().save(named("first"), {"json"});
  open().save(named("second"), {"terminal"});
  EXPECT_EQ(latest(true) + latest(false), "secondsecond");
  write_file(path(json_report_name), json_report(named("from a cache")));
  EXPECT_EQ(latest(), "from a cache");
}

TEST_F(Store, WithoutTheHistoryOrTheJsonReporterStillKeepsTheResults) {
  open().save(named("with"), {"json"});
  open(false).save(named("without"), {"terminal"});
  EXPECT_EQ(latest(false) + latest(true), "withoutwithout");
  for (const bool with_history : {false, true}) {
    open(false).save(named("without"), {"terminal"});
    open(with_history).save(named("later"), {with_history ? "terminal" : "json"});
    EXPECT_EQ(latest(), "later");
    EXPECT_FALSE(fs::exists(path(unreported_results_name)));
  }
}

TEST_F(Store, SetsADamagedReportAside) {
  open().save(named("kept"), {"json"});
  write_file(path(json_report_name), "{");
  EXPECT_THROW(load_results(folder.path()), Error);
  EXPECT_FALSE(open().latest_results());
  EXPECT_THAT(listener.warnings, ElementsAre(HasSubstr("mutation-report.json.damaged")));
}

TEST_F(Store, FallsBackOnTheReportIfTheHistoryIsDamaged) {
  open().save(named("kept"), {"json"});
  Database(path(history_file_name)).execute("UPDATE results SET content = 'junk' WHERE file != ''");
  EXPECT_EQ(json_report(load_results(folder.path())), read_file(path(json_report_name)));
  write_file(path(history_file_name), std::string(5000, 'x'));
  EXPECT_EQ(load_results(folder.path()).project, "kept");
}

/// The folder format-1 has what release 0.1.0 stored for a small project. It never changes.
TEST_F(Store, OpensAllThatTheFirstReleaseStored) {
  const Path released = repository_path("tests/engine/store/format-1");
  Database(path(history_file_name)).execute(read_file(released / "mutation-history.sql"));
  fs::copy(released / json_report_name, folder.path());
  std::map<std::string, std::string> verdicts;
  const Database old(path(history_file_name));
  for (Statement row = old.prepare("SELECT mutant, verdict FROM verdicts"); row.step();)
    verdicts[row.bytes(0)] = row.bytes(1);

  const ResultStore store = open();
  EXPECT_EQ(store.history()->integer_of("PRAGMA user_version"), history_format_version());
  const Results results = store.latest_results().value();
  const RunLog log(*store.history());
  EXPECT_THAT(log.runs(), SizeIs(2));
  EXPECT_THAT(log.records_of(log.find("last")).mutants, SizeIs(verdicts.size()));
  ASSERT_THAT(mutants_by_id(results), SizeIs(verdicts.size()));
  VerdictStore stored(*store.history());
  std::set<std::string> kinds;
  for (const auto& [id, mutant] : mutants_by_id(results)) {
    const std::string& verdict = *kinds.insert(verdicts.at(std::string(id))).first;
    const StoredVerdict migrated = stored.find(std::string(id)).value();
    EXPECT_EQ(name_of(mutant->status.verdict), verdict);
    EXPECT_EQ(name_of(migrated.outcome.verdict()), verdict);
    EXPECT_EQ(migrated.outcome.reason(), mutant->status.reason);
    EXPECT_TRUE(stored.find_snapshot(migrated.snapshot));
    EXPECT_TRUE(migrated.evidence.input_sets.contains(unknown_inputs));
  }
  EXPECT_THAT(kinds, testing::IsSupersetOf({"killed", "timeout", "survived", "no-coverage", "neutral"}));

  store.add_run(results, {});
  store.save(results, {"terminal"});
  fs::remove(path(json_report_name));
  EXPECT_EQ(json_report(load_results(folder.path())), json_report(results));
  EXPECT_EQ(log.find("last").number, 3);
  EXPECT_THAT(listener.warnings, IsEmpty());
}

} // namespace
} // namespace cmutate::test
