#include "engine/report/console.hpp"
#include "engine/report/github_report.hpp"
#include "engine/report/json_report.hpp"
#include "engine/report/junit_report.hpp"
#include "engine/report/markdown_report.hpp"
#include "engine/report/sarif_report.hpp"
#include "engine/report/terminal_findings.hpp"
#include "engine/report/terminal_report.hpp"
#include "engine/support/printable.hpp"
#include "tests/engine/report/sample_results.hpp"
#include "tests/support/github_runner.hpp"
#include "tests/support/parsers.hpp"

#include <gmock/gmock.h>

#include <sstream>

namespace cmutate::test {
namespace {

using nlohmann::json;
using testing::Contains;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// The awkward text twice, around every kind of line end, a null and a character that XML lacks.
std::string awkward_lines() {
  return awkward_text + "\r::error::cr\n\n```\n" + std::string(1, '\0') +
         "\uFFFF\xC2\x85 www.a.b http://a.b\n" + awkward_text;
}

/// A survivor and a runtime error, with that text wherever a user's can be.
Results awkward_results() {
  const std::string text = awkward_lines();
  Results results = results_with({});
  results.files = {{text, "int a = 1 + 2; // " + text}};
  for (const Verdict verdict : {Verdict::survived, Verdict::runtime_error}) {
    MutantResult& mutant = add_mutant(results.files[0], "+ 2", text);
    mutant.function = mutant.hint = text;
    mutant.subjects = {text};
    mutant.replaces_body = true;
    mutant.status = {.verdict = verdict, .reason = text, .covered_by = {0}};
  }
  results.project = results.compared_to = text;
  results.warnings = {text};
  results.subjects = {{text}};
  results.tests = {{.id = text, .test = text}};
  return results;
}

void expect_inert_on_a_terminal(const std::string& output) {
  EXPECT_THAT(runner_commands(output), IsEmpty()) << output;
  EXPECT_EQ(output, to_valid_utf8(output));
  EXPECT_EQ(output.find_first_of(std::string("\x1b\r\0", 3)), std::string::npos);
  EXPECT_THAT(output, HasSubstr("</script> ]]> ##\\x5berror]b %0A c|d"));
}

TEST(TextStaysText, OnTheTerminal) {
  expect_inert_on_a_terminal(terminal_report(awkward_results(), {.suggest_tests = true}));
  Results pending = awkward_results();
  pending.files[0].mutants[0].status.verdict = Verdict::pending;
  expect_inert_on_a_terminal(mutant_listing(pending, {.show_disabled = true}));

  std::ostringstream stream;
  Console console(stream, {});
  console.begin(awkward_lines(), 1);
  console.warn(awkward_lines());
  console.error(awkward_lines(), awkward_lines());
  expect_inert_on_a_terminal(stream.str());
}

TEST(TextStaysText, OnlyWhatARunnerWouldObeyIsSpelledOut) {
  EXPECT_EQ(printable("  ::close(::std::error::code);"), "  ::close(::std::error::code);");
  EXPECT_EQ(printable("\u00A0 ::Stop-Commands::x"), "\u00A0 \\x3a:Stop-Commands::x");
  EXPECT_EQ(printable("::warning file=a::x"), "\\x3a:warning file=a::x");
}

TEST(TextStaysText, InJson) {
  const Results results = awkward_results();
  const std::string report = json_report(results);
  EXPECT_EQ(json::parse(report)["cmutate"]["warnings"][0], to_valid_utf8(awkward_lines()));
  EXPECT_EQ(json::parse(printable_json(report)), json::parse(report));
  EXPECT_THAT(runner_commands(printable_json(report)), IsEmpty());
}

TEST(TextStaysText, InAnnotations) {
  const std::string output = github_annotations(awkward_results());
  const std::vector<RunnerCommand> commands = runner_commands(output);
  ASSERT_EQ(commands.size(), 1U);
  EXPECT_EQ(commands[0].name, "warning");
  EXPECT_EQ(commands[0].properties.size(), 6U);
  const std::string rest = awkward_text_shown.substr(awkward_text_shown.find("error]b"));
  for (const std::string& part : {commands[0].properties.at("file"), commands[0].data})
    EXPECT_THAT(part, HasSubstr(rest));
  EXPECT_THAT(commands[0].properties.at("title"), HasSubstr(rest.substr(0, 30))) << "which shortens code";
  EXPECT_THAT(runner_commands("1: " + output), IsEmpty()) << "as `ctest -V` prints it";
}

TEST(TextStaysText, InJunit) {
  const json elements = xml_elements(junit_report(awkward_results()));
  EXPECT_EQ(elements.size(), 6U);
  for (const auto& [tag, member] : {std::pair{"testsuites", "name"},
                                    {"testcase", "name"},
                                    {"testcase", "file"},
                                    {"failure", "message"},
                                    {"failure", "text"},
                                    {"error", "message"}})
    EXPECT_THAT(members_of(elements, tag, member).at(0), HasSubstr(awkward_text_shown))
        << tag << " " << member;
}

TEST(TextStaysText, InSarif) {
  json result = json::parse(sarif_report(awkward_results()))["runs"][0]["results"][0];
  EXPECT_THAT(result["message"]["text"].get<std::string>(), HasSubstr("<i>*j*</i> [k] (l) {{0}}, \\x1b[2J"));
  EXPECT_THAT(result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"].get<std::string>(),
              testing::AllOf(testing::StartsWith("%3A%3Aerror%3A%3Aa%20%3C/script%3E"),
                             testing::MatchesRegex("[-%./0-9A-Za-z]*")));
}

TEST(TextStaysText, InMarkdown) {
  const json nodes = markdown_nodes(markdown_report(awkward_results()));
  for (const char* markup : {"link", "image", "emph", "html_block"})
    EXPECT_THAT(members_of(nodes, markup, "tag"), IsEmpty());
  EXPECT_THAT(members_of(nodes, "html_inline", "text"), Each("<br>"));
  EXPECT_THAT(members_of(nodes, "code_block", "text"), ElementsAre(HasSubstr(awkward_text_shown)));
  EXPECT_THAT(members_of(nodes, "code", "text"), Contains(HasSubstr(awkward_text_shown)));
  const std::vector<std::string> texts = members_of(nodes, "text", "text");
  EXPECT_THAT(texts, Contains(awkward_text_shown));
  EXPECT_THAT(texts, Contains("0.00%").Times(6)) << "both scores keep their cells in all three tables";
}

} // namespace
} // namespace cmutate::test
