#include "adapters/ctest/listing.hpp"
#include "engine/support/error.hpp"
#include "tests/adapters/ctest/scripted_tests.hpp"

#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

Names names_in(const TestList& list) {
  Names names;
  for (const Test& test : list.tests()) names.push_back(test.name);
  return names;
}

Names names_at(const TestList& list, const std::vector<std::size_t>& indices) {
  Names names;
  names.reserve(indices.size());
  for (const std::size_t index : indices) names.push_back(list.tests().at(index).name);
  return names;
}

constexpr const char* fixture_tests = R"(
enable_testing()
foreach(name stop drop query fill start warm other off mutation.all)
  add_test(NAME ${name} COMMAND true)
endforeach()
set_tests_properties(start off PROPERTIES FIXTURES_SETUP helper)
set_tests_properties(stop PROPERTIES FIXTURES_CLEANUP helper)
set_tests_properties(fill PROPERTIES FIXTURES_SETUP data FIXTURES_REQUIRED helper)
set_tests_properties(drop PROPERTIES FIXTURES_CLEANUP data FIXTURES_REQUIRED helper)
set_tests_properties(query PROPERTIES FIXTURES_REQUIRED data DEPENDS warm)
set_tests_properties(other PROPERTIES LABELS "slow;net")
set_tests_properties(off PROPERTIES DISABLED ON)
set_tests_properties(mutation.all PROPERTIES LABELS mutation)
)";

TEST(CTestListing, ChosenTestBringsItsFixturesAndTheirs) {
  const ScriptedTests scripted(fixture_tests);
  const auto list = scripted.list({.names = {"^query$"}});
  EXPECT_THAT(names_in(*list), ElementsAre("start", "fill", "query", "drop", "stop"));
  const cmutate::Test& query = test_named(*list, "query");
  EXPECT_THAT(names_at(*list, query.set_up), ElementsAre("start", "fill"));
  EXPECT_THAT(names_at(*list, query.clean_up), ElementsAre("drop", "stop"));
  EXPECT_TRUE(query.chosen);
  EXPECT_FALSE(test_named(*list, "fill").chosen);
}

TEST(CTestListing, DependsOnlyOrders) {
  const ScriptedTests scripted(fixture_tests);
  const auto list = scripted.list();
  EXPECT_THAT(names_at(*list, test_named(*list, "query").follows), ElementsAre("warm"));
}

TEST(CTestListing, DisabledExcludedAndOwnTestsAreLeftOut) {
  const ScriptedTests scripted(fixture_tests);
  const TestFilter filter{.names = {"^o", "warm", "mutation"}, .excluded_labels = {"^net"}};
  EXPECT_THAT(names_in(*scripted.list(filter)), ElementsAre("warm"));

  const auto all = scripted.list();
  for (std::size_t index = 0; index < all->tests().size(); ++index)
    EXPECT_EQ(scripted.driver->chooses(filter, *all, index), all->tests()[index].name == "warm");
}

constexpr const char* property_tests = R"(
include(CTest)
foreach(name plain limited inverted watched)
  add_test(NAME ${name} COMMAND echo "" "${CMAKE_SOURCE_DIR}/a b")
endforeach()
set_tests_properties(limited PROPERTIES TIMEOUT 2.5 RESOURCE_LOCK port RESOURCE_GROUPS gpus:1 RUN_SERIAL ON
                     PROCESSORS 3 REQUIRED_FILES data.txt WORKING_DIRECTORY "${CMAKE_SOURCE_DIR}")
set_tests_properties(inverted PROPERTIES WILL_FAIL ON)
set_tests_properties(watched PROPERTIES FAIL_REGULAR_EXPRESSION leak)
)";

