#include "tests/engine/execute/shell_project.hpp"

#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

constexpr const char* reads_code = "read -r text <built; test $text != bad";

TEST(Edit, IsBuiltWholeBeforeAnyTestRuns) {
  ShellProject project;
  project.add("sharp", reads_code).targets = {"second"};
  project.measure();
  const JobResult killed = project.tester().by_edit(0, project.edited("bad", {"sharp"}));
  EXPECT_EQ(project.runs(), "build all, sharp, sharp");
  EXPECT_TRUE(killed.verdict() == Verdict::killed && killed.outcome.lane == Lane::rebuild);
  EXPECT_EQ(read_file(project.tree() / "code.c"), "good");
}

TEST(Edit, IsBuiltForTheTestsOfItsOwnSubject) {
  ShellProject project;
  project.add("blind", ":").targets = {"first"};
  project.measure();
  MutantJob job = project.edited("other", {"blind"});
  job.edit_targets = {"second"};

  EXPECT_EQ(project.tester().by_edit(0, job).verdict(), Verdict::survived);
  EXPECT_EQ(project.runs(), "build second, blind");
}

TEST(Edit, ThatDoesNotBuildIsToldByWhatStoppedIt) {
  ShellProject project;
  project.add("test", ":");
  project.measure();
  project.settings.limits.max_flaky_retries = 0;
  const auto verdict_on = [&](const std::string& text) {
    const JobResult result = project.tester().by_edit(0, project.edited(text, {"test"}));
    return std::string(name_of(result.verdict())) + ": " + result.outcome.reason() + "\n" + result.log;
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
  ShellProject project;
  project.add("tidy", "test ! -e litter");
  project.add("messy", ": >litter");
  project.add("sharp", reads_code);
  project.measure();
  const std::vector<UnitIndex> order = {1, 0, 2};
  const auto test_edit = [&](const Words& ids) {
    return project.tester().by_edit(0, project.edited("bad", ids), order);
  };
  EXPECT_EQ(test_edit({"messy", "sharp"}).killer, 2U);
  EXPECT_EQ(project.runs(), "build all, messy, sharp, sharp, messy, sharp");
  EXPECT_EQ(test_edit({"tidy", "messy", "sharp"}).killer, 2U);
  EXPECT_THAT(project.runs(), HasSubstr("messy, tidy, build all, messy, build all, tidy, build all, sharp"));
}

TEST(Edit, ThatConfirmsASwitchGetsTheTestsChosenForThat) {
  ShellProject project;
  project.add("reaching", "./probe miss 1");
  project.add("built from it", reads_code);
  project.measure();
  MutantJob job = project.switched(1, {"reaching"});
  job.if_not_killed = UnitChoice::of({1}, "built");
  EXPECT_EQ(project.tester().by_switch(0, job).verdict(), Verdict::survived);
  EXPECT_EQ(project.tester().by_edit(0, job).killer, 1U);
}

} // namespace
} // namespace cmutate::test
