#include "adapters/cmake/copy/plan.hpp"
#include "adapters/cmake/copy/references.hpp"
#include "tests/adapters/cmake/written_build.hpp"

#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::Pair;
using testing::SizeIs;

class Plan : public WrittenBuild {
protected:
  /// What is copied besides the sources once `follow` has been at work.
  template <typename Follow>
  Words added_by(const Follow& follow, const std::string& entries = {}) const {
    const cmake::UserBuild build = build_with(entries);
    cmake::CopyPlan plan = cmake::initial_plan(build);
    cmake::ReferenceScanner scanner(build, plan);
    follow(scanner, cmake::list_files(build, plan));
    plan.copied.erase(location.source_root);
    EXPECT_EQ(names_of(plan.copied).size(), plan.copied.size());
    return names_of(plan.copied);
  }

  Words added_for(const Path& file, const std::string& text) const {
    write(location.source_root / file, text);
    return added_by(
        [&](auto& scanner, auto&&) { scanner.follow_relative_paths({location.source_root / file}); });
  }

  /// It takes no room on the disk.
  void write_huge(const Path& file) const {
    write(file);
    fs::resize_file(at(file), 200'000'000);
  }
};

TEST_F(Plan, TakesWhatPackageManagersPutIntoTheBuildFolder) {
  for (const char* file :
       {"a/x", "b/x", "c/x", "d/x", "e/x", "f/x", "x.cmake", "deps/full-src/x", "deps/own-src/x"})
    write(Path("build") / file);
  fs::create_directories(at("build/deps/empty-src"));
  const std::string entries =
      "CMAKE_TOOLCHAIN_FILE=a/x\nCMAKE_PREFIX_PATH=@/top;@/"
      "build;gone;b\nCMAKE_MODULE_PATH=c\nVCPKG_INSTALLED_DIR=d\n"
      "CMAKE_PROJECT_x_INCLUDE=e/x\nCMAKE_PROJECT_NAME=f\nINCLUDE=f\nFETCHCONTENT_BASE_DIR=@/build/"
      "deps\nFETCHCONTENT_SOURCE_DIR_FULL=\n"
      "FETCHCONTENT_SOURCE_DIR_EMPTY=\nFETCHCONTENT_SOURCE_DIR_GONE=\nFETCHCONTENT_SOURCE_DIR_OWN=/x\n";
  const cmake::CopyPlan plan = cmake::initial_plan(build_with(entries));
  EXPECT_THAT(names_of(plan.copied), ElementsAre("build/a", "build/b", "build/c", "build/d",
                                                 "build/deps/full-src", "build/e", "top/source"));
  EXPECT_THAT(plan.rebuilt, ElementsAre(at("build"), at("build/deps")));

  for (const char* own : {"cmake_install.cmake", "CTestX.cmake", "CPackX.cmake", "a_tests.cmake"})
    write(Path("build") / own);
  for (const std::string conan : {"build/conanbuildinfo.cmake", "build/conan_toolchain.cmake"}) {
    write(conan);
    EXPECT_THAT(names_of(cmake::initial_plan(build_with()).copied),
                ElementsAre(conan, "build/x.cmake", "top/source"));
    fs::remove(at(conan));
  }
}

TEST_F(Plan, ListsNothingThatABuildMade) {
  location.build_root = location.source_root;
  for (const char* file : {".git/x",
                           "CMakeFiles/x",
                           "Makefile",
                           "cmake_install.cmake",
                           "CTestTestfile.cmake",
                           "Testing/x",
                           "compile_commands.json",
                           ".cmake/x",
                           "a.ninja",
                           ".ninja_log",
                           "cmutate/x",
                           "cmutate.lock",
                           "mutation-report.json",
                           "app",
                           "liba.so.1",
                           "rebuilt/x",
                           "work/cmutate-owner",
                           "other/CMakeCache.txt",
                           "inner/CMakeCache.txt",
                           "inner/CMakeLists.txt",
                           "inner/Makefile",
                           "inner/.git"})
    write(location.source_root / file);
  fs::create_directory_symlink("other", at("top/source/link"));
  cmake::CopyPlan plan{.copied = {location.source_root, at("gone")},
                       .rebuilt = {at("top/source/rebuilt")},
                       .artifacts = {at("top/source/app"), at("top/source/liba.so")}};
  const cmake::FileListing listing = cmake::list_files(build_with(), plan);
  EXPECT_THAT(names_of(listing.files),
              ElementsAre("top/source/CMakeLists.txt", "top/source/inner/CMakeLists.txt",
                          "top/source/inner/Makefile"));
  EXPECT_THAT(names_of(listing.folders), ElementsAre("top/source", "top/source/inner"));
  EXPECT_THAT(listing.links, ElementsAre(Pair(at("top/source/link"), "other")));
  EXPECT_THAT(names_of(listing.repositories), ElementsAre("top/source/.git", "top/source/inner/.git"));
  EXPECT_THAT(names_of(listing.other_build_folders), ElementsAre("top/source/other"));

  write(".git");
  location.build_root = at("build");
  fs::remove_all(at("top/source/.git"));
  const cmake::FileListing apart = cmake::list_files(build_with(), plan);
  EXPECT_THAT(names_of(apart.repositories), Contains(".git"));
  EXPECT_THAT(names_of(apart.files), Contains("top/source/Makefile"));
}

