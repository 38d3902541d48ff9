#include "engine/support/text.hpp"
#include "tests/end-to-end/support/tiny_project.hpp"

#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

/// What `cmutate run` says, which must be a refusal.
std::string refusal(const ScratchProject& project, Words options = {},
                    const EnvironmentChanges& environment = {}) {
  options.insert(options.begin(), "run");
  const ProcessResult result = call_cmutate(project, options, environment);
  EXPECT_EQ(result.code, 2) << result.output << result.errors;
  EXPECT_FALSE(fs::exists(reports_of(project) / "mutation-report.json"));
  return result.errors;
}

TEST(BadInput, NoBuildFolderAndNoProjectToMakeOneFrom) {
  const ScratchProject project;
  project.write("notes.txt", "");
  EXPECT_THAT(refusal(project), AllOf(HasSubstr("is not a CMake build folder"), HasSubstr("with -B")));
  EXPECT_FALSE(fs::exists(project.build()));
}

TEST(BadInput, AProjectThatDoesNotCompile) {
  const TinyProject project;
  project.add_test("unit");
  project.add_code("int broken(void) { return undeclared; }");
  project.configure();
  EXPECT_THAT(refusal(project), AllOf(HasSubstr("the project does not build"),
                                      HasSubstr(" " + (project.source() / "src/calc.c").native()),
                                      HasSubstr("undeclared"), HasSubstr("cmake --build")));
}

TEST(BadInput, AProjectThatDoesNotLink) {
  const TinyProject project;
  project.add_test("unit", "int missing(void);\nint main(void) { return missing() + sum(1, 2); }");
  project.configure();
  EXPECT_THAT(refusal(project), AllOf(HasSubstr("the project does not build"), HasSubstr("missing"),
                                      HasSubstr("cmake --build")));
}

TEST(BadInput, NoTests) {
  const TinyProject project;
  project.configure();
  EXPECT_THAT(refusal(project), AllOf(HasSubstr("no tests"), HasSubstr("add_test()")));
}

TEST(BadInput, NoPassingTest) {
  const TinyProject project;
  project.add_test("unit", R"(int main(void) { puts("the ledger is off"); return sum(1, 2); })");
  project.configure();
  EXPECT_THAT(refusal(project), AllOf(HasSubstr("no test passes"), HasSubstr("the ledger is off"),
                                      HasSubstr("--output-on-failure")));
}

TEST(BadInput, AScopeOrTestFilterThatMatchesNothing) {
  const TinyProject project;
  project.add_test("unit");
  project.configure();
  EXPECT_THAT(refusal(project, {"src/clac.c"}), AllOf(HasSubstr("src/clac.c"), HasSubstr("src/calc.c")));
  EXPECT_THAT(refusal(project, {"unusde"}), AllOf(HasSubstr("unusde"), HasSubstr("unused")));
  EXPECT_THAT(refusal(project, {"--subject", "clac"}), AllOf(HasSubstr("clac"), HasSubstr("calc")));
  EXPECT_THAT(refusal(project, {"--tests", "uint"}), AllOf(HasSubstr("'uint'"), HasSubstr("unit")));
}

TEST(BadInput, NoGcovOfTheCompilersVersion) {
  const TinyProject project;
  project.add_test("unit");
  const Path tools = project.root() / "tools";
  const std::string version(trim(must_run({"gcc", "-dumpversion"})));
  const auto add_tool = [&](const std::string& name, const std::string& script) {
    write_script(tools / name, "#!/bin/sh\n" + script + "\n");
  };
  add_tool("lone-cc", "exec gcc \"$@\"");
  add_tool("gcov", "echo 'gcov (GCC) 4.8.5'");
  add_tool("gcov-" + version, "echo 'gcov (GCC) 4.8.5'");
  project.configure({.c = tools / "lone-cc"});
  EXPECT_THAT(
      refusal(project, {"--targeting", "coverage"}, {{"PATH", tools.native() + ":" + getenv("PATH")}}),
      AllOf(HasSubstr("no gcov of version " + version), HasSubstr("--targeting reach")));
}

TEST(BadInput, AScriptThatSwallowsFailuresFailsTheCanaryUnlessThatIsOff) {
  const TinyProject project;
  project.add_program("unit", TinyProject::usual_test);
  project.add_cmake(R"(add_test(NAME lenient COMMAND sh -c "$<TARGET_FILE:unit> || true"))");
  project.configure();
  EXPECT_THAT(refusal(project), AllOf(HasSubstr("the canary failed"), HasSubstr("--no-canary")));
  EXPECT_EQ(verdicts_by_function(mutate(project, {"--no-canary"})).at("sum"), "survived");
}

} // namespace
} // namespace cmutate::test
