#include "adapters/frameworks/frameworks.hpp"
#include "engine/mutants/scope/role_signs.hpp"
#include "engine/support/text.hpp"

#include <gmock/gmock.h>

namespace cmutate {
namespace {

/// The names are parted by spaces.
void expect_folders(std::string_view role, bool top_level, std::string_view names) {
  for (const std::string_view name : split(names, ' '))
    EXPECT_EQ(name_of(role_of_folder_name(name, top_level)), role) << name;
}

TEST(RoleSigns, TheUsualFolderNamesCountAtAnyDepth) {
  expect_folders("tests", false,
                 "test Tests unittest unittests testsuite selftest Testing test-data testutil "
                 "testutils mocks");
  expect_folders("examples", false,
                 "example examples sample samples demo demos tutorial tutorials playground");
  expect_folders("benchmarks", false, "bench benches benchmark benchmarks microbench");
  expect_folders("fuzzers", false, "fuzz fuzzer fuzzers fuzzing ossfuzz");
  expect_folders("generated", false, "generated autogen CMakeFiles");
  expect_folders("third-party", false,
                 "ThirdParty third_parties 3rd-party vendor vendored vendors external externals extern _deps "
                 "dependencies bundled submodules subprojects vcpkg_installed node_modules");
  expect_folders("own code", false, "2024 death_test_style latest");
}

TEST(RoleSigns, AmbiguousFolderNamesCountOnlyAtTheTop) {
  const std::map<std::string_view, std::string_view> names = {
      {"third-party", "contrib ext vcpkg conan cpm .cpm-cache"},
      {"tests", "t spec specs"},
      {"examples", "doc docs"},
      {"benchmarks", "perf performance"},
      {"own code", "src lib"}};
  for (const auto& [role, folders] : names) {
    expect_folders(role, true, folders);
    expect_folders("own code", false, folders);
  }
}

TEST(RoleSigns, ATestHiddenInANameCountsUnlessItIsAnAccidentOrAnotherRoleIsPlain) {
  EXPECT_EQ(role_of_name("run_xmltest_now"), CodeRole::test);
  EXPECT_EQ(role_of_name("xmltest_demo"), CodeRole::example);
  for (const char* name : {"fastest_path", "attestation", "bytestring"})
    EXPECT_EQ(role_of_name(name), CodeRole::own) << name;
}

TEST(RoleSigns, AHarnessCountsWhereItIsIncludedOrDefined) {
  EXPECT_EQ(role_of_harness("// a\n#include <catch2/catch_all.hpp>\n", known_frameworks()), CodeRole::test);
  EXPECT_EQ(role_of_harness("#include <benchmark/benchmark.h>\n", known_frameworks()), CodeRole::benchmark);
  EXPECT_EQ(role_of_harness("extern \"C\" int LLVMFuzzerTestOneInput(", known_frameworks()),
            CodeRole::fuzzer);
  EXPECT_EQ(role_of_harness("#include <community.h>\n// see <gtest/gtest.h>\n", known_frameworks()),
            CodeRole::own);
}

TEST(RoleSigns, TheHeadOfAFileEndsAtItsFirstCode) {
  EXPECT_TRUE(says_generated("/*\n\n*/\n// generated from a.proto\n"));
  EXPECT_TRUE(says_generated("/* Licence\n   @generated */\n"));
  EXPECT_FALSE(says_generated("/* Licence */\nint f();\n// DO NOT EDIT\n"));
}

} // namespace
} // namespace cmutate