TEST_F(Plan, ItsNamesHaveADigestThatIgnoresProducts) {
  std::set<std::string> digests;
  for (const cmake::FileListing& listing : {cmake::FileListing{},
                                            {.folders = {"a"}},
                                            {.files = {"a"}},
                                            {.links = {{"a", "b"}}},
                                            {.links = {{"a", "c"}}},
                                            {.files = {"made"}}})
    digests.insert(listing.digest_of_names({.products = {"made"}}));
  EXPECT_THAT(digests, SizeIs(5));
}

TEST_F(Plan, FollowsDotsInCMakeCodeAndIncludes) {
  write("top/lib/a b/x.h");
  for (const char* line : {"f(../../lib)", "f(${X}/../../lib/${Y}/z)", "f(a;../../lib/*.c)",
                           "f(${CMAKE_SOURCE_DIR}/../lib)", "f(${PROJECT_SOURCE_DIR}/../lib)"})
    EXPECT_THAT(added_for("sub/a.cmake", line), ElementsAre("top/lib")) << line;
  for (const char* line : {" # ../../lib", "f(${CMAKE_BINARY_DIR}/../../lib)", "f(${X}/../lib)",
                           "f(@/top/source/../lib)", "f(../../gone)"})
    EXPECT_THAT(added_for("sub/a.cmake", line), IsEmpty()) << line;
  for (const char* file :
       {"a.c", "a.cc", "a.CPP", "a.cxx", "a.c++", "a.h", "a.hh", "a.hpp", "a.hxx", "a.inl", "a.ipp", "a.inc"})
    EXPECT_THAT(added_for(file, " # include \"../lib/a b/x.h\""), ElementsAre("top/lib/a b")) << file;
  EXPECT_THAT(added_for("a.c", "#define A \"../lib\"\n include \"../lib\""), IsEmpty());
  EXPECT_THAT(added_for("a.txt", "#include \"../lib\""), IsEmpty());
  EXPECT_THAT(added_for(at("build/fetched.cmake"), "f(../top/lib)"), IsEmpty());
  for (const char* system :
       {"/usr/include", "/etc", "/usr/lib", "/usr/bin", "/usr/share", "/dev", "/bin", "/lib"})
    EXPECT_THAT(added_for("a.cmake", Path(system).lexically_relative(location.source_root)), IsEmpty());
}

TEST_F(Plan, TakesALargeNeighbourOnlyIfTheBuildUsesIt) {
  write_huge("top/lib/.git/pack");
  write_huge("top/lib/out/CMakeCache.txt");
  EXPECT_THAT(added_for("a.cmake", "../lib"), ElementsAre("top/lib"));
  write_huge("top/lib/data");
  for (const char* unread : {"build/cmutate/flags.make", "build/inner/flags.make", "build/notes"})
    write(unread, "@/top/lib");
  write("build/inner/CMakeCache.txt");
  EXPECT_THAT(added_for("a.cmake", "../lib"), IsEmpty());
  EXPECT_THAT(added_for("a.cmake", "../lib/data"), ElementsAre("top/lib/data"));
  for (const char* rules :
       {"flags.make", "build.make", "link.txt", "Makefile.cmake", "CTestTestfile.cmake", "a.ninja"}) {
    write(Path("build/sub") / rules, rules[0] == 'a' ? "x/../lib/y" : "-I@/top/lib/include");
    EXPECT_THAT(added_for("a.cmake", "../lib"), ElementsAre("top/lib")) << rules;
    fs::remove(at("build/sub") / rules);
  }
  write("build/a.ninja", "a$ b\\ c");
  EXPECT_EQ(cmake::generated_rules(at("build")), "a b c");
}

