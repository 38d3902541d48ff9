#include "engine/os/linux/tool.hpp"
#include "engine/report/html_report.hpp"
#include "engine/report/json_report.hpp"
#include "engine/support/text.hpp"
#include "tests/engine/report/sample_results.hpp"
#include "tests/support/scratch.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <unistd.h>

namespace cmutate::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

/// What page_inspector.js found. No page may raise an error, or ask the network for anything.
nlohmann::json seen_in_chromium(const Results& results, const std::vector<LoggedRun>& trend = {}) {
  const TemporaryFolder folder;
  const Path page = folder.path() / "report.html";
  std::string html = html_report(results, json_report(results), trend);
  const std::string inspector = read_file(repository_path("tests/engine/report/page_inspector.js"));
  write_file(page, html.insert(html.find("<link"), "<script>" + inspector + "</script>"));
  Command command{{"chromium", "--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
                   "--disable-background-networking", "--disable-component-update", "--disable-sync",
                   "--host-resolver-rules=MAP * ~NOTFOUND",
                   "--user-data-dir=" + (folder.path() / "profile").string(), "--virtual-time-budget=10000",
                   "--dump-dom", "file://" + page.string()}};
  command.environment["HOME"] = folder.path().string();
  if (geteuid() == 0) command.arguments.emplace_back("--no-sandbox");
  const ProcessResult result = run_tool(command, {.errors_apart = true, .timeout = 180});

  constexpr std::string_view marker = "seen:";
  const std::size_t start = result.output.find(marker, result.output.rfind("<body"));
  if (start == std::string::npos) throw std::runtime_error("the page did not finish: " + result.errors);
  std::string text;
  for (std::size_t at = start + marker.size(); result.output.at(at) != ';'; at += 2)
    text += static_cast<char>(std::stoi(result.output.substr(at, 2), nullptr, 16));
  nlohmann::json seen = nlohmann::json::parse(text);
  EXPECT_EQ(seen.at("errors"), nlohmann::json::array());
  EXPECT_EQ(seen.at("requests"), nlohmann::json::array());
  return seen;
}

class HtmlReport : public testing::Test {
protected:
  void SetUp() override {
    if (!find_program("chromium")) GTEST_SKIP() << "chromium is not on PATH";
  }

  void open(const Results& results, const std::vector<LoggedRun>& trend = {}) {
    seen = seen_in_chromium(results, trend);
  }
  std::string text(const char* part) const { return seen.at("text").at(part); }
  std::vector<std::string> rows(const char* part) const { return seen.at("rows").at(part); }
  std::string after_link(const char* part, const char* what) const {
    return seen.at("links").at(part).at(what);
  }

  nlohmann::json seen;
};

LoggedRun run_with(std::int64_t number, std::size_t killed, std::size_t survived) {
  LoggedRun run{.number = number, .revision = "0123456789abcdef"};
  run.score.add(Verdict::killed, killed);
  run.score.add(Verdict::survived, survived);
  return run;
}

/// Two subjects of one file each, and 250 tests of which the last alone kills.
Results two_subjects() {
  Results results =
      results_with({Verdict::killed, Verdict::survived, Verdict::survived, Verdict::no_coverage});
  results.files.push_back({"src/my logs/log#1.c", "\nvoid log_it(void) { puts(\"é\"); }\n"});
  MutantResult& emptied = add_mutant(results.files[1], "puts(\"é\");", "");
  emptied.operator_name = "body-removal";
  emptied.function = "log_it";
  emptied.replaces_body = true;
  emptied.subjects = {"logs"};
  for (int index = 0; index < 250; ++index) {
    const std::string name = "Age.Case" + std::to_string(index);
    results.tests.push_back({.id = name, .test = name, .file = index == 0 ? "" : "tests/age.cpp", .line = 3});
  }
  std::vector<MutantResult>& mutants = results.files[0].mutants;
  for (MutantResult& mutant : mutants) mutant.subjects = {"age"};
  mutants[0].status = {.verdict = Verdict::killed, .covered_by = {7, 249}, .killed_by = 249};
  mutants[2].status.covered_by = {7};
  mutants[2].operator_name = "the-new-one";
  mutants[2].hint = "Test with `age` equal to `18`.";
  mutants[2].is_new = true;
  results.compared_to = "run 3";
  results.subjects = {{"logs", {.low = 0}}, {"age", {.low = 50}}};
  results.warnings = {"first warning", "second warning"};
  return results;
}

