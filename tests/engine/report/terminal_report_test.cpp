#include "engine/report/terminal_findings.hpp"
#include "engine/report/terminal_report.hpp"
#include "engine/support/text.hpp"
#include "tests/engine/report/sample_results.hpp"

#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

TEST(TerminalReport, ASurvivorReadsLikeACompilerWarning) {
  EXPECT_THAT(
      terminal_report(results_with({Verdict::survived}), {.verbose = true}),
      HasSubstr("/srv/shop/src/age.cpp:2:14: warning: mutant survived in shop::adult [boundary] id44x0\n"
                "     2 -   return age >= 18;\n"
                "     2 +   return age > 18;\n"));
}

TEST(TerminalReport, EndsWithTenGapsAndTheScores) {
  Results results = results_with(std::vector(12, Verdict::no_coverage));
  for (MutantResult& mutant : results.files[0].mutants) mutant.function = mutant.id;
  const std::string text = terminal_report(results, {});
  EXPECT_THAT(
      text,
      HasSubstr("/srv/shop/src/age.cpp:2:14: warning: No test calls `id44x0` [untested-function] id44x0\n"));
  EXPECT_EQ(std::ranges::count_if(split_lines(text),
                                  [](std::string_view line) { return contains(line, "warning:"); }),
            10);
  EXPECT_THAT(text, HasSubstr("12 gaps with 12 undetected mutants; `cmutate gaps` lists them all\nMutants "));
  EXPECT_THAT(terminal_report(results_with({Verdict::survived}), {}),
              HasSubstr(", and -v why each mutant survived\n"));
}

TEST(TerminalReport, AComparisonListsOnlyWhatHasChanged) {
  Results results = results_with({Verdict::survived, Verdict::killed});
  results.compared_to = "run 3";
  EXPECT_THAT(terminal_report(results, {}), Not(HasSubstr("age.cpp")));
  results.files[0].mutants[1].is_newly_killed = true;
  EXPECT_THAT(terminal_report(results, {}),
              testing::AllOf(HasSubstr("is newly killed in shop::adult"), Not(HasSubstr("id44x0"))));
}

TEST(TerminalReport, ScoresEachFileAndSubject) {
  Results results = results_with(
      {Verdict::killed, Verdict::timeout, Verdict::survived, Verdict::no_coverage, Verdict::ignored});
  results.subjects = {{"core"}};
  results.files[0].mutants[0].subjects = {"core"};
  const std::string text = terminal_report(results, {.verbose = true});
  EXPECT_THAT(text, ContainsRegex("src/age.cpp +1 +1 +1 +1 +1 +66.67% +50.00%"));
  EXPECT_THAT(text, ContainsRegex("core +1 +0 +0 +0 +0 +100.00% +100.00%"));
  EXPECT_THAT(text, HasSubstr("age.cpp:2:14: note: no test reaches 1 mutant in shop::adult"));
}

TEST(TerminalReport, SaysWhereTimeAndMemoryWent) {
  Results results = results_with({Verdict::killed});
  results.files[0].mutants[0].status.lane = Lane::rebuild;
  results.work = {.phases = {{"build", 61}, {"mutants", 0.25}}, .jobs = 2, .peak_memory = 80U << 20U};
  const std::string text = terminal_report(results, {});
  EXPECT_THAT(text, HasSubstr("1m 01s on 2 jobs: build 1m 01s, mutants 250 ms"));
  EXPECT_THAT(text, HasSubstr("0 fork, 0 exec, 1 rebuild"));
  EXPECT_THAT(text, HasSubstr("80 MiB"));
}

TEST(TerminalReport, ColoursScoresByTheThresholds) {
  Results results = results_with({Verdict::killed, Verdict::survived});
  const auto coloured = [&](Thresholds thresholds) {
    results.thresholds = thresholds;
    return terminal_report(results, {.style = {.colour = true}, .quiet = true});
  };
  EXPECT_THAT(coloured({80, 60}), HasSubstr("\x1b[31m50.00%"));
  EXPECT_THAT(coloured({80, 50}), HasSubstr("\x1b[33m50.00%"));
  EXPECT_THAT(coloured({50, 40}), testing::AllOf(HasSubstr("\x1b[32m50.00%"), Not(HasSubstr("warning"))));
}

TEST(TerminalReport, AScoreWithNothingToDivideByIsADash) {
  EXPECT_THAT(terminal_report(results_with({Verdict::no_coverage}), {}),
              ContainsRegex("MS +- .*MSI +0.00%.*No mutant could be scored"));
}

TEST(TerminalReport, UsersTextCannotSteerTheTerminal) {
  const std::string text = terminal_report(hostile_results(), {.verbose = true}) +
                           mutant_listing(hostile_results(), {.show_disabled = true});
  EXPECT_THAT(text, HasSubstr(R"(\x1b[2J\x07\x9b)"));
  EXPECT_EQ(text.find_first_of("\x1b\x07\x9b"), std::string::npos);
  EXPECT_EQ(text, to_valid_utf8(text));
}

