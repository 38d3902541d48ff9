#include "adapters/frameworks/frameworks.hpp"
#include "engine/mutants/scope/target_files.hpp"
#include "tests/engine/mutants/scope/layout.hpp"

#include <gmock/gmock.h>

namespace cmutate {
namespace {

using test::Layout;
using testing::ElementsAre;

std::string_view role_in(const Layout& layout, const std::string& file) {
  return name_of(FileRoles(layout.project, known_frameworks()).of(layout.path(file)).role);
}

std::vector<std::string> owners_in(const Layout& layout, const std::string& file) {
  const FileRoles roles(layout.project, known_frameworks());
  const TargetFiles files(layout.project, roles);
  std::vector<std::string> names;
  for (const Target& target : layout.project.targets)
    if (files.belongs_to(layout.path(file), target)) names.push_back(target.name);
  return names;
}

TEST(FileRoles, FoldersTellWhatTheyHold) {
  const Layout layout;
  const std::map<std::string, std::string> expected = {{"src/cart.cpp", "own code"},
                                                       {"src/latest/contest.cpp", "own code"},
                                                       {"src/bytestream.h", "own code"},
                                                       {"src/contrib/graph.h", "own code"},
                                                       {"include/shop/span", "own code"},
                                                       {"include/shop/test/helpers.h", "own code"},
                                                       {"tests/deep/a.h", "tests"},
                                                       {"UnitTests/a.h", "tests"},
                                                       {"api_test/a.h", "tests"},
                                                       {"src/test_lib/a.h", "tests"},
                                                       {"src/test_util.h", "tests"},
                                                       {"examples/a.h", "examples"},
                                                       {"bench/a.h", "benchmarks"},
                                                       {"fuzzing/a.h", "fuzzers"},
                                                       {"3rdparty/a.h", "third-party"},
                                                       {"contrib/a.h", "third-party"},
                                                       {"include/shop/fmt/bundled/core.h", "third-party"},
                                                       {"include/catch.hpp", "third-party"},
                                                       {"build/_deps/fmt-src/a.h", "third-party"},
                                                       {"build/config.h", "generated"},
                                                       {"/usr/include/stdio.h", "outside the project"}};
  for (const auto& [file, role] : expected) EXPECT_EQ(role_in(layout, file), role) << file;
}

TEST(FileRoles, TestProgramsBesideTheLibraryAreTests) {
  Layout layout;
  layout.write("checks.cpp", "#include <gtest/gtest.h>\n");
  layout.library("shop", {"shop.cpp", "self_test.cpp"});
  layout.program("xmltest", {"xmltest.cpp"});
  layout.program("jsontestrunner_exe", {"runner/main.cpp"});
  layout.program("checks", {"checks.cpp"});
  layout.program("make_table", {"make_table.cpp"});
  for (const char* file : {"xmltest.cpp", "runner/main.cpp", "checks.cpp"})
    EXPECT_EQ(role_in(layout, file), "tests") << file;
  for (const char* file : {"shop.cpp", "self_test.cpp", "make_table.cpp"})
    EXPECT_EQ(role_in(layout, file), "own code") << file;
}

TEST(FileRoles, AHeaderNamedLikeATestGoesWithItsSource) {
  Layout layout;
  layout.library("shop", {"src/test_plan.cpp", "src/test_util_more.cpp"});
  layout.program("cart_test", {"src/cart_test.cpp"});
  EXPECT_EQ(role_in(layout, "src/test_plan.hpp"), "own code");
  for (const char* file : {"src/cart_test.hpp", "src/test_util.hpp", "other/test_plan.hpp"})
    EXPECT_EQ(role_in(layout, file), "tests") << file;
}

TEST(FileRoles, ANameAloneMakesNoTest) {
  Layout layout;
  layout.write("src/core.cpp", "#include \"test_limits.h\"\n");
  layout.write("src/rig.h", "#include <lab/test_tube.h>\n");
  layout.write("src/fixture.cpp", "#include <gtest/gtest.h>\n#include \"test_util.h\"\n");
  layout.library("lab", {"src/core.cpp"});
  layout.library("test_plan", {"src/test_plan.cpp"});
  layout.library("test_support", {"src/fixture.cpp"});
  layout.program("speed_test", {"src/speed_test.cpp"}).is_named_by_tests = false;
  layout.program("lab_test", {"src/lab_test.cpp"});
  for (const char* file : {"src/test_plan.cpp", "src/speed_test.cpp", "src/test_limits.h", "src/test_tube.h"})
    EXPECT_EQ(role_in(layout, file), "own code") << file;
  for (const char* file : {"src/fixture.cpp", "src/lab_test.cpp", "src/test_util.h"})
    EXPECT_EQ(role_in(layout, file), "tests") << file;
}

TEST(FileRoles, CodeThatOnlyATestCompilesIsStillOwn) {
  Layout layout;
  layout.program("cart_test", {"cart_test.cpp", "cart.cpp"});
  EXPECT_EQ(role_in(layout, "cart.cpp"), "own code");
  EXPECT_EQ(role_in(layout, "cart_test.cpp"), "tests");
}

TEST(FileRoles, ATestFrameworkIsItsOwnCode) {
  Layout layout("googletest-distribution");
  layout.library("gtest", {"googletest/src/gtest-all.cc"});
  layout.program("gtest_unittest", {"googletest/test/gtest_unittest.cc"});
  EXPECT_EQ(role_in(layout, "googletest/src/gtest-all.cc"), "own code");
  EXPECT_EQ(role_in(layout, "googletest/src/gtest-death-test.cc"), "own code");
  EXPECT_EQ(role_in(layout, "googletest/test/gtest_unittest.cc"), "tests");
}

TEST(FileRoles, ALibraryVouchesForItsFoldersButNotForVendoredOnes) {
  Layout layout;
  layout.library("shop", {"src/mix.c", "src/sample/rate.c", "vendor/zip.c"});
  EXPECT_EQ(role_in(layout, "src/sample/rate.h"), "own code");
  EXPECT_EQ(role_in(layout, "vendor/zip.c"), "third-party");
}

TEST(FileRoles, AFolderWithAnotherLicenceIsThirdParty) {
  const Layout layout;
  layout.write("LICENSE", "ours");
  layout.write("libs/core/LICENSE", "ours");
  layout.write("libs/zip/LICENSE", "theirs");
  EXPECT_EQ(role_in(layout, "libs/core/a.c"), "own code");
  EXPECT_EQ(role_in(layout, "libs/zip/a.c"), "third-party");
}

TEST(FileRoles, CodeBesideTheBuildDescriptionIsOwn) {
  Layout layout;
  layout.library("shop", {"../lib/a.c", "../lib/b.c"});
  EXPECT_EQ(role_in(layout, "../lib/a.h"), "own code");
}

TEST(FileRoles, AnInSourceBuildDoesNotMakeAllGenerated) {
  Layout layout;
  layout.project.build_root = layout.project.source_root;
  EXPECT_EQ(role_in(layout, "src/a.c"), "own code");
  EXPECT_EQ(role_in(layout, "CMakeFiles/shop.dir/Unity/unity_0_c.c"), "generated");
}

TEST(FileRoles, OnlyAHeadThatSpeaksOfTheFileMarksItGenerated) {
  for (const char* head :
       {"/* Generated by re2c 1.3 */", "\xEF\xBB\xBF// Autogenerated by a script\r\n",
        "#line 3\n/* A lexical scanner generated by flex */", "// Licence\n\n// DO NOT EDIT.\n",
        "/*\n * This file was automatically generated.\n */"})
    EXPECT_TRUE(says_generated(head)) << head;
  for (const char* head :
       {"// Parses the tokens\n// generated by the lexer.\n", "int f();\n// Generated by hand\n",
        "// Do not modify the list while iterating.\n", "puts(\"// Generated by me\");", ""})
    EXPECT_FALSE(says_generated(head)) << head;
}

TEST(TargetFiles, AHeaderBelongsToTheLibraryAndNotToItsUsers) {
  Layout layout;
  layout.library("core", {"core/src/a.c"}).include_directories = {layout.path("core/include")};
  Target& upper = layout.library("upper", {"upper/b.c"});
  upper.include_directories = {layout.path("core/include")};
  upper.dependencies = {"core"};
  layout.program("a_test", {"tests/a_test.c", "core/include/api.h"}).include_directories = {
      layout.path("core/include/deep")};
  EXPECT_THAT(owners_in(layout, "core/include/deep/api.h"), testing::Contains("core"));
  EXPECT_THAT(owners_in(layout, "core/include/api.h"), ElementsAre("core", "a_test"));
  EXPECT_THAT(owners_in(layout, "core/src/detail/private.h"), ElementsAre("core"));
  EXPECT_THAT(owners_in(layout, "upper/b.h"), ElementsAre("upper"));
}

TEST(TargetFiles, InASharedFolderAHeaderGoesWithItsSource) {
  Layout layout;
  layout.library("json", {"json.c"});
  layout.library("utils", {"json_utils.c"}).dependencies = {"json"};
  layout.library("json_static", {"json.c"});
  EXPECT_THAT(owners_in(layout, "json.h"), ElementsAre("json", "json_static"));
  EXPECT_THAT(owners_in(layout, "json_utils.h"), ElementsAre("utils"));
}

TEST(FileRoles, ACheckoutIsThirdPartyUnlessItIsNamedForTheProject) {
  const Layout layout;
  layout.write("libs/zip/.git");
  layout.write("libs/Shop/.git");
  EXPECT_EQ(role_in(layout, "libs/zip/a.c"), "third-party");
  EXPECT_EQ(role_in(layout, "libs/Shop/a.c"), "own code");
  EXPECT_EQ(role_in(layout, "libs/googletest-1.14/a.c"), "third-party");
}

TEST(FileRoles, ALicenceCountsUnderAnyOfItsUsualNames) {
  const Layout layout;
  for (const std::string name : {"LICENSE.txt", "LICENSE.md", "LICENSE.rst", "LICENCE", "COPYING"}) {
    const Path folder = "with " + name;
    layout.write(folder / name, "theirs");
    EXPECT_EQ(role_in(layout, folder / "a.c"), "third-party") << name;
  }
}

TEST(FileRoles, TheProjectsOwnLibraryMayHaveAnotherLicence) {
  Layout layout;
  for (const char* folder : {"lib", "src", "include", "core", "libs/src", "zip", "mixed", "tool"})
    layout.write(Path(folder) / "LICENSE", "another");
  layout.library("shop_core", {"core/a.c"});
  layout.library("zip", {"zip/a.c"});
  layout.library("shop_mixed", {"mixed/a.c", "b.c"});
  layout.library("shop_headers", {});
  layout.program("shop_tool", {"tool/a.c"});
  for (const char* file : {"lib/a.c", "src/a.c", "include/a.h", "core/a.c"})
    EXPECT_EQ(role_in(layout, file), "own code") << file;
  for (const char* file : {"libs/src/a.c", "zip/a.c", "mixed/a.c", "tool/a.c"})
    EXPECT_EQ(role_in(layout, file), "third-party") << file;
}

TEST(FileRoles, OnlyALibraryOfTheProductVouchesForAFolder) {
  Layout layout;
  layout.program("tool", {"main.c", "demo/a.c"});
  layout.library("bench_support", {"timer.c", "bench/a.c"});
  layout.library("shapes", {"examples/a.c"});
  layout.library("shop", {"shop.c", "test/a.c", "tests/a.c"});
  EXPECT_EQ(role_in(layout, "demo/a.c"), "examples");
  EXPECT_EQ(role_in(layout, "bench/a.c"), "benchmarks");
  EXPECT_EQ(role_in(layout, "examples/a.c"), "examples");
  EXPECT_EQ(role_in(layout, "test/a.c"), "tests");
  EXPECT_EQ(role_in(layout, "tests/a.c"), "tests");
}

TEST(FileRoles, PublicHeadersAreOwnWhateverTheyAreCalled) {
  const Layout layout;
  for (const char* file : {"include/test_util.h", "include/shop/samples/a.h", "src/sample.h"})
    EXPECT_EQ(role_in(layout, file), "own code") << file;
}

TEST(FileRoles, AProgramsSourceIsClassifiedByItsNameOnlyIfItIsAllOfIt) {
  Layout layout;
  layout.write("harness.c", "#include <cmocka.h>\n");
  layout.write("shared.c", "#include <cmocka.h>\n");
  layout.write("parser.c", "/* Generated by bison */\n");
  layout.program("try", {"demo.c"});
  layout.program("player", {"player.c", "sample.c", "harness.c", "shared.c", "parser.c"});
  layout.program("player_test", {"checks.c", "shared.c"});
  layout.program("speed_bench", {"speed.c"});
  layout.program("Shop", {"self_test.c"});
  const std::map<std::string, std::string> expected = {{"demo.c", "examples"},     {"sample.c", "own code"},
                                                       {"harness.c", "tests"},     {"shared.c", "own code"},
                                                       {"parser.c", "generated"},  {"speed.c", "benchmarks"},
                                                       {"self_test.c", "own code"}};
  for (const auto& [file, role] : expected) EXPECT_EQ(role_in(layout, file), role) << file;
}

TEST(FileRoles, AProjectsOwnTopicSaysNothingOfItsLibraries) {
  Layout layout("benchmark");
  layout.library("benchmark_main", {"main.cc"});
  layout.library("fuzz_helper", {"helper.cc"});
  layout.program("sort_benchmark", {"sort.cc"});
  EXPECT_EQ(role_in(layout, "main.cc"), "own code");
  EXPECT_EQ(role_in(layout, "helper.cc"), "fuzzers");
  EXPECT_EQ(role_in(layout, "sort.cc"), "benchmarks");
  EXPECT_EQ(role_in(Layout("catch2"), "catch.hpp"), "own code");
  EXPECT_EQ(role_in(Layout("mytest"), "src/test_case.h"), "own code");
}

TEST(FileRoles, AFewSourcesBesideTheProjectDoNotMoveItsTop) {
  Layout layout;
  layout.library("shop", {"a.c", "../lib/b.c"});
  EXPECT_EQ(role_in(layout, "../lib/b.c"), "outside the project");
}

TEST(FileRoles, TheProductIsWhatHasOwnCodeAndIsNoHarness) {
  Layout layout;
  layout.library("core", {"a.c", "tests/hooks.c"});
  layout.library("headers", {});
  layout.program("tool", {"tool.c", "vendor/zip.c", "build/version.c", "../elsewhere.c"});
  layout.library("zip", {"vendor/zip.c"});
  layout.library("mocking", {}).source_directory = layout.path("tests");
  layout.program("runner", {"a.c", "tests/run.c"});
  layout.program("core_test", {"a.c", "b.c"});
  layout.add("format", TargetKind::custom, {"a.c"});
  const FileRoles roles(layout.project, known_frameworks());
  std::vector<std::string> products;
  for (const Target& target : layout.project.targets)
    if (roles.is_product(target)) products.push_back(target.name);
  EXPECT_THAT(products, ElementsAre("core", "headers", "tool"));
  EXPECT_EQ(roles.targets_listing(layout.path("a.c")).size(), 3U);
}

TEST(TargetFiles, IncludeFoldersAreAlsoReadFromTheFlags) {
  Layout layout;
  layout.library("core", {"core/a.c"});
  layout.project.compilations = {
      {.directory = layout.project.build_root,
       .flags = {"-I../one", "-isystem", "../two", "-iquote../three", "-L../four", "-I"},
       .target = "core"},
      {.flags = {"-I" + layout.path("four").native()}, .target = "unknown"}};
  for (const char* file : {"one/a.h", "two/a.h", "three/a.h"})
    EXPECT_THAT(owners_in(layout, file), ElementsAre("core")) << file;
  EXPECT_THAT(owners_in(layout, "four/a.h"), ElementsAre());
}

TEST(TargetFiles, ASharedHeaderGoesToALibraryAndOfThoseToTheOneInItsPath) {
  Layout layout;
  layout.library("net", {"a.c"});
  layout.library("shop", {"b.c"});
  layout.program("tool", {"c.c"});
  layout.write("d.c", "#include <cmocka.h>\n");
  layout.library("test_support", {"d.c"});
  layout.add("format", TargetKind::custom, {"e.h"});
  EXPECT_THAT(owners_in(layout, "include/shop/net/socket.h"), ElementsAre("net"));
  EXPECT_THAT(owners_in(layout, "e.h"), ElementsAre("net", "shop"));
  EXPECT_THAT(owners_in(layout, "d.h"), ElementsAre("net", "shop"));
  EXPECT_THAT(owners_in(layout, "c.h"), ElementsAre("tool"));
  EXPECT_THAT(owners_in(layout, "a.c"), ElementsAre("net"));
}

TEST(TargetFiles, TheNearestClaimWinsAndHeaderOnlyLibrariesAreNoTwins) {
  Layout layout;
  layout.library("outer", {"a.c"});
  layout.library("json", {}).include_directories = {layout.path("include")};
  layout.library("xml", {}).include_directories = {layout.path("include")};
  layout.program("unit_tests", {"tests/a_test.c"});
  EXPECT_THAT(owners_in(layout, "include/json.h"), ElementsAre("json"));
  EXPECT_THAT(owners_in(layout, "tests/helper.h"), ElementsAre("unit_tests"));
  EXPECT_THAT(owners_in(layout, "tests/a_test.c"), ElementsAre("unit_tests"));
}

} // namespace
} // namespace cmutate
