#include "engine/store/history_file.hpp"
#include "tests/end-to-end/support/json_answer.hpp"
#include "tests/end-to-end/support/tiny_project.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace cmutate::test {
namespace {

using testing::HasSubstr;

std::map<std::string, std::string> places_of_tests(const Results& results) {
  std::map<std::string, std::string> places;
  for (const TestUnit& test : results.tests) places[test.id] = test.file + ":" + std::to_string(test.line);
  return places;
}

std::size_t runs_in_the_page(const ScratchProject& project) {
  const std::string page = read_file(reports_of(project) / "mutation-report.html");
  constexpr std::string_view opening = "id=\"summary\">";
  const std::size_t begin = page.find(opening) + opening.size();
  return nlohmann::json::parse(page.substr(begin, page.find('<', begin) - begin)).at("trend").size();
}

TEST(SuggestTests, LeadFromASurvivorToTheTestThatKillsIt) {
  const TinyProject project;
  project.add_test("sums");
  project.configure();
  const nlohmann::json run = json_answer(project, {"run", "--suggest-tests"});
  const std::string id = run.at("survivors").at(0).at("id");
  const nlohmann::json& suggestion = run.at("survivors").at(0).at("suggestion");
  EXPECT_EQ(suggestion.at("nearestTest").at("name"), "sums");
  EXPECT_EQ(suggestion.at("framework"), "C");
  EXPECT_EQ(run.at("testsByKills").at(0).at("kills"), 1);
  EXPECT_EQ(json_answer(project, {"show", id}).at("suggestion"), suggestion);
  EXPECT_THAT(call_cmutate(project, {"show", id}).output, HasSubstr("int test_gap_" + id + "(void) {"));

  EXPECT_FALSE(json_answer(project, {"report"}).contains("testsByKills"));
  EXPECT_THAT(call_cmutate(project, {"report", "--suggest-tests"}).output, HasSubstr("Start from  sums"));
  project.add_settings("suggest_tests: true");
  EXPECT_TRUE(json_answer(project, {"report"}).contains("testsByKills"));

  const std::string file = suggestion.at("nearestTest").at("file");
  project.replace(file, "int main(void) { return",
                  suggestion.at("skeleton").get<std::string>() + "int main(void) { return test_gap_" + id +
                      "() ||");
  project.replace(file, "return 1;", "return gap(2, 1) != 1;");
  EXPECT_EQ(verdicts_by_function(mutate(project)).at("gap"), "killed");
  EXPECT_TRUE(json_answer(project, {"show", id}).at("suggestion").is_null());
}

TEST(SuggestTests, FindThePlaceOfEveryKindOfTest) {
  const TinyProject project;
  project.write("tests/helper.c", "int helper(void) { return 0; }\n");
  project.write("tests/runner.c",
                "/* main() */\nint gap(int, int);\r\nint\nmain(void) { return !gap(2, 1); }\n");
  project.write("tests/run.sh", "exit 0\n");
  project.add_cmake("add_executable(runner_test tests/helper.c tests/runner.c)\n"
                    "target_link_libraries(runner_test calc)\n"
                    "add_test(NAME plain COMMAND runner_test)\n"
                    "add_test(NAME wrapped COMMAND env $<TARGET_FILE:runner_test>)\n"
                    "add_test(NAME by_argument COMMAND runner_test helper)\n"
                    "add_test(NAME script COMMAND sh ${CMAKE_SOURCE_DIR}/tests/run.sh)\n"
                    "add_subdirectory(more)");
  project.write("more/CMakeLists.txt", "\nadd_test(NAME bare COMMAND true)\n# bare\n");
  project.configure();
  const std::map<std::string, std::string> expected = {{"plain", "tests/runner.c:4"},
                                                       {"wrapped", "tests/runner.c:4"},
                                                       {"by_argument", "tests/helper.c:1"},
                                                       {"script", "tests/run.sh:1"},
                                                       {"bare", "more/CMakeLists.txt:2"}};
  EXPECT_EQ(places_of_tests(mutate(project)), expected);
}

TEST(SuggestTests, FindTheLineOfACaseThatIsATestOfItsOwn) {
  const TinyProject project("enable_language(CXX)\nfind_package(GTest REQUIRED)\ninclude(GoogleTest)\n"
                            "add_executable(calc_test tests/first.cpp tests/second.cpp)\n"
                            "target_link_libraries(calc_test calc GTest::gtest_main)\n"
                            "gtest_discover_tests(calc_test TEST_PREFIX unit.)");
  project.write("tests/first.cpp", "// TEST(Calc, Gap) {}\n");
  project.write("tests/second.cpp", "#include <gtest/gtest.h>\nextern \"C\" int gap(int, int);\n"
                                    "TEST(Calc, Other) {}\nTEST(Calc, Gap) { gap(2, 1); }\n");
  project.configure(clang);
  const std::map<std::string, std::string> expected = {{"unit.Calc.Other", "tests/second.cpp:3"},
                                                       {"unit.Calc.Gap", "tests/second.cpp:4"}};
  EXPECT_EQ(places_of_tests(mutate(project)), expected);
}

TEST(HtmlTrend, HoldsEveryFinishedRunAndOutlivesADamagedHistory) {
  const TinyProject project;
  project.add_test("sums");
  project.configure();
  mutate(project);
  mutate(project);
  EXPECT_EQ(runs_in_the_page(project), 2);
  fs::remove(reports_of(project) / "mutation-report.html");
  call_cmutate(project, {"report"});
  EXPECT_EQ(runs_in_the_page(project), 2);

  write_file(reports_of(project) / history_file_name, std::string(4096, 'x'));
  const ProcessResult report = call_cmutate(project, {"report"});
  EXPECT_TRUE(report.succeeded());
  EXPECT_THAT(report.errors, HasSubstr("so the report shows no trend"));
  EXPECT_EQ(runs_in_the_page(project), 0);
}

} // namespace
} // namespace cmutate::test
