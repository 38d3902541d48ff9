#include "engine/distribute/dispatch.hpp"
#include "engine/distribute/journal.hpp"
#include "engine/support/error.hpp"
#include "engine/support/text.hpp"
#include "tests/engine/execute/stage.hpp"

#include <gmock/gmock.h>

#include <numeric>

namespace cmutate::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;
using testing::ThrowsMessage;

using Kind = TaskEvent::Kind;

/// The queue is played by the test: each task's journal is written as it is submitted.
class OnCluster : public testing::Test, private JobQueue {
protected:
  OnCluster() {
    stage.add("free", ":");
    stage.add("locking", ":").locks = {"port"};
    stage.add("serial", ":").serial = true;
    stage.add("served", ":").set_up = {1};
    stage.measure();
    for (MeasuredUnit& unit : stage.baseline.units) unit.cost = {};
  }

  void add(const Words& ids) {
    mutant_jobs.push_back(stage.switched(static_cast<std::uint32_t>(mutant_jobs.size()), ids));
  }

  std::vector<Partition> partitions(unsigned count) {
    Partition all(mutant_jobs.size());
    std::iota(all.begin(), all.end(), 0);
    return partition_jobs(mutant_jobs, all, count, TestRunner(stage.pool(), stage, stage.baseline),
                          stage.listener);
  }

  static TaskEvent decided(std::size_t job, Verdict verdict, std::optional<UnitIndex> killer = {}) {
    return {.kind = Kind::decided, .job = job, .job_result = {{.verdict = verdict, .killed_by = killer}}};
  }

  ClusterWork run(unsigned tasks) {
    const ResultSink sink = [&](std::size_t job, const JobResult& job_result) {
      heard.push_back(std::to_string(job) + " " + std::string(name_of(job_result.status.verdict)));
      return heard.size() < most_heard;
    };
    return run_on_cluster(
        {*this, tasks, {.baseline = stage.baseline, .sandbox = {.work_folder = stage.common()}}},
        stage.tester(), TestRunner(stage.pool(), stage, stage.baseline), mutant_jobs, sink, stage.listener);
  }

  Stage stage;
  std::vector<MutantJob> mutant_jobs;
  /// For the tasks in the order of their submission.
  std::deque<std::vector<TaskEvent>> journals;
  /// What the queue says of the first job's first task. It knows no other.
  std::deque<TaskStatus> answers;
  /// For each task its jobs, and whether it is alone; and "cancel".
  Words submitted;
  Words heard;
  std::size_t most_heard = 99;

private:
  std::string submit(const Path& folder, std::span<const unsigned> numbers) override {
    for (const unsigned number : numbers) {
      const TaskFiles files(folder / std::to_string(number));
      const Assignment assignment = read_assignment(files.assignment);
      std::string& text = submitted.emplace_back();
      for (const MutantJob& job : assignment.mutant_jobs) text += job.mutant->id;
      if (read_task_setup(assignment.task_setup).alone) text += " alone";
      EXPECT_TRUE(fs::exists(heartbeat_beside(assignment.task_setup)));
      JournalWriter journal(files.journal);
      for (const TaskEvent& event : journals.at(0)) journal.add(event);
      journals.pop_front();
    }
    return "j";
  }

  std::map<QueuedTask, TaskStatus> statuses() override {
    const TaskStatus status = answers.at(0);
    answers.pop_front();
    return {{{"j", 1}, status}};
  }

  void cancel() override { submitted.emplace_back("cancel"); }
};

TEST_F(OnCluster, AllThatTakeALockAreInOneHand) {
  for (const char* test : {"free", "locking", "serial", "served", "free", "free", "free", "free"})
    add({test});
  mutant_jobs[4].if_not_killed = mutant_jobs[1].choice;
  EXPECT_THAT(partitions(1), ElementsAre(SizeIs(8)));
  EXPECT_THAT(stage.listener.notes, IsEmpty());
  EXPECT_THAT(partitions(2), ElementsAre(ElementsAre(1, 2, 3, 4), ElementsAre(0, 5, 6, 7)));
  EXPECT_THAT(stage.listener.notes, ElementsAre(HasSubstr("the 4 mutants")));
  stage.suite("free").needs_common_lock = true;
  EXPECT_THAT(partitions(2), SizeIs(1));
}

