#include "engine/execute/edit_builder.hpp"
#include "tests/engine/execute/stage.hpp"

#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

constexpr const char* reads_code = "read -r text <built; test $text != bad";

TEST(Edit, IsBuiltOnlyAsFarAsItsTestsNeedUntilItSurvives) {
  Stage stage;
  stage.add("blind", ":").targets = {"first"};
  stage.add("same program", ":").targets = {"first"};
  stage.add("sharp", reads_code).targets = {"second"};
  stage.add("script", ":");
  stage.measure();
  const std::vector<UnitIndex> order = {0, 1, 2};
  const auto tester = [&](const std::string& text, const Words& ids) {
    return stage.tester().by_edit(0, stage.edited(text, ids), stage.rules(), order).status;
  };

  const MutantStatus killed = tester("bad", {"sharp"});
  EXPECT_EQ(stage.runs(), "build second, sharp, sharp");
  EXPECT_TRUE(killed.verdict == Verdict::killed && killed.lane == Lane::rebuild);
  EXPECT_EQ(tester("other", {"blind", "same program", "sharp"}).verdict, Verdict::survived);
  EXPECT_EQ(stage.runs(), "build first, blind, same program, build second, sharp, build all");
  tester("other", {"script"});
  EXPECT_EQ(stage.runs(), "build all, script");
  EXPECT_EQ(read_file(stage.tree() / "code.c"), "good");
}

TEST(Edit, ThatSurvivesIsBuiltForTheTestsOfItsOwnSubject) {
  Stage stage;
  stage.add("blind", ":").targets = {"first"};
  stage.measure();
  MutantJob job = stage.edited("other", {"blind"});
  job.edit_targets = {"second"};

  EXPECT_EQ(stage.tester().by_edit(0, job, stage.rules()).status.verdict, Verdict::survived);
  EXPECT_EQ(stage.runs(), "build first, blind, build second");
}

TEST(Edit, ThatDoesNotBuildIsToldByWhatStoppedIt) {
  Stage stage;
  stage.add("test", ":");
  stage.measure();
  stage.settings.limits.max_flaky_retries = 0;
  const auto verdict_on = [&](const std::string& text) {
    const JobResult job_result = stage.tester().by_edit(0, stage.edited(text, {"test"}), stage.rules());
    return std::string(name_of(job_result.status.verdict)) + ": " + job_result.status.reason + "\n" +
           job_result.log;
  };
  EXPECT_THAT(verdict_on("#include"), StartsWith("compile-error: error: no such file\ncode.c:2:"));
  EXPECT_THAT(verdict_on("unlinked"), StartsWith("compile-error: undefined reference\n"));
  EXPECT_THAT(verdict_on("wordless"), StartsWith("compile-error: the edit does not build\n"));
  EXPECT_EQ(verdict_on("step"), "killed: a step of the build fails\nit has 7 seconds\n");
  for (const char* text : {"full", "large"})
    EXPECT_THAT(verdict_on(text), StartsWith("runtime-error: its build exited with code 1\n"));
  EXPECT_THAT(verdict_on("crash"), StartsWith("runtime-error: its build was ended by SIGKILL"));
}

TEST(Edit, IsNotKilledByTheFilesThatAnEarlierTestLeft) {
  Stage stage;
  stage.add("tidy", "test ! -e litter");
  stage.add("messy", ": >litter");
  stage.add("sharp", reads_code);
  stage.measure();
  const std::vector<UnitIndex> order = {1, 0, 2};
  const auto tester = [&](const Words& ids) {
    return stage.tester().by_edit(0, stage.edited("bad", ids), stage.rules(), order).status;
  };
  EXPECT_EQ(tester({"messy", "sharp"}).killed_by, 2U);
  EXPECT_EQ(stage.runs(), "build all, messy, sharp, sharp, messy, sharp");
  EXPECT_EQ(tester({"tidy", "messy", "sharp"}).killed_by, 2U);
  EXPECT_THAT(stage.runs(), HasSubstr("messy, tidy, build all, messy, build all, tidy, build all, sharp"));
}

TEST(Edit, ThatConfirmsASwitchGetsTheTestsChosenForThat) {
  Stage stage;
  stage.add("reaching", "./probe miss 1");
  stage.add("built from it", reads_code);
  stage.measure();
  MutantJob job = stage.switched(1, {"reaching"});
  job.if_not_killed = UnitChoice::of({1}, "built");
  EXPECT_EQ(stage.tester().by_switch(0, job).status.verdict, Verdict::survived);
  EXPECT_EQ(stage.tester().by_edit(0, job, stage.rules()).status.killed_by, 1U);
}

} // namespace
} // namespace cmutate::test
