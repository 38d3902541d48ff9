#include "engine/report/json_report.hpp"
#include "engine/report/json_summary.hpp"
#include "engine/report/reporters.hpp"
#include "engine/support/error.hpp"
#include "tests/engine/report/sample_results.hpp"
#include "tests/support/json_schema.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace cmutate::test {
namespace {

using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

Results detailed_results() {
  Results results = results_with({});
  for (std::size_t index = 0; index < verdict_count; ++index)
    add_mutant(results.files[0], ">=", ">", static_cast<Verdict>(index));
  results.files[0].mutants[0].subjects = {"core"};
  results.files[0].mutants[0].status = {
      Verdict::killed, "failed", {1, 0}, 1, "reach", Lane::fork, 2, 0.25, true, "Reused.", "logs/a.log"};
  results.configuration = "Debug";
  results.scope = {"src", "--sample", "0.5"};
  results.test_filter = {{"^Age"}, {"Slow"}, {"net"}};
  results.thresholds = {80, 85.5, 10};
  results.subjects = {{"core", {90, 70, 5}}};
  results.tests = {{"unit::Age.Adult", "unit", "GoogleTest", "Age.Adult", "tests/age.cpp", 7},
                   {"smoke", "smoke"}};
  results.warnings = {"smoke is flaky"};
  results.work = {{{"build", 1.5, 2.5}}, 4, 1000, 1, 2, 3, 6, 4, 5, 0.5};
  return results;
}

Results read_text(std::string_view text) {
  const TemporaryFolder folder;
  write_file(folder.path() / json_report_name, text);
  return read_report(folder.path() / json_report_name);
}

/// The first mutant's line and column, at its start and at its end.
std::vector<int> location_in(std::string text, std::string_view before) {
  Results results{.files = {{"a.cpp", std::move(text)}}};
  add_mutant(results.files[0], before, "?");
  const json location = json::parse(json_report(results))["files"]["a.cpp"]["mutants"][0]["location"];
  return {location["start"]["line"], location["start"]["column"], location["end"]["line"],
          location["end"]["column"]};
}

TEST(JsonReport, FollowsThePublishedSchema) {
  const Path schema =
      npm_packages() / "mutation-testing-report-schema/src/mutation-testing-report-schema.json";
  for (const Results& results : {detailed_results(), hostile_results(), Results{}})
    EXPECT_EQ(schema_violations(schema, json_report(results)), "");
  EXPECT_THAT(schema_violations(schema, "{}"), HasSubstr("schemaVersion"));
}

TEST(JsonReport, GivesEachVerdictItsStatus) {
  const json report = json::parse(json_report(detailed_results()));
  std::vector<std::string> statuses;
  for (const json& mutant : report["files"]["src/age.cpp"]["mutants"]) statuses.push_back(mutant["status"]);
  EXPECT_THAT(statuses, ElementsAre("Killed", "Timeout", "Survived", "NoCoverage", "NoCoverage", "Ignored",
                                    "Ignored", "Ignored", "CompileError", "RuntimeError", "Pending"));
}

TEST(JsonReport, NamesTheKillerByAnIdOfItsTestFiles) {
  json report = json::parse(json_report(detailed_results()));
  json& mutant = report["files"]["src/age.cpp"]["mutants"][0];
  EXPECT_EQ(mutant["killedBy"][0], report["testFiles"][""]["tests"][0]["id"]);
  EXPECT_EQ(report["testFiles"][""]["tests"][0]["name"], "smoke");
  EXPECT_EQ(mutant["id"], mutant["stableId"]);
  EXPECT_EQ(mutant["duration"], 250);
  EXPECT_EQ(report["cmutate"]["work"]["phases"][0]["cpuSeconds"], 2.5);
}

TEST(JsonReport, ScoresWithNothingToDivideByAreNull) {
  json score = json::parse(json_report(results_with({Verdict::no_coverage})))["cmutate"]["score"];
  EXPECT_TRUE(score.at("ms").is_null());
  EXPECT_EQ(score["msi"], 0);
}

TEST(JsonReport, ColumnsCountUtf16UnitsOfTheSource) {
  EXPECT_THAT(location_in("\ta + b", "+"), ElementsAre(1, 4, 1, 5));
  EXPECT_THAT(location_in("/*é€😀*/a + b", "+"), ElementsAre(1, 11, 1, 12));
  EXPECT_THAT(location_in("\xEF\xBB\xBFx + b", "+"), ElementsAre(1, 4, 1, 5));
  EXPECT_THAT(location_in("é\r\nf(1,\r\n  2);\r\n", "f(1,\r\n  2)"), ElementsAre(2, 1, 3, 5));
  EXPECT_THAT(location_in("/*\xE9t\xE9*/a + b", "+"), ElementsAre(1, 10, 1, 11));
}

TEST(JsonReport, LaterMutantsOfALineCountOnFromEarlierOnes) {
  Results results{.files = {{"a.cpp", "\"é\" + \"😀\" - 1"}}};
  add_mutant(results.files[0], "-", "+");
  add_mutant(results.files[0], "+", "-");
  json mutants = json::parse(json_report(results))["files"]["a.cpp"]["mutants"];
  EXPECT_EQ(mutants[0]["location"]["start"]["column"], 12);
  EXPECT_EQ(mutants[1]["location"]["start"]["column"], 5);
}

TEST(JsonReport, ReadsBackAllThatItWrote) {
  for (const Results& results : {detailed_results(), hostile_results(), Results{}})
    EXPECT_EQ(json_report(read_text(json_report(results))), json_report(results));
  const Results read = read_text(json_report(detailed_results()));
  EXPECT_EQ(read.thresholds.low, 85.5);
  EXPECT_EQ(read.test_filter, detailed_results().test_filter);
  EXPECT_EQ(read.tests.at(0).case_name, "Age.Adult");
  EXPECT_EQ(read.work.retried_mutants, 5U);
  EXPECT_THAT(read.files.at(0).mutants.at(0).status,
              testing::FieldsAre(Verdict::killed, "failed", ElementsAre(1, 0), 1U, "reach", Lane::fork, 2U,
                                 0.25, true, "Reused.", "logs/a.log", Explanation(), false, false));
}

TEST(JsonReport, KeepsWhatGapsAreMadeOf) {
  Results results = results_with({Verdict::survived, Verdict::no_coverage});
  MutantResult& mutant = results.files[0].mutants[0];
  mutant.hint = "Test with 18.";
  mutant.function_offset = 5;
  mutant.is_internal = mutant.is_changed = true;
  mutant.status.explanation = {.missing = Missing::assertion,
                               .spread = Spread::test,
                               .finding = "With the edit, `f` returned 1",
                               .test = "T",
                               .file = "t.c",
                               .line = 3,
                               .sanitizers = SanitizerVerdict::survived};
  const json report = json::parse(json_report(results));
  const json& written = report["files"]["src/age.cpp"]["mutants"][0];
  EXPECT_EQ(written["missing"], "needs-assertion");
  EXPECT_EQ(written["hint"], "With the edit, `f` returned 1 (t.c:3). Test with 18.");
  EXPECT_EQ(report["cmutate"]["gaps"].at(0)["mutants"], json::array({"id44x0"}));
  const TemporaryFolder folder;
  write_file(folder.path() / "report.json", json_report(results));
  EXPECT_EQ(json_report(read_report(folder.path() / "report.json")), json_report(results));
}

TEST(JsonReport, ReadsBackWithItsMembersInAnotherOrder) {
  const std::string text = json_report(detailed_results());
  EXPECT_EQ(json_report(read_text(json::parse(text).dump(2))), text);
}

TEST(JsonReport, ALatin1FileKeepsItsBytes) {
  Results results{.files = {{"caf\xE9.c", "/* \xE9\xB0 */ s = \"\xE9t\xE9\";\r\n"}}};
  add_mutant(results.files[0], "\"\xE9t\xE9\"", "\"\xE9\"");
  const FileResults read = read_text(json_report(results)).files.at(0);
  EXPECT_EQ(read.path, "caf\xE9.c");
  EXPECT_EQ(with_mutant(read, read.mutants.at(0)), "/* \xE9\xB0 */ s = \"\xE9\";\r\n");
}

TEST(JsonReport, TheSourcesDigestFollowsTheTextAlone) {
  const auto digest = [](const Results& results) {
    return json::parse(json_report(results))["cmutate"]["sourcesDigest"];
  };
  Results edited = results_with({});
  EXPECT_EQ(digest(edited), digest(detailed_results()));
  edited.files[0].text += "\n";
  EXPECT_NE(digest(edited), digest(detailed_results()));
}

TEST(JsonReport, AnUnreadableReportIsAnErrorThatSaysWhy) {
  const std::string good = json_report(detailed_results());
  const auto read_with = [&](const char* pointer, const json& value) {
    return [&good, pointer, value] {
      json report = json::parse(good);
      report[json::json_pointer(pointer)] = value;
      read_text(report.dump());
    };
  };
  EXPECT_THAT([] { read_report("/no/such/report.json"); },
              ThrowsMessage<Error>(HasSubstr("there is no report")));
  EXPECT_THAT([&] { read_text(good.substr(0, good.size() / 2)); },
              ThrowsMessage<Error>(HasSubstr("is corrupt")));
  EXPECT_THAT([] { read_text("[]"); }, ThrowsMessage<Error>(HasSubstr("not a report of CMutate's")));
  EXPECT_THAT([] { read_text(R"({"files": {"a.js": {"mutants": [{"id": "1"}]}}})"); },
              ThrowsMessage<Error>(HasSubstr("not a report of CMutate's")));
  EXPECT_THAT(read_with("/cmutate/formatVersion", 99), ThrowsMessage<Error>(HasSubstr("has format 99")));
  EXPECT_THAT(read_with("/files/src~1age.cpp/source", "x"),
              ThrowsMessage<Error>(HasSubstr("outside the text")));
  EXPECT_THAT(read_with("/files/src~1age.cpp/mutants/0/killedBy/0", "7"),
              ThrowsMessage<Error>(HasSubstr("no test with the id")));
  EXPECT_THAT(read_with("/files/src~1age.cpp/mutants/0/verdict", 3),
              ThrowsMessage<Error>(HasSubstr("is corrupt")));
}

TEST(Reporters, WriteOnlyWhatIsAskedForAndLeaveNoDraft) {
  const TemporaryFolder folder;
  const Path reports = folder.path() / "new";
  write_reports(detailed_results(), {"json"}, reports);
  EXPECT_THAT(write_reports(results_with({}), {"terminal", "json"}, reports),
              ElementsAre(reports / json_report_name));
  EXPECT_EQ(std::distance(fs::directory_iterator(reports), {}), 1);
  EXPECT_TRUE(read_report(reports / json_report_name).files.at(0).mutants.empty());
}

TEST(JsonSummary, ListsOnlyTheSurvivorsWhileTheDryRunListsAll) {
  const Results results = results_with({Verdict::killed, Verdict::survived});
  json summary = json::parse(json_summary(results, {"/r.html"}, 1));
  EXPECT_EQ(summary["score"]["ms"], 50);
  EXPECT_EQ(summary["exitCode"], 1);
  ASSERT_EQ(summary["survivors"].size(), 1U);
  EXPECT_EQ(summary["survivors"][0]["original"], ">=");
  EXPECT_EQ(summary["survivors"][0]["line"], 2);
  EXPECT_EQ(json::parse(json_mutant_listing(results))["mutants"].size(), 2U);
  EXPECT_TRUE(json::accept(json_summary(hostile_results(), {}, 0)));
}

TEST(JsonReport, HasTheKeysThatOtherProgramsRead) {
  Results results = detailed_results();
  results.files[0].mutants.resize(3);
  results.files[0].mutants[0].hint = results.files[0].mutants[2].hint = "Try 18.";
  results.files[0].mutants[2].is_new = results.files[0].mutants[2].replaces_body = true;
  results.files.push_back({"b.c", "int b;"});
  results.compared_to = "run 3";
  results.inputs_digest = "1f";
  json report = json::parse(json_report(results));
  EXPECT_EQ(json_report(read_text(report.dump())).size(), json_report(results).size());
  EXPECT_EQ(report.at("framework").at("name"), "CMutate");
  EXPECT_TRUE(report.at("framework").contains("version"));
  EXPECT_EQ(report.at("thresholds"), R"({"high": 86, "low": 86})"_json);
  EXPECT_EQ(report.at("projectRoot"), "/srv/shop");
  EXPECT_EQ(report["files"]["b.c"],
            R"({"language": "c", "path": "b.c", "source": "int b;", "mutants": []})"_json);
  EXPECT_EQ(report["files"]["src/age.cpp"]["language"], "cpp");
  EXPECT_EQ(report["testFiles"]["tests/age.cpp"]["tests"][0], R"({"id": "0", "name": "unit::Age.Adult",
      "test": "unit", "framework": "GoogleTest", "case": "Age.Adult", "location": {"start": {"line": 7, "column": 1}}})"_json);

