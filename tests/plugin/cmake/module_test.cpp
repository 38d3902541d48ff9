#include "adapters/cmake/cmake_project.hpp"
#include "engine/os/linux/tool.hpp"
#include "engine/support/installation.hpp"
#include "engine/support/text.hpp"
#include "tests/support/scratch.hpp"

#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::UnorderedElementsAre;

/// A project that finds the real package beside a stand-in `cmutate`, which logs its arguments and fails for
/// the subject "weak". It enables no language unless asked to, which makes configuring quick.
class ModuleUser : public ScratchProject {
public:
  explicit ModuleUser(const std::string& body, const std::string& languages = "NONE") {
    fs::create_directories(prefix() / "lib/cmake");
    fs::copy(installation_prefix() / "lib/cmake/CMutate", prefix() / "lib/cmake/CMutate");
    write_script(prefix() / "bin/cmutate", "#!/bin/sh\necho \"$*\" >> \"$0.log\"\n"
                                           "case \"$*\" in *weak*) exit 1;; esac\n");
    write("CMakeLists.txt", "cmake_minimum_required(VERSION 3.5)\nproject(user " + languages + ")\n" +
                                "find_package(CMutate 0.1 REQUIRED)\n" + body + "\n");
  }

  Path prefix() const { return root() / "moved prefix"; }

  ProcessResult try_configure(std::vector<std::string> arguments = {"-GNinja"}) const {
    arguments.insert(arguments.begin(),
                     {"cmake", "-S", source(), "-B", build(), "-DCMAKE_PREFIX_PATH=" + prefix().string()});
    return run_tool({.arguments = arguments});
  }

  void must_configure(const std::vector<std::string>& arguments = {"-GNinja"}) const {
    if (const ProcessResult result = try_configure(arguments); !result.succeeded())
      throw std::runtime_error(result.output);
  }

  ProcessResult ctest(std::vector<std::string> arguments = {}) const {
    arguments.insert(arguments.begin(), "ctest");
    return run_tool({.arguments = arguments, .directory = build()});
  }

  /// The stand-in's calls since the last look.
  std::vector<std::string> calls() const {
    const Path log = prefix() / "bin/cmutate.log";
    const std::string text = fs::exists(log) ? read_file(log) : "";
    fs::remove(log);
    const std::vector<std::string_view> lines = split_lines(text);
    return {lines.begin(), lines.end()};
  }

  std::string call(const std::string& middle) const {
    return "run --build " + build().string() + middle + " --wait";
  }

  std::vector<Subject> subjects() const {
    Observer observer;
    return open_cmake_project({.build_dir = build()}, observer)->project().subjects;
  }

  std::vector<std::string> subject_names() const {
    std::vector<std::string> names;
    for (const Subject& subject : subjects()) names.push_back(subject.name);
    return names;
  }
};

const std::string two_subjects = "cmutate_add_subject(strong)\n"
                                 "cmutate_add_subject(weak TARGETS strong MIN_SCORE 99)\n"
                                 "add_library(strong INTERFACE)\n"
                                 "enable_testing()\n"
                                 "add_test(NAME unit COMMAND true)";

TEST(Module, TheTargetsRunCMutateAndAllDoesNot) {
  for (const char* generator : {"-GNinja", "-GUnix Makefiles"}) {
    const ModuleUser user(two_subjects);
    user.must_configure({generator});
    user.compile();
    EXPECT_THAT(user.calls(), IsEmpty());
    must_run({"cmake", "--build", user.build(), "--target", "mutate"});
    must_run({"cmake", "--build", user.build(), "--target", "mutate-strong"});
    EXPECT_THAT(user.calls(), ElementsAre(user.call(""), user.call(" --subject strong")));
    EXPECT_FALSE(
        run_tool({.arguments = {"cmake", "--build", user.build(), "-t", "mutate-weak"}}).succeeded());
  }
}

TEST(Module, OnlyTheLabelRunsTheMutationTests) {
  const ModuleUser user(two_subjects);
  user.must_configure();
  EXPECT_THAT(user.ctest().output, HasSubstr("0 tests failed out of 1"));
  EXPECT_THAT(user.calls(), IsEmpty());
  const ProcessResult result = user.ctest({"-L", "mutation"});
  EXPECT_THAT(result.output,
              testing::AllOf(HasSubstr("1 tests failed out of 2"), HasSubstr("mutation.weak (Failed)")));
  EXPECT_THAT(user.calls(),
              UnorderedElementsAre(user.call(" --subject strong"), user.call(" --subject weak")));
}

