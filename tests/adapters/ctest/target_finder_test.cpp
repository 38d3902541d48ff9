#include "adapters/ctest/required_targets.hpp"
#include "engine/support/error.hpp"
#include "tests/adapters/ctest/scripted_tests.hpp"

#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::EndsWith;
using testing::Field;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Key;
using testing::SizeIs;
using testing::ThrowsMessage;

/// The sources have a copy, and the programs are where they were built.
class BuildWithCopiedSources final : public InPlaceBuild {
public:
  using InPlaceBuild::InPlaceBuild;

  Path to_shadow(const Path& path) const override {
    return is_within(path, root() / "source") ? root() / "copy" / path.filename() : path;
  }
};

/// A project that is only described, with the programs `first` and `second`.
class Described : public testing::Test {
protected:
  Described() {
    project.targets.reserve(16);
    add("first");
    add("second");
  }

  Target& add(const std::string& name, TargetKind kind = TargetKind::program, const std::string& code = {}) {
    const Path artifact =
        scratch.build() / name / (kind == TargetKind::shared_library ? "lib" + name + ".so" : name);
    write_script(artifact, "");
    scratch.write(name + ".c", code);
    return project.targets.emplace_back(Target{
        .name = name, .kind = kind, .sources = {scratch.source() / (name + ".c")}, .artifacts = {artifact}});
  }

  TargetFinder finder() const { return {project, build, {}}; }

  TargetNames required_by(ListedTest test) const {
    test.command.insert(test.command.begin(), "first/first");
    test.directory = scratch.build();
    const RequiredTargets needs = finder().of_test(test);
    EXPECT_TRUE(needs.complete);
    return needs.targets;
  }

  /// Both programs are tests, and `more` follows.
  void declare(const std::string& more = {}) const {
    write_file(scratch.build() / "CTestTestfile.cmake",
               "add_test(first first/first)\nadd_test(second second/second)\n" + more);
  }

  Names needed(const WantedTests& wanted) const {
    return make_ctest_driver(project)->targets_needed(build, wanted);
  }
  std::unique_ptr<TestList> list(const WantedTests& wanted = {}) const {
    return make_ctest_driver(project)->list(build, wanted);
  }

  ScratchProject scratch;
  Project project{.source_root = scratch.source(),
                  .build_root = scratch.build(),
                  .test_driver = find_program("ctest").value_or("")};
  BuildWithCopiedSources build{scratch};
};

TEST_F(Described, ATestNeedsWhatItsWordsName) {
  add("codec", TargetKind::shared_library);
  add("archive", TargetKind::static_library);
  const std::string folder = scratch.build() / "codec";
  for (const ListedTest& test : {ListedTest{.command = {"--with=codec"}},
                                 {.environment = {"A=libcodec.so"}},
                                 {.environment_modification = {"A=set:x:" + folder + ":y"}},
                                 {.required_files = {"-L" + folder}}})
    EXPECT_THAT(required_by(test), ElementsAre("codec", "first"));
  EXPECT_THAT(required_by({.command = {"second/data second_ second- second+ second2 secondé archive"}}),
              ElementsAre("first"));
  EXPECT_FALSE(finder().of_test({}).complete);
  const RequiredTargets script = finder().of_test({.command = {"/bin/second"}});
  EXPECT_FALSE(script.complete);
  EXPECT_THAT(script.targets, ElementsAre("second"));
}

TEST_F(Described, AProgramNeedsWhatItsStringsAndDefinitionsName) {
  for (const char* name : {"unquoted", "included", "flag", "third"}) add(name);
  add("plugin", TargetKind::module);
  add("codec", TargetKind::shared_library);
  add("linked", TargetKind::static_library,
      "#include \"included.h\"\nunquoted(\"second\", unquoted);\nunquoted();");
  project.targets[0].dependencies = {"linked", "imported"};
  project.compilations = {{.flags = {"-DTOOL=third", "-Iflag", "flag"}, .target = "second"}};
  EXPECT_THAT(required_by({}), ElementsAre("first", "plugin", "second", "third"));
  scratch.write("third.c", "dlopen(\"first\");");
  EXPECT_THAT(required_by({}), Contains("codec"));
}

TEST_F(Described, HeadersOfTheProjectCountAndThoseOfTheSystemDoNot) {
  for (const Path& file :
       {scratch.source() / "own.h", scratch.source() / "code.o", scratch.root() / "system.h"}) {
    write_file(file, "\"second\"");
    TargetFinder reader(project, build, {{"first", {file, scratch.source() / "gone.h"}}});
    EXPECT_EQ(reader.of_script("first_tests.cmake").targets.contains("second"), file.stem() == "own");
  }
}

TEST_F(Described, ADiscoveryScriptIsNamedAfterItsProgram) {
  add("first_more");
  add("plugin", TargetKind::module);
  const RequiredTargets needs = finder().of_script("/b/first_more[1]_include.cmake");
  EXPECT_THAT(needs.targets, ElementsAre("first_more", "plugin"));
  EXPECT_TRUE(needs.complete);
  for (const char* other : {"firstly.cmake", "plugin.cmake"})
    EXPECT_FALSE(finder().of_script(other).complete);
}

TEST(RequiredTargets, AProgramUsesItsTargetsAndAScriptAnything) {
  const RequiredTargets needs{{"first", "helper"}, true};
  EXPECT_TRUE(needs.may_use({"helper", "library"}));
  EXPECT_FALSE(needs.may_use({"other"}));
  EXPECT_TRUE(RequiredTargets().may_use({"other"}));
}

