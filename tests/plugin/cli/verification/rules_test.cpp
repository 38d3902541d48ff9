#include "plugin/cli/verification/rules.hpp"

#include <gmock/gmock.h>

namespace cmutate {
namespace {

using Kind = Observation::Kind;
using testing::ElementsAre;

std::vector<Kind> agreeing_with(Verdict verdict) {
  std::vector<Kind> kinds;
  for (const Kind kind : {Kind::passed, Kind::test_failed, Kind::test_hung, Kind::step_failed,
                          Kind::not_compiled, Kind::nothing_rebuilt})
    if (compare_verdict(verdict, {kind}).agreement == Agreement::agrees) kinds.push_back(kind);
  return kinds;
}

TEST(VerificationRules, EachVerdictAgreesOnlyWithWhatItPromises) {
  for (const Verdict verdict : {Verdict::killed, Verdict::timeout})
    EXPECT_THAT(agreeing_with(verdict), ElementsAre(Kind::test_failed, Kind::test_hung, Kind::step_failed));
  for (const Verdict verdict : {Verdict::survived, Verdict::no_coverage, Verdict::equivalent})
    EXPECT_THAT(agreeing_with(verdict), ElementsAre(Kind::passed));
  EXPECT_THAT(agreeing_with(Verdict::compile_error), ElementsAre(Kind::not_compiled));
}

TEST(VerificationRules, ACompileTimeCheckIsAKillButBrokenCodeIsNot) {
  const auto as_kill = [](std::string_view output) {
    return compare_verdict(Verdict::killed, observe_compile_failure(output)).agreement;
  };
  EXPECT_EQ(as_kill("a.c:1:1: error: static assertion failed\n"), Agreement::agrees);
  EXPECT_EQ(as_kill("a.c:1:1: error: constexpr variable 'n' must be initialized by a constant expression"),
            Agreement::agrees);
  EXPECT_EQ(as_kill("constexpr.c:1:1: error: invalid operands\na.c:2:1: error: static assertion failed\n"),
            Agreement::differs);
}

TEST(VerificationRules, WhatCannotBeSeenIsNeitherConfirmedNorBlamed) {
  EXPECT_THAT(compare_verdict(Verdict::killed, {Kind::passed}, "red anyway"),
              testing::FieldsAre(Agreement::unchecked, testing::_, "red anyway"));
  EXPECT_EQ(compare_verdict(Verdict::killed, {Kind::test_failed}, "red anyway").agreement, Agreement::agrees);
  EXPECT_EQ(compare_verdict(Verdict::no_coverage, {Kind::nothing_rebuilt}).agreement, Agreement::unchecked);
  EXPECT_EQ(compare_verdict(Verdict::survived, {Kind::nothing_rebuilt}).agreement, Agreement::differs);
}

TEST(VerificationRules, TheSampleTakesFromEachVerdictInTurn) {
  const auto mutant = [](const char* id, Verdict verdict) {
    return MutantResult{.id = id, .status = {.verdict = verdict}};
  };
  const Results results{.files = {{.mutants = {mutant("k3", Verdict::killed), mutant("s1", Verdict::survived),
                                               mutant("k2", Verdict::killed)}},
                                  {.mutants = {mutant("i1", Verdict::ignored), mutant("k1", Verdict::killed),
                                               mutant("n1", Verdict::no_coverage)}}}};
  const auto ids = [&](std::size_t count) {
    std::vector<std::string> found;
    for (const ReportedMutant& each : sample_to_verify(results, count)) found.push_back(each.mutant->id);
    return found;
  };
  EXPECT_THAT(ids(3), ElementsAre("s1", "k1", "n1"));
  EXPECT_THAT(ids(99), ElementsAre("k3", "s1", "k2", "k1", "n1"));
}

} // namespace
} // namespace cmutate
