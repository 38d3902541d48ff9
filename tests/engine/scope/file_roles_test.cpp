#include "engine/scope/target_files.hpp"
#include "tests/engine/scope/layout.hpp"

#include <gmock/gmock.h>

namespace cmutate {
namespace {

using test::Layout;
using testing::ElementsAre;

std::string_view role_in(const Layout& layout, const std::string& file) {
  return name_of(FileRoles(layout.project).of(layout.path(file)).role);
}

std::vector<std::string> owners_in(const Layout& layout, const std::string& file) {
  const FileRoles roles(layout.project);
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

} // namespace
} // namespace cmutate