  json& mutants = report["files"]["src/age.cpp"]["mutants"];
  EXPECT_FALSE(mutants[0].contains("hint"));
  EXPECT_THAT(mutants[2].value("description", ""), testing::StartsWith("New"));
  mutants[2].erase("description");
  EXPECT_EQ(mutants[2],
            R"({"id": "id44x2", "stableId": "id44x2", "mutatorName": "boundary", "bytes": [35, 37],
      "location": {"start": {"line": 2, "column": 14}, "end": {"line": 2, "column": 16}}, "function": "shop::adult",
      "subjects": [], "replacement": ">", "status": "Survived", "verdict": "survived", "fromCache": false,
      "replacesBody": true, "hint": "Try 18.", "missing": "unknown", "isNew": true})"_json);

  json& own = report["cmutate"];
  EXPECT_EQ(own.at("score").at("mutants"), 3);
  EXPECT_EQ(own.at("score").at("verdicts").at("timeout"), 1);
  EXPECT_EQ(own.at("executedScore").at("ms"), 50);
  EXPECT_EQ(own.at("subjects").at(0).at("score").at("ms"), 100);
  for (const char* checked : {"score", "executedScore", "subjects", "sourcesDigest"}) own.erase(checked);
  EXPECT_EQ(own.erase("gaps"), 1U);
  EXPECT_EQ(own, R"({"formatVersion": 1, "project": "shop", "buildRoot": "/srv/shop/build",
      "configuration": "Debug", "scope": ["src", "--sample", "0.5"], "comparedTo": "run 3", "inputsDigest": "1f",
      "testFilter": {"names": ["^Age"], "excludedNames": ["Slow"], "excludedLabels": ["net"]},
      "thresholds": {"high": 80, "low": 85.5, "msi": 10, "countsUncovered": false, "failOnNew": false},
      "reused": 1, "warnings": ["smoke is flaky"],
      "work": {"phases": [{"name": "build", "wallSeconds": 1.5, "cpuSeconds": 2.5}], "jobs": 4, "peakMemoryBytes": 1000,
               "filesParsed": 1, "objectsCompiled": 2, "objectsReused": 3, "baselineRuns": 6, "testRuns": 4,
               "retriedMutants": 5, "hangSeconds": 0.5, "lanes": {"fork": 0, "exec": 0, "rebuild": 0}}})"_json);
}

