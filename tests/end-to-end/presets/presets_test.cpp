#include "engine/os/linux/tool.hpp"
#include "engine/store/result_store.hpp"
#include "engine/support/text.hpp"
#include "tests/end-to-end/support/tiny_project.hpp"

#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

using testing::HasSubstr;

/// Its configure preset `dev` names the usual build folder.
class PresetProject : public TinyProject {
public:
  using TinyProject::TinyProject;

  /// `fields` go into the configure preset, and `lists` after it.
  void configure_by_preset(const std::string& fields, const std::string& lists) const {
    write("CMakePresets.json", R"({"version": 3, "configurePresets": [{"name": "dev", "generator": "Ninja",
      "binaryDir": "${sourceDir}/../build", )" +
                                   fields + "}], " + lists + "}");
    must_run({"cmake", "--preset", "dev"}, source());
  }
  void configure_with_test_presets(const std::string& presets) const {
    configure_by_preset(R"("environment": {})", R"("testPresets": [{"name": "base", "hidden": true,
      "configurePreset": "dev"}, )" + presets + "]");
  }

  std::string verdict_on_sum(const Words& options = {}, const EnvironmentChanges& environment = {}) const {
    return verdicts_by_function(mutate(*this, options, environment)).at("sum");
  }
  void expect_ctest_to_agree(Words options = {}, const EnvironmentChanges& environment = {}) const {
    options.insert(options.begin(), "verify");
    const ProcessResult result = call_cmutate(*this, options, environment);
    EXPECT_EQ(result.code, 0) << result.output << result.errors;
  }
};

class EachKindOfCopy : public testing::TestWithParam<EnvironmentChanges> {};
INSTANTIATE_TEST_SUITE_P(Presets, EachKindOfCopy, testing::Values(EnvironmentChanges(), no_namespaces),
                         [](const auto& kind) {
                           return kind.param.empty() ? "AsItIs" : "WithoutNamespaces";
                         });

TEST_P(EachKindOfCopy, ConfiguringParsingBuildingAndTestingEachGetTheirEnvironment) {
  const PresetProject project(R"(
if(NOT "$ENV{STEP}" STREQUAL configure)
  message(FATAL_ERROR "no environment")
endif()
add_custom_target(step ALL sh -c "test $STEP = build" VERBATIM))");
  project.write("héad ers/twice.h", "static inline int twice(int a) { return a + a; }\n");
  project.add_code("#include <twice.h>\nint doubled(int a) { return twice(a); }");
  project.add_program("show",
                      R"(int doubled(int); int main(void) { printf("%d %d", sum(2, 3), doubled(2)); })");
  // The user's build folder has no such program.
  project.add_cmake(R"cmake(add_test(NAME unit COMMAND sh -c [[test "$(show)" = "$EXPECTED"]]))cmake");
  project.configure_by_preset(R"("environment": {"STEP": "configure", "CPATH": "${sourceDir}/héad ers"})", R"(
    "buildPresets": [{"name": "make", "configurePreset": "dev", "environment": {"STEP": "build"}}],
    "testPresets": [{"name": "check", "configurePreset": "dev",
                     "environment": {"EXPECTED": "5 4", "PATH": "${sourceDir}/../build:$penv{PATH}"}}])");
  const Verdicts verdicts = verdicts_by_function(mutate(project, {}, GetParam()));
  EXPECT_EQ(verdicts.at("sum"), "killed");
  EXPECT_EQ(verdicts.at("twice"), "killed");
  project.expect_ctest_to_agree({}, GetParam());
}

