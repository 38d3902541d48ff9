#include "engine/report/json_report.hpp"
#include "tests/end-to-end/support/json_answer.hpp"
#include "tests/end-to-end/support/mutation_run.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace cmutate::test {
namespace {

using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// With the arithmetic operator each function has one mutant: killed, surviving and uncovered.
class Numbers : public testing::Test {
protected:
  Numbers() {
    project.write("CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.20)
project(numbers C)
enable_testing()
add_library(numbers src/numbers.c)
add_executable(numbers_test tests/main.c)
target_link_libraries(numbers_test numbers)
add_test(NAME sums COMMAND numbers_test)
)");
    project.write("src/numbers.c", "int sum(int a, int b) { return a + b; }\r\n"
                                   "int gap(int a, int b) { return a - b; } /* caf\xE9 */\r\n"
                                   "int unused(int a, int b) { return b + a; }\r\n");
    project.write("tests/main.c", "int sum(int, int), gap(int, int);\n"
                                  "int main(void) { return sum(2, 3) != 4 + 1 || gap(2, 0) != 2; }\n");
    project.write(".cmutate.yml", "mutation: {operators: arithmetic}\n");
    project.configure();
  }

  ProcessResult cmutate(const Words& words) const { return call_cmutate(project, words); }

  json answer(const Words& words, int exit_code = 0) const { return json_answer(project, words, exit_code); }

  Words functions_in(Words scope) const {
    scope.insert(scope.begin(), {"run", "--dry-run"});
    const json listing = answer(scope);
    Words functions;
    for (const json& mutant : listing.at("mutants")) functions.push_back(mutant.at("function"));
    return functions;
  }

  Path report_file() const { return reports_of(project) / json_report_name; }

  ScratchProject project;
};

TEST_F(Numbers, ScopesChooseOwnCodeLinesFunctionsAndChanges) {
  EXPECT_THAT(functions_in({}), ElementsAre("sum", "gap", "unused"));
  EXPECT_THAT(functions_in({"src/numbers.c:1", "unused"}), ElementsAre("sum", "unused"));
  EXPECT_THAT(functions_in({"--subject", "numbers_test"}), ElementsAre("main"));
  const ProcessResult slip = cmutate({"run", "src/number.c"});
  EXPECT_EQ(slip.code, 2);
  EXPECT_THAT(slip.errors, HasSubstr("src/numbers.c"));

  make_repository(project.source());
  EXPECT_THAT(functions_in({"--since", "HEAD"}), IsEmpty());
  project.replace("src/numbers.c", "a - b", "b - a");
  EXPECT_THAT(functions_in({"--since", "HEAD"}), ElementsAre("gap"));
}

TEST_F(Numbers, SubjectsListsTargetsWithTheirFunctions) {
  const json subjects = answer({"subjects"}).at("subjects");
  ASSERT_EQ(subjects.size(), 1U);
  EXPECT_EQ(subjects[0].at("name"), "numbers");
  EXPECT_EQ(subjects[0].at("mutants"), 3);
  EXPECT_EQ(subjects[0].at("functions").at(1).at("name"), "gap");
  EXPECT_THAT(cmutate({"subjects", "gap"}).output, HasSubstr("Target numbers: 1 mutant\n"));
}

TEST_F(Numbers, AReportedMutantCanBeShownAppliedAndRunAgain) {
  const std::vector<MutantResult> mutants = mutate(project).files.at(0).mutants;
  const std::string survivor = mutants.at(1).id.substr(0, 8);
  EXPECT_THAT(cmutate({"show", mutants.at(0).id}).output, HasSubstr("Killed by   sums"));
  EXPECT_EQ(answer({"show", survivor}).at("verdict"), "survived");
  EXPECT_THAT(functions_in({"--mutant", survivor}), ElementsAre("gap"));
  EXPECT_THAT(functions_in({"--survivors-from", report_file()}), ElementsAre("gap"));

  write_file(project.root() / "edit.patch", cmutate({"show", survivor, "--patch"}).output);
  fs::copy_file(report_file(), project.root() / "old.json");
  EXPECT_EQ(answer({"run", "--survivors-from", "../old.json"}).at("survivors").size(), 1U);
  git(project.source(), {"apply", "../edit.patch"});
  EXPECT_THAT(project.read("src/numbers.c"), HasSubstr("return a + b; } /* caf\xE9 */\r\n"));
}

TEST_F(Numbers, VerifyConfirmsATrueReportAndCatchesADoctoredOne) {
  Results report = mutate(project);
  EXPECT_EQ(answer({"verify"}).at("agree"), 3);

  std::vector<MutantResult>& mutants = report.files.at(0).mutants;
  std::swap(mutants.at(0).status, mutants.at(1).status);
  write_file(report_file(), json_report(report));
  EXPECT_EQ(answer({"verify", "--sample", "3"}, 1).at("differ"), 2);
  const ProcessResult one = cmutate({"verify", mutants[0].id});
  EXPECT_EQ(one.code, 1);
  EXPECT_THAT(one.output, testing::AllOf(HasSubstr("src/numbers.c:1:34"), HasSubstr("sums fails")));

  project.replace("src/numbers.c", "a - b", "b - a");
  const ProcessResult stale = cmutate({"verify"});
  EXPECT_EQ(stale.code, 2);
  EXPECT_THAT(stale.errors, HasSubstr("src/numbers.c has changed"));
}

} // namespace
} // namespace cmutate::test
