#include "engine/mutants/operators/catalogue.hpp"
#include "engine/os/linux/tool.hpp"
#include "engine/support/installation.hpp"
#include "tests/support/scratch.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace cmutate::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

class Cli : public testing::Test {
protected:
  Cli() {
    project_.write("CMakeLists.txt",
                   "cmake_minimum_required(VERSION 3.20)\nproject(tiny C)\nadd_library(tiny tiny.c)\n");
    project_.write("tiny.c", "int below(int a, int b) { return a + 1 < b; }\n");
  }

  /// In the project's sources.
  ProcessResult call(std::vector<std::string> words, const EnvironmentChanges& environment = {}) const {
    words.insert(words.begin(), cmutate_program());
    return run_tool({words, project_.source(), environment}, {.errors_apart = true, .timeout = 120});
  }

  json call_for_json(std::vector<std::string> words) const {
    words.emplace_back("--format=json");
    const ProcessResult result = call(words);
    EXPECT_TRUE(result.succeeded()) << result.errors;
    return json::parse(result.output);
  }

  void expect_refusal(const std::vector<std::string>& words, const std::string& message) const {
    const ProcessResult result = call(words);
    EXPECT_EQ(result.code, 2);
    EXPECT_EQ(result.output, "");
    EXPECT_THAT(result.errors, testing::AllOf(HasSubstr("error: "), HasSubstr(message)));
  }

  const ScratchProject& project() const { return project_; }

private:
  ScratchProject project_;
};

json setting_named(const json& findings, const std::string& name) {
  for (const json& setting : findings.at("settings"))
    if (setting["name"] == name) return setting;
  return nullptr;
}

TEST_F(Cli, PrintsItsVersion) {
  EXPECT_EQ(call({"--version"}).output, "cmutate " + std::string(version()) + "\n");
  EXPECT_EQ(call_for_json({"version"}).at("version"), version());
}

TEST_F(Cli, HelpListsCommandsAndTheirOptions) {
  EXPECT_THAT(call({"--help"}).output, HasSubstr("operator list"));
  EXPECT_THAT(call({"run", "--help"}).output, HasSubstr("--min-score N"));
  EXPECT_EQ(call({"help", "run"}).output, call({"run", "-h"}).output);
  EXPECT_THAT(call({"history", "--help"}).output, HasSubstr("cmutate history gc --older-than"));
  EXPECT_EQ(call({}).code, 2);
}

TEST_F(Cli, AUsageErrorIsExitTwoWithACure) {
  expect_refusal({"docter"}, "Did you mean `cmutate doctor`?");
  expect_refusal({"completion", "csh"}, "Name bash, zsh or fish.");
  expect_refusal({"operator"}, "`cmutate operator list`");
  expect_refusal({"run", "--min-scor=5"}, "Did you mean --min-score?");
  expect_refusal({"run", "--jobs"}, "--jobs needs a value");
  expect_refusal({"version", "extra"}, "does not expect `extra`");
  expect_refusal({"version", "--format", "xml"}, "text or json");
  expect_refusal({"-q", "version"}, "a command must come before -q");
}

TEST_F(Cli, ABadSettingIsRefusedBeforeAnythingIsConfigured) {
  expect_refusal({"run", "--min-score", "0.8"}, "For 80%, write 80.");
  EXPECT_FALSE(fs::exists(project().source() / "build"));
}

TEST_F(Cli, WithFormatJsonAnErrorIsJsonToo) {
  const ProcessResult result = call({"run", "--b\xFFgus", "--format", "json"});
  EXPECT_EQ(result.code, 2);
  EXPECT_THAT(json::parse(result.output)["error"]["cause"].get<std::string>(), HasSubstr("has no option"));
}

TEST_F(Cli, ListsEveryOperator) {
  EXPECT_EQ(call_for_json({"operator", "list"}).at("operators").size(), all_operators().size());
  EXPECT_THAT(call({"operator", "list"}).output, HasSubstr(std::string(all_operators().back().name)));
}

TEST_F(Cli, NoColorBeatsForcedColour) {
  EXPECT_THAT(call({"operator", "list"}, {{"CLICOLOR_FORCE", "1"}, {"NO_COLOR", ""}}).output,
              HasSubstr("\x1b["));
  EXPECT_THAT(call({"operator", "list"}, {{"CLICOLOR_FORCE", "1"}, {"NO_COLOR", "1"}}).output,
              Not(HasSubstr("\x1b[")));
}