TEST(Module, ALabelAfterAnEqualsSignCountsWhereCTestTakesIt) {
  const Path ctest_4 = CMUTATE_CONDA_PREFIX "/bin/ctest";
  if (std::string_view(CMUTATE_CONDA_PREFIX).empty() || !fs::exists(ctest_4))
    GTEST_SKIP() << "CMUTATE_CONDA_PREFIX has no cmake";
  const ModuleUser user(two_subjects);
  user.must_configure();
  for (const char* option : {"--label-regex=mutation", "-L=^mutation$"}) {
    EXPECT_THAT(must_run({ctest_4, "-N", option}, user.build()), HasSubstr("mutation.strong"));
    const std::string listed = user.ctest({"-N", option}).output;
    EXPECT_NE(contains(listed, "mutation.strong"), contains(listed, ": unit")) << listed;
  }
  EXPECT_THAT(must_run({ctest_4, "-N", "--label-regex=other|", "-R=mutation"}, user.build()),
              Not(HasSubstr("mutation.strong")));
}

TEST(Module, AnOptionListsTheTestsAlwaysButNeverInsideARun) {
  const ModuleUser user(two_subjects);
  user.must_configure({"-GNinja", "-DCMUTATE_CTEST=ON"});
  EXPECT_THAT(user.ctest({"-N"}).output, HasSubstr("mutation.strong"));
  EXPECT_THAT(must_run({"env", "CMUTATE_ACTIVE=1", "ctest", "-N"}, user.build()),
              Not(HasSubstr("mutation.")));
}

TEST(Module, TheTestsGoWhereTestingIsEnabled) {
  const ModuleUser user("add_library(code INTERFACE)\ncmutate_add_subject(code)\nadd_subdirectory(tests)");
  user.write("tests/CMakeLists.txt", "enable_testing()");
  user.must_configure();
  EXPECT_FALSE(fs::exists(user.build() / "CTestTestfile.cmake"));
  must_run({"ctest", "-L", "^mutation$"}, user.build() / "tests");
  EXPECT_THAT(user.calls(), ElementsAre(user.call(" --subject code")));
}

TEST(Module, AMultiConfigBuildPassesOnItsConfiguration) {
  const ModuleUser user("add_library(code INTERFACE)\ncmutate_add_subject(code)\nenable_testing()");
  user.must_configure({"-GNinja Multi-Config"});
  must_run({"cmake", "--build", user.build(), "--config", "Release", "--target", "mutate"});
  user.ctest({"-L", "mutation", "-C", "Debug"});
  EXPECT_THAT(user.calls(),
              ElementsAre(user.call(" --config Release"), user.call(" --config Debug --subject code")));
}

