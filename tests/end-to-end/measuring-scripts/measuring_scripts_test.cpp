#include "engine/os/linux/tool.hpp"
#include "engine/support/shell.hpp"
#include "tests/end-to-end/support/mutation_run.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace cmutate {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

constexpr std::string_view library_text = "int twice(int n) { return n + n; }\n"
                                          "int is_big(int n) { return n > 10; }\n"
                                          "int unused(int n) { return n - 1; }\n";

class MeasuringScripts : public testing::Test {
protected:
  MeasuringScripts() {
    project_.write("CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.20)
project(numbers C)
if(NOT WANTED STREQUAL "a;b c")
  message(FATAL_ERROR "not configured like the user's build")
endif()
enable_testing()
add_library(numbers numbers.c)
add_executable(numbers_test tests/numbers_test.c)
target_link_libraries(numbers_test numbers)
add_test(NAME numbers COMMAND numbers_test WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
)");
    project_.write("numbers.c", library_text);
    project_.write("tests/numbers_test.c", R"(#include <stdio.h>
int twice(int), is_big(int);
int main(void) { return !fopen("written-by-test", "w") || twice(3) != 6 || !is_big(20); }
)");
    project_.configure(test::gcc, {"-DWANTED=a;b c"});
  }

  ProcessResult script(const std::string& name, test::Words words,
                       const Path& program = test::cmutate_program()) const {
    words.insert(words.begin(),
                 {test::repository_path("scripts") / name, project_.build(), "--cmutate", program});
    return run_tool({words,
                     project_.source(),
                     {{"PYTHONDONTWRITEBYTECODE", "1"},
                      {"TMPDIR", project_.root()},
                      {"XDG_CACHE_HOME", project_.root() / "cache"}}});
  }

  /// A program that runs CMutate, and turns the kills of the run with that `--targeting` into survivors.
  Path loses_kills_with(const std::string& targeting) const {
    const Path program = project_.root() / "stand-in";
    test::write_script(program, fmt::format(R"(#!/bin/sh
{} "$@"
status=$?
for word; do
  case $last in --reports-dir) reports=$word ;; --targeting) targeting=$word ;; esac
  last=$word
done
[ "$targeting" != {} ] || sed -i 's/"verdict":"killed"/"verdict":"survived"/' "$reports/mutation-report.json"
exit $status
)",
                                            shell_join(test::Words{test::cmutate_program()}), targeting));
    return program;
  }

  test::ScratchProject project_;
};

TEST_F(MeasuringScripts, TheBenchmarkMeasuresEveryPartAndLeavesTheUsersFilesAlone) {
  const Path users_report = test::reports_of(project_) / "mutation-report.json";
  const Path patch = project_.root() / "edit.patch";
  const Path file = project_.root() / "figures.json";
  write_file(users_report, "the user's");
  write_file(patch, "--- a/numbers.c\n+++ b/numbers.c\n@@ -1,3 +1,3 @@\n int twice(int n) { return n + n; }\n"
                    "-int is_big(int n) { return n > 10; }\n+int is_big(int n) { return n > 11; }\n"
                    " int unused(int n) { return n - 1; }\n");

  const ProcessResult result = script("benchmark", {"-j", "2", project_.source() / "numbers.c", "--edit",
                                                    patch, "--reference-sample", "1", "--json", file});
  ASSERT_TRUE(result.succeeded()) << result.output;
  EXPECT_THAT(result.output, ContainsRegex("baseline +[0-9.]+ +[0-9.]+\n"));
  auto figures = nlohmann::json::parse(read_file(file));
  EXPECT_GT(figures["cold"]["mutants_run"], 0);
  EXPECT_GT(figures["cold"]["work"]["objectsCompiled"], 0);
  EXPECT_EQ(figures["unchanged"]["work"]["objectsCompiled"], 0);
  EXPECT_EQ(figures["unchanged"]["mutants_run"], 0);
  EXPECT_EQ(figures["reference"]["work"]["lanes"]["exec"], figures["cold"]["mutants"]);
  EXPECT_EQ(figures["workers"]["one"]["work"]["jobs"], 1);
  EXPECT_EQ(figures["workers"]["one"]["work"]["objectsCompiled"], figures["cold"]["work"]["objectsCompiled"]);
  EXPECT_GT(figures["plain"]["cpu_ratio"], 0);
  EXPECT_GT(figures["edits"]["runs"][0]["mutants_run"], 0);

  EXPECT_EQ(read_file(users_report), "the user's");
  EXPECT_EQ(project_.read("numbers.c"), library_text);
  EXPECT_FALSE(fs::exists(project_.source() / "written-by-test"));
}

