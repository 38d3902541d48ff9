#include "engine/report/ci_findings.hpp"
#include "engine/report/github_report.hpp"
#include "engine/report/junit_report.hpp"
#include "engine/report/markdown_report.hpp"
#include "engine/report/sarif_report.hpp"
#include "engine/support/clipped.hpp"
#include "engine/support/error.hpp"
#include "tests/engine/report/sample_results.hpp"
#include "tests/support/github_runner.hpp"
#include "tests/support/parsers.hpp"

#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

/// A survivor with a hint and a test, and then mutants with these verdicts.
Results hinted_results(std::vector<Verdict> others = {}) {
  others.insert(others.begin(), Verdict::survived);
  Results results = results_with(others);
  results.tests = {{.id = "Age.Grown"}};
  results.files[0].mutants[0].hint = "Test with age equal to 18.";
  results.files[0].mutants[0].status.covered_by = {0};
  return results;
}

TEST(LiveMutants, OneOfEachGapComesFirstAndNewGapsLead) {
  Results results = results_with({});
  results.files.push_back({"src/b.cpp", results.files[0].text});
  const auto add = [&](std::size_t file, const char* function, const char* id, Verdict verdict,
                       bool is_new = false) {
    MutantResult& mutant = add_mutant(results.files[file], ">=", ">", verdict);
    mutant.function = function;
    mutant.id = id;
    mutant.is_new = is_new;
  };
  add(0, "f", "uncovered", Verdict::no_coverage);
  add(0, "f", "f1", Verdict::survived);
  add(0, "f", "f2", Verdict::survived);
  add(0, "g", "killed", Verdict::killed);
  add(0, "g", "g1", Verdict::survived);
  add(1, "h", "h1", Verdict::survived);
  add(1, "i", "new-uncovered", Verdict::unresolved, true);
  add(1, "j", "new", Verdict::survived, true);
  const std::vector<Gap> gaps = find_gaps(results);
  std::vector<std::string> ids;
  for (const LiveMutant& live : live_mutants(results, gaps)) ids.push_back(live.mutant->id);
  EXPECT_THAT(ids, ElementsAre("new-uncovered", "new", "uncovered", "g1", "h1", "f1", "f2"));
}

TEST(LiveMutants, EachKeepsItsOwnFileInAGapAcrossFiles) {
  Results results = results_with({Verdict::survived});
  results.files.push_back({"src/b.cpp", "\n\n\na >= b;\n"});
  add_mutant(results.files[1], ">=", ">");
  for (FileResults& file : results.files) file.mutants[0].status.explanation.missing = Missing::sanitizer;
  const std::vector<Gap> gaps = find_gaps(results);
  ASSERT_EQ(gaps.size(), 1U);
  const LiveMutant other = live_mutants(results, gaps).at(1);
  EXPECT_EQ(other.path, "src/b.cpp");
  EXPECT_EQ(other.start.line, 4U);
  EXPECT_THAT(step_sentences(gaps[0]),
              ElementsAre(HasSubstr("Line 2: "), HasSubstr("Line 4 of src/b.cpp: ")));
}

TEST(LiveMutants, AFileWithAByteOrderMarkAndCrlfReadsLikeACleanOne) {
  Results results = results_with({});
  FileResults& file = results.files[0];
  file.text = "\xEF\xBB\xBF/*é😀*/ a >= b;\r\nnext\r\n";
  add_mutant(file, ">=", ">");
  EXPECT_EQ(short_diff(file, file.mutants[0]), "- /*é😀*/ a >= b;\n+ /*é😀*/ a > b;\n");
  EXPECT_EQ(live_mutants(results, find_gaps(results)).at(0).start, (Position{1, 11}));
}

TEST(LiveMutants, AHugeEditGivesAShortDiff) {
  const std::string body = "{\n" + std::string(50, '\n') + "}";
  FileResults file{"a.c", std::string(100'000, 'x') + body + std::string(100'000, 'y')};
  const std::string diff = short_diff(file, add_mutant(file, body, "{}"));
  EXPECT_THAT(diff,
              AllOf(HasSubstr("- … 46 more lines\n+ …xxx"), HasSubstr("x{}y"), testing::EndsWith("y…\n")));
  EXPECT_LT(diff.size(), 500U);
}

