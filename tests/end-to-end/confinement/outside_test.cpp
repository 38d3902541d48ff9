// Mutants that act on what lies outside their run.
#include "engine/os/linux/host.hpp"
#include "engine/os/linux/tool.hpp"
#include "engine/store/result_store.hpp"
#include "tests/end-to-end/support/tiny_project.hpp"
#include "tests/support/actor.hpp"
#include "tests/support/outside_socket.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <sys/stat.h>

namespace cmutate::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::IsEmpty;

/// With namespaces and without, and with a folder that no overlay covers.
class Outside : public testing::TestWithParam<bool> {
protected:
  Path file() const { return folder_.path() / "notes"; }

  static EnvironmentChanges environment() { return GetParam() ? EnvironmentChanges() : no_namespaces; }

  /// Only the mutant of `sum` runs these statements.
  void add_test_whose_mutant_runs(const std::string& statements) const {
    project.add_test("unit", fmt::format(R"(#include <arpa/inet.h>
#include <signal.h>
#include <sys/stat.h>
int reach(int port) {{
  struct sockaddr_in to = {{AF_INET, htons(port), {{htonl(INADDR_LOOPBACK)}}}};
  return connect(socket(AF_INET, SOCK_STREAM, 0), (struct sockaddr*)&to, sizeof to);
}}
int main(void) {{
  gap(2, 1);
  if (sum(2, 3) == 5) return 0;
  {}
}})",
                                         statements));
  }

  MutantStatus judge_sum(const Words& options = {}) const {
    project.configure();
    Words words = {"--force"};
    words.insert(words.end(), options.begin(), options.end());
    return mutants_in(mutate(project, words, environment()), "sum").at(0).status;
  }

  TinyProject project;

private:
  TemporaryFolder folder_{installation_prefix()};
};
INSTANTIATE_TEST_SUITE_P(Namespaces, Outside, testing::Bool());

TEST_P(Outside, AMutantsChangesThereAreThrownAwayAndItsVerdictIsTheTrueOne) {
  write_file(file(), "precious");
  add_test_whose_mutant_runs(fmt::format(
      R"(return fopen("{0}", "w") && chmod("{0}", 0400) == 0 && unlink("{0}") == 0 && access("{0}", F_OK) != 0;)",
      file().native()));
  EXPECT_EQ(judge_sum().verdict, Verdict::killed);
  EXPECT_EQ(judge_sum({"--isolation", "rebuild"}).verdict, Verdict::killed);
  EXPECT_EQ(call_cmutate(project, {"verify"}, environment()).code, 0);
  EXPECT_EQ(read_file(file()), "precious");
}

TEST_P(Outside, SoAreThoseOfAProgramThatTheBuildRuns) {
  write_file(file(), "precious");
  project.add_program("generator", fmt::format(R"(int main(void) {{
  int failed = sum(2, 3) != 5 && unlink("{}") != 0;
  return fputc(failed, fopen("generated", "w")) < 0;
}})",
                                               file().native()));
  project.add_test("unit", R"(int main(void) { return fgetc(fopen("generated", "r")); })");
  project.add_cmake("add_dependencies(unit generator)\n"
                    "add_custom_command(TARGET generator POST_BUILD COMMAND generator)");
  const MutantStatus status = judge_sum();
  EXPECT_EQ(status.lane, Lane::rebuild);
  EXPECT_EQ(status.verdict, Verdict::survived) << status.reason;
  EXPECT_EQ(read_file(file()), "precious");
}

TEST_P(Outside, TheUsersProgramsThereAreNotReplacedByTheCopys) {
  project.add_test("unit");
  project.add_cmake(fmt::format(
      "add_custom_command(TARGET unit POST_BUILD COMMAND cp $<TARGET_FILE:unit> {})", file().native()));
  const Path program = file().parent_path() / "bin/unit";
  project.configure(gcc, {"-DCMAKE_RUNTIME_OUTPUT_DIRECTORY=" + program.parent_path().native()});
  project.compile();
  const std::string users = read_file(program);
  const Results results = mutate(project, {}, environment());
  EXPECT_EQ(verdicts_by_function(results), usual_verdicts);
  EXPECT_THAT(results.warnings, testing::ElementsAre(HasSubstr("tries to write to " + file().native())));
  EXPECT_EQ(call_cmutate(project, {"verify"}, environment()).code, 0);

  project.add_cmake("add_test(NAME installed COMMAND " + file().native() + ")");
  EXPECT_THAT(call_cmutate(project, {"run"}, environment()).errors,
              HasSubstr("the test installed uses that file"));
  project.replace("CMakeLists.txt", "COMMAND " + file().native(),
                  "COMMAND sh -c \"exec " + file().native() + "\"");
  EXPECT_THAT(call_cmutate(project, {"run"}, environment()).errors,
              HasSubstr("the test installed may use that file"));
  EXPECT_TRUE(read_file(program) == users && read_file(file()) == users);
}

TEST_P(Outside, ATestThatWritesThereNeedsNoSetting) {
  write_file(file(), "from the last ctest");
  project.add_test("unit", fmt::format(R"(int main(void) {{
  FILE* file = fopen("{0}", "w");
  return !gap(2, 1) || fputc(sum(2, 3), file) < 0 || fclose(file) || fgetc(fopen("{0}", "r")) != 5;
}})",
                                       file().native()));
  project.configure();
  const Results results = mutate(project, {}, environment());
  EXPECT_EQ(verdicts_by_function(results), usual_verdicts);
  EXPECT_THAT(results.warnings, IsEmpty());
  EXPECT_EQ(read_file(file()), "from the last ctest");
}