TEST_F(HtmlReport, SummarisesTheRunAndLinksIntoTheViewer) {
  open(two_subjects(), {run_with(1, 1, 1), run_with(2, 0, 0), run_with(3, 3, 1), run_with(4, 1, 3)});

  EXPECT_THAT(text("ms"), AllOf(HasSubstr("MS 25.00%"), HasSubstr("1 of 4")));
  EXPECT_THAT(text("msi"), AllOf(HasSubstr("MSI 20.00%"), HasSubstr("1 of 5")));
  EXPECT_THAT(seen.at("viewer").get<std::string>(), AllOf(HasSubstr("25.00"), HasSubstr("20.00")));
  EXPECT_EQ(text("counts"), "1 killed 3 survived 1 no-coverage ");
  EXPECT_THAT(rows("missed"), ElementsAre("MS of age is 33.33%, below the minimum of 50%."));
  EXPECT_THAT(rows("warnings"), ElementsAre("first warning", "second warning"));

  EXPECT_THAT(text("trend"), HasSubstr("MS fell by 50.00 points from run 3 to run 4."));
  EXPECT_THAT(rows("trend"), ElementsAre(HasSubstr("MS 50.00%"), HasSubstr("MS n/a"), HasSubstr("MS 75.00%"),
                                         HasSubstr("Commit 0123456789ab")));
  const std::vector<double> depths = seen.at("lines").at("ms");
  ASSERT_THAT(depths, SizeIs(3));
  EXPECT_LT(depths[1], depths[0]);
  EXPECT_LT(depths[0], depths[2]);

  EXPECT_THAT(rows("subjects"), ElementsAre("logs|1|1||0.00%|0.00%", "age|4|2||33.33%|25.00%"));
  EXPECT_EQ(after_link("subjects", "address"), "#mutant/my logs/log#1.c");

  EXPECT_THAT(text("survivors"), AllOf(HasSubstr("New survivors 1"), HasSubstr("not in run 3")));
  EXPECT_THAT(rows("survivors"),
              ElementsAre("src/age.cpp:2 shop::adult return age >=> 18;Test with age equal to 18."));
  EXPECT_THAT(after_link("survivors", "drawer"), AllOf(HasSubstr("the-new-one"), HasSubstr("equal to `18`")));

  EXPECT_THAT(rows("pseudo-tested"), ElementsAre("src/my logs/log#1.c:2 log_it"));
  EXPECT_THAT(after_link("pseudo-tested", "drawer"), HasSubstr("body-removal"));

  ASSERT_THAT(rows("tests"), SizeIs(100));
  EXPECT_EQ(rows("tests")[0], "Age.Case249|1|1|0");
  EXPECT_THAT(after_link("tests", "drawer"), HasSubstr("Age.Case249"));
  ASSERT_THAT(rows("idleTests"), SizeIs(200));
  EXPECT_EQ(rows("idleTests")[0], "Age.Case7|0|2|1");
}

TEST_F(HtmlReport, LeavesOutThePartsThatHaveNothingToShow) {
  open({.project = "empty"});
  EXPECT_THAT(text("ms"), HasSubstr("MS n/a"));
  for (const char* part : {"trend", "subjects", "survivors", "tests", "pseudo-tested", "warnings"})
    EXPECT_THAT(text(part), IsEmpty()) << part;
}

TEST_F(HtmlReport, ShowsUsersTextAsText) {
  Results results = hostile_results();
  const std::string name = "<img src=x onerror=window.hacked=1>\"'\x1b\xFF<!--<script>";
  results.files[0].path = "src/" + name + ".cpp";
  results.tests[0].file = "tests/" + name + ".cpp";
  results.tests[0].id += "\xED\xA0\x80\xF0\x9F";
  MutantResult& mutant = results.files[0].mutants[0];
  mutant.subjects = {hostile_text()};
  mutant.hint = hostile_text();
  mutant.replaces_body = true;
  mutant.is_new = true;
  results.compared_to = hostile_text();
  open(results, {{.number = 1, .revision = "<img src=x>", .scope = hostile_text()}});

  EXPECT_EQ(seen.at("hacked"), false);
  EXPECT_EQ(seen.at("injected"), 0);
  const auto has_the_text = HasSubstr(to_valid_utf8(hostile_text()));
  for (const char* part :
       {"project", "about", "missed", "warnings", "trend", "subjects", "survivors", "tests", "pseudo-tested"})
    EXPECT_THAT(text(part), has_the_text) << part;
  EXPECT_THAT(text("survivors"), HasSubstr(to_valid_utf8(name) + ".cpp:2"));
  EXPECT_THAT(after_link("survivors", "viewer"),
              HasSubstr("int a = 1 + 2; // </script><!--<script><img src=x"));
  EXPECT_THAT(after_link("survivors", "drawer"), has_the_text);
  EXPECT_THAT(after_link("tests", "drawer"), has_the_text);
}

} // namespace
} // namespace cmutate::test
