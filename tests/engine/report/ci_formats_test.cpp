#include "engine/report/github_report.hpp"
#include "engine/report/junit_report.hpp"
#include "engine/report/live_mutants.hpp"
#include "engine/report/markdown_report.hpp"
#include "engine/report/repository_paths.hpp"
#include "engine/report/sarif_report.hpp"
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
  results.files[0].mutants[0].judgement.covered_by = {0};
  return results;
}

TEST(LiveMutants, NewSurvivorsComeFirstAndFunctionsAndFilesTakeTurns) {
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
  std::vector<std::string> ids;
  for (const LiveMutant& live : live_mutants(results)) ids.push_back(live.mutant->id);
  EXPECT_THAT(ids, ElementsAre("new", "f1", "h1", "g1", "f2", "new-uncovered", "uncovered"));
}

TEST(LiveMutants, AFileWithAByteOrderMarkAndCrlfReadsLikeACleanOne) {
  Results results = results_with({});
  FileResults& file = results.files[0];
  file.text = "\xEF\xBB\xBF/*é😀*/ a >= b;\r\nnext\r\n";
  add_mutant(file, ">=", ">");
  EXPECT_EQ(short_diff(file, file.mutants[0]), "- /*é😀*/ a >= b;\n+ /*é😀*/ a > b;\n");
  EXPECT_EQ(live_mutants(results).at(0).start, (Position{1, 11}));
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
            "title=Mutant survived in shop%3A%3Aadult [boundary]::Test with age equal to 18.%0AIt passes "
            "Age.Grown.%0A"
            "-   return age >= 18;%0A+   return age > 18;%0AMore: cmutate show id44x0\n");
  const auto commands =
      runner_commands(github_annotations(results_with({Verdict::no_coverage, Verdict::no_coverage})));
  ASSERT_EQ(commands.size(), 1U);
  EXPECT_EQ(commands[0].name, "notice");
  EXPECT_THAT(commands[0].properties.at("title"), HasSubstr("nor 1 more"));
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
        "### Pseudo-tested functions (1)", "### Other survivors (1)", "### Code that no test reaches (1)"})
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
  json run = json::parse(sarif_report(results_with({Verdict::no_coverage, Verdict::survived}), 1))["runs"][0];
  ASSERT_EQ(run["results"].size(), 1U);
  EXPECT_EQ(run["results"][0]["level"], "warning");
  EXPECT_THAT(run["invocations"].dump(), HasSubstr("Only the first 1 of 2"));
  EXPECT_EQ(json::parse(sarif_report(results_with({})))["runs"][0]["results"], json::array());
}

} // namespace
} // namespace cmutate::test