TEST(RepositoryPaths, StartAtTheTopOfTheRepositoryAndResolveLinks) {
  const TemporaryFolder folder;
  const Path top = folder.path() / "checkout";
  write_file(top / "libs/shop/real/a.c", "");
  fs::create_directory_symlink("real", top / "libs/shop/src");
  fs::create_directory_symlink(top / "libs/shop", folder.path() / "link");
  EXPECT_EQ(RepositoryPaths(top / "libs/shop").of("real/a.c"), "real/a.c");

  setenv("GITHUB_WORKSPACE", top.c_str(), 1);
  EXPECT_EQ(RepositoryPaths(top / "libs/shop").of("real/a.c"), "libs/shop/real/a.c");
  unsetenv("GITHUB_WORKSPACE");

  write_file(top / ".git", "gitdir: elsewhere");
  EXPECT_EQ(RepositoryPaths(folder.path() / "link").of("src/a.c"), "libs/shop/real/a.c");
  EXPECT_EQ(RepositoryPaths(top / "libs/shop").of("../common/b.c"), "libs/common/b.c");
}

TEST(GithubReport, WarnsOfEachSurvivorAndGivesOneNoticeForAnUncoveredFunction) {
  EXPECT_EQ(github_annotations(hinted_results({Verdict::killed})),
            "::warning file=src/age.cpp,line=2,endLine=2,col=14,endColumn=16,"
            "title=No test notices if `>=` becomes `>` in `shop%3A%3Aadult` [other]::"
            "Line 2: With `>` for `>=`, the tests pass. Test with age equal to 18.%0AIt passes Age.Grown.%0A"
            "-   return age >= 18;%0A+   return age > 18;%0AMore: cmutate show id44x0\n");
  EXPECT_EQ(runner_commands(github_annotations(hinted_results({Verdict::survived}))).size(), 2U);
  const auto commands =
      runner_commands(github_annotations(results_with({Verdict::no_coverage, Verdict::no_coverage})));
  ASSERT_EQ(commands.size(), 1U);
  EXPECT_EQ(commands[0].name, "notice");
  EXPECT_THAT(commands[0].properties.at("title"), HasSubstr("No test calls `shop::adult`"));
}

TEST(GithubReport, AMutantOfSeveralLinesHasNoColumns) {
  Results results = results_with({});
  add_mutant(results.files[0], "{\n  return age >= 18;\n}", "{ return false; }");
  EXPECT_THAT(github_annotations(results), HasSubstr(",line=1,endLine=3,title="));
}

