#include "adapters/cmake/presets/choice.hpp"
#include "engine/os/linux/tool.hpp"
#include "engine/support/text.hpp"
#include "tests/adapters/cmake/sample.hpp"
#include "tests/support/listener.hpp"

namespace cmutate::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

/// Stands in the top folder of a project without languages, whose three steps each print their environment.
class Presets : public testing::Test {
protected:
  Presets() {
    project.write("CMakeLists.txt", "cmake_minimum_required(VERSION 3.20)\nproject(empty NONE)\n"
                                    "enable_testing()\nexecute_process(COMMAND env)\n"
                                    "add_custom_target(show ALL env)\nadd_test(NAME show COMMAND env)");
    fs::current_path(project.source());
  }
  ~Presets() override { fs::current_path(started_in); }

  void write_presets(const std::string& lists) const {
    project.write("CMakePresets.json", R"({"version": 5, )" + lists + "}");
  }
  /// With two configure presets, each of which has a folder of its own.
  void write_usual_presets(const std::string& more) const {
    write_presets(R"("configurePresets": [
      {"name": "dev", "binaryDir": "out/${presetName}", "environment": {"FROM": "configure"}},
      {"name": "ci", "inherits": "dev"}])" +
                  (more.empty() ? "" : ", " + more));
  }
  cmake::ChosenPresets choose(const BuildRequest& request) {
    return cmake::choose_presets(request, ensure_build(request, listener), listener);
  }

  Path started_in = fs::current_path();
  ScratchProject project;
  Listener listener;
};

/// The variables whose names begin with P_, from what `env` has printed.
EnvironmentChanges printed_variables(const std::string& output) {
  EnvironmentChanges variables;
  for (std::string_view line : split_lines(output)) {
    if (line.starts_with("1: ")) line.remove_prefix(3);
    if (line.starts_with("P_"))
      variables[std::string(line.substr(0, line.find('=')))] = line.substr(line.find('=') + 1);
  }
  return variables;
}

TEST_F(Presets, EachStepGetsTheEnvironmentThatCMakeGivesIt) {
  setenv("P_OUTER", "outer", 1);
  project.write("more é/base.json", R"({"version": 5, "configurePresets": [
    {"name": "first", "hidden": true, "generator": "Ninja", "binaryDir": "out/$env{P_NAME}", "environment": {
      "P_NAME": "${presetName}", "P_RANK": "first", "P_DROPPED": "set", "P_OUTER": "set", "P_FILE": "${fileDir}"}},
    {"name": "second", "hidden": true, "environment": {"P_RANK": "second", "P_STEP": "configure",
      "P_MACROS": "${sourceParentDir} ${sourceDirName} ${generator} ${hostSystemName} ${dollar}{x}${pathListSep}$a$",
      "P_JOINED": "$env{P_STEP} $penv{P_STEP} $env{P_OUTER} ${sourceDir}"}}]})");
  write_presets(R"("include": ["more é/base.json"])");
  project.write("CMakeUserPresets.json", "\xEF\xBB\xBF" + replace_all(R"({"version": 5,
    "configurePresets": [{"name": "own", "inherits": ["first", "second"],
                          "environment": {"P_DROPPED": null, "P_OUTER": null}}],
    "buildPresets": [{"name": "base", "hidden": true, "environment": {"P_RANK": "parent"}},
                     {"name": "make", "inherits": "base", "configurePreset": "own", "environment": {"P_STEP": "build"}}],
    "testPresets": [{"name": "check", "configurePreset": "own", "inheritConfigureEnvironment": false,
                     "environment": {"P_STEP": "test $env{P_RANK} ${generator}"}}]})",
                                                                      "\n", "\r\n"));
  const auto seen_by = [](const std::vector<std::string>& command) {
    return printed_variables(must_run(command));
  };
  const auto with_outer = [](EnvironmentChanges environment) {
    environment.try_emplace("P_OUTER", "outer");
    return environment;
  };
  const EnvironmentChanges when_configuring = seen_by({"cmake", "--preset", "own"});
  const cmake::ChosenPresets chosen = choose({});
  EXPECT_EQ(with_outer(chosen.configure_environment), when_configuring);
  EXPECT_EQ(with_outer(chosen.build_environment), seen_by({"cmake", "--build", "--preset", "make"}));
  EXPECT_EQ(with_outer(chosen.tests.environment), seen_by({"ctest", "--preset", "check", "-V"}));
  EXPECT_EQ(chosen.build_environment.at("P_NAME"), "make");
  unsetenv("P_OUTER");
}

