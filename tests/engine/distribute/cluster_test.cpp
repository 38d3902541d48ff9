#include "engine/distribute/cluster.hpp"
#include "engine/distribute/partition.hpp"
#include "engine/support/error.hpp"
#include "engine/support/text.hpp"
#include "tests/engine/execute/shell_project.hpp"

#include <gmock/gmock.h>

#include <deque>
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
    project.add("free", ":");
    project.add("locking", ":").locks = {"port"};
    project.add("serial", ":").serial = true;
    project.add("served", ":").set_up = {1};
    project.measure();
    for (MeasuredUnit& unit : project.baseline.units) unit.cost = {};
  }

  void add(const Words& ids) {
    jobs.push_back(project.switched(static_cast<std::uint32_t>(jobs.size()), ids));
  }

  JobIndices all_jobs() const {
    JobIndices all(jobs.size());
    std::iota(all.begin(), all.end(), 0);
    return all;
  }

  std::vector<JobIndices> partitions(unsigned count) {
    return partition_jobs(jobs, all_jobs(), count, project.tests(), project.baseline, project.listener);
  }

  static TaskEvent tested(std::size_t job, Cause cause) {
    return {.kind = Kind::tested, .job = job, .result = {.outcome = {cause}, .work = {.test_runs = 1}}};
  }

  /// Returns the number of workers.
  unsigned run(unsigned tasks) {
    const ResultSink sink = [&](std::size_t job, const JobResult& result) {
      heard.push_back(std::to_string(job) + " " + std::string(name_of(result.verdict())));
      test_runs += result.work.test_runs;
      return heard.size() < most_heard;
    };
    return run_on_cluster(
        {*this, tasks, {.baseline = project.baseline, .sandbox = {.work_folder = project.common()}}},
        project.tester(), jobs, all_jobs(), sink, project.listener);
  }

  ShellProject project;
  std::vector<MutantJob> jobs;
  /// For the tasks in the order of their submission.
  std::deque<std::vector<TaskEvent>> journals;
  /// What the queue says of the first job's first task. It knows no other.
  std::deque<TaskStatus> answers;
  /// For each task its jobs, and whether it is alone; and "cancel".
  Words submitted;
  Words heard;
  std::size_t most_heard = 99;
  unsigned test_runs = 0;