TEST(Presets, APlainRunUsesTheConfiguredFolderOrListsThem) {
  const PresetProject project;
  project.add_test("unit", R"(int main(void) { return getenv("STRICT") && sum(2, 3) != 5; })");
  project.write("CMakePresets.json", R"({"version": 3, "configurePresets": [{"name": "ci", "inherits": "dev"},
    {"name": "dev", "generator": "Ninja", "binaryDir": "build/${presetName}", "environment": {"STRICT": "1"}}]})");
  Command plain_run = cmutate_call(project, {"run", "--min-score=0"});
  plain_run.arguments.resize(3);
  must_run({"cmake", "--preset", "dev"}, project.source());
  EXPECT_EQ(run_tool(plain_run).code, 0);
  EXPECT_EQ(verdicts_by_function(load_results(project.source() / "build/dev/cmutate/reports")).at("sum"),
            "killed");

  must_run({"cmake", "--preset", "ci"}, project.source());
  const ProcessResult result = run_tool(plain_run);
  EXPECT_EQ(result.code, 2);
  EXPECT_THAT(result.output, testing::AllOf(HasSubstr("build/ci"), HasSubstr("build/dev")));
  EXPECT_FALSE(fs::exists(project.source() / "build/CMakeCache.txt"));
}

TEST(Presets, TheTestsAreThoseThatCTestRunsForThePreset) {
  const PresetProject project;
  project.add_test("strict");
  project.add_test("lax", "int main(void) { return sum(2, 0) != 2; }");
  project.add_cmake("add_test(NAME up COMMAND true)\nadd_test(NAME down COMMAND true)\n"
                    "add_test(NAME special COMMAND strict CONFIGURATIONS Special)\n"
                    "set_tests_properties(up PROPERTIES FIXTURES_SETUP f)\n"
                    "set_tests_properties(down PROPERTIES FIXTURES_CLEANUP f)\n"
                    "set_tests_properties(lax PROPERTIES FIXTURES_REQUIRED f LABELS quick)");
  project.configure_with_test_presets(R"(
    {"name": "all", "inherits": "base"},
    {"name": "label", "inherits": "base", "filter": {"include": {"label": "quick"}}},
    {"name": "heir", "inherits": "label", "filter": {"exclude": {"fixtures": {"cleanup": "f"}}}},
    {"name": "names", "inherits": "base", "filter": {"include": {"name": "a|t"}, "exclude": {"label": "quick"}}},
    {"name": "index", "inherits": "base", "filter": {"include": {"index": {"start": 2, "end": 3}}}},
    {"name": "union", "inherits": "base", "filter": {"include": {"name": "strict", "useUnion": true,
                                                                 "index": {"start": 2, "end": 2}}}},
    {"name": "special", "inherits": "base", "configuration": "Special", "filter": {"exclude": {"name": "strict"}}},
    {"name": "nothing", "inherits": "base", "filter": {"include": {"name": "nothing"}}})");
  for (const std::string preset : {"all", "label", "heir", "names", "index", "union", "special"}) {
    SCOPED_TRACE(preset);
    std::set<std::string> listed;
    const std::string listing = must_run({"ctest", "--preset", preset, "-N"}, project.source());
    for (const std::string_view line : split_lines(listing))
      if (line.starts_with("  Test #")) listed.emplace(line.substr(line.find(": ") + 2));
    const Results results = mutate(project, {"--test-preset", preset});
    std::set<std::string> run;
    for (const TestUnit& unit : results.tests) run.insert(unit.test);
    EXPECT_EQ(run, listed);
    EXPECT_EQ(verdicts_by_function(results).at("sum"),
              listed.contains("strict") || listed.contains("special") ? "killed" : "survived");
    if (preset == "heir" || preset == "special") project.expect_ctest_to_agree({"--test-preset", preset});
  }
  EXPECT_THAT(call_cmutate(project, {"run", "--preset", "nothing"}).errors,
              HasSubstr("the test preset \"nothing\" chooses no test"));
}