TEST(GithubReport, TheStepSummaryIsAddedToAndNeverOutgrowsItsLimit) {
  constexpr std::size_t limit = 1 << 20;
  const TemporaryFolder folder;
  const Path summary = folder.path() / "summary";
  const Results results = results_with(std::vector(300, Verdict::survived));
  write_file(summary, std::string(limit - 10'000, '.'));
  EXPECT_TRUE(append_step_summary(results, summary));
  EXPECT_THAT(read_file(summary).substr(limit - 10'001),
              AllOf(testing::StartsWith(".\n## Mutation"), HasSubstr("### Survivors (300)"),
                    HasSubstr("no room"), HasSubstr("### Files")));
  while (append_step_summary(results, summary)) ASSERT_LE(fs::file_size(summary), limit);
  EXPECT_THROW(append_step_summary(results, folder.path() / "missing/summary"), Error);
}

TEST(MarkdownReport, ShowsScoresSubjectsNewSurvivorsPseudoTestedFunctionsAndWarnings) {
  Results results = hinted_results({Verdict::killed, Verdict::survived, Verdict::no_coverage});
  results.compared_to = "run 4";
  results.subjects = {{"core"}};
  results.warnings = {"a test is flaky"};
  for (MutantResult& mutant : results.files[0].mutants) mutant.subjects = {"core"};
  results.files[0].mutants[0].is_new = true;
  results.files[0].mutants[2].replaces_body = true;
  const std::string page = markdown_report(results);
  for (const char* part :
       {"| core | 33.33% | 25.00% | 1 | 0 | 2 | 1 | 0 |", "- MS of core is 33.33%, below", "a test is flaky",
        "not alive in run 4",
        "### New survivors (1)\n\n- `src/age.cpp:2` in `shop::adult`: boundary `id44x0`<br>",
        "Test with age equal to 18.", "```diff\n-   return age >= 18;\n+   return age > 18;\n```",
        "### Pseudo-tested functions (1)", "### Other survivors (1)", "### Gaps (1)", "1. **New:** "})
    EXPECT_THAT(page, HasSubstr(part));
  EXPECT_THAT(markdown_report(results_with({})),
              AllOf(HasSubstr("nothing to mutate"), Not(HasSubstr("###"))));
}

TEST(JunitReport, HasACaseForEachMutantAndCountsThem) {
  const json elements = xml_elements(junit_report(hinted_results(
      {Verdict::killed, Verdict::timeout, Verdict::no_coverage, Verdict::runtime_error, Verdict::pending})));
  for (const json& suite : {elements.at(0), elements.at(1)})
    EXPECT_EQ(json::array({suite["tests"], suite["failures"], suite["errors"], suite["skipped"]}),
              json::array({"6", "1", "1", "2"}));
  EXPECT_EQ(members_of(elements, "testcase", "name").at(5), "shop::adult [boundary] id44x5");
  EXPECT_THAT(members_of(elements, "failure", "text"),
              ElementsAre(HasSubstr("src/age.cpp:2\nTest with age equal to 18.")));
  EXPECT_THAT(members_of(elements, "skipped", "message"), ElementsAre("no-coverage", "pending"));
  EXPECT_THAT(members_of(elements, "error", "type"), ElementsAre("runtime-error"));
}

TEST(SarifReport, HasWhatCodeScanningNeeds) {
  Results results = hinted_results({Verdict::killed, Verdict::no_coverage});
  results.compared_to = "run 4";
  results.files[0].mutants[0].is_new = true;
  results.files[0].mutants[2].operator_name = "equality";
  json run = json::parse(sarif_report(results)).at("runs").at(0);
  ASSERT_EQ(run["results"].size(), 2U);
  json& survivor = run["results"][0];
  EXPECT_EQ(survivor["level"], "warning");
  EXPECT_EQ(survivor["baselineState"], "new");
  EXPECT_THAT(survivor["message"]["text"].get<std::string>(), HasSubstr("Test with age equal to 18."));
  EXPECT_EQ(survivor["locations"][0]["physicalLocation"]["region"],
            json({{"startLine", 2}, {"startColumn", 14}, {"endLine", 2}, {"endColumn", 16}}));
  EXPECT_EQ(run["results"][1]["level"], "note");
  for (const int index : {0, 1}) {
    json& rule = run["tool"]["driver"]["rules"][index];
    EXPECT_EQ(rule["id"], run["results"][index]["ruleId"]);
    for (const char* text : {"shortDescription", "fullDescription", "help"})
      EXPECT_NE(rule.at(text).at("text"), "");
  }
}

TEST(SarifReport, KeepsTheMostUsefulResultsAndSaysSo) {
  Results results = results_with({Verdict::no_coverage, Verdict::survived});
  results.files[0].mutants[1].status.explanation.spread = Spread::test;
  json run = json::parse(sarif_report(results, 1))["runs"][0];
  ASSERT_EQ(run["results"].size(), 1U);
  EXPECT_EQ(run["results"][0]["level"], "warning");
  EXPECT_THAT(run["invocations"].dump(), HasSubstr("Only the first 1 of 2"));
  EXPECT_EQ(json::parse(sarif_report(results_with({})))["runs"][0]["results"], json::array());
}

TEST(LiveMutants, AreExplainedByAFewTestsAndTheirVerdict) {
  Results results = results_with({Verdict::survived, Verdict::unresolved, Verdict::no_coverage});
  results.tests = {{"a"}, {"b"}, {"c"}, {"d"}};
  std::vector<MutantResult>& mutants = results.files[0].mutants;
  mutants[0].status.covered_by = mutants[1].status.covered_by = {0, 1, 2, 3};
  mutants[0].is_new = true;
  mutants[1].function.clear();
  EXPECT_THAT(advice_for(results, mutants[0]), ElementsAre("It passes a, b, c and 1 more test."));
  EXPECT_THAT(advice_for(results, mutants[1]), ElementsAre());
  EXPECT_EQ(headline_of(mutants[0]), "New mutant survived in shop::adult");
  EXPECT_EQ(headline_of(mutants[1]), "No test was found for this mutant");
  EXPECT_EQ(headline_of(mutants[2]), "No test reaches this mutant in shop::adult");
}

TEST(LiveMutants, ExcerptsNeverSplitACharacter) {
  EXPECT_EQ(excerpt_of("a😀", 5), "a😀");
  EXPECT_EQ(excerpt_of("a😀b", 4), "a…");
  EXPECT_EQ(excerpt_of("a😀b", 5), "a😀…");
  EXPECT_EQ(clipped_at_start("a😀b", 2), "…😀b");
  FileResults file{"a.c", "a\n\n\n\n\nb"};
  EXPECT_THAT(short_diff(file, add_mutant(file, file.text, "c")), testing::EndsWith("- b\n+ c\n"));
}

TEST(LiveMutants, AByteOrderMarkShiftsOnlyTheFirstLine) {
  Results results{.source_root = "/p", .files = {{"a.c", "\xEF\xBB\xBFx;\n y;"}, {"b.c", " z;"}}};
  add_mutant(results.files[0], "y", "0");
  add_mutant(results.files[1], "z", "0");
  const std::vector<Gap> gaps = find_gaps(results);
  for (const LiveMutant& live : live_mutants(results, gaps)) EXPECT_EQ(live.start.column, 2U) << live.path;
}

TEST(RepositoryPaths, PassOverACheckoutThatDoesNotHoldTheSources) {
  setenv("CI_PROJECT_DIR", "/ci", 1);
  EXPECT_EQ(RepositoryPaths("/ci/shop").of("a.c"), "shop/a.c");
  EXPECT_EQ(RepositoryPaths("/other/shop").of("a.c"), "a.c");
  unsetenv("CI_PROJECT_DIR");
}

TEST(MarkdownReport, HasItsPartsInAFixedOrderAndTheWeakestFileFirst) {
  Results results =
      hinted_results({Verdict::killed, Verdict::no_coverage, Verdict::no_coverage, Verdict::pending});
  results.files[0].mutants[0].replaces_body = true;
  results.files[0].mutants[2].function = results.files[0].mutants[3].function = "";
  results.files.insert(results.files.begin(), {{"empty.c"}, {"a.c", "1"}});
  add_mutant(results.files[1], "1", "0", Verdict::timeout);
  results.warnings = {"one\ntwo"};
  EXPECT_EQ(markdown_report(results), R"(## Mutation testing of shop

| MS | MSI | Killed | Timeout | Survived | Uncovered | Other |
|--:|--:|--:|--:|--:|--:|--:|
| 50.00% to 75.00% | 33.33% to 50.00% | 1 | 1 | 1 | 2 | 1 |

MS is the share of detected mutants among those that tests run. MSI also counts the uncovered ones. Not run yet: 1 mutant.

### Warnings (1)

- **Warning:** one<br>two

### Gaps (2)

The tests to write, best first.

1. No test runs all of `return age >= 18;` at `src/age.cpp:2`: 2 mutants
   - Line 2: Write a case that runs all of `return age >= 18;`, and check the outcome.
1. No test notices if `>=` becomes `>` in `shop::adult` at `src/age.cpp:2`: 1 mutant
   - Line 2: With `>` for `>=`, the tests pass. Test with age equal to 18.

### Pseudo-tested functions (1)

Tests run these, and pass without their bodies.

- `src/age.cpp:2` in `shop::adult`

### Survivors (1)

- `src/age.cpp:2` in `shop::adult`: boundary `id44x0`<br>Test with age equal to 18.<br>It passes Age.Grown.

```diff
-   return age >= 18;
+   return age > 18;
```


### Files (2)

| File | MS | MSI | Killed | Timeout | Survived | Uncovered | Other |
|---|--:|--:|--:|--:|--:|--:|--:|
| src/age.cpp | 33.33% to 66.67% | 20.00% to 40.00% | 1 | 0 | 1 | 2 | 1 |
| a.c | 100.00% | 100.00% | 0 | 1 | 0 | 0 | 0 |
)");
}

TEST(JunitReport, SumsTimesAndGivesReasons) {
  Results results = results_with({Verdict::killed, Verdict::ignored});
  results.files[0].mutants[0].status.seconds = 1.5;
  results.files[0].mutants[1].status.reason = "logging";
  results.files.push_back({"empty.c"});
  EXPECT_EQ(junit_report(results), R"(<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="shop" tests="2" failures="0" errors="0" skipped="1" time="1.500">
  <testsuite name="src/age.cpp" tests="2" failures="0" errors="0" skipped="1" time="1.500">
    <testcase classname="src/age.cpp" name="shop::adult [boundary] id44x0" file="src/age.cpp" line="2" time="1.500"/>
    <testcase classname="src/age.cpp" name="shop::adult [boundary] id44x1" file="src/age.cpp" line="2" time="0.000">
      <skipped message="ignored: logging"/>
    </testcase>
  </testsuite>
</testsuites>
)");
}

TEST(SarifReport, SpellsItsKeysAsTheStandardDoes) {
  Results results = results_with({Verdict::survived});
  results.files[0].mutants[0].operator_name = "equality";
  results.warnings = {"{0} [a](b)"};
  json log = json::parse(sarif_report(results, 1));
  EXPECT_EQ(log.at("version"), "2.1.0");
  EXPECT_THAT(log.value("$schema", ""), HasSubstr("sarif-2.1.0"));
  json& run = log.at("runs").at(0);
  EXPECT_EQ(run.at("columnKind"), "utf16CodeUnits");
  EXPECT_EQ(run.at("properties").at("score").at("ms"), 0);
  EXPECT_EQ(run.at("invocations"), json::parse(R"x([{"executionSuccessful": true,
      "toolExecutionNotifications": [{"level": "warning", "message": {"text": "{{0}} [a] (b)"}}]}])x"));
  const json& driver = run.at("tool").at("driver");
  EXPECT_EQ(driver.at("name"), "CMutate");
  EXPECT_TRUE(driver.contains("version"));
  const json& rule = driver.at("rules").at(0);
  EXPECT_THAT(rule.at("fullDescription").dump(), HasSubstr("For example"));
  EXPECT_THAT(rule.at("help").dump(), HasSubstr("`// cmutate:equivalent equality: <why>`"));
  EXPECT_EQ(rule.at("properties"), R"({"tags": ["testing"]})"_json);
  json& result = run.at("results").at(0);
  result.erase("message");
  result["locations"][0]["physicalLocation"].erase("region");
  EXPECT_EQ(result,
            R"({"ruleId": "equality", "level": "warning",
      "partialFingerprints": {"stableId/v1": "id44x0", "primaryLocationLineHash": "id44x0:1"},
      "properties": {"verdict": "survived", "subjects": [], "gap": "id44x0", "missing": "unknown"},
      "locations": [{"physicalLocation": {"artifactLocation": {"uri": "src/age.cpp", "uriBaseId": "%SRCROOT%"}},
                     "logicalLocations": [{"fullyQualifiedName": "shop::adult", "kind": "function"}]}]})"_json);
}

} // namespace
} // namespace cmutate::test
