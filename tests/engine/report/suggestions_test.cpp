#include "adapters/frameworks/frameworks.hpp"
#include "engine/report/json_summary.hpp"
#include "engine/report/outcome.hpp"
#include "engine/report/suggestions.hpp"
#include "engine/report/terminal_report.hpp"
#include "engine/report/terminal_suggestions.hpp"
#include "tests/engine/report/sample_results.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace cmutate::test {
namespace {

using testing::HasSubstr;
using testing::Not;

/// A survivor in `shop::adult` that all of these GoogleTest cases cover.
Results survivor_covered_by(const std::vector<std::string>& names) {
  Results results = results_with({Verdict::survived});
  for (const std::string& name : names) {
    results.files[0].mutants[0].status.covered_by.push_back(static_cast<UnitIndex>(results.tests.size()));
    results.tests.push_back({name, name, "GoogleTest", name, "tests/all.cpp", 7});
  }
  return results;
}

void add_kill(Results& results, UnitIndex killer, const std::string& function = "shop::adult") {
  MutantResult& mutant = add_mutant(results.files[0], "18", "19");
  mutant.function = function;
  mutant.status = {.verdict = Verdict::killed, .covered_by = {killer}, .killed_by = killer};
}

TestSuggestion suggestion_for(const Results& results, std::size_t mutant = 0) {
  return TestSuggester(results, known_frameworks())
      .suggest(results.files[0], results.files[0].mutants.at(mutant));
}

std::string nearest_in(const Results& results, std::size_t mutant = 0) {
  return suggestion_for(results, mutant).nearest_test.value_or(TestUnit{.id = "none"}).id;
}

TEST(Suggestions, GiveTheOperatorsHintOrAPlainOne) {
  Results results = survivor_covered_by({"A.B"});
  EXPECT_THAT(suggestion_for(results).hint, HasSubstr("changes the outcome"));
  results.files[0].mutants[0].hint = "Test with `age` equal to `18`.";
  EXPECT_EQ(suggestion_for(results).hint, "Test with `age` equal to `18`.");
  EXPECT_THAT(suggestion_for(results).skeleton, HasSubstr("// Test with `age` equal to `18`.\n"));
}

TEST(Suggestions, PreferATestNamedForTheFunctionToOneNamedForItsScopeOrFile) {
  EXPECT_EQ(nearest_in(survivor_covered_by({"Age.Shop", "People.AnAdultMayBuy", "Aaa.Adultery"})),
            "People.AnAdultMayBuy");
  EXPECT_EQ(nearest_in(survivor_covered_by({"Aaa.Other", "Shop.Opens"})), "Shop.Opens");
}

TEST(Suggestions, PreferATestThatKillsInTheFunctionAndThenOneThatRunsLeast) {
  Results results = survivor_covered_by({"T.Broad", "T.Narrow", "T.Strict"});
  add_kill(results, 0, "elsewhere");
  add_kill(results, 2, "elsewhere");
  EXPECT_EQ(nearest_in(results), "T.Narrow");
  add_kill(results, 2);
  EXPECT_EQ(nearest_in(results), "T.Strict");
}

TEST(Suggestions, BorrowATestOfTheSameFileForAnUncoveredMutant) {
  Results results = survivor_covered_by({"T.Covers"});
  results.tests.push_back({"Adult.Unrelated", "Adult.Unrelated", "GoogleTest"});
  add_mutant(results.files[0], "18", "0", Verdict::no_coverage);
  EXPECT_EQ(nearest_in(results, 1), "T.Covers");
  EXPECT_FALSE(suggestion_for(results, 1).nearest_test_covers);
  EXPECT_TRUE(suggestion_for(results, 0).nearest_test_covers);

  results.files[0].mutants[0].status.covered_by.clear();
  EXPECT_EQ(nearest_in(results, 1), "none");
  EXPECT_EQ(suggestion_for(results, 1).framework, "GoogleTest");
}

TEST(TestsByKills, ListKillersFirstAndLeaveOutTheWholeOfASplitTest) {
  Results results = survivor_covered_by({"idle", "once", "twice"});
  results.tests.push_back({"suite", "suite"});
  results.tests.push_back({"suite::unused", "suite"});
  for (const UnitIndex killer : {2U, 1U, 2U}) add_kill(results, killer);
  std::vector<std::tuple<std::string, std::size_t, std::size_t, std::size_t>> rows;
  for (const TestKills& row : tests_by_kills(results))
    rows.emplace_back(row.test->id, row.kills, row.covered, row.survivors);
  EXPECT_EQ(rows, (decltype(rows){
                      {"twice", 2, 3, 1}, {"once", 1, 2, 1}, {"idle", 0, 1, 1}, {"suite::unused", 0, 0, 0}}));
}

TEST(TestsByKills, AreBoundedInTheTerminalAndCompleteInJson) {
  std::vector<std::string> names(10'000);
  for (std::size_t index = 0; index < names.size(); ++index) names[index] = "T.Case" + std::to_string(index);
  Results results = survivor_covered_by(names);
  for (UnitIndex killer = 0; killer < 100; ++killer) add_kill(results, killer);

  const std::string table = test_kills_table(results, {});
  EXPECT_LT(std::ranges::count(table, '\n'), 40);
  EXPECT_THAT(table, testing::AllOf(HasSubstr("and 85 more with kills"),
                                    HasSubstr("No kill is credited to 9900 of 10000 tests"),
                                    HasSubstr("stops at its first killer")));
  EXPECT_EQ(nlohmann::json::parse(json_summary(results, {}, 0, {true, known_frameworks()}))
                .at("testsByKills")
                .size(),
            10'000);
}

TEST(Suggestions, AreInTheTerminalReportOnlyOnRequest) {
  const Results results = survivor_covered_by({"Age.Adult"});
  EXPECT_THAT(terminal_report(results, {}), Not(HasSubstr("Age.Adult")));
  EXPECT_THAT(terminal_report(results, {.suggest_tests = true, .frameworks = known_frameworks()}),
              HasSubstr("Start from  Age.Adult (/srv/shop/tests/all.cpp:7)\nSkeleton    GoogleTest\n    "
                        "TEST(ShopAdultMutant, "));
}

TEST(Suggestions, CannotSteerATerminal) {
  Results results = hostile_results();
  results.files[0].mutants[0].hint = hostile_text();
  results.tests[0].file = hostile_text();
  const std::string text =
      terminal_report(results, {.suggest_tests = true, .frameworks = known_frameworks()});
  EXPECT_THAT(text, HasSubstr("To kill it  </script>"));
  EXPECT_EQ(text.find_first_of("\x1b\x07\x9B\xFF"), std::string::npos);
}

TEST(TestsByKills, FormATableWithEachTestsPlace) {
  Results results = survivor_covered_by({"A", "B"});
  results.tests[1].line = 0;
  results.tests.push_back({"C", "C"});
  add_kill(results, 1);
  EXPECT_THAT(terminal_report(results, {.suggest_tests = true, .frameworks = known_frameworks()}),
              HasSubstr(R"(
  kills  covered  survived  Test
      1        2         1  B (tests/all.cpp)
      0        1         1  A (tests/all.cpp:7)
      0        0         0  C
No kill is credited to 2 of 3 tests.)"));
  add_kill(results, 0);
  add_kill(results, 2);
  EXPECT_THAT(test_kills_table(results, {}), testing::EndsWith("  C\n\n"));
}

TEST(Suggestions, HaveTheKeysThatTheSummaryPromises) {
  Results results = survivor_covered_by({"A"});
  results.files[0].mutants[0].hint = "Try 18.";
  results.tests.push_back({"C", "C"});
  const auto summary = nlohmann::json::parse(json_summary(results, {}, 0, {true, known_frameworks()}));
  auto suggestion = summary.at("survivors").at(0).at("suggestion");
  EXPECT_EQ(suggestion.at("skeleton"), suggestion_for(results).skeleton);
  suggestion.erase("skeleton");
  EXPECT_EQ(suggestion, nlohmann::json::parse(R"({"hint": "Try 18.", "framework": "GoogleTest",
      "nearestTest": {"name": "A", "file": "tests/all.cpp", "line": 7, "covers": true}})"));
  EXPECT_EQ(summary.at("testsByKills"), nlohmann::json::parse(R"([
      {"name": "A", "file": "tests/all.cpp", "line": 7, "kills": 0, "covered": 1, "survived": 1},
      {"name": "C", "file": null, "line": null, "kills": 0, "covered": 0, "survived": 0}])"));
}

} // namespace
} // namespace cmutate::test