TEST(Presets, RepeatsAndResourcesDecideAsTheyDoForCTest) {
  const PresetProject project;
  // With the mutant, it fails whenever it finds the file that it has left behind.
  project.add_test("second_time", R"(int main(void) {
    const int is_second = unlink("mark") == 0;
    if (sum(2, 3) != 5 && !is_second) creat("mark", 0600);
    return is_second || !getenv("CTEST_RESOURCE_GROUP_0_CARDS");
  })");
  project.add_cmake("set_tests_properties(second_time PROPERTIES RESOURCE_GROUPS cards:1)");
  project.write("cards.json",
                R"({"version": {"major": 1, "minor": 0}, "local": [{"cards": [{"id": "0"}]}]})");
  project.configure_with_test_presets(R"(
    {"name": "once", "inherits": "base", "execution": {"resourceSpecFile": "${sourceDir}/cards.json"}},
    {"name": "twice", "inherits": "once", "execution": {"repeat": {"mode": "until-fail", "count": 2}}})");
  EXPECT_EQ(project.verdict_on_sum({"--preset", "once"}), "survived");
  EXPECT_EQ(project.verdict_on_sum({"--preset", "twice"}), "killed");
  project.expect_ctest_to_agree({"--preset", "twice"});
}

TEST(Presets, TheirTimeLimitAndOtherOptionsOfExecutionReachTheTests) {
  unsetenv("CTEST_INTERACTIVE_DEBUG_MODE"); // the CTest that runs this test has set it
  const PresetProject project;
  project.add_test("slow", "int main(void) { sum(2, 3); pause(); }");
  project.add_test("unit", R"(int main(void) {
    return getenv("CTEST_INTERACTIVE_DEBUG_MODE") || !getenv("DASHBOARD_TEST_FROM_CTEST") || sum(2, 3) != 5;
  })");
  project.configure_with_test_presets(
      R"({"name": "dev", "inherits": "base", "execution": {"timeout": 1, "interactiveDebugging": false}})");
  const Results results = mutate(project);
  EXPECT_EQ(verdicts_by_function(results).at("sum"), "killed");
  EXPECT_THAT(results.warnings, testing::Contains(HasSubstr("kill nothing: slow")));
  project.expect_ctest_to_agree();
}

TEST(Presets, NothingIsReusedAcrossAChangeOfTheirEnvironment) {
  const PresetProject project(
      R"(add_custom_command(OUTPUT built.h COMMAND sh -c "echo $ADDEND > built.h" VERBATIM))");
  project.add_test("unit", R"(int main(void) {
    const int addend = atoi(getenv("ADDEND")) +
#include "built.h"
    ;
    return sum(2, addend) != 2 + addend;
  })");
  project.add_cmake(
      "target_sources(unit PRIVATE built.h)\ntarget_include_directories(unit PRIVATE ${PROJECT_BINARY_DIR})");
  project.configure_by_preset(R"("environment": {})", R"(
    "buildPresets": [{"name": "dev", "configurePreset": "dev", "environment": {"ADDEND": "$penv{IN_BUILD}"}}],
    "testPresets": [{"name": "dev", "configurePreset": "dev", "environment": {"ADDEND": "$penv{IN_TEST}"}}])");
  const auto verdict_with = [&](const char* in_build, const char* in_test) {
    return project.verdict_on_sum({}, {{"IN_BUILD", in_build}, {"IN_TEST", in_test}});
  };
  EXPECT_EQ(verdict_with("0", "3"), "killed");
  EXPECT_EQ(verdict_with("0", "0"), "survived");
  EXPECT_EQ(verdict_with("3", "0"), "killed");
  EXPECT_EQ(count_reused(mutate(project, {}, {{"IN_BUILD", "3"}, {"IN_TEST", "0"}})), 1U);
}

TEST(Presets, ShardsOfDifferentPresetsDoNotMerge) {
  const PresetProject project;
  project.add_test("unit");
  project.configure_with_test_presets(
      R"({"name": "a", "inherits": "base"}, {"name": "b", "inherits": "base"})");
  for (const auto& [preset, shard] : {std::pair("a", "1/2"), std::pair("b", "2/2")})
    call_cmutate(project,
                 {"run", "--preset", preset, "--shard", shard, "--reports-dir", project.root() / preset});
  const ProcessResult result = call_cmutate(project, {"merge", project.root() / "a", project.root() / "b"});
  EXPECT_EQ(result.code, 2);
  EXPECT_THAT(result.errors, HasSubstr("test \"b\""));
}

} // namespace
} // namespace cmutate::test
