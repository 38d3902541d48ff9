#include "adapters/cmake/cmake_project.hpp"
#include "tests/adapters/ctest/scripted_tests.hpp"

#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

/// A project with the programs `first` and `second`, seen through a real shadow build.
class TargetsNeeded : public testing::Test {
protected:
  void open(const std::string& body) {
    scratch_.write("main.c", "int main(void) { return 0; }\n");
    scratch_.write("CMakeLists.txt", R"(
cmake_minimum_required(VERSION 3.20)
project(needs C)
enable_testing()
add_executable(first main.c)
add_executable(second main.c)
add_test(NAME first COMMAND first)
)" + body);
    scratch_.configure();
    system_ = open_cmake_project({.build_dir = scratch_.build()}, observer_);
    shadow_ = system_->open_shadow({.name = "plain"});
    driver_ = make_ctest_driver(system_->project());
  }

  Names needed_for(const std::string& test) const {
    return driver_->targets_needed(*shadow_, {.filter = {.names = {test}}});
  }

  std::unique_ptr<TestList> build_and_list() const {
    const Command build = shadow_->build_command(driver_->targets_needed(*shadow_, {}), 1);
    EXPECT_TRUE(run_tool(build, {.mounts = shadow_->mounts()}).succeeded());
    return driver_->list(*shadow_, {});
  }

  ScratchProject scratch_;
  Observer observer_;
  std::unique_ptr<BuildSystem> system_;
  std::unique_ptr<ShadowBuild> shadow_;
  std::unique_ptr<TestDriver> driver_;
};

TEST_F(TargetsNeeded, AreTheProgramsInTheCommandAndEnvironmentOfUnbuiltTests) {
  open(R"(
add_custom_target(uninstall COMMAND false)
add_test(old_style second "" "a;b")
add_test(NAME argument COMMAND first --tool=$<TARGET_FILE:second>)
add_test(NAME variable COMMAND first)
set_tests_properties(variable PROPERTIES ENVIRONMENT TOOL=$<TARGET_FILE:second>)
add_test(NAME search_path COMMAND first)
set_tests_properties(search_path PROPERTIES ENVIRONMENT_MODIFICATION PATH=path_list_prepend:${CMAKE_BINARY_DIR})
add_test(NAME prepared COMMAND first)
set_tests_properties(prepared PROPERTIES FIXTURES_REQUIRED data)
set_tests_properties(old_style PROPERTIES FIXTURES_SETUP data)
add_test(NAME script COMMAND sh -c true)
)");
  EXPECT_THAT(needed_for("first"), ElementsAre("first"));
  EXPECT_THAT(needed_for("old_style"), ElementsAre("second"));
  for (const char* test : {"argument", "variable", "search_path", "prepared"})
    EXPECT_THAT(needed_for(test), ElementsAre("first", "second")) << test;
  EXPECT_THAT(needed_for("script"), ElementsAre("all"));

  const auto list = build_and_list();
  EXPECT_THAT(test_named(*list, "first").targets, ElementsAre("first"));
  EXPECT_THAT(test_named(*list, "argument").targets, ElementsAre("first", "second"));
  EXPECT_THAT(test_named(*list, "script").targets, IsEmpty());
  EXPECT_EQ(test_named(*list, "first").command.arguments.at(0), shadow_->as_seen(scratch_.build() / "first"));
}

TEST_F(TargetsNeeded, IncludeTestProgramsThatAPlainBuildLeavesOut) {
  open("add_executable(apart EXCLUDE_FROM_ALL main.c)\nadd_test(NAME apart COMMAND apart)");
  EXPECT_THAT(driver_->targets_needed(*shadow_, {}), ElementsAre("all", "apart", "first"));
  EXPECT_THAT(test_named(*build_and_list(), "apart").command.arguments, testing::SizeIs(1));
}

TEST_F(TargetsNeeded, IncludeWhatAProgramMayStartOrLoadWithoutLinkingIt) {
  scratch_.write("starts.c", "const char* tool = \"./second --help\";\n");
  scratch_.write("loads.c", "void* dlopen(const char*, int);\n");
  open(R"(
add_library(plugin MODULE main.c)
add_library(codec SHARED main.c)
add_library(starting starts.c)
foreach(name starter loader told)
  add_executable(${name} main.c)
  add_test(NAME ${name} COMMAND ${name})
endforeach()
target_link_libraries(starter starting)
target_sources(loader PRIVATE loads.c)
target_compile_definitions(told PRIVATE TOOL="$<TARGET_FILE:second>")
)");
  EXPECT_THAT(needed_for("starter"), ElementsAre("plugin", "second", "starter"));
  EXPECT_THAT(needed_for("loader"), ElementsAre("codec", "loader", "plugin"));
  EXPECT_THAT(needed_for("told"), ElementsAre("plugin", "second", "told"));
}

TEST_F(TargetsNeeded, IncludeEveryProgramWhoseCasesAreStillToBeDiscovered) {
  open("add_executable(second_more main.c)\ninclude(GoogleTest)\ngtest_discover_tests(second_more)");
  EXPECT_THAT(needed_for("Suite.Case"), ElementsAre("second_more"));
  EXPECT_THAT(needed_for("first"), ElementsAre("first", "second_more"));
}

TEST_F(TargetsNeeded, AreAllWhereACustomStepMayMakeTheData) {
  open("add_custom_target(${PROJECT_NAME}_data ALL COMMAND second)");
  EXPECT_THAT(needed_for("first"), ElementsAre("all", "first"));
  EXPECT_THAT(test_named(*build_and_list(), "first").targets, IsEmpty());
}

} // namespace
} // namespace cmutate::test