TEST_F(MeasuringScripts, TheBenchmarkFailsIfAVerdictDiffersFromTheReference) {
  const ProcessResult result =
      script("benchmark", {"--only", "reference", "--reference-sample", "1"}, loses_kills_with("all"));
  EXPECT_EQ(result.code, 1) << result.output;
  EXPECT_THAT(result.output, ContainsRegex("numbers.c:1:.*: killed, not survived"));
}

TEST_F(MeasuringScripts, BadArgumentsAreNamedBeforeAnythingRuns) {
  const std::vector<std::pair<test::Words, std::string>> cases = {
      {{"--only", "warm"}, "there is no part 'warm'"},
      {{"--skip", "cold"}, "the cold run cannot be skipped"},
      {{"--edit", "lost.patch"}, "there is no file lost.patch"},
      {{"--mull", project_.source()}, "holds no file named like mull-runner"}};
  for (const auto& [words, message] : cases) {
    const ProcessResult result = script("benchmark", words);
    EXPECT_EQ(result.code, 2);
    EXPECT_THAT(result.output, HasSubstr(message));
  }
  EXPECT_FALSE(fs::exists(project_.build() / "cmutate"));
}

TEST_F(MeasuringScripts, OnlyExactTargetingMustKeepEveryKill) {
  const ProcessResult lexical = script("compare-targeting", {}, loses_kills_with("lexical"));
  EXPECT_TRUE(lexical.succeeded()) << lexical.output;
  EXPECT_THAT(lexical.output, ContainsRegex("coverage .* [1-9][0-9]* +0\n +reach .* [1-9][0-9]* +0\n"));
  EXPECT_THAT(lexical.output, HasSubstr("Lost by lexical"));

  const ProcessResult reach = script("compare-targeting", {"twice"}, loses_kills_with("reach"));
  EXPECT_EQ(reach.code, 1) << reach.output;
  EXPECT_THAT(reach.output, ContainsRegex("Lost by reach\n +numbers.c:1:.*: survived, not killed"));
}

TEST(ScaleScript, ComparesTwoGeneratedProjectsPhaseByPhase) {
  const TemporaryFolder folder;
  const ProcessResult result = run_tool(
      {{test::repository_path("scripts/scale"), "--size", "1000", "--cases-per-program", "50", "--discover",
        "--rounds", "1", "--cmutate", test::cmutate_program()},
       folder.path(),
       {{"PYTHONDONTWRITEBYTECODE", "1"}, {"TMPDIR", folder.path()}, {"XDG_CACHE_HOME", folder.path()}}});
  // A busy machine can spoil a ratio of times. Nothing else may make the script fail, and that must.
  const bool missed_a_ratio = result.output.find("times as long") != std::string::npos;
  EXPECT_EQ(result.code, missed_a_ratio ? 1 : 0) << result.output;
  EXPECT_EQ(result.output.find("takes over 2 GiB"), std::string::npos) << result.output;
  for (const char* row :
       {"mutants +102 +1002\n", "files +1 +10\n", "test cases +10 +100\n", "unchanged: mutants run +0 +0\n",
        "unchanged: test runs +1 +2\n" /* each program lists its cases */, "cold: reports( +[0-9.]+){3}\n",
        "show: the largest process +[1-9][0-9]* +[1-9][0-9]*\n"})
    EXPECT_THAT(result.output, ContainsRegex(row));
}

} // namespace
} // namespace cmutate
