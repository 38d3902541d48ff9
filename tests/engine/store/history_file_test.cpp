#include "engine/store/history_file.hpp"
#include "engine/store/run_log.hpp"
#include "engine/store/verdict_store.hpp"
#include "tests/support/scratch.hpp"

#include <gmock/gmock.h>

namespace cmutate {
namespace {

using testing::HasSubstr;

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
    results.files[0].mutants.push_back({.id = id, .status = {.verdict = Verdict::killed}});
  return results;
}

StoredVerdict stored_kill(const std::string& id) {
  return {.mutant = id,
          .file = "a.c",
          .outcome = {Cause::test_failed},
          .killer = "t",
          .snapshot = "s",
          .evidence = {.functions = {UINT64_MAX}},
          .filters = {{.names = {"^t"}}}};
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
  history.execute("UPDATE verdicts SET cause = 'tests-passed'");
  EXPECT_FALSE(store.find("a"));
}

TEST_F(History, ForgetsOldRunsWithTheMutantsThatOnlyTheyHad) {
  const Database history = open();
  VerdictStore store(history);
  store.save({stored_kill("old"), stored_kill("kept"), stored_kill("unlogged"),
              stored_kill(filtered_key("old")), stored_kill(filtered_key("kept"))},
             pack_snapshot({}));
  const RunLog log(history);
  log.add(run_that_killed({"old", "kept"}), {}, 100);
  log.add(run_that_killed({"kept"}), {}, 200);
  EXPECT_EQ(log.remove_finished_before(300), 2U);
  EXPECT_FALSE(store.find("old") || store.find(filtered_key("old")));
  EXPECT_TRUE(store.find("kept") && store.find(filtered_key("kept")) && store.find("unlogged"));
  EXPECT_THROW(log.find("last"), Error);
  log.add(run_that_killed({}), {}, 400);
  EXPECT_EQ(log.find("last").number, 3) << "a number is never given twice";
}

template <class Failure = Error>
std::string refusal_of(const std::function<void()>& action) try {
  action();
  return {};
} catch (const Failure& failure) {
  return failure.what() + ("\n" + failure.cure());
}

TEST_F(History, OfANewerCMutateIsRefusedWithItsVersionAndKept) {
  open().execute("PRAGMA user_version = 99");
  EXPECT_THAT(refusal_of<NewerFormat>([&] { open(); }), HasSubstr("by a newer CMutate in format 99"));
  Database(file()).execute("UPDATE about SET value = '9.1'");
  EXPECT_THAT(refusal_of<NewerFormat>([&] { open(); }),
              testing::AllOf(HasSubstr("a newer CMutate, 9.1, in format 99"), HasSubstr("Upgrade")));
  Database(file()).execute("DROP TABLE about");
  EXPECT_THROW(open(), NewerFormat);
  EXPECT_THAT(warnings, testing::IsEmpty());
}

TEST_F(History, ThatIsDamagedInAnyWayIsRefusedWithACure) {
  open();
  const std::string sound = read_file(file());
  const auto refusal = [&] {
    return refusal_of<DamagedDatabase>([&] { open_existing_history(folder.path()); });
  };
  for (const std::string& bytes : {std::string(5000, 'x'), sound + "tail", sound.substr(0, sound.size() / 2),
                                   std::string(sound).replace(4096, 4096, 4096, 'x')}) {
    write_file(file(), bytes);
    EXPECT_THAT(refusal(), testing::AllOf(HasSubstr(file().native()), HasSubstr("sets it aside")));
  }
  for (const char* change : {"PRAGMA application_id = 1", "PRAGMA user_version = -1"}) {
    write_file(file(), sound);
    Database(file()).execute(change);
    EXPECT_THAT(refusal(), HasSubstr("no history of CMutate's")) << change;
  }
}

TEST_F(History, GivesNoTrendIfItIsMissingAndWarnsIfItIsDamaged) {
  EXPECT_THAT(stored_trend(folder.path(), *this), testing::IsEmpty());
  EXPECT_THAT(refusal_of([&] { open_existing_history(folder.path()); }), HasSubstr("there is no history"));
  RunLog(open()).add(run_that_killed({"a"}), {}, 1);
  EXPECT_EQ(stored_trend(folder.path(), *this).size(), 1U);
  write_file(file(), std::string(5000, 'x'));
  EXPECT_THAT(stored_trend(folder.path(), *this), testing::IsEmpty());
  EXPECT_THAT(warnings, testing::ElementsAre(HasSubstr("no trend")));
}

TEST_F(History, TheTrendLeavesOutRunsWithAScopeAndUnfinishedOnes) {
  const Database history = open();
  const RunLog log(history);
  const auto numbers = [&] {
    std::string text;
    for (const LoggedRun& run : log.trend()) text += std::to_string(run.number);
    return text;
  };
  Results part = run_that_killed({"a"});
  for (const char* scope : {"src", "lib", "src"}) {
    part.scope = {scope};
    log.add(part, {.is_whole = false}, 1);
  }
  EXPECT_EQ(numbers(), "13");
  Results whole = run_that_killed({"a", "b"});
  log.add(whole, {}, 2);
  log.add(part, {.is_whole = false}, 3);
  for (const Verdict verdict : {Verdict::pending, Verdict::survived}) {
    whole.files[0].mutants[1].status.verdict = verdict;
    log.add(whole, {}, 4);
  }
  EXPECT_EQ(numbers(), "47");
  EXPECT_THAT(log.trend().back().newly_alive, testing::ElementsAre("b"));
}

TEST_F(History, KeepsTheTextsOfARunUntilItIsRemoved) {
  const Database history = open();
  const RunLog log(history);
  Results results = run_that_killed({"a"});
  log.add(results, {"abc", "key"}, 100);
  results.files[0].text = "another";
  log.add(results, {"abc", "other key"}, 200);
  EXPECT_THAT(log.runs_of({"abc", "key"}), testing::ElementsAre(testing::Field(&LoggedRun::number, 1)));
  log.remove_finished_before(150);
  EXPECT_EQ(history.integer_of("SELECT count(*) FROM texts"), 1);
  EXPECT_EQ(log.records_of(log.find("last")).texts.begin()->second, "another");
}

TEST_F(History, GivesBackAllThatWasLoggedOfARun) {
  Results results = run_that_killed({"a", "b"});
  results.scope = {"my src"};
  results.work.phases = {{"build", 2}, {"run", 0.5}};
  results.files[0].mutants[1].status.verdict = Verdict::survived;
  const Database history = open();
  const RunLog log(history);
  log.add(results, {"abc"}, 100);
  log.add(run_that_killed({"c"}), {}, 200);
  EXPECT_THAT(log.find("previous"),
              testing::FieldsAre(1, 100, "abc", "'my src'", 2.5, testing::Property(&Score::ms, 50), true,
                                 testing::IsEmpty(), testing::IsEmpty()));
  const RunRecords last = load_records("last", folder.path());
  EXPECT_EQ(last.name, "run 2");
  EXPECT_THAT(last.mutants, testing::ElementsAre(testing::Field(&MutantRecord::id, "c")));
  EXPECT_THAT(refusal_of([&] { load_records("3", folder.path()); }), HasSubstr("no run `3`"));
  EXPECT_TRUE(names_a_run("previous"));
  for (const char* path : {"", "3.json", "latest"}) EXPECT_FALSE(names_a_run(path)) << path;
}

TEST_F(History, KeepsOnlyTheSnapshotsThatAVerdictRestsOn) {
  const Database history = open();
  VerdictStore store(history);
  store.save({}, pack_snapshot({}));
  StoredVerdict other = stored_kill("b");
  other.file = other.snapshot = "b.c";
  other.outcome.lane = Lane::exec;
  other.outcome.seconds = 1.5;
  constexpr Fingerprint id = ~Fingerprint{0};
  store.save({stored_kill("a")}, pack_snapshot({}), {{id, {}}});
  store.save({other}, pack_snapshot({}));
  store.save({other}, "", {{id, {.states = {{"vHOME", "1"}}}}});
  store.prune([](const std::string& file) { return file == "b.c"; });
  EXPECT_FALSE(store.find("a") || store.find_snapshot("s") || store.find_input_set("s", id));
  EXPECT_TRUE(store.find_snapshot("b.c"));
  EXPECT_EQ(store.find_input_set("b.c", id).value().states.at("vHOME"), "1");
  EXPECT_EQ(store.find("b").value().outcome.lane, Lane::exec);
  EXPECT_EQ(store.find("b").value().outcome.seconds, 1.5);

  const RunLog log(history);
  log.add(run_that_killed({"b"}), {}, 100);
  log.add(run_that_killed({}), {}, 200);
  EXPECT_EQ(log.remove_finished_before(200), 1U);
  EXPECT_FALSE(store.find_snapshot("b.c"));
  EXPECT_EQ(history.integer_of("SELECT count(*) FROM run_mutants"), 0);
  history.execute("INSERT INTO snapshots VALUES('s', 'junk')");
  EXPECT_FALSE(store.find_snapshot("s"));
}

TEST_F(History, JoinsAShardsOwnVerdictsAndTheRunsThatItLacks) {
  const TemporaryFolder shard_folder;
  const Database shard = open_history(shard_folder.path(), *this);
  const Database history = open();
  std::vector<StoredVerdict> verdicts = {stored_kill("theirs"), stored_kill(filtered_key("theirs")),
                                         stored_kill("ours")};
  VerdictStore store(history);
  store.save(verdicts, pack_snapshot({}));
  verdicts.push_back(stored_kill("new"));
  for (StoredVerdict& verdict : verdicts) verdict.snapshot = "shard";
  VerdictStore(shard).save(verdicts, pack_snapshot({}), {{1, {}}});
  RunLog(history).add(run_that_killed({}), {}, 200);
  for (const std::time_t finished : {100, 200, 300})
    RunLog(shard).add(run_that_killed({"new"}), {}, finished);

  for (int time = 0; time < 2; ++time)
    join_history(history, shard_folder.path(), std::vector<std::string>{"theirs"});
  for (const StoredVerdict& verdict : verdicts)
    EXPECT_EQ(store.find(verdict.mutant).value().snapshot, verdict.mutant == "ours" ? "s" : "shard");
  EXPECT_TRUE(store.find_snapshot("shard") && store.find_input_set("shard", 1));
  const RunLog log(history);
  EXPECT_EQ(log.runs().size(), 2U);
  EXPECT_EQ(log.records_of(log.find("3")).mutants.size(), 1U);
  EXPECT_THROW(join_history(history, folder.path() / "none", {}), Error);
}

TEST_F(History, KeepsNothingOfATransactionThatFails) {
  const Database database(file());
  database.execute("CREATE TABLE t(a); PRAGMA max_page_count = 3");
  const std::string refusal = refusal_of([&] {
    database.transaction([&] { database.execute("INSERT INTO t VALUES(1); INSERT INTO missing VALUES(1)"); });
  });
  EXPECT_THAT(refusal, testing::AllOf(HasSubstr("no such table"), HasSubstr("permissions")));
  EXPECT_EQ(database.integer_of("SELECT a FROM t"), 0);
  EXPECT_THAT(refusal_of([&] { database.execute("INSERT INTO t VALUES(zeroblob(99999))"); }),
              HasSubstr("Free some disk space"));
  EXPECT_THAT(refusal_of([&] { Database(folder.path() / "no/folder"); }), HasSubstr("cannot open"));
}

TEST_F(History, TellsEmptyValuesFromMissingOnes) {
  const Database database(file());
  Statement row = database.prepare("SELECT typeof(?) || typeof(?), ?, NULL");
  ASSERT_TRUE(row.with(std::string_view(), Blob(), 0.5).step());
  EXPECT_EQ(row.bytes(0), "textblob");
  EXPECT_EQ(row.real(1), 0.5);
  EXPECT_EQ(row.bytes(2), "");
}

} // namespace
} // namespace cmutate
