// A test finds what it finds under `ctest`.
#include "tests/end-to-end/support/tiny_project.hpp"

#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

using testing::HasSubstr;

/// With namespaces, and without.
class Surroundings : public testing::TestWithParam<bool> {
protected:
  EnvironmentChanges environment = GetParam() ? EnvironmentChanges() : no_namespaces;
  TinyProject project;
};
INSTANTIATE_TEST_SUITE_P(Namespaces, Surroundings, testing::Bool());

TEST_P(Surroundings, HomeHasItsContentsAndKeepsThem) {
  const TemporaryFolder home;
  write_file(home.path() / ".sum", "5");
  environment["HOME"] = home.path();
  project.add_test("unit", R"(#include <sys/stat.h>
int main(void) {
  int expected = 0;
  if (chdir(getenv("HOME")) || fscanf(fopen(".sum", "r"), "%d", &expected) != 1) return 1;
  return unlink(".sum") || mkdir(".app", 0700) || !fopen(".app/state", "w") || !gap(2, 1) || sum(2, 3) != expected;
})");
  project.configure();
  EXPECT_EQ(verdicts_by_function(mutate(project, {}, environment)), usual_verdicts);
  EXPECT_THAT(std::vector<Path>(fs::directory_iterator(home.path()), {}),
              testing::ElementsAre(home.path() / ".sum"));
}

TEST_P(Surroundings, AForkHasTheArgumentsAndVariablesOfAPlainRun) {
  environment["TMPDIR"] = std::nullopt;
  project.add_program("unit", R"(int main(int count, char** words) {
  return words[count] || getenv("LD_BIND_NOW") || getenv("TMPDIR") || !gap(2, 1) || sum(2, 3) != 5;
})");
  project.add_cmake("add_test(NAME long COMMAND unit " + std::string(500, 'x') +
                    ")\nadd_test(NAME short COMMAND unit)");
  project.configure();
  const Results results = mutate(project, {"--jobs", "1"}, environment);
  EXPECT_EQ(verdicts_by_function(results), usual_verdicts);
  EXPECT_EQ(mutants_in(results, "gap").at(0).status.lane, Lane::fork);
  EXPECT_THAT(results.warnings, testing::IsEmpty());
}

TEST_P(Surroundings, GitFindsARepositoryAroundTheProject) {
  project.add_test("unit");
  project.add_cmake(
      R"cmake(add_test(NAME git COMMAND sh -ec "git rev-parse HEAD; ! git status -s | grep cmutate"
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}))cmake");
  write_file(project.root() / ".gitignore", "/build\n/cache\n");
  make_repository(project.root());
  project.configure();
  const Results results = mutate(project, {"--isolation", "rebuild", "--targeting", "reach"}, environment);
  EXPECT_THAT(results.warnings, testing::IsEmpty());
}

TEST_P(Surroundings, ATestThatFailsOnlyInTheCopyIsCalledThat) {
  project.add_test("curious", R"(int main(void) {
  char line[4096];
  fclose(fopen("trace", "w"));
  for (FILE* maps = fopen("/proc/self/maps", "r"); fgets(line, sizeof line, maps);)
    if (__builtin_strstr(line, "libcmutate")) return puts("not at home"), 1;
  return !sum(2, 3);
})");
  project.configure();
  project.compile();
  const ProcessResult result = call_cmutate(project, {"run"}, environment);
  EXPECT_EQ(result.code, 2);
  EXPECT_THAT(result.errors, HasSubstr("curious passes in " + project.build().native()));
  EXPECT_THAT(result.errors, testing::ContainsRegex("fails in CMutate's copy, /[^\n]*\n.*not at home"));
  EXPECT_FALSE(fs::exists(project.build() / "trace"));

  project.add_test("broken", "int main(void) { return 1; }");
  project.add_test("unit");
  project.compile();
  const std::vector<std::string> warnings = mutate(project, {}, environment).warnings;
  EXPECT_THAT(warnings, testing::Contains(HasSubstr("curious passes in")));
  EXPECT_THAT(warnings, testing::Not(testing::Contains(HasSubstr("broken passes in"))));
}

} // namespace
} // namespace cmutate::test
