#include "tests/end-to-end/toolchains/checks.hpp"

namespace cmutate::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

/// A project that builds itself through ExternalProject, after a dependency without tests.
class Superbuild : public testing::Test {
protected:
  Superbuild() {
    project.add_test("unit");
    project.write("extra/CMakeLists.txt", "cmake_minimum_required(VERSION 3.20)\nproject(extra NONE)\n");
    project.replace("CMakeLists.txt", "enable_testing()", R"(if(NOT INNER)
  include(ExternalProject)
  ExternalProject_Add(extra SOURCE_DIR ${PROJECT_SOURCE_DIR}/extra INSTALL_COMMAND "")
  ExternalProject_Add(calc SOURCE_DIR ${PROJECT_SOURCE_DIR} CMAKE_ARGS -DINNER=ON INSTALL_COMMAND "")
  return()
endif()
enable_testing())");
    project.configure();
  }

  TinyProject project;
};

TEST_F(Superbuild, IsMutatedThroughItsInnerProjectOnceThatIsBuilt) {
  EXPECT_THAT(error_of_run(project), HasSubstr("holds no configured inner project"));
  project.compile();
  const ProcessResult run = call_cmutate(project, {"run"});
  EXPECT_THAT(run.errors, HasSubstr("calc-prefix/src/calc-build"));
  EXPECT_THAT(run.output, HasSubstr("1 killed, 1 survived"));
  EXPECT_THAT(call_cmutate(project, {"report"}).output, HasSubstr("1 killed, 1 survived"));
}

TEST_F(Superbuild, OfSeveralTestedProjectsListsThem) {
  project.write("extra/CMakeLists.txt", project.read("extra/CMakeLists.txt") + "enable_testing()\n");
  project.compile();
  EXPECT_THAT(error_of_run(project),
              AllOf(HasSubstr("src/calc-build  (of"), HasSubstr("src/extra-build  (of")));
}

TEST(TestCommand, ServesAProjectWithoutTests) {
  const TinyProject project;
  project.replace("CMakeLists.txt", "enable_testing()", "");
  project.add_program("unit", "#include <string.h>\nint main(int count, char** words) {\n"
                              "  return count != 2 || strcmp(words[1], \"a \\\"b\") || sum(2, 3) != 5;\n}");
  project.add_program("print", R"(int main(void) { printf("%d", gap(2, 1)); })");
  project.configure();
  EXPECT_THAT(error_of_run(project), HasSubstr("--test-command"));

  const Words target = {"--test-command", R"(unit 'a "b')"};
  Verdicts expected = usual_verdicts;
  expected["gap"] = "no-coverage";
  const Results results = mutate(project, target);
  EXPECT_EQ(verdicts_by_function(results), expected);
  EXPECT_THAT(lanes_in(results, "sum"), testing::ElementsAre(Lane::fork));

  const Words both = {"--test-command", R"(./unit 'a "b')", "--test-command",
                      R"sh(n=$(./print); test "${n}" = 1 || ! echo '$<no>')sh"};
  expected["gap"] = "killed";
  EXPECT_EQ(verdicts_by_function(mutate(project, both)), expected);
  expect_real_edits_to_agree(project, both);
  EXPECT_THAT(error_of_run(project), HasSubstr("CTest finds no tests"));
  EXPECT_FALSE(fs::exists(project.build() / "CTestTestfile.cmake"));
}

} // namespace
} // namespace cmutate::test
