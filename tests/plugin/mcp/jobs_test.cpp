#include "engine/report/progress_writer.hpp"
#include "engine/support/error.hpp"
#include "engine/support/files.hpp"
#include "plugin/mcp/child.hpp"
#include "plugin/mcp/jobs.hpp"
#include "tests/support/processes.hpp"

#include <gmock/gmock.h>

namespace cmutate::mcp {
namespace {

ToolCall waiting(int seconds, const std::stop_token& stop = {}) {
  return {{{"wait_seconds", seconds}}, {}, stop, [](std::size_t, const std::string&) {}};
}

Job::Work shell_work(const std::string& script) {
  return [script](const std::stop_token& stop, const Path&) { return run_child({"sh", "-c", script}, stop); };
}

Json until_stopped(const std::stop_token& stop, const Path& /*progress_file*/) {
  test::eventually([&] { return stop.stop_requested(); });
  throw Interrupted(SIGINT);
}

TEST(McpJobs, AJobEndsWithWhatItsChildPrints) {
  Jobs jobs;
  EXPECT_EQ(jobs.start(waiting(50), shell_work(R"(echo '{"score":1}'; echo noise >&2; exit 1)")),
            Json({{"job", 1}, {"state", "finished"}, {"result", {{"score", 1}}}}));
  Json failed = jobs.start(waiting(50), shell_work(R"(echo '{"error":{"cause":"a","cure":"b"}}')"));
  EXPECT_EQ(failed["state"], "failed");
  EXPECT_EQ(failed["error"], Json({{"cause", "a"}, {"cure", "b"}}));
  EXPECT_THAT(jobs.start(waiting(50), shell_work("echo last words >&2; kill -KILL $$"))["error"].dump(),
              testing::HasSubstr("SIGKILL\\nlast words"));
}

TEST(McpJobs, ACancelledChildGetsTimeToSaveItsWork) {
  const TemporaryFolder folder;
  Jobs jobs;
  jobs.start(waiting(0), shell_work("cd '" + folder.path().native() +
                                    "'; trap 'sleep 1.5; touch saved; exit 130' INT; touch ready; "
                                    "while :; do sleep 0.1; done"));
  ASSERT_TRUE(test::eventually([&] { return fs::exists(folder.path() / "ready"); }));
  jobs.find(1)->cancel();
  EXPECT_EQ(jobs.find(1)->await(waiting(50))["state"], "cancelled");
  EXPECT_TRUE(fs::exists(folder.path() / "saved"));
}

TEST(McpJobs, StoppingTheCallThatStartsAJobCancelsItButStoppingAPollDoesNot) {
  const std::stop_source stop;
  stop.request_stop();
  Jobs jobs;
  jobs.start(waiting(0), until_stopped);
  jobs.find(1)->await(waiting(50, stop.get_token()));
  jobs.start(waiting(50, stop.get_token()), shell_work("exec sleep 100"));
  EXPECT_EQ(jobs.find(2)->await(waiting(50))["state"], "cancelled");
  EXPECT_TRUE(jobs.find(1)->is_running());
}

TEST(McpJobs, OldJobsAreForgottenButNeverOneThatRuns) {
  Jobs jobs;
  jobs.start(waiting(0), until_stopped);
  for (std::size_t count = 0; count < Jobs::most_kept; ++count)
    jobs.start(waiting(50), [](const std::stop_token&, const Path&) { return Json::object(); });
  EXPECT_TRUE(jobs.find(1)->is_running());
  EXPECT_THROW(jobs.find(2), Error);
  for (std::size_t count = 1; count < Jobs::most_running; ++count) jobs.start(waiting(0), until_stopped);
  EXPECT_THROW(jobs.start(waiting(0), until_stopped), Error);
}

TEST(McpProgress, StepsCountByActivityAndVerdictsAcrossThem) {
  ProgressReader reader;
  ProgressWriter writer(reader.path());
  writer.begin("Switching", 1000);
  writer.note("waiting");
  for (int count = 0; count < 1000; ++count) writer.step_with_verdict(Verdict::killed);
  EXPECT_EQ(reader.update().done, 1000);
  EXPECT_EQ(reader.update().note, "waiting");
  writer.begin("Editing\n\xff", 3);
  writer.step_with_verdict(Verdict::survived);
  writer.step();
  const Progress& progress = reader.update();
  EXPECT_EQ(progress.activity, "Editing\n\uFFFD");
  EXPECT_EQ(progress.done, 2);
  EXPECT_EQ(progress.steps, 3);
  EXPECT_EQ(progress.note, "");
  EXPECT_EQ(progress.verdicts.total(), 1001);
}

} // namespace
} // namespace cmutate::mcp
