#include "engine/report/written_tests.hpp"
#include "engine/support/digest.hpp"
#include "tests/end-to-end/support/json_answer.hpp"
#include "tests/end-to-end/support/tiny_project.hpp"

#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

TEST(StoredTests, ReachTheUserByShowThePageThePatchAndApply) {
  using testing::HasSubstr;
  const TinyProject project;
  project.add_test("sums");
  project.configure();
  // The test's path begins as that of the sources in the repository does, which misleads git.
  const std::string file = "source/more tests.c";
  const std::string before = "int a;\n";
  const std::string code = "void gap_subtracts(void) { assert(gap(5, 3) == 2); }\n";
  project.write(file, before);
  must_run({"git", "init", "-q"}, project.root());
  const Results results = mutate(project);
  const std::string id = mutants_in(results, "gap").at(0).id;
  const std::string other = mutants_in(results, "unused").at(0).id;
  EXPECT_THAT(call_cmutate(project, {"show", id}).output, HasSubstr("`cmutate write-tests " + id));
  EXPECT_THAT(json_answer(project, {"write-tests"}, 0).at("gaps").dump(),
              HasSubstr("has a place for a new test"));
  store_written_tests(reports_of(project),
                      {.inputs_digest = results.inputs_digest,
                       .version = load_written_tests(reports_of(project), results, project.source()).version,
                       .tests = {{"gap_subtracts", file, digest_of(before), code, {{7, code}}, {id}}},
                       .reasons = {{other, "no input tells it apart"}}});

  EXPECT_THAT(
      call_cmutate(project, {"show", id}).output,
      testing::AllOf(HasSubstr(code), HasSubstr("A person must agree"), testing::Not(HasSubstr("Skeleton"))));
  EXPECT_EQ(json_answer(project, {"show", id}).at("writtenTests").at(0).at("code"), code);
  EXPECT_EQ(json_answer(project, {"show", other}).at("whyNoTest"), "no input tells it apart");

  const std::string command = json_answer(project, {"write-tests", id.substr(0, 8)}, 0).at("applyCommand");
  EXPECT_THAT(read_file(reports_of(project) / "mutation-report.html"), HasSubstr("gap_subtracts"));
  EXPECT_EQ(project.read(file), before);
  must_run({"sh", "-c", command}, project.source());
  EXPECT_EQ(project.read(file), before + code);

  project.write(file, before);
  EXPECT_EQ(json_answer(project, {"write-tests", "unused"}, 0).at("patch"), nullptr);
  EXPECT_FALSE(fs::exists(reports_of(project) / tests_patch_name));
  EXPECT_EQ(json_answer(project, {"write-tests", "--apply"}, 0).at("scores").at("withPatch").at("ms"), 100);
  EXPECT_EQ(project.read(file), before + code);

  project.add_code("int more;");
  EXPECT_THAT(call_cmutate(project, {"write-tests"}).errors,
              HasSubstr("src/calc.c has changed since the report"));
  call_cmutate(project, {"clean", "--all"});
  for (const Path& left : std::vector<Path>(fs::directory_iterator(reports_of(project)), {}))
    EXPECT_THAT(left.filename().native(), testing::Not(HasSubstr("tests")));
}

} // namespace
} // namespace cmutate::test