TEST_F(Presets, TheUsableOnesAreThoseThatCMakeLists) {
  write_presets(R"("configurePresets": [
    {"name": "plain"}, {"name": "off", "hidden": true, "condition": false}, {"name": "heir", "inherits": "off"},
    {"name": "freed", "inherits": "off", "condition": null},
    {"name": "open", "condition": null}, {"name": "second", "inherits": ["open", "off"]},
    {"name": "vendor", "environment": {"A": "$vendor{ide.folder}"}},
    {"name": "linux", "condition": {"type": "equals", "lhs": "${hostSystemName}", "rhs": "Linux"}},
    {"name": "others", "condition": {"type": "notInList", "string": "${hostSystemName}", "list": ["a", "Linux"]}},
    {"name": "all", "environment": {"A": "a{2}"}, "condition": {"type": "allOf", "conditions": [true,
      {"type": "matches", "string": "$env{A}", "regex": "^a{2}$"},
      {"type": "not", "condition": {"type": "const", "value": false}}]}},
    {"name": "any", "condition": {"type": "anyOf", "conditions": [false,
      {"type": "notEquals", "lhs": "${presetName}", "rhs": "any"}]}}])");
  std::string names;
  for (const cmake::Preset& preset : cmake::read_presets(project.source()))
    names += "  \"" + preset.name + "\"\n";
  EXPECT_EQ(must_run({"cmake", "--list-presets"}), "Available configure presets:\n\n" + names);
  EXPECT_THAT(names, HasSubstr("linux"));
}

TEST_F(Presets, FromVersion12AFileNamesItsOwnFolder) {
  project.write("more/base.json",
                R"({"version": 12, "configurePresets": [{"name": "base", "binaryDir": "${fileDir}/b"}]})");
  write_presets(
      R"("include": ["more/base.json"], "configurePresets": [{"name": "own", "inherits": "base"}])");
  EXPECT_EQ(cmake::read_presets(project.source()).front().binary_dir, project.source() / "more/b");
}

TEST_F(Presets, ABrokenFileIsNamedWithItsFault) {
  const std::vector<std::pair<std::string, std::string>> faults = {
      {R"("configurePresets": [)", "parse error at line 1"},
      {R"("configurePresets": {})", "must be array"},
      {R"("configurePresets": [3])", "number"},
      {R"("configurePresets": [{"name": "a"}, {"name": "a"}])", "two presets"},
      {R"("configurePresets": [{"name": "a", "inherits": "a"}])", "inherits from itself"},
      {R"("configurePresets": [{"name": "a", "inherits": "b"}])", "does not exist"},
      {R"("configurePresets": [{"name": "a", "environment": {"A": "$env{A}"}}])", "refers to itself"},
      {R"("configurePresets": [{"name": "a", "environment": {"A": 1}}])", "must be string"},
      {R"("configurePresets": [{"name": "a", "binaryDir": "${source}"}])", "no macro ${source}"},
      {R"("configurePresets": [{"name": "a", "binaryDir": "${source"}])", "closing brace"},
      {R"("configurePresets": [{"name": "a", "condition": {"type": "odd"}}])", "invalid condition"},
      {R"("testPresets": [{"name": "a"}])", "names no configure preset"},
      {R"("include": ["gone.json"])", "gone.json"}};
  for (const auto& [lists, fault] : faults) {
    write_presets(lists);
    EXPECT_THAT([] { locate_build({}); }, AllOf(fails_with("CMakePresets.json"), fails_with(fault))) << lists;
  }
  EXPECT_EQ(choose({.preset = "none"}).identity, "");
}

TEST_F(Presets, TheOneConfiguredFolderIsUsedAndSeveralAreListed) {
  write_usual_presets("");
  must_run({"cmake", "--preset", "ci"});
  EXPECT_EQ(ensure_build({}, listener).build_root, project.source() / "out/ci");
  EXPECT_THAT(choose({}).identity, StartsWith("configure \"ci\""));
  EXPECT_EQ(choose({}).tests.environment.at("FROM"), "configure");

  must_run({"cmake", "--preset", "dev"});
  EXPECT_THAT([&] { choose({}); }, AllOf(fails_with("--preset ci"), fails_with("--preset dev")));
  EXPECT_FALSE(fs::exists("build"));
  EXPECT_THAT(choose({.build_dir = "out/dev"}).identity, StartsWith("configure \"dev\""));
}

TEST_F(Presets, TheCacheTellsWhichOfThemConfiguredASharedFolder) {
  write_presets(R"("configurePresets": [
    {"name": "base", "binaryDir": "build", "cacheVariables": {"KIND": "base"}, "environment": {"A": "base"}},
    {"name": "more", "inherits": "base", "cacheVariables": {"MORE": true}, "environment": {"A": "more"}},
    {"name": "twin", "inherits": "more", "environment": {"A": "twin"}}])");
  must_run({"cmake", "-B", "build"});
  EXPECT_EQ(choose({}).identity, "");
  must_run({"cmake", "--preset", "base"});
  EXPECT_EQ(choose({}).build_environment.at("A"), "base");

  must_run({"cmake", "--preset", "more"});
  EXPECT_EQ(choose({}).identity, "");
  EXPECT_THAT(listener.warnings, ElementsAre(AllOf(HasSubstr("more, twin"), HasSubstr("--preset"))));
  choose({.preset = "twin"});
  EXPECT_EQ(choose({}).build_environment.at("A"), "twin");
}