TEST(JsonReport, OfAShardKeepsItsTermsAndMustNameARealPart) {
  const auto through_file = [](Shard shard) {
    return read_text(json_report({.shard = shard, .shard_metadata = {{}, "abc", "key", true, true}}));
  };
  const Results read = through_file({3, 3});
  EXPECT_EQ(read.shard, (Shard{3, 3}));
  EXPECT_THAT(read.shard_metadata, testing::FieldsAre(testing::_, "abc", "key", true, true));
  for (const Shard bad : {Shard{0, 3}, Shard{4, 3}})
    EXPECT_THAT([&] { through_file(bad); }, ThrowsMessage<Error>(HasSubstr("is corrupt: there is no shard")));
}

TEST(JsonSummary, DescribesAMutantWithoutTheReport) {
  Results results = results_with({Verdict::survived, Verdict::ignored});
  results.files[0].mutants[1].status.reason = "logging";
  json mutant = R"({"id": "id44x0", "file": "src/age.cpp", "line": 2, "column": 14, "function": "shop::adult",
      "operator": "boundary", "original": ">=", "replacement": ">", "subjects": [], "verdict": "survived"})"_json;
  const json summary = json::parse(json_summary(results, {"/r.html"}, 1));
  json survivor = mutant;
  survivor["missing"] = "unknown";
  EXPECT_EQ(summary.at("survivors").at(0), survivor);
  EXPECT_EQ(summary.at("reports").at(0), "/r.html");
  EXPECT_EQ(summary.at("missedThresholds").size(), 1U);
  EXPECT_FALSE(summary.contains("testsByKills"));
  json listing = json::parse(json_mutant_listing(results));
  EXPECT_EQ(listing["mutants"][1].at("reason"), "logging");
  listing.erase("mutants");
  EXPECT_EQ(listing, R"({"project": "shop", "scope": [], "warnings": []})"_json);
}

TEST(Reporters, NameTheirFilesAlike) {
  const TemporaryFolder folder;
  const Path& reports = folder.path();
  EXPECT_THAT(reporter_names(), ElementsAre("terminal", "json", "html", "sarif", "junit", "markdown",
                                            "codequality", "github", "dashboard"));
  EXPECT_THAT(write_reports({}, {"sarif", "junit", "markdown"}, reports),
              ElementsAre(reports / "mutation-report.sarif", reports / "mutation-report.xml",
                          reports / "mutation-report.md"));
  EXPECT_THAT(read_file(reports / "mutation-report.xml"), HasSubstr("<testsuites"));
}

} // namespace
} // namespace cmutate::test
