#include "engine/history/history_file.hpp"
#include "engine/history/run_log.hpp"
#include "engine/history/verdict_store.hpp"
#include "tests/support/scratch.hpp"

#include <gmock/gmock.h>

namespace cmutate {
namespace {

class History : public testing::Test, public Observer {
protected:
  void warn(const std::string& message) override { warnings.push_back(message); }
  Path file() const { return folder.path() / history_file_name; }
  Database open() { return open_history(folder.path(), *this); }

  TemporaryFolder folder;
  std::vector<std::string> warnings;
};

Results run_that_killed(const std::vector<std::string>& ids) {
  Results results{.files = {{"a.c", "text"}}};
  for (const std::string& id : ids)
    results.files[0].mutants.push_back({.id = id, .judgement = {.verdict = Verdict::killed}});
  return results;
}

StoredVerdict stored_kill(const std::string& id) {
  return {.mutant = id,
          .file = "a.c",
          .verdict = Verdict::killed,
          .killer = "t",
          .snapshot = "s",
          .evidence = {.functions = {UINT64_MAX}},
          .filters = {{.names = {"^t"}}}};
}

TEST_F(History, OfTheFirstFormatKeepsItsRunsAndTakesNewOnes) {
  Database(file()).execute(read_file(test::repository_path("tests/engine/history/version-1.sql")));
  const Database history = open();
  EXPECT_THAT(warnings, testing::IsEmpty());
  EXPECT_EQ(history.integer_of("PRAGMA user_version"), history_format_version());
  const RunLog log(history);
  log.add(run_that_killed({"a1"}), "", 1);
  EXPECT_EQ(log.find("previous").score.ms(), 50);
  EXPECT_EQ(log.mutants_of(log.find("1")).at(1).verdict, Verdict::survived);
  VerdictStore store(history);
  store.save({stored_kill("a1")}, pack_snapshot({}));
  EXPECT_TRUE(store.find("a1"));
}

TEST_F(History, OfAnotherProgramIsSetAside) {
  Database(file()).execute("CREATE TABLE recipes(name)");
  EXPECT_THROW(open_existing_history(folder.path()), DamagedDatabase);
  EXPECT_THAT(RunLog(open()).runs(), testing::IsEmpty());
  EXPECT_THAT(warnings, testing::ElementsAre(testing::HasSubstr(".sqlite3.damaged")));
  EXPECT_EQ(Database(file().native() + ".damaged").integer_of("SELECT count(*) FROM sqlite_schema"), 1);
}

TEST_F(History, GivesBackAVerdictUnlessItsRowWasAltered) {
  const Database history = open();
  VerdictStore store(history);
  store.save({stored_kill("a")}, pack_snapshot({.configuration = "c"}));
  const StoredVerdict found = store.find("a").value_or(StoredVerdict());
  EXPECT_EQ(found.evidence.functions, stored_kill("a").evidence.functions);
  EXPECT_TRUE(found.filters == stored_kill("a").filters);
  EXPECT_EQ(store.find_snapshot("s").value_or(Snapshot()).configuration, "c");
  history.execute("UPDATE verdicts SET verdict = 'survived'");
  EXPECT_FALSE(store.find("a"));
}

TEST_F(History, ForgetsOldRunsWithTheMutantsThatOnlyTheyHad) {
  const Database history = open();
  VerdictStore store(history);
  store.save({stored_kill("old"), stored_kill("kept"), stored_kill("unlogged")}, pack_snapshot({}));
  const RunLog log(history);
  log.add(run_that_killed({"old", "kept"}), "", 100);
  log.add(run_that_killed({"kept"}), "", 200);
  EXPECT_EQ(log.remove_finished_before(300), 2U);
  EXPECT_FALSE(store.find("old"));
  EXPECT_TRUE(store.find("kept") && store.find("unlogged"));
  EXPECT_THROW(log.find("last"), Error);
  log.add(run_that_killed({}), "", 400);
  EXPECT_EQ(log.find("last").number, 3) << "a number is never given twice";
}

} // namespace
} // namespace cmutate
