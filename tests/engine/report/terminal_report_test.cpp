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
      terminal_report(results_with({Verdict::survived}), {}),
      HasSubstr("/home/ann/shop/src/age.cpp:2:14: warning: mutant survived in shop::adult [boundary] id44x0\n"
                "     2 -   return age >= 18;\n"
                "     2 +   return age > 18;\n"));
}

TEST(TerminalReport, ScoresEachFileAndSubject) {
  Results results = results_with(
      {Verdict::killed, Verdict::timeout, Verdict::survived, Verdict::no_coverage, Verdict::ignored});
  results.subjects = {{"core"}};
  results.files[0].mutants[0].subjects = {"core"};
  const std::string text = terminal_report(results, {});
  EXPECT_THAT(text, ContainsRegex("src/age.cpp +1 +1 +1 +1 +1 +66.67% +50.00%"));
  EXPECT_THAT(text, ContainsRegex("core +1 +0 +0 +0 +0 +100.00% +100.00%"));
  EXPECT_THAT(text, HasSubstr("age.cpp:2:14: note: no test reaches 1 mutant in shop::adult"));
}

TEST(TerminalReport, SaysWhereTimeAndMemoryWent) {
  Results results = results_with({Verdict::killed});
  results.files[0].mutants[0].judgement.lane = Lane::rebuild;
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

TEST(TerminalReport, AScoreWithNothingToDivideByIsNull) {
  EXPECT_THAT(terminal_report(results_with({Verdict::no_coverage}), {}),
              ContainsRegex("MS +null.*MSI +0.00%.*No mutant could be scored"));
}

TEST(TerminalReport, UsersTextCannotSteerTheTerminal) {
  const std::string text =
      terminal_report(hostile_results(), {}) + mutant_listing(hostile_results(), {.show_disabled = true});
  EXPECT_THAT(text, HasSubstr(R"(\x1b[2J\x07\x9b)"));
  EXPECT_EQ(text.find_first_of("\x1b\x07\x9b"), std::string::npos);
  EXPECT_EQ(text, to_valid_utf8(text));
}

TEST(MutantListing, NamesSwitchedOffMutantsOnlyOnRequest) {
  Results results = results_with({Verdict::pending, Verdict::ignored});
  results.files[0].mutants[1].judgement.reason = "only logged";
  EXPECT_EQ(mutant_listing(results, {}),
            "/home/ann/shop/src/age.cpp:2:14: `>=` -> `>` in shop::adult [boundary] id44x0\n"
            "1 mutant in 1 file would run; 1 more would not (--show-disabled says why).\n");
  EXPECT_THAT(mutant_listing(results, {.show_disabled = true}), HasSubstr("note: ignored: only logged"));
  EXPECT_THAT(terminal_report(results, {.show_disabled = true}), HasSubstr("note: ignored: only logged"));
}

} // namespace
} // namespace cmutate::test
