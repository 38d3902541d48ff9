#include "engine/report/outcome.hpp"
#include "tests/engine/report/sample_results.hpp"

#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

using enum Verdict;

int exit_code(const std::vector<Verdict>& verdicts, Thresholds thresholds = {}, bool strict = false) {
  Results results = results_with(verdicts);
  results.thresholds = thresholds;
  return exit_code_of(results, strict);
}

TEST(ExitCode, AScoreThatEqualsTheMinimumPasses) {
  EXPECT_EQ(exit_code({killed, killed, timeout, survived, survived}), 0);
  EXPECT_EQ(exit_code({killed, survived}), 1);
}

TEST(ExitCode, ScoresAreComparedUnrounded) {
  EXPECT_EQ(exit_code({killed, killed, survived}, {.low = 66.67}), 1);
  EXPECT_EQ(exit_code({killed, killed, survived}, {.low = 66.66}), 0);
}

TEST(ExitCode, UncoveredMutantsCountOnlyAgainstMsi) {
  EXPECT_EQ(exit_code({killed, no_coverage, unresolved}), 0);
  EXPECT_EQ(exit_code({killed, no_coverage, unresolved}, {.msi = 34}), 1);
}

TEST(ExitCode, ForAChangeUncoveredMutantsCountAgainstTheMinimumScore) {
  EXPECT_EQ(exit_code({killed, no_coverage}, {.counts_uncovered = true}), 1);
  EXPECT_EQ(exit_code({no_coverage}, {.low = 0, .counts_uncovered = true}), 0);
}

TEST(ExitCode, APendingMutantThatHasPassedSoFarCountsAsASurvivor) {
  Results results = results_with({killed, pending, pending, pending});
  EXPECT_EQ(exit_code_of(results, false), 0);
  results.files[0].mutants[1].status.passed_so_far = true;
  EXPECT_EQ(exit_code_of(results, false), 1);
  EXPECT_EQ(range_text(score_of(results).ms_range().value()), "25.00% to 100.00%");
}

TEST(ScoreSoFar, PendingEarlierKillsFareAsThoseThatWereTestedAgain) {
  Results results = results_with(std::vector(10, pending));
  std::vector<MutantResult>& mutants = results.files[0].mutants;
  for (std::size_t index = 0; index < mutants.size(); ++index)
    (index < 8 ? mutants[index].status.was_killed_before : mutants[index].status.passed_so_far) = true;
  EXPECT_EQ(score_of(results).ms(), 0); // nothing shows yet that the tests still kill
  mutants[0].status.verdict = killed;
  EXPECT_EQ(score_of(results).ms(), 80);
  mutants[1].status.passed_so_far = true;
  EXPECT_EQ(score_of(results).ms(), 40);
  EXPECT_EQ(range_text(score_of(results).ms_range().value()), "10.00% to 100.00%");
}

TEST(ExitCode, FailOnNewAsksOnlyWhetherAMutantIsNew) {
  Results results = results_with({no_coverage, compile_error});
  results.thresholds = {.low = 0, .fail_on_new = true};
  results.compared_to = "run 1";
  EXPECT_EQ(exit_code_of(results, false), 0);
  results.files[0].mutants[0].is_new = true;
  EXPECT_THAT(missed_thresholds(results), testing::ElementsAre("1 mutant is newly undetected since run 1."));
}

TEST(ExitCode, NothingToMutateIsASuccess) {
  EXPECT_EQ(exit_code({}), 0);
  EXPECT_EQ(exit_code({ignored, equivalent}), 0);
}

TEST(ExitCode, MutantsOfWhichNoneIsScoredFailAtAnyThreshold) {
  for (const Verdict verdict : {no_coverage, neutral, compile_error, runtime_error, pending})
    EXPECT_EQ(exit_code({verdict}, {.low = 0}), 1);
}

TEST(ExitCode, StrictCodesRankTimeoutsThenErrorsThenTheScore) {
  EXPECT_EQ(exit_code({timeout, compile_error, survived}, {}, true), 3);
  EXPECT_EQ(exit_code({runtime_error, survived}, {}, true), 4);
  EXPECT_EQ(exit_code({timeout, compile_error}), 0);
}

TEST(ExitCode, EachSubjectAnswersToItsOwnMinimum) {
  Results results = results_with({killed, survived, survived});
  results.files[0].mutants[0].subjects = {"strict", "lenient"};
  results.files[0].mutants[1].subjects = {"lenient"};
  results.files[0].mutants[2].subjects = {"lenient"};
  results.subjects = {{"strict", {.low = 100}}, {"lenient", {.low = 30}}, {"empty"}};
  EXPECT_EQ(exit_code_of(results, false), 0);
  results.subjects[1].thresholds.low = 40;
  EXPECT_THAT(missed_thresholds(results),
              testing::ElementsAre("MS of lenient is 33.33%, below the minimum of 40%."));
}

} // namespace
} // namespace cmutate::test