TEST_P(Outside, ATestThatNoStandInCanServeIsRefusedUntilTheFolderIsNamed) {
  if (GetParam() && is_within(file(), "/tmp")) GTEST_SKIP() << "the build folder gets an overlay";
  ASSERT_EQ(mkfifo(file().c_str(), 0600), 0);
  project.add_test("unit");
  project.add_test("scribe",
                   fmt::format(R"(int main(void) {{ return open("{}", O_RDWR) < 0; }})", file().native()));
  project.configure();
  EnvironmentChanges without_home = environment();
  without_home["HOME"] = project.root();
  const ProcessResult refusal = call_cmutate(project, {"run"}, without_home);
  EXPECT_EQ(refusal.code, 2);
  EXPECT_THAT(refusal.errors,
              AllOf(HasSubstr("scribe"), HasSubstr("not allowed to write to " + file().native()),
                    HasSubstr("tests.writable")));

  project.add_settings(writable_setting(file().parent_path()));
  const Results results = mutate(project, {}, without_home);
  EXPECT_EQ(verdicts_by_function(results), usual_verdicts);
  EXPECT_THAT(results.warnings, IsEmpty());
}

TEST_P(Outside, AFailureAfterADenialIsNoKillAndNamesTheAct) {
  const OutsideSocket server(SOCK_STREAM);
  add_test_whose_mutant_runs("return reach(" + server.name() + ") != 0;");
  for (const char* isolation : {"fork", "rebuild"}) {
    const MutantStatus status = judge_sum({"--isolation", isolation});
    EXPECT_EQ(status.verdict, Verdict::runtime_error);
    EXPECT_EQ(status.reason,
              "unit exited with code 1, and was not allowed to reach 127.0.0.1:" + server.name());
  }
  project.add_test("second", "int main(void) { usleep(20000); return sum(2, 3) != 5; }");
  EXPECT_EQ(judge_sum().verdict, Verdict::killed) << "a test that is denied nothing still decides";
  EXPECT_EQ(server.arrivals(), 0);
}

TEST_P(Outside, ASurvivorThatWasDeniedSomethingSaysSo) {
  add_test_whose_mutant_runs("return kill(getppid(), SIGCONT), 0;");
  const MutantStatus status = judge_sum();
  EXPECT_EQ(status.verdict, Verdict::survived);
  EXPECT_THAT(status.reason, HasSubstr("not allowed to signal a process outside its run"));
}

TEST_P(Outside, TestsKeepTheirDatabaseWithNoSetting) {
  const OutsideSocket by_port(SOCK_STREAM);
  const OutsideSocket by_file(SOCK_STREAM, project.root() / "database");
  project.add_program("unit", TinyProject::usual_test);
  project.add_cmake(fmt::format(R"(add_test(NAME unit COMMAND sh -ec "{0} reach connect {1}
{0} reach connect {2}
{0} serve connect 0
./unit"))",
                                actor_program().native(), by_port.name(), by_file.name()));
  project.configure();
  // The second run takes the baseline from the cache.
  EXPECT_EQ(verdicts_by_function(mutate(project, {"gap"}, environment())).at("gap"), "survived");
  const Results results = mutate(project, {"--isolation", "rebuild"}, environment());
  EXPECT_EQ(verdicts_by_function(results), usual_verdicts);
  EXPECT_EQ(call_cmutate(project, {"verify"}, environment()).code, 0);
  EXPECT_THAT(call_cmutate(project, {"try", mutants_in(results, "gap").at(0).id}, environment()).output,
              testing::Not(HasSubstr("not allowed")));
}

/// On what looks like a kernel without Landlock, or without seccomp.
ProcessResult call_without(const std::string& feature, Command command) {
  command.arguments.insert(command.arguments.begin(), {actor_program(), "without", feature});
  return run_tool(command, {.errors_apart = true});
}

TEST_P(Outside, MutantsRunUnconfinedOnlyOnAMachineDeclaredDisposable) {
  project.add_test("unit");
  project.configure();
  const std::string missing = GetParam() ? "seccomp" : "landlock";
  const auto call = [&](const Words& words) {
    return call_without(missing, cmutate_call(project, words, environment()));
  };
  const ProcessResult refusal = call({"run"});
  EXPECT_EQ(refusal.code, 2);
  EXPECT_THAT(refusal.errors, HasSubstr("tests.disposable_machine"));
  EXPECT_THAT(call({"doctor", "--format", "json"}).output,
              testing::ContainsRegex(R"("confinesMutants": ?false)"));
  EXPECT_EQ(call({"run", "--dry-run"}).code, 0);

  project.add_settings("tests: {disposable_machine: true}");
  EXPECT_EQ(call({"run", "--min-score", "0"}).code, 0);
  EXPECT_EQ(verdicts_by_function(load_results(reports_of(project))), usual_verdicts);
}

TEST(WithoutLandlock, ReadOnlyMountsConfineMutants) {
  if (!has_mount_namespaces()) GTEST_SKIP() << "this machine allows no mount namespaces";
  const TemporaryFolder outside(installation_prefix());
  write_file(outside.path() / "notes", "precious");
  const TinyProject project;
  project.add_test("unit", fmt::format(R"(int main(void) {{
  int is_ordinary = gap(2, 1) && tmpfile() && fopen("output", "w") && access("/etc", W_OK) != 0;
  return !is_ordinary || (sum(2, 3) != 5 && unlink("{}/notes") == 0);
}})",
                                       outside.path().native()));
  project.configure();
  const ProcessResult result = call_without("landlock", cmutate_call(project, {"run", "--min-score", "0"}));
  ASSERT_EQ(result.code, 0) << result.errors;
  EXPECT_EQ(verdicts_by_function(load_results(reports_of(project))), usual_verdicts);
  EXPECT_EQ(read_file(outside.path() / "notes"), "precious");
}

} // namespace
} // namespace cmutate::test
