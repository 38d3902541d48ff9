#include "tests/end-to-end/support/gates.hpp"
#include "tests/end-to-end/support/tiny_project.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

using Names = std::set<std::string>;

/// Each function has a test of its own, which takes its addend from one kind of input. The function's mutant
/// survives while that is 0.
class AddendProject : public TinyProject {
public:
  AddendProject() {
    write("src/calc.c", "");
    write("README.md", "0");
    write("NOTES.md", "");
    write("tests/cases/.keep", "");
    write("tests/run.sh", "exec \"$1\" by_script \"${SCRIPT_ADDEND:-0}\"\n");
    write_file(outside() / "addend", "0");
    add_cmake("# 0");
    build_plugin(0);
    std::string checks;
    for (const auto& [name, addend] : addends) {
      add_code(fmt::format("int {}(int a, int b) {{ return a + b; }}", name));
      checks += fmt::format("int {0}(int, int); if (!strcmp(words[1], \"{0}\")) {{ int n = {1}; return "
                            "{0}(2, n) != 2 + n; }}\n",
                            name, addend);
      if (name != "by_script")
        add_cmake(fmt::format("add_test(NAME {0} COMMAND checks {0} WORKING_DIRECTORY ${{CMAKE_SOURCE_DIR}})",
                              name));
    }
    add_program("checks", "#include <dlfcn.h>\n#include <glob.h>\n#include <string.h>\n#define OUTSIDE \"" +
                              outside().native() + R"("
static int digit(const char* path, char after) {
  FILE* file = fopen(path, "r");
  while (after && fgetc(file) != after) continue;
  int number = 0;
  return fscanf(file, "%d", &number) == 1 ? number : 0;
}
int main(int count, char** words) {
  glob_t found;
)" + checks + "}");
    add_cmake("target_link_libraries(checks dl)\n"
              "add_test(NAME by_script COMMAND sh ${CMAKE_SOURCE_DIR}/tests/run.sh $<TARGET_FILE:checks>)");
    configure();
  }

  Path outside() const { return root() / "outside"; }

  void build_plugin(int addend) const {
    write_file(outside() / "addend.c", fmt::format("int addend = {};", addend));
    must_run({"gcc", "-shared", "-fPIC", "addend.c", "-o", "plugin.so"}, outside());
  }

private:
  static inline const std::map<std::string, std::string> addends = {
      {"by_readme", R"(digit("README.md", 0))"},
      {"by_cmake_file", R"(digit("CMakeLists.txt", '#'))"},
      {"by_outside_file", R"(digit(OUTSIDE "/addend", 0))"},
      {"by_missing_file", R"(access("tests/thorough", F_OK) == 0)"},
      {"by_listing", R"(glob("tests/cases/*", 0, NULL, &found) == 0)"},
      {"by_plugin", R"(*(int*)dlsym(dlopen(OUTSIDE "/plugin.so", RTLD_NOW), "addend"))"},
      {"by_variable", R"(getenv("THOROUGH") != NULL)"},
      {"by_script", "atoi(words[2])"}};
};

Names killed_functions(const Results& results) {
  Names killed;
  for (const auto& [function, verdict] : verdicts_by_function(results))
    if (verdict == "killed") killed.insert(function);
  return killed;
}

TEST(ReadInputs, AChangeRunsAgainExactlyTheMutantsWhoseTestsReadIt) {
  const AddendProject project;
  EnvironmentChanges environment = {{"BUILD_JOB_NUMBER", "1"}};
  Names killed;
  const auto expect_new_kills = [&](const Names& functions) {
    const Results results = mutate(project, {}, environment);
    killed.insert(functions.begin(), functions.end());
    EXPECT_EQ(killed_functions(results), killed);
    return rerun_functions(results);
  };
  expect_new_kills({});

  project.write("NOTES.md", "Nobody reads this.");
  project.write("tests/new.txt", "");
  environment["BUILD_JOB_NUMBER"] = "2";
  const Results unchanged = mutate(project, {}, environment);
  EXPECT_EQ(rerun_functions(unchanged), Names());
  EXPECT_EQ(unchanged.work.baseline_runs, 0U);

  project.write("README.md", "1");
  write_file(project.outside() / "addend", "1");
  project.write("tests/cases/first", "");
  environment["SCRIPT_ADDEND"] = "1";
  const Names first = {"by_readme", "by_outside_file", "by_listing", "by_script"};
  EXPECT_EQ(expect_new_kills(first), first);

  project.write("tests/thorough", "");
  project.build_plugin(1);
  environment["THOROUGH"] = "";
  const Names second = {"by_missing_file", "by_plugin", "by_variable"};
  Names rerun = expect_new_kills(second);
  rerun.erase("by_script"); // the program that the script starts names the variable
  EXPECT_EQ(rerun, second);

  project.replace("CMakeLists.txt", "# 0", "# 1");
  expect_new_kills({"by_cmake_file"});
  project.replace("CMakeLists.txt", "# 1", "# 0");
  killed.erase("by_cmake_file");
  EXPECT_EQ(expect_new_kills({}), Names{"by_cmake_file"});
}

TEST(ReadInputs, ThoseOfTheBuildCountToo) {
  const TinyProject project;
  const Path outside = project.root() / "outside";
  const auto archive = [&](int addend) {
    write_file(outside / "addend.c", fmt::format("int addend = {};", addend));
    must_run({"sh", "-ec", "gcc -c addend.c; ar rc libaddend.a addend.o"}, outside);
  };
  archive(1);
  project.add_test("unit", "extern int addend; int main(void) { return sum(2, addend) != 2 + addend; }");
  project.write("sample.txt", "1");
  project.add_program("step", R"(int main(int count, char** words) {
    int sample = fgetc(fopen(words[1], "r")) - '0';
    return gap(2, sample) != 2 - sample;
  })");
  project.add_cmake(
      fmt::format("target_link_libraries(unit -L{} addend)\nadd_dependencies(unit step)\n"
                  "add_custom_command(TARGET step POST_BUILD COMMAND step ${{CMAKE_SOURCE_DIR}}/sample.txt)",
                  outside.native()));
  project.configure();
  EXPECT_EQ(killed_functions(mutate(project)), (Names{"sum", "gap"}));
  project.write("README.md", "");
  EXPECT_EQ(rerun_functions(mutate(project)), Names());
  project.write("sample.txt", "0");
  EXPECT_EQ(killed_functions(mutate(project)), Names{"sum"});
  archive(0);
  EXPECT_EQ(killed_functions(mutate(project)), Names());
}

TEST(ReadInputs, AreNotRecordedWhereThatFailsTheTest) {
  const TinyProject project;
  project.add_test("unit", R"(#include <signal.h>
#include <sys/time.h>
static void tick(int number) {}
int main(void) {
  sigaction(SIGALRM, &(struct sigaction){.sa_handler = tick}, NULL);
  setitimer(ITIMER_REAL, &(struct itimerval){{0, 50}, {0, 50}}, NULL);
  for (int round = 0; round < 20000; ++round)
    if (access(".", F_OK) != 0) return 1;
  return !gap(2, 1) || sum(2, 3) != 5;
})");
  project.configure();
  EXPECT_EQ(verdicts_by_function(mutate(project)), usual_verdicts);
}

} // namespace
} // namespace cmutate::test