TEST_F(OnCluster, HandsAreOfSimilarCost) {
  for (int count = 0; count < 4; ++count) add({});
  EXPECT_THAT(partitions(2), ElementsAre(SizeIs(2), SizeIs(2)));
  mutant_jobs[3].if_not_killed = UnitChoice();
  EXPECT_THAT(partitions(2), ElementsAre(SizeIs(3), SizeIs(1)));
  mutant_jobs[0].switched.reset();
  EXPECT_THAT(partitions(2), ElementsAre(SizeIs(1), SizeIs(3)));
  stage.unit("free").cost.wall_seconds = 3;
  add({"free"});
  EXPECT_THAT(partitions(2), ElementsAre(SizeIs(4), SizeIs(1)));
  EXPECT_THAT(stage.listener.notes, IsEmpty());
}

TEST_F(OnCluster, AJournalIsReadInWholeEntriesAndDamageIsNoticed) {
  const Path file = stage.common() / "journal";
  JournalReader reader(file);
  const std::string entry = event_bytes({.kind = Kind::failed, .cause = "why"});
  for (const std::size_t size : {3UL, 12UL, entry.size() - 1}) {
    write_file(file, entry.substr(0, size));
    EXPECT_THAT(reader.read_on(), IsEmpty());
  }
  write_file(file, entry + entry.substr(0, 9));
  EXPECT_THAT(reader.read_on(), ElementsAre(Field(&TaskEvent::cause, "why")));
  write_file(file, entry + entry + entry);
  EXPECT_THAT(reader.read_on(), SizeIs(2));
  write_file(file, replace_all(entry, "why", "who"));
  EXPECT_THAT([&] { read_task_setup(file); }, ThrowsMessage<Error>(HasSubstr("is damaged")));
  EXPECT_THROW(JournalWriter(file / "below").add({}), Error);
}

TEST_F(OnCluster, AnAssignmentHoldsEachFileOnce) {
  for (int count = 0; count < 3; ++count) add({"serial"});
  stage.settings.all_logs = true;
  mutant_jobs.back().edit_targets = {"own"};
  write_assignment(stage.common() / "a", "briefing", mutant_jobs, Partition{0, 2});
  const Assignment assignment = read_assignment(stage.common() / "a");
  EXPECT_TRUE(assignment.files.size() == 1 && assignment.settings.size() == 1);
  const MutantJob& last = assignment.mutant_jobs.at(1);
  EXPECT_TRUE(last.file == &assignment.files[0] && last.settings == &assignment.settings[0] &&
              last.settings->all_logs);
  EXPECT_EQ(last.file->mutated_text(*last.mutant), "bad");
  EXPECT_THAT(last.choice.to_run, ElementsAre(2));
  EXPECT_THAT(last.edit_targets, ElementsAre("own"));
}

TEST_F(OnCluster, TasksJudgeWhatNeedsARunAndTheirWorkAddsUp) {
  for (const Words& ids : {Words{"free"}, {}, {"free"}}) add(ids);
  const std::vector<TaskEvent> journal = {
      {.jobs = 3},
      decided(0, Verdict::survived),
      {.kind = Kind::finished, .work = {.test_runs = 1, .retried_mutants = 2, .hang_seconds = 4}}};
  journals = {journal, journal};
  write_file(stage.common() / "tasks/left over", "");
  WorkDone work{.test_runs = 10};
  run(5).account(work);
  EXPECT_THAT(submitted, ElementsAre("m0", "m2"));
  EXPECT_THAT(heard, ElementsAre("1 no-coverage", "0 survived", "2 survived"));
  EXPECT_TRUE(work.jobs == 6 && work.test_runs == 12 && work.retried_mutants == 4 && work.hang_seconds == 8);
  EXPECT_THAT(stage.listener.activities, ElementsAre("Running mutants on the cluster 2"));
  EXPECT_THAT(stage.listener.steps, SizeIs(2));
  EXPECT_THAT(stage.listener.notes, ElementsAre("Submitted job j with 2 tasks."));
  EXPECT_FALSE(fs::exists(stage.common() / "tasks"));
}

TEST_F(OnCluster, TheJudgeLearnsOfATestThatATaskFoundFlaky) {
  for (int count = 0; count < 2; ++count) add({"free"});
  journals = {
      {decided(0, Verdict::pending), decided(1, Verdict::survived), {.kind = Kind::finished, .flaky = {0}}}};
  run(1);
  EXPECT_THAT(heard, ElementsAre("0 pending", "1 survived"));
  EXPECT_THAT(stage.tester().flakiness().flaky_units(), ElementsAre(0));
}