TEST_F(Plan, TakesTheFolderAboveUnlessTheSourcesAreARepositoryOfTheirOwn) {
  for (const char* file : {"top/used/x", "top/.hidden", "top/idle.h", "top/out/CMakeCache.txt"}) write(file);
  write("build/flags.make", "@/top/used @/top/.hidden");
  const auto everything = ElementsAre("top/.hidden", "top/idle.h", "top/used");
  for (const char* line : {"../idle.h", "cmake_path(GET PROJECT_SOURCE_DIR PARENT_PATH x)",
                           "get_filename_component(x ${CMAKE_CURRENT_LIST_DIR} DIRECTORY)",
                           "get_filename_component(x ${CMAKE_SOURCE_DIR} PATH)"})
    EXPECT_THAT(added_for("a.cmake", line), everything) << line;
  for (const char* line : {"get_filename_component(x ${y} PATH)",
                           "get_filename_component(x ${CMAKE_SOURCE_DIR} NAME)", "f(SOURCE_DIR PATH)"})
    EXPECT_THAT(added_for("a.cmake", line), IsEmpty()) << line;
  write("top/source/.git");
  EXPECT_THAT(added_for("a.cmake", ".."), ElementsAre("top/used"));
  EXPECT_THAT(added_for("a.cmake", "../idle.h"), ElementsAre("top/idle.h", "top/used"));
  write("top/.git");
  EXPECT_THAT(added_for("a.cmake", "../.."), everything);
  write_huge("top/idle.h");
  EXPECT_THAT(added_for("a.cmake", ".."), ElementsAre("top/used"));
}

TEST_F(Plan, FollowsLinksAndBuildFoldersThatAreUsed) {
  for (const char* file : {"file", "small/x", "out/CMakeCache.txt", "top/source/used/CMakeCache.txt",
                           "top/source/idle/CMakeCache.txt"})
    write(file);
  write_huge("large/x");
  write("build/flags.make", "@/top/source/used");
  for (const Path destination :
       {"file", "small", "large", "out", "gone", "top", "build", "top/source/CMakeLists.txt", "/etc/passwd"})
    fs::create_symlink(at(destination), location.source_root / ("to " + destination.filename().string()));
  EXPECT_THAT(added_by([](auto& scanner, const auto& listing) { scanner.follow_listing(listing); }),
              ElementsAre("file", "small", "top/source/used"));
}

TEST_F(Plan, TakesAFolderOfTheCacheThatHoldsSources) {
  const std::set<Path> sources = {
      at("a/x.c"),    at("b/x.c"), at("c/x.c"), at("top/x.c"), at("top/source/d/x.c"),
      "/usr/src/x.c", "/one/x.c"};
  EXPECT_THAT(added_by([&](auto& scanner, auto&&) { scanner.follow_cache(sources); },
                       "A:PATH=@/a\nB:STATIC=@/b\nX_CACHE:PATH=@/c\nD=@/top/source/d\nE=@/e\nT=@/top\nU=/usr/"
                       "src\nO=/one\nZ=/zz/z"),
              ElementsAre("a"));
}

TEST_F(Plan, KnowsWhichFoldersAreNamedByTheirAbsolutePath) {
  const cmake::CopyPlan plan{.copied = {at("a"), at("b"), "/src"}, .rebuilt = {at("build")}};
  for (const char* file : {"CMakeLists.txt", "left.cmake"}) write(file, "f(@/a/x @/b2 @/build /src)\n# @/b");
  EXPECT_THAT(cmake::folders_hard_coded(at("CMakeLists.txt"), plan), ElementsAre(at("a"), at("build")));
  EXPECT_THAT(cmake::folders_hard_coded(at("left.cmake"), plan), IsEmpty());
  for (const char* text : {"/ab /a", "-isystem/a", "x -L/a/b"})
    EXPECT_TRUE(cmake::mentions(text, "/a")) << text;
  for (const char* text : {"I/a", "x I/a", "b-I/a", "2/a", "é/a", "/a.c", "$(X)/a"})
    EXPECT_FALSE(cmake::mentions(text, "/a")) << text;
}

} // namespace
} // namespace cmutate::test