TEST(CTestListing, PropertiesReachTheTest) {
  const ScriptedTests scripted(property_tests, {"-DDART_TESTING_TIMEOUT=40"});
  const auto list = scripted.list();
  const cmutate::Test& limited = test_named(*list, "limited");
  EXPECT_THAT(limited.command.arguments,
              ElementsAre(testing::EndsWith("/echo"), "", scripted.scratch.source() / "a b"));
  EXPECT_EQ(limited.command.directory, scripted.scratch.source());
  EXPECT_EQ(limited.timeout, 2.5);
  EXPECT_THAT(limited.locks, ElementsAre("port", "resource gpus"));
  EXPECT_TRUE(limited.serial);
  EXPECT_EQ(limited.processors, 3U);
  EXPECT_THAT(list->required_files(1), ElementsAre(scripted.scratch.source() / "data.txt"));

  EXPECT_EQ(test_named(*list, "plain").timeout, 40);
  EXPECT_FALSE(test_named(*list, "inverted").divisible);
  EXPECT_TRUE(test_named(*list, "watched").divisible);
  EXPECT_TRUE(test_named(*list, "watched").is_decided_by_output);
}

TEST(CTestListing, DefinitionChangesWithAPropertyButNotWithTheCheckout) {
  const auto here = ScriptedTests(property_tests).list();
  const auto there = ScriptedTests(property_tests).list();
  EXPECT_EQ(test_named(*here, "limited").definition, test_named(*there, "limited").definition);
  EXPECT_NE(test_named(*here, "plain").definition, test_named(*here, "inverted").definition);
}

TEST(CTestListing, MultiConfigBuildListsTheProjectsConfiguration) {
  ScriptedTests scripted("enable_testing()\nadd_test(NAME t COMMAND echo $<CONFIG>)",
                         {"-GNinja Multi-Config"});
  scripted.project.multi_config = true;
  scripted.project.configuration = "Release";
  const Command command = scripted.list()->tests().front().command;
  EXPECT_EQ(command.arguments.back(), "Release");
  EXPECT_EQ(command.environment.at("CMAKE_CONFIG_TYPE"), "Release");
}

/// The cause and the cure, which are the same before the build and after it.
std::string refusal(const ScriptedTests& scripted, const TestFilter& filter = {}) {
  const auto message = [](const auto& action) {
    try {
      action();
    } catch (const Error& error) {
      return error.what() + ("\n" + error.cure());
    }
    return std::string("no error");
  };
  std::string early = message([&] { scripted.driver->targets_needed(scripted.build, {filter}); });
  EXPECT_EQ(message([&] { scripted.list(filter); }), early);
  return early;
}

TEST(CTestRefusal, NamesTheSubfolderThatAloneEnablesTesting) {
  EXPECT_THAT(refusal(ScriptedTests("add_subdirectory(sub)")),
              AllOf(HasSubstr("only in its subfolder sub"), HasSubstr("enable_testing()")));
}

TEST(CTestRefusal, NamesTheOptionThatIsOff) {
  EXPECT_THAT(refusal(ScriptedTests("include(CTest)", {"-DBUILD_TESTING=OFF"})),
              HasSubstr("-DBUILD_TESTING=ON"));
}

TEST(CTestRefusal, AsksForTestsWhereThereAreNone) {
  EXPECT_THAT(refusal(ScriptedTests("enable_testing()")), HasSubstr("add_test()"));
}

TEST(CTestRefusal, SaysWhyAFilterChoosesNothing) {
  const ScriptedTests scripted(fixture_tests);
  EXPECT_THAT(refusal(scripted, {.names = {"^qery$"}}), HasSubstr("Did you mean query"));
  EXPECT_THAT(refusal(scripted, {.names = {"off"}}), HasSubstr("disabled"));
  EXPECT_THAT(refusal(scripted, {.excluded_names = {"."}}), HasSubstr("excluded"));
  EXPECT_THAT(refusal(scripted, {.names = {"*query"}}), HasSubstr("not a regular expression"));
}

TEST(CTestScripts, AreNotTakenFromAFolderThatTheProjectHasDropped) {
  const ScriptedTests scripted("enable_testing()\nadd_subdirectory(sub \"my sub\")\n"
                               "set_property(DIRECTORY sub PROPERTY TEST_INCLUDE_FILES /discover.cmake)\n");
  EXPECT_THAT(test_scripts(scripted.scratch.build()), ElementsAre("/discover.cmake"));
  scripted.scratch.write("CMakeLists.txt", "project(scripted NONE)\nenable_testing()\n");
  scripted.scratch.configure();
  EXPECT_THAT(test_scripts(scripted.scratch.build()), testing::IsEmpty());
}

} // namespace
} // namespace cmutate::test