TEST_F(OnCluster, OneTaskDoesTheRestWhereNodesLackOverlays) {
  for (int count = 0; count < 2; ++count) add({"free"});
  journals = {{{.kind = Kind::lacks_overlays}}, {}, {decided(0, Verdict::killed)}};
  most_heard = 1;
  run(2);
  EXPECT_THAT(submitted, ElementsAre("m0", "m1", "cancel", "m0m1 alone", "cancel"));
  EXPECT_THAT(stage.listener.warnings, ElementsAre(HasSubstr("no overlay mounts")));
}

TEST_F(OnCluster, AFailedTaskEndsTheRunAndWhatOthersFoundIsKept) {
  for (int count = 0; count < 2; ++count) add({"free"});
  journals = {{{.kind = Kind::failed, .cause = "why"}}, {decided(0, Verdict::killed)}};
  EXPECT_THAT([&] { run(2); }, ThrowsMessage<Error>("task 1 of job j failed: why"));
  EXPECT_THAT(heard, ElementsAre("1 killed"));
  EXPECT_EQ(submitted.back(), "cancel");
}

TEST_F(OnCluster, ALostTaskGoesOnWithoutTheLastKillOfEachWorker) {
  for (int count = 0; count < 4; ++count) add({"free"});
  journals = {
      {{.jobs = 2}, decided(0, Verdict::killed), decided(1, Verdict::killed), decided(2, Verdict::survived)},
      {decided(0, Verdict::survived), decided(1, Verdict::survived), {.kind = Kind::finished}}};
  answers = {{TaskStatus::Stage::over, "NODE_FAIL"}};
  run(1);
  EXPECT_THAT(submitted, ElementsAre("m0m1m2m3 alone", "m1m3 alone"));
  EXPECT_THAT(heard,
              ElementsAre("0 killed", "1 killed", "2 survived", "1 pending", "1 survived", "3 survived"));
  EXPECT_THAT(
      stage.listener.notes,
      Contains(
          "The task 1 of job j was lost (NODE_FAIL). It goes on in a new job, with 2 of its 4 mutants."));
}

TEST_F(OnCluster, ATaskThatWaitsAndThenFailsWithoutALogCannotSeeTheFolder) {
  add({"free"});
  journals = {{}};
  answers = {{TaskStatus::Stage::waiting, "Priority"}, {TaskStatus::Stage::failed}};
  EXPECT_THAT([&] { run(1); }, ThrowsMessage<Error>(HasSubstr("cannot see the work folder")));
  EXPECT_THAT(stage.listener.notes, Contains("The tasks wait in the queue: Priority"));
}

TEST_F(OnCluster, ATaskThatIsLostAgainAndAgainEndsTheRun) {
  add({"free"});
  journals.assign(4, {{.jobs = 1}, decided(0, Verdict::killed)});
  answers.assign(4, TaskStatus());
  EXPECT_THAT([&] { run(1); },
              ThrowsMessage<Error>(HasSubstr("was lost, as in all 3 attempts before. It wrote nothing")));
  EXPECT_THAT(stage.listener.steps, SizeIs(1));
  EXPECT_THAT(stage.listener.notes, testing::Each(testing::Not(HasSubstr("wait"))));
  EXPECT_EQ(submitted.size(), 5U);
}

TEST_F(OnCluster, ALostTaskThatHadJudgedAllIsNotSubmittedAgain) {
  add({});
  mutant_jobs[0].switched.reset();
  journals = {{decided(0, Verdict::survived)}};
  answers = {TaskStatus()};
  WorkDone work{.jobs = 7};
  run(1).account(work);
  EXPECT_THAT(submitted, ElementsAre("m0 alone"));
  EXPECT_THAT(stage.listener.notes, SizeIs(1));
  EXPECT_EQ(work.jobs, 7U);
}

TEST_F(OnCluster, ACutMovesToTheEndOfAFunction) {
  const Mutant other{.function = 1};
  for (int count = 0; count < 40; ++count) add({});
  for (MutantJob& job : std::span(mutant_jobs).last(19)) job.mutant = &other;
  EXPECT_THAT(partitions(2), ElementsAre(SizeIs(21), SizeIs(19)));
}

TEST_F(OnCluster, ATasksFilesAreNamedAfterItAndItsJournalIsThereFromTheStart) {
  const TaskFiles files(stage.common() / "7");
  EXPECT_THAT((Words{files.assignment.filename(), files.journal.filename(), files.log.filename()}),
              ElementsAre("7.assignment", "7.journal", "7.log"));
  const JournalReader reader(files.journal);
  EXPECT_EQ(read_file(files.journal), "");
}

} // namespace
} // namespace cmutate::test
