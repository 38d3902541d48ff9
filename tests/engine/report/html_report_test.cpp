// What the page does in a browser is tested in tests/end-to-end/report-page.
#include "engine/report/html_report.hpp"
#include "engine/report/json_report.hpp"
#include "engine/support/text.hpp"
#include "tests/engine/report/sample_results.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace cmutate::test {
namespace {

/// Reads up to the next `<`, so that one which was not escaped makes the JSON invalid.
nlohmann::json json_in_page(const std::string& page, const std::string& id) {
  const std::string opening = "id=\"" + id + "\">";
  const std::size_t begin = page.find(opening) + opening.size();
  return nlohmann::json::parse(page.substr(begin, page.find('<', begin) - begin));
}

TEST(HtmlReport, HoldsTheWholeReportWhateverItsText) {
  const Results results = hostile_results();
  const std::string report = json_report(results);
  const std::vector<LoggedRun> trend = {{.number = 1, .scope = hostile_text()}};
  const std::string page = html_report(results, report, trend, {.tests = {{.code = hostile_text()}}});

  EXPECT_EQ(json_in_page(page, "report"), nlohmann::json::parse(report));
  EXPECT_EQ(json_in_page(page, "summary").at("trend").at(0).at("scope"), to_valid_utf8(hostile_text()));
  EXPECT_EQ(json_in_page(page, "summary").at("written").at("tests").at(0).at("code"),
            to_valid_utf8(hostile_text()));
}

TEST(HtmlReport, FillsEverySlotOfItsTemplate) {
  const Results results = results_with({});
  const std::string page = html_report(results, json_report(results), {});

  for (const char* slot : {"@STYLE@", "@VIEWER@", "@SUMMARY@", "@REPORT@", "@SCRIPT@"})
    EXPECT_EQ(page.find(slot), std::string::npos) << slot;
  EXPECT_TRUE(page.ends_with("</script>\n</body>\n</html>\n"));
}

TEST(HtmlReport, SumsUpWhatTheJsonReportLacks) {
  Results results = results_with({Verdict::survived});
  results.tests = {{.id = "Age.Adult", .test = "Age.Adult"}};
  MutantResult& mutant = results.files[0].mutants[0];
  mutant.replaces_body = true;
  mutant.status.covered_by = {0};
  const std::vector<LoggedRun> trend = {{.number = 3}, {.number = 4, .revision = "0123abcd"}};
  const nlohmann::json summary = json_in_page(html_report(results, json_report(results), trend), "summary");

  EXPECT_EQ(summary.at("trend").at(1).at("number"), 4);
  EXPECT_EQ(summary.at("trend").at(1).at("revision"), "0123abcd");
  EXPECT_EQ(summary.at("pseudoTested").at(0).at("function"), "shop::adult");
  EXPECT_EQ(summary.at("missedThresholds").at(0), "MS is 0.00%, below the minimum of 60%.");
  EXPECT_EQ(summary.at("testsByKills").at(0).at("survived"), 1);
}

} // namespace
} // namespace cmutate::test