TEST_F(Described, AFilterSparesTheRestOfTheBuildUnlessAStepMayMakeTheData) {
  declare("add_test(x_NOT_BUILT x)");
  add("uninstall", TargetKind::custom).is_default = false;
  EXPECT_THAT(needed({}), ElementsAre("all", "first", "second"));
  EXPECT_THAT(needed({.filter = {.excluded_names = {"second"}}}), ElementsAre("first"));
  Target& step = add("data", TargetKind::custom);
  EXPECT_THAT(needed({.filter = {.names = {"first"}}}), ElementsAre("all", "first"));
  EXPECT_THAT(list()->tests()[0].targets, ElementsAre("first"));
  step.dependencies = {"second"};
  EXPECT_THAT(list()->tests()[0].targets, IsEmpty());
}

TEST_F(Described, OnlyTheUsersOfSomeTargetsAreBuiltAndListed) {
  const Path script = scratch.build() / "third_include.cmake";
  write_file(script, "");
  declare("include(\"" + script.string() + "\")");
  add("third");
  add("example");
  add("apart").is_default = false;
  add("data", TargetKind::custom);
  const WantedTests wanted{.used_targets = {"apart", "example", "second"}};
  EXPECT_THAT(needed(wanted), ElementsAre("data", "example", "second"));
  EXPECT_THAT(needed({.used_targets = {"third"}}), ElementsAre("data", "third"));
  EXPECT_THAT(list(wanted)->tests(), ElementsAre(Field(&cmutate::Test::name, "second")));
  EXPECT_THAT(list({.filter = {.names = {"unbuilt"}}, .used_targets = {"second"}})->tests(), IsEmpty());
  EXPECT_THAT(needed({.used_targets = {"example"}}), Contains("all"));
  EXPECT_THAT(list({.used_targets = {"example"}})->tests(), SizeIs(2));
  for (const std::string tie : {"DEPENDS second", "FIXTURES_SETUP data"}) {
    declare("set_tests_properties(first PROPERTIES " + tie + ")");
    EXPECT_THAT(list(wanted)->tests(), SizeIs(2));
  }
}

TEST_F(Described, PropertiesDecideWhetherATestStartsAndWhetherItPasses) {
  write_file(scratch.build() / "spec.json",
             R"({"version": {"major": 1, "minor": 0}, "local": [{"gpus": [{"id": "g"}]}]})");
  declare(R"(message(STATUS "{")
set(CTEST_RESOURCE_SPEC_FILE "spec.json")
foreach(name greedy odd)
  add_test(${name} true)
endforeach()
set_tests_properties(first PROPERTIES TIMEOUT 2 TIMEOUT_AFTER_MATCH "3;go" SKIP_RETURN_CODE 0 ENVIRONMENT A=b RESOURCE_GROUPS gpus:1)
set_tests_properties(second PROPERTIES PASS_REGULAR_EXPRESSION good SKIP_REGULAR_EXPRESSION skip)
set_tests_properties(greedy PROPERTIES RESOURCE_GROUPS gpus:2)
set_tests_properties(odd PROPERTIES ENVIRONMENT_MODIFICATION A=shuffle:b)
)");
  const auto all = list();
  const std::vector<cmutate::Test>& tests = all->tests();
  EXPECT_EQ(tests[0].timeout, 5);
  EXPECT_THAT(tests[0].command.environment,
              AllOf(Contains(Key("A")), Contains(Key("CTEST_RESOURCE_GROUP_0"))));
  EXPECT_EQ(all->outcome(0, {.ending = Ending::exited}), Outcome::skipped);
  EXPECT_EQ(all->outcome(1, {.ending = Ending::exited}), Outcome::failed);
  EXPECT_EQ(all->outcome(1, {.ending = Ending::exited, .output = "skip"}), Outcome::skipped);
  EXPECT_TRUE(!tests[1].timeout && !tests[1].serial && tests[1].processors == 1);
  EXPECT_TRUE(tests[2].command.arguments.empty() && tests[3].command.arguments.empty());
  EXPECT_TRUE(make_ctest_driver(project)->matches("^f.r", "first"));
  EXPECT_FALSE(make_ctest_driver(project)->matches("^i", "first"));
}

TEST_F(Described, AListingThatFailsIsQuotedOnceAllIsBuilt) {
  declare("message(FATAL_ERROR broken)");
  EXPECT_THAT(needed({}), IsEmpty());
  EXPECT_THAT([&] { list(); }, ThrowsMessage<Error>(AllOf(HasSubstr("could not list"), HasSubstr("broken"))));
  project.test_driver = "true";
  EXPECT_THAT([&] { list(); }, ThrowsMessage<Error>(HasSubstr("printed no list")));
}

TEST_F(Described, EveryOptionForTestsThatIsOffIsNamed) {
  write_file(scratch.build() / "CMakeCache.txt",
             "//test:BOOL=\nCTEST_X:BOOL=OFF\nOTHER:BOOL=OFF\nTEST_ON:BOOL=ON\nTEST:STRING=\n"
             "TEST_A:BOOL=\nTEST_B:BOOL=0\nTEST_C:BOOL=False\nTEST_D:BOOL=NO\n");
  EXPECT_THAT([&] { list(); }, ThrowsMessage<Error>(EndsWith(": TEST_A, TEST_B, TEST_C, TEST_D are off")));
}

} // namespace
} // namespace cmutate::test
