// A framework that exists only in this file gets all that a known one does, with no change to the engine.
#include "adapters/frameworks/frameworks.hpp"
#include "engine/mutants/scope/role_signs.hpp"
#include "engine/report/suggestions.hpp"
#include "engine/select/lexical/test_source.hpp"

#include <gmock/gmock.h>

namespace cmutate {
namespace {

class Quince final : public TestFramework {
public:
  Quince()
      : TestFramework({
            .name = "Quince 1",
            .signature = {.constant = "--quince-list"},
            .skeleton = {"Quince", R"(Should("{name} {id}"))", "quince::fail();"},
            .case_macros = {{"Should", "Should(Always)?", CaseNaming::first_string, "should "}},
            .parameter_marks = {" @"},
            .headers = {"quince/"},
            .bundled_folders = {"quince"},
            .bundled_files = {"quince_all"},
        }) {}

  std::optional<std::string> single_case(const Command& /*test*/) const override { return {}; }
  std::optional<Command> list_command(const Command& /*test*/, const Path& /*list_file*/) const override {
    return {};
  }
  std::vector<TestCase> read_list(const ProcessResult& /*listing*/,
                                  std::string_view /*text*/) const override {
    return {};
  }
  Command select(const Command& test, std::span<const TestCase* const> /*cases*/) const override {
    return test;
  }
  CaseProgress read_progress(const ProcessResult& /*run*/,
                             std::span<const TestCase* const> /*cases*/) const override {
    return {};
  }
};

class NewFramework : public testing::Test {
protected:
  const Quince quince;
  const TestFrameworks frameworks{{&quince, known_frameworks().named("GoogleTest")}, detect_by_signature};
};

TEST_F(NewFramework, IsFoundByNameAndInAProgram) {
  EXPECT_EQ(frameworks.named("Quince 1"), &quince);
  EXPECT_EQ(frameworks.named("Quince"), nullptr);
  // This program holds the signatures of both frameworks, and GoogleTest yields.
  EXPECT_EQ(frameworks.detect("/proc/self/exe"), &quince);
  EXPECT_EQ(frameworks.detect("/bin/sh"), nullptr);
}

TEST_F(NewFramework, HasItsCasesFoundInSource) {
  const std::string_view text = R"(Should("add") {} ShouldNot("count") {} ShouldAlways("round") {})";
  const TestSource source(text, frameworks);
  EXPECT_EQ(source.cases().size(), 2U);
  EXPECT_THAT(source.blocks_of("should round @3"), testing::ElementsAre(1));
  EXPECT_THAT(TestSource(text, known_frameworks()).cases(), testing::IsEmpty());
}

TEST_F(NewFramework, GetsItsSkeleton) {
  Results results;
  results.tests.push_back({.id = "should add", .framework = "Quince 1"});
  FileResults& file = results.files.emplace_back(FileResults{.path = "cart.cpp", .text = "a + b"});
  file.mutants.push_back({.id = "3fa9c1"});
  const TestSuggestion suggestion = TestSuggester(results, frameworks).suggest(file, file.mutants.front());
  EXPECT_EQ(suggestion.framework, "Quince");
  EXPECT_THAT(suggestion.skeleton, testing::StartsWith("Should(\"cart 3fa9c1\") {\n"));
  EXPECT_THAT(suggestion.skeleton, testing::EndsWith("  quince::fail();\n}\n"));
}

TEST_F(NewFramework, MarksTestsAndItsOwnCopyAsNotToBeMutated) {
  EXPECT_EQ(role_of_harness("#include <quince/all.hpp>\n", frameworks), CodeRole::test);
  EXPECT_EQ(role_of_harness("#include <quince/all.hpp>\n", known_frameworks()), CodeRole::own);
  for (const char* name : {"Quince-1.2", "quince_all.hpp"}) {
    EXPECT_TRUE(names_known_library(name, frameworks)) << name;
    EXPECT_FALSE(names_known_library(name, known_frameworks())) << name;
  }
}

} // namespace
} // namespace cmutate
