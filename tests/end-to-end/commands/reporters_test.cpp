#include "engine/os/linux/tool.hpp"
#include "tests/end-to-end/support/tiny_project.hpp"
#include "tests/support/github_runner.hpp"
#include "tests/support/loopback_server.hpp"
#include "tests/support/parsers.hpp"

#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

constexpr const char* api_key = "k3y-of-the-dashboard";

/// "warning source/src/calc.c:2".
Words annotations_in(const std::string& output) {
  Words found;
  for (RunnerCommand& command : runner_commands(output))
    found.push_back(
        fmt::format("{} {}:{}", command.name, command.properties["file"], command.properties["line"]));
  return found;
}

/// The project is the folder `source` of a repository.
class Reporters : public testing::Test {
protected:
  Reporters() { must_run({"git", "init", "--quiet"}, project_.root()); }

  ProcessResult call(const Words& words, EnvironmentChanges environment = {}) const {
    environment.insert(no_proxy.begin(), no_proxy.end());
    environment.emplace("GITHUB_STEP_SUMMARY", summary());
    return call_cmutate(project_, words, environment);
  }

  /// Through `env`, since the key is withheld from all that these tests start, too.
  ProcessResult call_with_key(const Words& words) const {
    Command command = cmutate_call(project_, words, no_proxy);
    command.arguments.insert(command.arguments.begin(),
                             {"env", std::string("STRYKER_DASHBOARD_API_KEY=") + api_key});
    const ProcessResult result = run_tool(command, {.errors_apart = true});
    EXPECT_THAT(result.output + result.errors, Not(HasSubstr(api_key)));
    return result;
  }

  void use_dashboard(const LoopbackServer& server) const {
    project_.add_settings(
        fmt::format("dashboard: {{project: a/calc, version: main, base_url: '{}'}}", server.url()));
  }

  const TinyProject& project() const { return project_; }
  Path summary() const { return project_.root() / "summary.md"; }
  Path report(const std::string& extension) const {
    return reports_of(project_) / ("mutation-report." + extension);
  }

private:
  TinyProject project_;
};

TEST_F(Reporters, AllWorkFromARunAndCheckpointsPublishNothing) {
  const LoopbackServer server(http_answer(200, R"({"href": "/calc"})"));
  use_dashboard(server);
  project().add_settings("reports: {checkpoint_every: 1}");
  project().add_test("t");
  project().configure();
  const ProcessResult run = call({"run", "--reporters=terminal,github,sarif,junit,markdown"});
  EXPECT_EQ(run.code, 1) << run.errors;
  EXPECT_THAT(annotations_in(run.output),
              ElementsAre("warning source/src/calc.c:2", "notice source/src/calc.c:3"));
  EXPECT_EQ(read_file(summary()), "\n" + read_file(report("md")));
  EXPECT_EQ(json::parse(read_file(report("sarif")))["runs"][0]["results"].size(), 2U);
  EXPECT_THAT(members_of(xml_elements(read_file(report("xml"))), "testsuite", "name"),
              ElementsAre("source/src/calc.c"));

  EXPECT_THAT(call_with_key({"report"}).output, HasSubstr("in `gap`"));
  EXPECT_THAT(server.requests(), IsEmpty()) << "a key and a project alone ask for no upload";
  const ProcessResult scoped =
      call_with_key({"run", "gap", "--force", "--reporters=dashboard", "--format=json"});
  EXPECT_EQ(json::parse(scoped.output)["dashboard"], "/calc");
  ASSERT_EQ(server.requests().size(), 1U);
  EXPECT_EQ(json::parse(server.requests()[0].body)["files"]["src/calc.c"]["mutants"].size(), 3U);

  call({"clean", "--all"});
  for (const Path& left : fs::directory_iterator(reports_of(project())))
    EXPECT_EQ(left.filename(), "cmutate.lock");
}

TEST_F(Reporters, TheDashboardGetsNoPendingMutant) {
  const LoopbackServer server(http_answer(200, R"({"href": "/calc"})"));
  use_dashboard(server);
  project().add_test("t", "int main(void) { return !gap(2, 1) || !sum(2, 3); }");
  project().configure();
  EXPECT_THAT(call_with_key({"run", "--fail-fast", "-j1", "--reporters=terminal,dashboard"}).output,
              HasSubstr(" pending"));
  ASSERT_EQ(server.requests().size(), 1U);
  EXPECT_THAT(server.requests()[0].body, Not(HasSubstr("\"Pending\"")));
}