TEST(MutantListing, NamesSwitchedOffMutantsOnlyOnRequest) {
  Results results = results_with({Verdict::pending, Verdict::ignored});
  results.files[0].mutants[1].status.reason = "only logged";
  EXPECT_EQ(mutant_listing(results, {}),
            "/srv/shop/src/age.cpp:2:14: `>=` -> `>` in shop::adult [boundary] id44x0\n"
            "1 mutant in 1 file would run; 1 more would not (--show-disabled says why).\n");
  EXPECT_THAT(mutant_listing(results, {.show_disabled = true}), HasSubstr("note: ignored: only logged"));
  EXPECT_THAT(terminal_report(results, {.show_disabled = true}), HasSubstr("note: ignored: only logged"));
}

TEST(TerminalReport, HasItsPartsInAFixedOrder) {
  Results results =
      results_with({Verdict::killed, Verdict::survived, Verdict::unresolved, Verdict::unresolved,
                    Verdict::runtime_error, Verdict::equivalent, Verdict::pending});
  std::vector<MutantResult>& mutants = results.files[0].mutants;
  mutants[0].status.from_cache = true;
  mutants[1].status.lane = Lane::fork;
  mutants[1].is_new = mutants[1].replaces_body = true;
  mutants[1].function = "shop::idle";
  mutants[1].hint = "Test with 18.";
  mutants[2].function = mutants[3].function = "";
  mutants[4].status.reason = "no worker\nand more";
  results.files.push_back({"src/without_mutants.cpp"});
  results.compared_to = "run 3";
  results.work = {.test_runs = 5, .retried_mutants = 1, .hang_seconds = 2};
  EXPECT_EQ(terminal_report(results, {.verbose = true, .reports = {"/r.html"}}), R"(
/srv/shop/src/age.cpp:2:14: warning: mutant survived in shop::idle (new) [boundary] id44x1
     2 -   return age >= 18;
     2 +   return age > 18;
         Test with 18.

/srv/shop/src/age.cpp:2:14: note: no test was found for 2 mutants
/srv/shop/src/age.cpp:2:14: note: runtime-error: no worker [boundary] id44x4

Pseudo-tested: tests run these, and pass without their bodies
  src/age.cpp:2: shop::idle

File         killed  timeout  survived  uncovered  other      MS     MSI
src/age.cpp       1        0         1          2      3  50.00%  25.00%

Lanes    1 fork, 0 exec, 0 rebuild; 5 test runs, 1 mutant retried, 2.0 s in hangs
Report   /r.html

/srv/shop/src/age.cpp:2:14: warning: No test notices if `>=` becomes `>` in `shop::idle` (new) [other] id44x1
     2 -   return age >= 18;
     2 +   return age > 18;
     2 > With `>` for `>=`, the tests pass. Test with 18.

Gaps     2 gaps with 3 undetected mutants; `cmutate gaps` lists them all
1 of 6 verdicts reused from history (1 killed, 0 survived)
Executed MS 0.00%, MSI 0.00% of those not reused
Mutants  7: 1 killed, 1 survived, 2 unresolved, 1 equivalent, 1 runtime-error, 1 pending
MS       33.33% to 66.67% (50.00% so far)
MSI      20.00% to 40.00% (25.00% so far)
New      1 alive that was not in run 3
MS is 50.00%, below the minimum of 60%.
)");
}

TEST(TerminalReport, LeavesOutThePartsThatWouldBeEmpty) {
  EXPECT_EQ(terminal_report(results_with({}), {}), "There is nothing to mutate.\n");
  EXPECT_EQ(terminal_report(results_with({Verdict::killed}), {.show_disabled = true, .suggest_tests = true}),
            R"(
File         killed  timeout  survived  uncovered  other      MS     MSI
src/age.cpp       1        0         0          0      0 100.00% 100.00%

Lanes    0 fork, 0 exec, 0 rebuild; 0 test runs

Mutants  1: 1 killed
MS       100.00% (1 detected of 1 that tests reach)
MSI      100.00% (1 of 1, with the uncovered ones)
)");
}

TEST(MutantListing, ShortensCodeToOneLineAndCountsFilesWithMutants) {
  Results results{.source_root = "/p", .files = {{"a.c", "f(1,\n   " + std::string(60, '2') + ")"}, {"b.c"}}};
  add_mutant(results.files[0], results.files[0].text, std::string(50, '3'), Verdict::pending);
  EXPECT_EQ(mutant_listing(results, {}),
            "/p/a.c:1:1: `f(1, " + std::string(42, '2') + "…` -> `" + std::string(50, '3') +
                "` in shop::adult [boundary] id69x0\n1 mutant in 1 file would run.\n");
  EXPECT_THAT(terminal_report(results_with({Verdict::equivalent}), {.show_disabled = true}),
              HasSubstr("note: equivalent [boundary]"));
}

} // namespace
} // namespace cmutate::test
