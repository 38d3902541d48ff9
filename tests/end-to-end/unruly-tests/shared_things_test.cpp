// Tests that use what all workers share, or start other processes.
#include "tests/end-to-end/support/tiny_project.hpp"
#include "tests/support/loopback_port.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

/// Many survivors after a few kills, so that workers meet, and whatever one disturbs shows as a false kill.
class ParallelWorkers : public testing::Test {
protected:
  /// The test holds something from `take`, which must be true, until `release`. A kill skips the release.
  void add_test(const std::string& name, const std::string& take, const std::string& release) const {
    project.add_test(name, fmt::format(R"(#include <arpa/inet.h>
#include <sys/file.h>
int many(int);
int main(void) {{
  int had_it = {};
  if (sum(2, 3) != 5) abort();
  gap(2, 1), many(1);
  usleep(20000);
  {};
  return !had_it;
}})",
                                       take, release));
  }

  void add_test_with_file(const std::string& name, const Path& file) const {
    add_test(name, fmt::format(R"(open("{}", O_CREAT | O_EXCL, 0600) >= 0)", file.native()),
             fmt::format(R"(unlink("{}"))", file.native()));
  }

  void expect_true_verdicts(const EnvironmentChanges& environment = {}) const {
    project.add_code("int many(int a) { return a + 1 + 2 + 3 + 4 + 5 + 6; }");
    project.configure();
    Verdicts expected = usual_verdicts;
    expected["many"] = "survived survived survived survived survived survived";
    EXPECT_EQ(verdicts_by_function(mutate(project, {"--jobs", "4"}, environment)), expected);
  }

  TinyProject project;
};

std::string listening_on_a_fixed_port() {
  return fmt::format(
      "bind(socket(AF_INET, SOCK_STREAM, 0), (struct sockaddr*)&(struct sockaddr_in){{AF_INET, "
      "htons({}), {{htonl(INADDR_LOOPBACK)}}}}, sizeof(struct sockaddr_in)) == 0",
      LoopbackPort().number());
}

TEST_F(ParallelWorkers, ATestOnAFixedPortNeverMeetsItself) {
  add_test("server", listening_on_a_fixed_port(), "");
  expect_true_verdicts();
}

/// The name is fixed for the project under test, and yet no other program's.
class FixedName {
public:
  explicit FixedName(const ScratchProject& project) : path_("/tmp" / project.root().filename() += ".lock") {}
  ~FixedName() { (void)try_remove_tree(path_); }
  FixedName(const FixedName&) = delete;
  FixedName& operator=(const FixedName&) = delete;

  const Path& path() const { return path_; }

private:
  Path path_;
};

TEST_F(ParallelWorkers, AFixedNameInTmpDisturbsNoOtherRun) {
  const FixedName name(project);
  add_test_with_file("locker", name.path());
  expect_true_verdicts();
}

TEST_F(ParallelWorkers, AFixedNameInTmpDisturbsNoOtherRunWithoutNamespaces) {
  const FixedName name(project);
  add_test_with_file("locker", name.path());
  expect_true_verdicts(no_namespaces);
}

TEST_F(ParallelWorkers, AFixedNameInTheBuildFolderDisturbsNoOtherRunWithoutNamespaces) {
  add_test_with_file("locker", "lock");
  expect_true_verdicts(no_namespaces);
}

TEST_F(ParallelWorkers, ResourceLocksAndRunSerialAreObeyed) {
  // CMutate cannot notice a lock on a file that is only read.
  write_file(project.root() / "device", "");
  for (const char* name : {"first", "second", "serial"})
    add_test(
        name,
        fmt::format(R"(flock(open("{}/device", O_RDONLY), LOCK_EX | LOCK_NB) == 0)", project.root().native()),
        "");
  project.add_cmake("set_tests_properties(first second PROPERTIES RESOURCE_LOCK device)\n"
                    "set_tests_properties(serial PROPERTIES RUN_SERIAL ON)");
  project.add_settings(writable_setting(project.root() / "device"));
  expect_true_verdicts();
}

TEST(OtherProcesses, AChildWithAnEmptyEnvironmentStillHasTheMutant) {
  const TinyProject project;
  project.add_program("child", TinyProject::usual_test);
  project.add_test("parent", R"(#include <spawn.h>
#include <sys/wait.h>
int main(void) {
  int status = 1;
  posix_spawn(0, "./child", 0, 0, (char*[]){"child", 0}, (char*[]){0});
  wait(&status);
  return status != 0;
})");
  project.configure();
  EXPECT_EQ(verdicts_by_function(mutate(project)), usual_verdicts);
  EXPECT_EQ(verdicts_by_function(mutate(project, {"--targeting", "coverage", "--force"})).at("sum"),
            "killed");
}

TEST(OtherProcesses, AFixturesDaemonServesItsTestAndIsStoppedByTheCleanUp) {
  const TinyProject project;
  project.add_test("start", R"(#include <sys/stat.h>
int main(void) {
  mkfifo("answers", 0600);
  int daemon = fork();
  if (daemon != 0) return fprintf(fopen("pid", "w"), "%d", daemon) < 0;
  setsid(), close(1), close(2);
  char answers[] = {sum(2, 3), gap(2, 0)};
  write(open("answers", O_WRONLY), answers, 2);
  pause();
})");
  project.add_test("ask", R"(int main(void) {
  char answers[2];
  return read(open("answers", O_RDONLY), answers, 2) != 2 || answers[0] != 5 || answers[1] != 2;
})");
  project.add_cmake(R"cmake(add_test(NAME stop COMMAND sh -c "kill $(cat pid)")
set_tests_properties(start PROPERTIES FIXTURES_SETUP daemon)
set_tests_properties(ask PROPERTIES FIXTURES_REQUIRED daemon)
set_tests_properties(stop PROPERTIES FIXTURES_CLEANUP daemon))cmake");
  project.configure();
  const Results results = mutate(project);
  EXPECT_EQ(verdicts_by_function(results), usual_verdicts);
  EXPECT_THAT(results.warnings, testing::Not(testing::Contains(testing::HasSubstr("kill nothing"))));
}

TEST(Depends, TheEarlierTestRunsFirstEvenIfTheLaterPassesWithoutIt) {
  const TinyProject project;
  project.add_test("writer", R"(int main(void) { fputc(sum(2, 3), fopen("result", "w")); return 0; })");
  project.add_test(
      "reader", R"(int main(void) { FILE* file = fopen("result", "r"); return file && fgetc(file) != 5; })");
  project.add_cmake("set_tests_properties(reader PROPERTIES DEPENDS writer)");
  project.configure();
  EXPECT_EQ(verdicts_by_function(mutate(project)).at("sum"), "killed");
}

} // namespace
} // namespace cmutate::test