TEST_F(Cli, InitNeverWritesOverAFile) {
  EXPECT_TRUE(call({"init"}).succeeded());
  EXPECT_THAT(project().read(".cmutate.yml"), HasSubstr("#jobs: auto"));
  project().write(".cmutate.yml", "jobs: 5\n");
  expect_refusal({"init"}, "already exists");
  EXPECT_EQ(project().read(".cmutate.yml"), "jobs: 5\n");
}

TEST_F(Cli, TheSettingsFileMayEndInYamlButThereIsOnlyOne) {
  project().write(".cmutate.yaml", "thresholds: {low: 70}\n");
  EXPECT_EQ(setting_named(call_for_json({"doctor"}), "thresholds.low")["value"], 70);
  expect_refusal({"init"}, ".cmutate.yaml already exists");

  project().write(".cmutate.yml", "");
  expect_refusal({"doctor"}, "has both .cmutate.yml and .cmutate.yaml");
  EXPECT_TRUE(call({"doctor", "--config-file", ".cmutate.yml"}).succeeded());

  fs::remove(project().source() / ".cmutate.yml");
  fs::create_symlink(".cmutate.yaml", project().source() / ".cmutate.yml");
  EXPECT_EQ(setting_named(call_for_json({"doctor"}), "thresholds.low")["value"], 70);
}

TEST_F(Cli, DoctorWorksWithoutABuildFolderButNotWithAWrongOne) {
  const ProcessResult unconfigured = call({"doctor"});
  EXPECT_THAT(unconfigured.output,
              testing::AllOf(HasSubstr("cmake version"), HasSubstr("No configured build folder")));
  EXPECT_EQ(unconfigured.errors, "");
  project().write("build/CMakeCache.txt", "");
  EXPECT_THAT(call({"doctor"}).errors, HasSubstr("CMakeCache.txt is incomplete"));
  expect_refusal({"doctor", "-B", "nowhere"}, "nowhere");
  expect_refusal({"doctor", "--config-file", "missing.yml"}, "missing.yml");
}

TEST_F(Cli, DoctorShowsTheProjectAndWhereEachSettingCameFrom) {
  project().write(".cmutate.yml", "jobs: 5\nthresholds: {low: 70}\n");
  project().configure();
  const json findings = call_for_json({"doctor", "-B", "../build", "-j7", "--tests", "[ab]", "--tests=c"});
  EXPECT_EQ(findings.at("project").at("name"), "tiny");
  EXPECT_EQ(setting_named(findings, "jobs")["value"], 7);
  EXPECT_EQ(setting_named(findings, "jobs")["origin"], "command line");
  EXPECT_EQ(setting_named(findings, "thresholds.low")["origin"],
            (project().source() / ".cmutate.yml:2").string());
  EXPECT_EQ(setting_named(findings, "--tests")["value"], json::array({"[ab]", "c"}));
  EXPECT_EQ(setting_named(findings, "reports_dir")["value"],
            (project().build() / "cmutate/reports").string());
}

TEST_F(Cli, ASubjectsArgumentsBeatTheFileAndYieldToTheCommandLine) {
  project().write(
      "CMakeLists.txt",
      project().read("CMakeLists.txt") +
          "find_package(CMutate REQUIRED)\ncmutate_add_subject(tiny OPERATORS relational-boundary)\n");
  project().write(".cmutate.yml", "mutation: {operators: full}\n");
  project().configure(gcc, {"-DCMAKE_PREFIX_PATH=" + installation_prefix().string()});
  const auto operators = [&](std::vector<std::string> words) {
    words.insert(words.begin(), {"run", "--dry-run", "-B", "../build"});
    const json listing = call_for_json(words);
    std::set<std::string> names;
    for (const json& mutant : listing.at("mutants")) names.insert(mutant["operator"]);
    return names;
  };
  EXPECT_THAT(operators({}), testing::ElementsAre("relational-boundary"));
  EXPECT_THAT(operators({"--operators", "arithmetic"}), testing::ElementsAre("arithmetic"));
}

} // namespace
} // namespace cmutate::test
