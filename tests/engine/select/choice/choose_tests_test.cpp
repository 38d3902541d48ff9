#include "engine/select/choice/choose_tests.hpp"
#include "tests/support/sample_baseline.hpp"

#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

/// Four tests. The first three are built from the mutant's file, and the first two enter its function and
/// reach its switch. Only in the first does the mutant give another value.
class ChooseTests : public testing::Test {
protected:
  ChooseTests() {
    for (int test = 0; test < 4; ++test) add_suite(baseline);
    baseline.units[0].reach = {{0}, {0}};
    baseline.units[1].reach = {{0}, {}};
    baseline.units[0].counts = baseline.units[1].counts = {{0, 1}};
  }

  MutantJob choose() const {
    return choose_tests(built, file, {baseline, ProbeMap(baseline, {1, 1})}, settings, allowed);
  }

  Baseline baseline;
  SourceFile source{.functions = {{.body = {0, 9}}}};
  Mutant mutant{.span = {1, 2}, .function = 0};
  BuiltFile file{.source = &source, .dependent_tests = {true, true, true, false}};
  BuiltMutant built{.mutant = &mutant, .switched = SwitchSlots(), .entry_counter = 0};
  Settings settings;
  std::vector<bool> allowed = {true, true, true, true};
};

TEST_F(ChooseTests, ASwitchRunsOnlyWhereItGivesAnotherValue) {
  const MutantJob job = choose();
  EXPECT_TRUE(job.switched && !job.if_not_killed);
  EXPECT_THAT(job.choice.covering, ElementsAre(0, 1));
  EXPECT_THAT(job.choice.to_run, ElementsAre(0));
  allowed[0] = false;
  EXPECT_THAT(choose().choice.covering, ElementsAre(1));
  EXPECT_THAT(choose().choice.to_run, IsEmpty());
}

TEST_F(ChooseTests, AnEditGetsTheTestsThatEnterItsFunctionUnlessItCanActWithoutACall) {
  built.switched.reset();
  EXPECT_THAT(choose().choice.to_run, ElementsAre(0, 1));
  file.feeds_generator = true;
  EXPECT_THAT(choose().choice.to_run, ElementsAre(0, 1, 2));
  file.feeds_generator = false;
  source.functions[0].acts_without_call = true;
  EXPECT_THAT(choose().choice.to_run, ElementsAre(0, 1, 2));
}

TEST_F(ChooseTests, CodeThatTheCompilerMayEvaluateTakesABuild) {
  mutant.evaluation = Evaluation::run_or_compile_time;
  EXPECT_TRUE(choose().switched && !choose().if_not_killed) << "no compilation has evaluated it";
  built.evaluated_in = std::vector<Path>{"own.h"};
  EXPECT_FALSE(choose().switched) << "not even a kill at run time would count";
  EXPECT_THAT(choose().compile_time_switch.value().own_headers, ElementsAre("own.h"));
  EXPECT_THAT(choose().choice.to_run, ElementsAre(0, 1, 2));
  built.evaluated_in.reset();
  EXPECT_FALSE(choose().switched || choose().compile_time_switch);
}

TEST_F(ChooseTests, CodeThatNoticesItsEvaluationOrThatATestCompilesIsEdited) {
  mutant.evaluation = Evaluation::run_or_compile_time;
  built.may_notice_evaluation = true;
  EXPECT_THAT(choose().if_not_killed.value().to_run, ElementsAre(0, 1, 2));
  file.is_read_by_test = true;
  EXPECT_FALSE(choose().switched || choose().compile_time_switch);
}

TEST_F(ChooseTests, AnEditWithoutAProbeGetsATrapThatKeepsItsStatementInPlace) {
  built.switched.reset();
  const auto trapped = [&](const std::string& before, const std::string& statement) {
    source.text = "{" + before + statement + "}";
    const auto begin = static_cast<std::uint32_t>(1 + before.size());
    mutant.span = mutant.statement = {begin, begin + static_cast<std::uint32_t>(statement.size())};
    source.functions[0].body = {0, mutant.span.end + 1};
    return choose().trap.value_or(Trap()).text;
  };
  EXPECT_EQ(trapped("f(); // why\n#endif\n", "int a = static_cast<int>(b) + 1;"), "__builtin_trap(); ");
  EXPECT_EQ(trapped("if (a) ", "return b + 1;"), "if (__builtin_trap(), 0) {} else ");
  for (const char* statement : {"case 1: return b + 1;", "CASE(1) return b + 1;", "again: goto again;"})
    EXPECT_EQ(trapped("", statement), "") << statement;
}

TEST_F(ChooseTests, AFileThatOnlyAnotherSubjectsTestsNeedIsUncovered) {
  settings.targeting = Targeting::all;
  allowed = {false, false, false, true};
  EXPECT_THAT(choose().choice.covering, IsEmpty());
}

TEST_F(ChooseTests, CodeThatTheBuildRunsIsEditedAndGetsAllTests) {
  built.runs_during_build = true;
  EXPECT_FALSE(choose().switched);
  EXPECT_THAT(choose().choice.to_run, ElementsAre(0, 1, 2, 3));
}

TEST_F(ChooseTests, FollowsTheSettings) {
  settings.isolation = Isolation::rebuild;
  EXPECT_FALSE(choose().switched);
  EXPECT_THAT(choose().choice.to_run, ElementsAre(0, 1));
  settings = {.targeting = Targeting::all};
  EXPECT_THAT(choose().choice.to_run, ElementsAre(0, 1, 2, 3));
  settings.targeting = Targeting::lexical;
  built.mentioning = UnitChoice::of({3}, "mentions it");
  EXPECT_THAT(choose().choice.to_run, ElementsAre(3));
  file.is_built = false;
  EXPECT_THAT(choose().choice.covering, IsEmpty());
}

} // namespace
} // namespace cmutate::test
