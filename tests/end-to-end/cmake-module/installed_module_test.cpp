// The CMake module with the real program, as a user meets it: installed, and then moved.
#include "engine/os/linux/tool.hpp"
#include "engine/support/installation.hpp"
#include "tests/support/scratch.hpp"

#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

Path moved_prefix() {
  static const TemporaryFolder folder;
  Path prefix = folder.path() / "moved here";
  if (!fs::exists(prefix)) {
    must_run({CMUTATE_CMAKE, "--install", installation_prefix(), "--prefix", folder.path() / "installed"});
    fs::rename(folder.path() / "installed", prefix);
  }
  return prefix;
}

/// Two libraries: the test pins down `strong`, and only calls `weak`.
class TwoLibraries : public ScratchProject {
public:
  explicit TwoLibraries(const std::string& more) {
    write("CMakeLists.txt", "cmake_minimum_required(VERSION 3.20)\nproject(two C)\nenable_testing()\n"
                            "add_library(strong strong.c)\nadd_library(weak weak.c)\n"
                            "add_executable(unit_test tests/unit_test.c)\n"
                            "target_link_libraries(unit_test strong weak)\n"
                            "add_test(NAME unit COMMAND unit_test)\n" +
                                more);
    write("strong.c", "int sum(int a, int b) { return a + b; }\n");
    write("weak.c", "int product(int a, int b) { return a * b; }\n");
    write("tests/unit_test.c", "int sum(int, int);\nint product(int, int);\n"
                               "int main(void) { product(2, 3); return sum(2, 3) != 5; }\n");
  }

  ProcessResult run(const std::vector<std::string>& arguments) const {
    return run_tool({.arguments = arguments, .directory = build()}, {.timeout = 300});
  }

  std::string report() const { return read_file(build() / "cmutate/reports/mutation-report.json"); }
};

const std::string with_subjects = "find_package(CMutate REQUIRED)\n"
                                  "cmutate_add_subject(strong MIN_SCORE 100)\n"
                                  "cmutate_add_subject(weak MIN_SCORE ${WEAK_MINIMUM})\n";

struct Tools {
  std::string name;
  Toolchain toolchain;
  std::string generator;
  bool cmake_4 = false;
};

std::ostream& operator<<(std::ostream& out, const Tools& tools) {
  return out << tools.name;
}

class InstalledModule : public testing::TestWithParam<Tools> {};

TEST_P(InstalledModule, BothTargetsAndTheLabelJudgeEachSubjectByItsOwnMinimum) {
  const Tools& tools = GetParam();
  const Path bin = tools.cmake_4 ? Path(CMUTATE_CONDA_PREFIX "/bin") : Path(CMUTATE_CMAKE).parent_path();
  if (tools.cmake_4 && (bin == "/bin" || !fs::exists(bin / "cmake")))
    GTEST_SKIP() << "CMUTATE_CONDA_PREFIX has no cmake";
  const TwoLibraries project(with_subjects);
  must_run({bin / "cmake", "-S", project.source(), "-B", project.build(), "-G", tools.generator,
            "-DCMAKE_C_COMPILER=" + tools.toolchain.c, "-DCMAKE_PREFIX_PATH=" + moved_prefix().string(),
            "-DWEAK_MINIMUM=50"});
  must_run({bin / "cmake", "--build", project.build()});
  EXPECT_THAT(project.run({bin / "ctest"}).output, testing::ContainsRegex("100% tests passed.* out of 1"));
  EXPECT_FALSE(fs::exists(project.build() / "cmutate"));

  must_run({bin / "cmake", "--build", project.build(), "--target", "mutate-strong"});
  EXPECT_THAT(project.report(),
              AllOf(HasSubstr("strong.c"), HasSubstr("\"Killed\""), Not(HasSubstr("\"Survived\""))));

  const ProcessResult all = project.run({bin / "cmake", "--build", ".", "--target", "mutate"});
  EXPECT_FALSE(all.succeeded()) << all.output;
  EXPECT_THAT(project.report(),
              AllOf(HasSubstr("weak.c"), HasSubstr("\"Killed\""), HasSubstr("\"Survived\"")));

  EXPECT_THAT(project.run({bin / "ctest", "-j2", "-L", "mutation", "--output-on-failure"}).output,
              AllOf(HasSubstr("1 tests failed out of 2"), HasSubstr("mutation.weak (Failed)"),
                    HasSubstr("weak.c:1:")));
  EXPECT_THAT(project.run({bin / "cmake", "--build", "."}).output, Not(HasSubstr("Building")));
}

INSTANTIATE_TEST_SUITE_P(With, InstalledModule,
                         testing::Values(Tools{"GccAndNinja", gcc, "Ninja"},
                                         Tools{"ClangAndMake", clang, "Unix Makefiles"},
                                         Tools{"CMake4", gcc, "Ninja", true}),
                         testing::PrintToStringParamName());

TEST(InstalledCMutate, SubjectsStartedTogetherTakeTurnsAndShareOneReport) {
  const TwoLibraries project(with_subjects +
                             "add_custom_target(both)\nadd_dependencies(both mutate-strong mutate-weak)");
  project.configure(
      gcc, {"-GUnix Makefiles", "-DCMAKE_PREFIX_PATH=" + moved_prefix().string(), "-DWEAK_MINIMUM=0"});
  must_run({"make", "-j2", "both"}, project.build());
  EXPECT_THAT(project.report(), AllOf(HasSubstr("strong.c"), HasSubstr("weak.c")));
}

TEST(InstalledCMutate, EnableAddsTheTargetsToAnUneditedProjectAndKeepsTheUsersInclude) {
  const TwoLibraries project("if(NOT HOOKED)\nmessage(FATAL_ERROR unhooked)\nendif()");
  project.write("hook.cmake", "set(HOOKED ON)");
  project.configure(gcc, {"-DCMAKE_PROJECT_INCLUDE=" + (project.source() / "hook.cmake").string()});
  for (int time = 0; time < 2; ++time)
    must_run({moved_prefix() / "bin/cmutate", "enable", "-B", project.build()});
  EXPECT_THAT(project.run({"ctest", "-N", "-L", "mutation"}).output,
              AllOf(HasSubstr("mutation.strong"), HasSubstr("mutation.weak"), HasSubstr("Total Tests: 2")));
  must_run({"ninja", "mutate-strong"}, project.build());
  EXPECT_THAT(project.report(), HasSubstr("\"Killed\""));
}

} // namespace
} // namespace cmutate::test
