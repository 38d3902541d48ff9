#include "adapters/cmake/copy/placement.hpp"
#include "adapters/cmake/user_build.hpp"
#include "tests/adapters/cmake/written_build.hpp"

#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

using testing::ElementsAre;
using testing::Key;
using testing::Pair;

using UsersBuild = WrittenBuild;

TEST_F(UsersBuild, ItsCacheMayQuoteNamesAndValues) {
  write(
      "CMakeCache.txt",
      "# a=b\n//c=d\nnone\n\"E:F\":STRING='g '\nH=i:j=k\nL:BOOL='\nM:STRING=''\nN:STRING='o\nP:STRING=q'\n");
  const cmake::Cache cache(at(""));
  EXPECT_THAT(cache.entries(), ElementsAre(Pair("E:F", "g "), Pair("H", "i:j=k"), Pair("L", "'"),
                                           Pair("M", ""), Pair("N", "'o"), Pair("P", "q'")));
  EXPECT_EQ(cache.value("X"), "");
}

TEST_F(UsersBuild, ItsConfigurationIsTheWantedOneOrDebugOrTheFirst) {
  const std::string multi = "CMAKE_GENERATOR=Ninja Multi-Config\nCMAKE_CONFIGURATION_TYPES=Small;Fast";
  EXPECT_EQ(build_with(multi).configuration, "Small");
  EXPECT_EQ(build_with(multi + ";Debug").configuration, "Debug");
  EXPECT_EQ(build_with(multi, "FAST").configuration, "Fast");
  EXPECT_THAT([&] { build_with(multi, "Slow"); }, fails_with("no configuration \"Slow\""));
  EXPECT_EQ(build_with("CMAKE_BUILD_TYPE=Own", "Fast").configuration, "Own");
  EXPECT_EQ(build_with("CMAKE_GENERATOR=Unix Makefiles").generator, cmake::Generator::make);
}

TEST_F(UsersBuild, WhatCannotWorkIsRefusedByName) {
  const std::vector<std::pair<std::string, std::string>> refusals = {
      {"CMAKE_CACHE_MINOR_VERSION=19", "CMake 3.19.1"},
      {"CMAKE_GENERATOR=Xcode", "\"Xcode\""},
      {"CMAKE_COMMAND=@/gone", "CMAKE_COMMAND"},
      {"CMAKE_MAKE_PROGRAM=", "CMAKE_MAKE_PROGRAM"}};
  for (const auto& refusal : refusals)
    EXPECT_THAT([&] { build_with(refusal.first); }, fails_with(refusal.second));

  write("build/CMakeFiles/3.20.1-rc1/CMakeSystem.cmake");
  write("build/CMakeFiles/3.20.1-rc1/a.bin");
  write("build/CMakeFiles/3.19.0/Old.cmake");
  EXPECT_THAT(build_with().platform_files, ElementsAre(Key("CMakeFiles/3.20.1-rc1/CMakeSystem.cmake")));
}

TEST_F(UsersBuild, ItsCacheMustLeadToItselfAndToSources) {
  const auto locate = [&](const std::string& entries) {
    build_with(entries);
    return locate_build({.build_dir = at("build")});
  };
  EXPECT_THAT([&] { locate("CMAKE_HOME_DIRECTORY=@"); }, fails_with("is incomplete"));
  EXPECT_THAT([&] { locate("CMAKE_CACHEFILE_DIR=@/build"); }, fails_with("is incomplete"));
  EXPECT_THAT([&] { locate("CMAKE_HOME_DIRECTORY=@\nCMAKE_CACHEFILE_DIR=@/build"); },
              fails_with("no longer in"));
}

TEST_F(UsersBuild, ItsWorkLiesOutsideIfItIsLinkedThereOrLiesInTheSources) {
  build_with();
  EXPECT_EQ(cmake::make_work_root(location), at("build/cmutate/work"));
  remove_tree(at("build/cmutate/work"));
  fs::create_directory_symlink(at("gone"), at("build/cmutate/work"));
  const Path outside = cmake::make_work_root(location);
  EXPECT_EQ(outside.parent_path(), at("cache/cmutate"));
  EXPECT_EQ(work_root(location), outside);
  remove_tree(outside);
  EXPECT_EQ(cmake::make_work_root(location), outside);

  write("cache/cmutate/foreign/file");
  fs::create_directory_symlink(location.source_root, at("link"));
  for (const char* inside : {"top/source/a", "link/b"}) {
    fs::create_directory(at(inside));
    EXPECT_EQ(cmake::make_work_root({location.source_root, at(inside)}).parent_path(), at("cache/cmutate"));
    EXPECT_EQ(fs::exists(outside), fs::exists(at("build")));
    remove_tree(at("build"));
  }
  EXPECT_TRUE(fs::exists(at("cache/cmutate/foreign")));
}

} // namespace
} // namespace cmutate::test