TEST_F(Reporters, AllWorkAfterCtestFromTheLatestResultsWithoutTheJsonReporter) {
  project().add_settings("reporters: [terminal]");
  project().add_test("t");
  project().configure();
  call({"enable"});
  const Command ctest{{"ctest", "-L", "mutation", "--no-tests=error"},
                      project().build(),
                      {{"XDG_CACHE_HOME", project().root() / "cache"}}};
  EXPECT_THAT(run_tool(ctest).output, HasSubstr("mutation.calc (Failed)"));
  EXPECT_FALSE(fs::exists(report("json")));

  const ProcessResult stored =
      call({"report", "--reporters=github,json,sarif,junit,markdown", "--format=json"});
  EXPECT_EQ(json::parse(stored.output)["reports"].size(), 4U);
  EXPECT_THAT(annotations_in(stored.errors),
              ElementsAre("warning source/src/calc.c:2", "notice source/src/calc.c:3"));

  project().replace("tests/t.c", "!gap(2, 1)", "gap(2, 1) != 1");
  EXPECT_TRUE(run_tool(ctest).succeeded());
  EXPECT_THAT(annotations_in(call({"report", "--reporters=github"}).output),
              ElementsAre("notice source/src/calc.c:3"));
}

TEST_F(Reporters, ATestsNameAndOutputAndTheSourceGiveGithubNoCommand) {
  project().replace("src/calc.c", "a - b; }", "a - b; } // " + awkward_text);
  project().write("said.txt", awkward_text + "\n");
  project().add_program("t", TinyProject::usual_test);
  project().add_cmake(
      "add_test(NAME [=[::error::t ##[error]u]=] COMMAND sh -c \"cat said.txt; $<TARGET_FILE:t>\"\n"
      "         WORKING_DIRECTORY ${CMAKE_SOURCE_DIR})");
  project().configure();
  const ProcessResult run = call({"run", "-v", "--all-logs", "--suggest-tests"});
  EXPECT_THAT(run.output, testing::AllOf(HasSubstr("in `gap`"), HasSubstr("error]u")));
  EXPECT_THAT(annotations_in(run.output + run.errors), IsEmpty());
  const std::string id = mutants_in(mutate(project(), {"--all-logs"}), "gap").at(0).id;
  for (const Words& words : {Words{"show", id}, {"show", id, "--format=json"}, {"try", id, "-v"}}) {
    const ProcessResult result = call(words);
    EXPECT_THAT(result.output, HasSubstr("error]b %0A"));
    EXPECT_THAT(annotations_in(result.output + result.errors), IsEmpty()) << result.output;
  }
}

TEST_F(Reporters, AMissingKeyStopsTheRunBeforeItStarts) {
  const LoopbackServer server(http_answer(200, R"({"href": "/calc"})"));
  use_dashboard(server);
  project().add_test("t");
  project().configure();
  const ProcessResult result = call({"run", "--reporters=json,dashboard"});
  EXPECT_EQ(result.code, 2);
  EXPECT_THAT(result.errors, HasSubstr("STRYKER_DASHBOARD_API_KEY is not set"));
  EXPECT_FALSE(fs::exists(reports_of(project()) / "mutation-history.sqlite3"));
  EXPECT_THAT(server.requests(), IsEmpty());
}

TEST_F(Reporters, ARefusedUploadLeavesTheReportsAndTheKeyReachesNoChildOrFile) {
  const LoopbackServer server(http_answer(401, std::string("bad key ") + api_key));
  use_dashboard(server);
  project().add_cmake("file(WRITE ${CMAKE_BINARY_DIR}/seen \"$ENV{STRYKER_DASHBOARD_API_KEY}\")\n"
                      "add_custom_command(TARGET calc POST_BUILD COMMAND env > seen-by-build)");
  project().add_test("t", "int main(void) { return system(\"env\") || sum(2, 3) != 5; }");
  const ProcessResult run =
      call_with_key({"run", "-v", "--all-logs", "--reporters=terminal,json,html,dashboard"});
  EXPECT_EQ(run.code, 2);
  EXPECT_THAT(run.errors, HasSubstr("refused the key with HTTP 401: bad key ***"));
  EXPECT_THAT(run.output, HasSubstr("1 killed"));
  EXPECT_THAT(server.requests().at(0).head, HasSubstr(api_key));

  const std::string id = json::parse(read_file(report("json")))["files"]["src/calc.c"]["mutants"][0]["id"];
  EXPECT_THAT(call_with_key({"show", id, "-v"}).output, HasSubstr("CMUTATE_MUTANT_ID="));
  EXPECT_THAT(call_with_key({"try", id, "--", "env"}).output, HasSubstr("CMUTATE_MUTANT_ID="));
  EXPECT_THAT(call_with_key({"doctor"}).output, HasSubstr("dashboard.project"));
  EXPECT_EQ(
      json::parse(call_with_key({"report", "--reporters=dashboard", "--format=json"}).output)["exitCode"], 2);
  EXPECT_EQ(run_tool({{"grep", "-rl", api_key, project().root()}}).code, 1) << "no file holds it";
}

} // namespace
} // namespace cmutate::test