TEST(Module, EveryArgumentReachesTheProjectModelAsItWasWritten) {
  const ModuleUser user(
      "add_library(shop INTERFACE)\nadd_library(acme::shop ALIAS shop)\nadd_subdirectory(src)");
  user.write("src/CMakeLists.txt", R"cmake(
    cmutate_add_subject(pricing TARGETS acme::shop FILES "price*" "../inc/é.h" FUNCTIONS "shop::Cart::*"
                        TESTS [=[^Cart\.[a;"]]=] OPERATORS arithmetic equality MIN_SCORE 85.5 ARGS --fail-fast -j 2)
    cmutate_add_subject(loose FILES a.c)
    cmutate_add_subject(acme::shop))cmake");
  user.must_configure();
  const std::vector<Subject> subjects = user.subjects();
  ASSERT_EQ(subjects.size(), 3U);
  EXPECT_EQ(subjects[0].name, "pricing");
  EXPECT_THAT(subjects[0].targets, ElementsAre("shop"));
  EXPECT_THAT(subjects[0].files, ElementsAre("src/price*", "inc/é.h"));
  EXPECT_THAT(subjects[0].functions, ElementsAre("shop::Cart::*"));
  EXPECT_THAT(subjects[0].arguments,
              ElementsAre("--tests", R"(^Cart\.[a;"])", "--operators", "arithmetic,equality", "--min-score",
                          "85.5", "--fail-fast", "-j", "2"));
  EXPECT_THAT(subjects[1].targets, IsEmpty());
  EXPECT_THAT(subjects[2].targets, ElementsAre("shop"));
}

TEST(Module, AMistakeIsAConfigureErrorThatNamesIt) {
  const std::vector<std::pair<std::string, std::string>> mistakes = {
      {"cmutate_add_subject(parsr)", "\"parsr\""},
      {"cmutate_add_subject(a TARGETS code lexer)", "\"lexer\""},
      {"cmutate_add_subject(code MINIMUM 3)", "\"MINIMUM\""},
      {"cmutate_add_subject(code FILES a.c TEST x)", "\"TEST\""},
      {"cmutate_add_subject(code TESTS)", "TESTS needs a value"},
      {"cmutate_add_subject(code MIN_SCORE 0.8)", "\"0.8\""},
      {"cmutate_add_subject(code)\ncmutate_add_subject(code)", "twice"},
      {"cmutate_add_subject(\"a b\" TARGETS code)", "\"a b\""},
      {"add_library(zip INTERFACE IMPORTED)\ncmutate_add_subject(zip)", "\"zip\""},
      {"cmutate_add_all_subjects(EVERYTHING)", "\"EVERYTHING\""}};
  for (const auto& [call, named] : mistakes) {
    const ProcessResult result = ModuleUser("add_library(code INTERFACE)\n" + call).try_configure();
    EXPECT_FALSE(result.succeeded()) << call;
    EXPECT_THAT(result.output, HasSubstr(named));
  }
}

TEST(Module, AllSubjectsAreTheProjectsOwnLibrariesAndPrograms) {
  const ModuleUser user(R"cmake(
    cmutate_add_all_subjects(MIN_SCORE 70)
    cmutate_add_subject(core MIN_SCORE 90)
    add_library(core a.c)
    add_executable(tool a.c)
    add_executable(latest a.c)
    add_library(headers INTERFACE)
    target_include_directories(headers INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
    add_library(warnings INTERFACE)
    add_library(zip INTERFACE IMPORTED)
    add_executable(xmltest a.c)
    add_executable(checker tests/a.c)
    add_executable(cases a.c)
    target_link_libraries(cases gtest_main)
    add_subdirectory(examples)
    add_subdirectory(third_party/zlib)
    include(FetchContent)
    FetchContent_Declare(fetched URL ${PROJECT_SOURCE_DIR}/origin)
    FetchContent_MakeAvailable(fetched))cmake",
                        "C");
  for (const char* file :
       {"a.c", "tests/a.c", "include/a.h", "examples/a.c", "third_party/zlib/a.c", "origin/a.c"})
    user.write(file, "");
  user.write("examples/CMakeLists.txt", "add_executable(hello a.c)");
  user.write("third_party/zlib/CMakeLists.txt", "add_library(zlib a.c)");
  user.write("origin/CMakeLists.txt", "add_library(fetched a.c)");
  user.must_configure();
  const std::vector<Subject> subjects = user.subjects();
  EXPECT_THAT(user.subject_names(), ElementsAre("core", "tool", "latest", "headers"));
  EXPECT_THAT(subjects.at(0).arguments, ElementsAre("--min-score", "90"));
  EXPECT_THAT(subjects.at(1).arguments, ElementsAre("--min-score", "70"));
}

TEST(Module, ASubjectCountsBeforeTheUserConfiguresAgain) {
  const ModuleUser user("add_library(code INTERFACE)\n#here");
  user.must_configure();
  EXPECT_THAT(user.subject_names(), IsEmpty());
  user.replace("CMakeLists.txt", "#here", "cmutate_add_subject(code)");
  EXPECT_THAT(user.subject_names(), ElementsAre("code"));
}

TEST(Module, AsASubdirectoryItBuildsTheProgramFirstAndIsNoSubject) {
  const ModuleUser user("");
  user.write("CMakeLists.txt", "cmake_minimum_required(VERSION 3.20)\nproject(user C)\n"
                               "add_subdirectory(\"" +
                                   repository_path("").string() +
                                   "\" tool EXCLUDE_FROM_ALL)\n"
                                   "add_library(code a.c)\ncmutate_add_all_subjects()");
  user.write("a.c", "");
  user.must_configure();
  EXPECT_THAT(must_run({"ninja", "-t", "commands", "mutate-code"}, user.build()),
              testing::AllOf(HasSubstr("--build . --target cmutate"),
                             HasSubstr("tool/program/bin/cmutate " + user.call(" --subject code"))));
  EXPECT_THAT(user.subject_names(), ElementsAre("code"));
}

TEST(Module, APackageWithoutItsProgramIsNotFound) {
  const ModuleUser user("");
  fs::remove(user.prefix() / "bin/cmutate");
  EXPECT_THAT(user.try_configure().output, HasSubstr("missing"));
}

} // namespace
} // namespace cmutate::test
