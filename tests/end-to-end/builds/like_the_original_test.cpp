// Projects whose verdicts depend on the copy being like the original, with mounts and without.
#include "engine/os/linux/host.hpp"
#include "engine/os/linux/tool.hpp"
#include "tests/end-to-end/support/tiny_project.hpp"

#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

class LikeTheOriginal : public testing::TestWithParam<bool> {
protected:
  void TearDown() override { call_cmutate(project, {"clean"}); }

  static EnvironmentChanges environment() { return GetParam() ? EnvironmentChanges() : no_namespaces; }

  /// Every test must pass in the copy.
  void expect_usual_verdicts(const Words& options = {}) const {
    const Results results = mutate(project, options, environment());
    EXPECT_EQ(verdicts_by_function(results), usual_verdicts);
    EXPECT_THAT(results.warnings, testing::Not(testing::Contains(testing::HasSubstr("these tests"))));
  }

  TinyProject project;
};

TEST_P(LikeTheOriginal, ASourceBehindALinkIsTestedLikeAnyOther) {
  project.add_test("unit");
  const Path source = project.source();
  fs::rename(source / "src", source / "portable");
  fs::create_directory_symlink(source / "portable", source / "src");
  project.configure();
  const std::string text = project.read("src/calc.c");
  expect_usual_verdicts();
  expect_usual_verdicts({"--force", "--isolation=rebuild"});
  expect_usual_verdicts({"--force", "--targeting=coverage"});

  fs::remove(source / "src");
  fs::rename(source / "portable", project.root() / "elsewhere");
  fs::create_directory_symlink("../elsewhere", source / "src");
  expect_usual_verdicts();
  expect_usual_verdicts({"--force", "--isolation=rebuild"});
  EXPECT_EQ(project.read("src/calc.c"), text);
}

TEST_P(LikeTheOriginal, TheProjectItselfMayBeReachedThroughLinks) {
  project.add_test("unit");
  for (const Path& folder : {project.source(), project.build()}) {
    fs::create_directories(folder);
    fs::rename(folder, folder.native() + " itself");
    fs::create_directory_symlink(folder.native() + " itself", folder);
  }
  project.configure();
  expect_usual_verdicts();
  expect_usual_verdicts({"--force", "--isolation=rebuild"});
  expect_usual_verdicts({"--force", "--targeting=coverage"});
}

TEST_P(LikeTheOriginal, AReadOnlySourceIsMutatedAndStaysReadOnly) {
  project.add_test("unit");
  project.add_cmake(R"(add_test(NAME mode COMMAND sh -c "stat -c %a src/calc.c | grep 444"
                                WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}))");
  fs::permissions(project.source() / "src/calc.c", static_cast<fs::perms>(0444));
  project.configure();
  expect_usual_verdicts();
}

TEST_P(LikeTheOriginal, TestsThatCompileSeeOnlyTheProjectsOwnWarnings) {
  project.add_test("unit");
  project.write("good.c", "#include \"src/calc.c\"\n");
  project.write("bad.c", "int bad(void) { int unused; return 0; }\n");
  project.add_cmake(R"(foreach(name good bad)
  add_library(${name} OBJECT EXCLUDE_FROM_ALL ${name}.c)
  target_compile_options(${name} PRIVATE -Wall -Wextra -Wtraditional-conversion -Werror)
  add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} --build ${PROJECT_BINARY_DIR} --target ${name})
endforeach()
set_tests_properties(bad PROPERTIES WILL_FAIL ON))");
  project.configure();
  const Results results = mutate(project, {}, environment());
  EXPECT_EQ(verdicts_by_function(results).at("sum"), "killed");
  EXPECT_EQ(verdicts_by_function(results).at("gap"), "survived");
  EXPECT_THAT(results.warnings, testing::Not(testing::Contains(testing::HasSubstr("these tests"))));
}

TEST_P(LikeTheOriginal, ATestHasTheEnvironmentThatCTestGivesIt) {
  project.add_test("unit");
  const Path expected = project.root() / "expected";
  project.write("same.sh", "env | grep -Ev '^(CMUTATE_|(TMPDIR|HOME|PWD|OLDPWD|_)=)' | sort > \"seen\"\n"
                           "test -e \"$1\" || cp \"seen\" \"$1\"\ndiff \"seen\" \"$1\"\n");
  project.add_cmake("add_test(NAME same COMMAND sh ${PROJECT_SOURCE_DIR}/same.sh " + expected.string() + ")");
  project.configure();
  project.compile();
  Command ctest = cmutate_call(project, {}, environment());
  ctest.arguments = {"ctest", "--test-dir", project.build()};
  ASSERT_TRUE(run_tool(ctest).succeeded());
  expect_usual_verdicts();
}

TEST_P(LikeTheOriginal, TryRunsACommandInTheEditedCopy) {
  project.add_test("unit");
  project.configure();
  const std::string id = mutants_in(mutate(project, {}, environment()), "sum").at(0).id;
  Command command = cmutate_call(project, {"try", id}, environment());
  command.arguments.insert(command.arguments.end(), {"--", "sh", "-c", "pwd; ../build/unit || echo noticed"});
  const ProcessResult result = run_tool(command, {.errors_apart = true});
  EXPECT_THAT(result.output, testing::EndsWith("/source\nnoticed\n"));
  EXPECT_EQ(result.output.starts_with(project.source().native() + "\n"),
            GetParam() && has_mount_namespaces());
}

INSTANTIATE_TEST_SUITE_P(With, LikeTheOriginal, testing::Bool(),
                         [](const auto& mode) { return mode.param ? "Mounts" : "NoMounts"; });

} // namespace
} // namespace cmutate::test