private:
  std::string submit(const Path& folder, std::span<const unsigned> numbers) override {
    for (const unsigned number : numbers) {
      const TaskFiles files(folder / std::to_string(number));
      const Assignment assignment = read_assignment(files.assignment);
      std::string& text = submitted.emplace_back();
      for (const MutantJob& job : assignment.jobs) text += job.id;
      if (read_task_setup(assignment.setup_file).alone) text += " alone";
      EXPECT_TRUE(fs::exists(heartbeat_beside(assignment.setup_file)));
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

TEST_F(OnCluster, AllThatTakeALockAreInOnePartition) {
  for (const char* test : {"free", "locking", "serial", "served", "free", "free", "free", "free"})
    add({test});
  jobs[4].if_not_killed = jobs[1].choice;
  EXPECT_THAT(partitions(1), ElementsAre(SizeIs(8)));
  EXPECT_THAT(project.listener.notes, IsEmpty());
  EXPECT_THAT(partitions(2), ElementsAre(ElementsAre(1, 2, 3, 4), ElementsAre(0, 5, 6, 7)));
  EXPECT_THAT(project.listener.notes, ElementsAre(HasSubstr("the 4 mutants")));
  project.suite("free").needs_common_lock = true;
  EXPECT_THAT(partitions(2), SizeIs(1));
}

TEST_F(OnCluster, PartitionsAreOfSimilarCost) {
  for (int count = 0; count < 4; ++count) add({});
  EXPECT_THAT(partitions(2), ElementsAre(SizeIs(2), SizeIs(2)));
  jobs[3].if_not_killed = UnitChoice();
  EXPECT_THAT(partitions(2), ElementsAre(SizeIs(3), SizeIs(1)));
  jobs[0].switched.reset();
  EXPECT_THAT(partitions(2), ElementsAre(SizeIs(1), SizeIs(3)));
  project.unit("free").cost.wall_seconds = 3;
  add({"free"});
  EXPECT_THAT(partitions(2), ElementsAre(SizeIs(4), SizeIs(1)));
  EXPECT_THAT(project.listener.notes, IsEmpty());
}

TEST_F(OnCluster, AJournalIsReadInWholeEntriesAndDamageIsNoticed) {
  const Path file = project.common() / "journal";
  JournalReader reader(file);
  JournalWriter(file).add({.kind = Kind::failed, .cause = "why"});
  const std::string entry = read_file(file);
  for (const std::size_t size : {1UL, 12UL, entry.size() - 1}) {
    write_file(file, entry.substr(0, size));
    EXPECT_THAT(reader.read_new(), IsEmpty());
  }
  write_file(file, entry + entry.substr(0, 9));
  EXPECT_THAT(reader.read_new(), ElementsAre(Field(&TaskEvent::cause, "why")));
  write_file(file, entry + entry + entry);
  EXPECT_THAT(reader.read_new(), SizeIs(2));
  write_file(file, replace_all(entry, "why", "who"));
  EXPECT_THAT([&] { read_task_setup(file); }, ThrowsMessage<Error>(HasSubstr("is damaged")));
  EXPECT_THROW(JournalWriter(file / "below").add({}), Error);
}

TEST_F(OnCluster, AnAssignmentHoldsEachFileOnce) {
  for (int count = 0; count < 3; ++count) add({"serial"});
  jobs.back().settings.all_logs = true;
  jobs.back().edit_targets = {"own"};
  write_assignment(project.common() / "a", "setup", jobs, JobIndices{0, 2});
  const Assignment assignment = read_assignment(project.common() / "a");
  EXPECT_THAT(assignment.files, SizeIs(1));
  const MutantJob& last = assignment.jobs.at(1);
  EXPECT_TRUE(last.file == assignment.files.data() && last.settings.all_logs);
  EXPECT_EQ(last.mutated_text(), "bad");
  EXPECT_THAT(last.choice.to_run, ElementsAre(2));
  EXPECT_THAT(last.edit_targets, ElementsAre("own"));
}

TEST_F(OnCluster, TasksTestWhatNeedsARunAndTheirWorkAddsUp) {
  for (const Words& ids : {Words{"free"}, {}, {"free"}}) add(ids);
  const std::vector<TaskEvent> journal = {
      {.workers = 3}, tested(0, Cause::tests_passed), {.kind = Kind::finished}};
  journals = {journal, journal};
  write_file(project.common() / "tasks/left over", "");
  EXPECT_EQ(run(5), 6U);
  EXPECT_THAT(submitted, ElementsAre("m0", "m2"));
  EXPECT_THAT(heard, ElementsAre("1 no-coverage", "0 survived", "2 survived"));
  EXPECT_EQ(test_runs, 2U);
  EXPECT_THAT(project.listener.activities, ElementsAre("Running mutants on the cluster 2"));
  EXPECT_THAT(project.listener.steps, SizeIs(2));
  EXPECT_THAT(project.listener.notes, ElementsAre("Submitted job j with 2 tasks."));
  EXPECT_FALSE(fs::exists(project.common() / "tasks"));
}

TEST_F(OnCluster, TheTesterLearnsOfAFlakyTestEvenIfTheTaskNeverFinishes) {
  for (int count = 0; count < 3; ++count) add({"free"});
  journals = {{tested(0, Cause::test_failed), tested(1, Cause::tests_passed)}};
  journals[0][1].flaky = {0};
  most_heard = 2;
  run(1);
  EXPECT_THAT(heard, ElementsAre("0 killed", "1 survived"));
  EXPECT_THAT(project.tester().flakiness().flaky_units(), ElementsAre(0));
}

TEST_F(OnCluster, OneTaskDoesTheRestWhereNodesLackOverlays) {
  for (int count = 0; count < 2; ++count) add({"free"});
  journals = {{{.kind = Kind::lacks_overlays}}, {}, {tested(0, Cause::test_failed)}};
  most_heard = 1;
  run(2);
  EXPECT_THAT(submitted, ElementsAre("m0", "m1", "cancel", "m0m1 alone", "cancel"));
  EXPECT_THAT(project.listener.warnings, ElementsAre(HasSubstr("no overlay mounts")));
}

TEST_F(OnCluster, AFailedTaskEndsTheRunAndWhatOthersFoundIsKept) {
  for (int count = 0; count < 2; ++count) add({"free"});
  journals = {{{.kind = Kind::failed, .cause = "why"}}, {tested(0, Cause::test_failed)}};
  EXPECT_THAT([&] { run(2); }, ThrowsMessage<Error>("task 1 of job j failed: why"));
  EXPECT_THAT(heard, ElementsAre("1 killed"));
  EXPECT_EQ(submitted.back(), "cancel");
}

TEST_F(OnCluster, ALostTaskGoesOnWithoutTheLastKillOfEachWorker) {
  for (int count = 0; count < 4; ++count) add({"free"});
  journals = {{{.workers = 2},
               tested(0, Cause::test_failed),
               tested(1, Cause::test_failed),
               tested(2, Cause::tests_passed)},
              {tested(0, Cause::tests_passed), tested(1, Cause::tests_passed), {.kind = Kind::finished}}};
  answers = {{TaskStatus::Stage::over, "NODE_FAIL"}};
  run(1);
  EXPECT_THAT(submitted, ElementsAre("m0m1m2m3 alone", "m1m3 alone"));
  EXPECT_THAT(heard,
              ElementsAre("0 killed", "1 killed", "2 survived", "1 pending", "1 survived", "3 survived"));
  EXPECT_THAT(
      project.listener.notes,
      Contains(
          "The task 1 of job j was lost (NODE_FAIL). It goes on in a new job, with 2 of its 4 mutants."));
}

TEST_F(OnCluster, ATaskThatWaitsAndThenFailsWithoutALogCannotSeeTheFolder) {
  add({"free"});
  journals = {{}};
  answers = {{TaskStatus::Stage::waiting, "Priority"}, {TaskStatus::Stage::failed}};
  EXPECT_THAT([&] { run(1); }, ThrowsMessage<Error>(HasSubstr("cannot see the work folder")));
  EXPECT_THAT(project.listener.notes, Contains("The tasks wait in the queue: Priority"));
}

TEST_F(OnCluster, ATaskThatIsLostAgainAndAgainEndsTheRun) {
  add({"free"});
  journals.assign(4, {{.workers = 1}, tested(0, Cause::test_failed)});
  answers.assign(4, TaskStatus());
  EXPECT_THAT([&] { run(1); },
              ThrowsMessage<Error>(HasSubstr("was lost, as in all 3 attempts before. It wrote nothing")));
  EXPECT_THAT(project.listener.steps, SizeIs(1));
  EXPECT_THAT(project.listener.notes, testing::Each(testing::Not(HasSubstr("wait"))));
  EXPECT_EQ(submitted.size(), 5U);
}

TEST_F(OnCluster, ALostTaskThatHadTestedAllIsNotSubmittedAgain) {
  add({});
  jobs[0].switched.reset();
  journals = {{tested(0, Cause::tests_passed)}};
  answers = {TaskStatus()};
  EXPECT_EQ(run(1), 0U);
  EXPECT_THAT(submitted, ElementsAre("m0 alone"));
  EXPECT_THAT(project.listener.notes, SizeIs(1));
}

TEST_F(OnCluster, ACutMovesToTheEndOfAFunction) {
  for (int count = 0; count < 40; ++count) add({});
  for (MutantJob& job : std::span(jobs).last(19)) job.function = 1;
  EXPECT_THAT(partitions(2), ElementsAre(SizeIs(21), SizeIs(19)));
}

TEST_F(OnCluster, ATasksFilesAreNamedAfterItAndItsJournalIsThereFromTheStart) {
  const TaskFiles files(project.common() / "7");
  EXPECT_THAT((Words{files.assignment.filename(), files.journal.filename(), files.log.filename()}),
              ElementsAre("7.assignment", "7.journal", "7.log"));
  const JournalReader reader(files.journal);
  EXPECT_EQ(read_file(files.journal), "");
}

} // namespace
} // namespace cmutate::test