TEST_F(Presets, AFolderThatCMutateConfiguredElsewhereKeepsItsPreset) {
  write_usual_presets("");
  choose({.build_dir = project.build(), .preset = "ci"});
  EXPECT_THAT(choose({.build_dir = project.build(), .definitions = {"A=1"}}).identity,
              StartsWith("configure \"ci\""));
}

TEST_F(Presets, TheTestPresetIsTheNamedOneElseTheNamesakeElseTheOnlyOne) {
  write_usual_presets(R"("testPresets": [
    {"name": "quick", "configurePreset": "dev", "filter": {"include": {"label": "quick"}}},
    {"name": "dev", "configurePreset": "dev"}, {"name": "nightly", "configurePreset": "ci"},
    {"name": "mutate", "configurePreset": "ci", "filter": {"include": {"label": "^mutation$"}}}])");
  EXPECT_EQ(choose({.preset = "dev"}).tests.name, "dev");
  EXPECT_EQ(choose({.preset = "ci"}).tests.name, "nightly");
  EXPECT_EQ(choose({.preset = "quick"}).tests.name, "quick");
  EXPECT_EQ(choose({.test_preset = "quick"}).tests.name, "quick");
  EXPECT_EQ(choose({.preset = "dev", .test_preset = "none"}).tests.name, "");
  EXPECT_THAT(listener.warnings, IsEmpty());
  EXPECT_THAT([&] { choose({.preset = "ci", .test_preset = "quick"}); }, fails_with("belongs to"));
  EXPECT_THAT([&] { choose({.build_preset = "quick"}); }, fails_with("no build preset \"quick\""));
}

TEST_F(Presets, OfSeveralThatDifferNoneIsTakenUntilTheUserChooses) {
  write_usual_presets(R"("buildPresets": [
    {"name": "few", "configurePreset": "dev", "jobs": 1}, {"name": "many", "inherits": "few", "jobs": 9}],
    "testPresets": [{"name": "a", "configurePreset": "dev", "environment": {"FROM": "a"}},
                    {"name": "b", "configurePreset": "dev", "environment": {"FROM": "b"}}])");
  EXPECT_EQ(choose({.preset = "dev"}).tests.environment.at("FROM"), "configure");
  EXPECT_THAT(listener.warnings,
              ElementsAre(AllOf(HasSubstr("test presets a, b"), HasSubstr("--test-preset"))));
  choose({.definitions = {"CMUTATE_TEST_PRESET=b"}});
  EXPECT_EQ(choose({.build_dir = "out/dev"}).tests.name, "b");
  EXPECT_EQ(choose({.preset = "a"}).tests.name, "a");
}

TEST_F(Presets, InAMultiConfigBuildTheyGoWithTheConfiguration) {
  write_presets(
      R"("configurePresets": [{"name": "all", "generator": "Ninja Multi-Config", "binaryDir": "out"}],
    "buildPresets": [{"name": "r", "configurePreset": "all", "configuration": "Release", "environment": {"A": "r"}},
                     {"name": "d", "configurePreset": "all", "configuration": "Debug", "environment": {"A": "d"}}],
    "testPresets": [{"name": "release", "configurePreset": "all", "configuration": "Release"},
                    {"name": "debug", "configurePreset": "all", "configuration": "Debug"}])");
  EXPECT_EQ(choose({.preset = "all"}).tests.name, "debug");
  EXPECT_EQ(choose({.configuration = "release"}).tests.name, "release");
  EXPECT_EQ(choose({.preset = "release"}).build_environment.at("A"), "r");
  EXPECT_EQ(open_cmake_project({.preset = "release"}, listener)->project().configuration, "Release");
  EXPECT_THAT(listener.warnings, IsEmpty());
}

TEST(PresetEnvironment, ItsPathsLeadIntoTheCopyAndCMutatesOwnVariablesStay) {
  const cmake::PathMap map({"/copy"}, {"/top/source", "/top/build"});
  const EnvironmentChanges preset = {{"OWN", "preset"},
                                     {"PATH", "/top/source/bin:/usr/bin:/top/source/../build"},
                                     {"DATA", "/top/source/../data"}};
  EXPECT_EQ(
      cmake::with_preset_environment({{"OWN", "1"}}, preset, map),
      EnvironmentChanges(
          {{"OWN", "1"}, {"PATH", "/copy/top/source/bin:/usr/bin:/copy/top/build"}, {"DATA", "/top/data"}}));
}

TEST(PresetEnvironment, ItsKeyHoldsAllButWhatASearchPathInherits) {
  const auto key_with = [](const std::string& own, const std::string& inherited) {
    setenv("P_PATH", inherited.c_str(), 1);
    const std::string key = environment_key({{"P_PATH", own + ":" + inherited}});
    unsetenv("P_PATH");
    return key;
  };
  EXPECT_EQ(key_with("/a", "/one"), key_with("/a", "/a:/two"));
  EXPECT_NE(key_with("/a", "/one"), key_with("/b", "/one"));
  EXPECT_NE(environment_key({{"A", "1"}}), environment_key({{"A", "2"}}));
}

} // namespace
} // namespace cmutate::test
