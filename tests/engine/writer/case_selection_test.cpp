#include "engine/writer/naming/case_selection.hpp"
#include "tests/engine/writer/small_api.hpp"

#include <gmock/gmock.h>

namespace cmutate::writer {
namespace {

using testing::ElementsAre;

KillingScenario refusing(const std::string& text, const std::vector<std::string>& kills) {
  return {.recorded = {{{small_api::parse, {{.text = text}}}}, {{.value = {.is_null = true}}}},
          .kills = kills,
          .function = "helper"};
}

TEST(CaseSelection, TakesOnlyCasesThatKillMoreOfItsOwnMutants) {
  const std::vector all{refusing("[1", {"a", "b"}), refusing("[1,2", {"a"}), refusing("{", {"c"}),
                        refusing("\"", {"d"})};
  std::vector<Case> cases;
  cases.reserve(all.size());
  for (const KillingScenario& each : all) cases.push_back({&each, behaviour_of(each, small_api::api())});
  const auto chosen = [&](const Aim& aim, const Ids& killed) {
    return best_selection(cases, aim, killed).scenarios;
  };
  EXPECT_THAT(chosen({{"a", "b", "c"}}, {}), ElementsAre(all.data(), &all[2]));
  EXPECT_THAT(chosen({{"a", "b", "c"}}, {"a", "b"}), ElementsAre(&all[2]));
  EXPECT_THAT(chosen({.own = {"c"}, .required = {"d"}}, {"d"}), ElementsAre(&all[2], &all[3]));
  EXPECT_THAT(chosen({{"a"}}, {"a", "b"}), testing::IsEmpty());
}

} // namespace
} // namespace cmutate::writer
