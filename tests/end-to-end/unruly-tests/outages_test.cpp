// Tools and services that fail in the middle of a run.
#include "tests/end-to-end/support/tiny_project.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

using testing::HasSubstr;

/// The file `down` stands for the outage.
class Outage : public testing::Test {
protected:
  Outage() {
    fs::create_directory(signs);
    project.add_settings(writable_setting(signs));
  }

  /// It checks nothing, and fails only while the service is down. The mutant of `trigger` brings that about.
  void add_test_with_service(const std::string& trigger) const {
    project.add_test("served", fmt::format(R"(int limit(void);
int main(void) {{
  sum(2, 3), gap(2, 1);
  if (({1}) && access("{0}/armed", F_OK) == 0) creat("{0}/down", 0600);
  return access("{0}/down", F_OK) == 0;
}})",
                                           signs.native(), trigger));
    write_file(signs / "armed", "");
  }

  void end_outage() const {
    for (const char* name : {"armed", "down"}) fs::remove(signs / name);
  }

  TinyProject project;
  Path signs = project.root() / "signs";
};

TEST_F(Outage, LeavesNoKillEvenIfTheRunStopsEarly) {
  add_test_with_service("sum(2, 3) != 5");
  project.add_test("lax", "int main(void) { return !unused(1, 2); }");
  project.configure();
  EXPECT_EQ(count_of(mutate(project, {"-j1", "--fail-fast"}), Verdict::killed), 0U);
  end_outage();
  EXPECT_EQ(count_of(mutate(project), Verdict::survived), 3U);
}

TEST_F(Outage, AmongTheRealEditsWithdrawsTheTestsEarlierAndReusedKills) {
  project.add_code("enum { LIMIT = 10 + 8 };\nint limit(void) { return LIMIT; }");
  add_test_with_service("limit() != 18");
  project.replace("tests/served.c", "sum(2, 3), gap(2, 1);",
                  "if (sum(2, 3) != 5 || gap(2, 1) != 1) return 1;");
  project.configure();
  EXPECT_EQ(count_of(mutate(project, {"sum"}), Verdict::killed), 1U);
  const Results results = mutate(project, {"-j1"});
  EXPECT_EQ(verdicts_by_function(results).at("sum"), "neutral");
  EXPECT_EQ(verdicts_by_function(results).at("gap"), "neutral");
  EXPECT_EQ(count_of(results, Verdict::killed), 0U);
}

TEST_F(Outage, WithdrawsTheTestsKillsOutsideTheScopeToo) {
  add_test_with_service("sum(2, 3) != 5");
  project.replace("tests/served.c", "sum(2, 3), gap(2, 1);", "if (gap(2, 1) != 1) return 1;");
  project.configure();
  EXPECT_EQ(verdicts_by_function(mutate(project, {"gap"})).at("gap"), "killed");
  EXPECT_EQ(verdicts_by_function(mutate(project, {"sum"})).at("gap"), "pending");
  end_outage();
  EXPECT_FALSE(mutants_in(mutate(project, {"gap"}), "gap").at(0).status.from_cache);
}

TEST_F(Outage, OfAStepOfTheBuildIsNoKill) {
  project.add_code("enum { LIMIT = 10 + 8 };\nint limit(void) { return LIMIT; }");
  add_test_with_service("sum(2, 3) != 5");
  project.replace("tests/served.c", "return access(", "return !limit() && access(");
  project.add_cmake(
      fmt::format("add_custom_command(TARGET served POST_BUILD COMMAND test ! -e {}/down)", signs.native()));
  project.configure();
  const MutantStatus edit = mutants_in(mutate(project, {"-j1", "--no-canary"}), "").at(0).status;
  EXPECT_EQ(edit.verdict, Verdict::runtime_error);
  EXPECT_THAT(edit.reason, HasSubstr("so does one without the edit"));
}

TEST_F(Outage, OfTheCompilerWhileAnEditIsBuiltAgainIsNoSurvival) {
  project.add_code("enum { LIMIT = 10 + 8 };\nint limit(void) { return LIMIT; }");
  project.add_test("checks", R"(int limit(void);
int main(void) { usleep(300000); return access("left", F_OK) == 0 || limit() != 18; })");
  project.add_test("leaves", R"(int limit(void);
int main(void) { return !limit() || !fopen("left", "w"); })");
  write_script(signs / "cc", fmt::format(R"(#!/bin/sh
for word; do
  case $word in *calc.c) grep -q '10 - 8' "$word" && echo >>{0}/count && [ $(wc -l <{0}/count) = 3 ] && exit 1;; esac
done
exec gcc "$@"
)",
                                         signs.native()));
  project.configure({"flaky", signs / "cc", "g++"});
  const Results results = mutate(project, {"-j1", "--no-canary"});
  EXPECT_GE(read_file(signs / "count").size(), 3U);
  EXPECT_EQ(verdicts_by_function(results).at(""), "killed");
}

} // namespace
} // namespace cmutate::test
