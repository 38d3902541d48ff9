#include "engine/writer/search/difference.hpp"
#include "engine/writer/search/input_fault.hpp"
#include "engine/writer/search/rounds.hpp"
#include "tests/engine/writer/small_api.hpp"

#include <gmock/gmock.h>

namespace cmutate::writer {
namespace {

using small_api::result_of;

constexpr std::uint32_t apply = small_api::item_at + 1;
constexpr std::uint32_t start_counting = apply + 1;
constexpr std::uint32_t fail_allocation = apply + 2;

Api api_with_patches() {
  Api api = small_api::api();
  const Operand number = api.callables[small_api::size].result;
  api.callables.push_back({.name = "list_apply",
                           .parameters = {small_api::list("list"), small_api::list("patch")},
                           .result = number,
                           .words = {"list", "apply"}});
  api.callables.push_back({.form = CallForm::start_counting});
  api.callables.push_back({.form = CallForm::fail_allocation, .parameters = {number}});
  return api;
}

/// A run whose last call returns this number.
ScenarioRun ending_in(const Scenario& calls, std::int64_t status) {
  const cmutate_log_record head{static_cast<std::int16_t>(calls.size() - 1), Observation::result,
                                CMUTATE_SAW_NUMBER, sizeof status};
  return {.ending = CMUTATE_FINISHED, .call = calls.size(), .log = to_bytes(head) + to_bytes(status)};
}

TEST(FaultyField, IsWhatARepairOfTheDocumentAddsOrChanges) {
  const auto fault_of = [](const std::string& patch) {
    const auto run = [](const Scenario& calls) {
      const std::string& text = calls[1].arguments[0].text;
      if (!contains(text, R"("value":)")) return ending_in(calls, 7);
      return ending_in(calls, contains(text, R"("path":"/)") && !contains(text, "lost") ? 0 : 9);
    };
    const Scenario calls{
        {small_api::create}, {small_api::parse, {{.text = patch}}}, {apply, {result_of(0), result_of(1)}}};
    const std::vector<std::string> known{R"({"name":1,"value":2})"};
    return faulty_field(calls, 2, known, api_with_patches(), run);
  };
  EXPECT_EQ(fault_of(R"({"op":"add","path":"/a"})"), "missing value");
  EXPECT_EQ(fault_of(R"({"op":"add","path":"a","value":1})"), "invalid path");
  EXPECT_EQ(fault_of(R"({"op":"lost","path":"a","value":1})"), "");
  EXPECT_EQ(fault_of(R"({"op":"add","path":"/a","value":1})"), "");
}

TEST(FaultyCharacter, IsWhatOneEditOfTheTextRepairs) {
  Api api = small_api::api();
  api.callables[small_api::parse].result = api.callables[small_api::insert].result;
  const auto fault_of = [&](const std::string& text) {
    const auto run = [](const Scenario& calls) {
      return ending_in(calls,
                       is_among(calls[0].arguments[0].text, {R"({"a":1})", "[1,2]", "-1", "1"}) ? 1 : 0);
    };
    return faulty_character({{small_api::parse, {{.text = text}}}}, 0, api, run);
  };
  EXPECT_EQ(fault_of(R"({"a"1})"), "missing colon");
  EXPECT_EQ(fault_of("[1a2]"), "missing comma");
  EXPECT_EQ(fault_of(R"({"a":})"), "missing value");
  EXPECT_EQ(fault_of("-"), "missing digit");
  EXPECT_EQ(fault_of("%1"), "stray percent sign");
  EXPECT_EQ(fault_of("%1%#"), "");
  EXPECT_EQ(fault_of("[1,2]"), "");
}

TEST(FailingAllocation, IsMisuseInACallThatFailsAnyway) {
  const Api api = api_with_patches();
  const auto flaws_if = [&](int status_without_failure) {
    const auto run = [&](const Scenario& calls) {
      return ending_in(calls, calls.size() == 5 ? 8 : status_without_failure);
    };
    const Scenario calls{{start_counting},
                         {small_api::create},
                         {small_api::create},
                         {fail_allocation, {{}}},
                         {apply, {result_of(1), result_of(2)}}};
    return Reviewer(api, run).misuse_in(calls, run(calls));
  };
  EXPECT_THAT(flaws_if(0), testing::IsEmpty());
  EXPECT_THAT(flaws_if(7), testing::ElementsAre(testing::HasSubstr("fails anyway")));
}

TEST(Rounds, EndBeforeTheFirstAllocationWhoseFailureIsNotReported) {
  const Scenario calls{{start_counting},
                       {small_api::create},
                       {small_api::create},
                       {fail_allocation, {{.number = 1}}},
                       {apply, {result_of(1), result_of(2)}}};
  const auto rounds_for = [&](const std::vector<int>& statuses) {
    return rounds_of(calls, api_with_patches(), [&](const Scenario& round) {
      return ending_in(round, statuses.at(round[3].arguments[0].number));
    });
  };
  const std::vector<Scenario> rounds = rounds_for({8, 9, 8, 0, 8});
  ASSERT_EQ(rounds.size(), 3U);
  EXPECT_EQ(rounds.back()[3].arguments[0].number, 2);
  EXPECT_THAT(rounds_for({8, 0}), testing::IsEmpty());
}

TEST(Status, TellsAMutantApartOnlyBySuccessOrFailure) {
  const Scenario calls{{small_api::create}, {small_api::create}, {apply, {result_of(0), result_of(1)}}};
  const auto differs = [&](int original, int mutated) {
    return tells_apart(ending_in(calls, original), ending_in(calls, mutated), calls, api_with_patches());
  };
  EXPECT_TRUE(differs(7, 0));
  EXPECT_TRUE(differs(0, 7));
  EXPECT_FALSE(differs(7, 8));
}

TEST(Scenario, RepeatsCallsWithObjectsOfTheirOwn) {
  const ScenarioCall make{small_api::create};
  const auto insert = [](int item) {
    return ScenarioCall{small_api::insert, {result_of(0), {}, result_of(item)}};
  };
  const auto first_of = [](int list) { return ScenarioCall{small_api::first, {result_of(list)}}; };
  EXPECT_EQ(with_repeated_calls({make, make, insert(1), first_of(0), first_of(3)}, 3, {1, 2}),
            (Scenario{make, make, insert(1), make, insert(3), first_of(0), first_of(5)}));
}

TEST(FaultAtAnAllocation, IsTheFirstRoundThatIsNotCleanThoughTheCallIsWithoutAFailure) {
  const Scenario calls{{start_counting}, {fail_allocation, {{}}}, {small_api::create}};
  const auto fault_if = [&](std::uint32_t unspoilt, const std::map<std::int64_t, std::uint32_t>& endings) {
    const std::optional<CrashingScenario> fault =
        fault_at_an_allocation(calls, api_with_patches(), [&](const Scenario& round) {
          if (round.size() < calls.size()) return ScenarioRun{.ending = unspoilt};
          const auto ending = endings.find(round[1].arguments[0].number);
          return ScenarioRun{.ending = ending == endings.end() ? unspoilt : ending->second,
                             .failure = "double-free"};
        });
    return fault ? std::to_string(fault->calls[1].arguments[0].number) + ": " + fault->failure : "none";
  };
  EXPECT_EQ(fault_if(CMUTATE_FINISHED, {}), "none");
  EXPECT_EQ(fault_if(CMUTATE_FINISHED, {{1, CMUTATE_LEAKED}, {4, CMUTATE_MISBEHAVED}}),
            "1: a leak when an allocation fails");
  EXPECT_EQ(fault_if(CMUTATE_FINISHED, {{4, CMUTATE_MISBEHAVED}}), "4: double-free when an allocation fails");
  EXPECT_EQ(fault_if(CMUTATE_FINISHED, {{2, CMUTATE_ABORTED}}), "2: ");
  // As when the test would free the result with the C library's `free`.
  EXPECT_EQ(fault_if(CMUTATE_LEAKED, {{0, CMUTATE_FINISHED}, {1, CMUTATE_FINISHED}}), "none");
  EXPECT_EQ(fault_if(CMUTATE_LEAKED, {{0, CMUTATE_FINISHED}, {1, CMUTATE_MISBEHAVED}}),
            "1: double-free when an allocation fails");
  EXPECT_EQ(fault_if(CMUTATE_USED_NULL, {{0, CMUTATE_FINISHED}, {1, CMUTATE_FINISHED}}), "none");
}

TEST(Scenario, MakesItsObjectsLateButBeforeAnAllocationIsToFail) {
  const ScenarioCall patch{small_api::parse, {{.text = "[]"}}};
  const ScenarioCall fail{fail_allocation, {{}}};
  EXPECT_EQ(
      with_objects_made_late(
          {{start_counting}, patch, {small_api::create}, fail, {apply, {result_of(2), result_of(1)}}},
          api_with_patches()),
      (Scenario{{start_counting}, {small_api::create}, patch, fail, {apply, {result_of(1), result_of(2)}}}));
}

} // namespace
} // namespace cmutate::writer
