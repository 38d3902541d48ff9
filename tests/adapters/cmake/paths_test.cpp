#include "adapters/cmake/copy/path_map.hpp"

#include <gtest/gtest.h>

namespace cmutate::cmake {
namespace {

TEST(PathMap, WholePathsAreMappedOnceWhereverTheyStand) {
  const PathMap map({"/w"}, {"/app", "/app/build"});
  EXPECT_EQ(map.text_to_seen("A=/app;/app/build/app -I/app/x \"/app\""),
            "A=/w/app;/w/app/build/app -I/w/app/x \"/w/app\"");
  for (const char* other : {"/apple", "/app-2/x", "/usr/app", "${TOP}/app", "my/app"})
    EXPECT_EQ(map.text_to_seen(other), other);
}

TEST(PathMap, OnlyCopiedFoldersMoveAndEverythingComesBack) {
  const PathMap map({"/app/build/w"}, {"/app"});
  EXPECT_EQ(map.to_copy("/app/a.c"), "/app/build/w/app/a.c");
  EXPECT_EQ(map.to_copy("/app/build/w/app/a.c"), "/app/build/w/app/a.c");
  EXPECT_EQ(map.to_copy("/apple/a.c"), "/apple/a.c");
  EXPECT_EQ(map.to_user("/app/build/w/app/a.c:3: in /app/build/w/app/b.h"), "/app/a.c:3: in /app/b.h");
}

TEST(PathMap, TheRootMayStandForAFolderAroundTheProject) {
  const PathMap map({.root = "/w", .base = "/srv"}, {"/srv/app"});
  EXPECT_EQ(map.to_seen("/srv/app/a.c"), "/w/app/a.c");
  EXPECT_EQ(map.place_of("/srv"), "/w");
  EXPECT_EQ(map.to_user("-I/w/app /wood"), "-I/srv/app /wood");
}

TEST(PathMap, AMountedCopyGoesByTheUsersPaths) {
  const PathMap map({.root = "/w", .mounted = true}, {"/app"}, {"/app/tools"});
  EXPECT_EQ(map.to_seen("/app/a.c").native() + map.text_to_seen(" -I/app"), "/app/a.c -I/app");
  EXPECT_EQ(map.to_copy("/app/a.c"), "/w/app/a.c");
  EXPECT_FALSE(map.covers("/app/tools/cc"));
}

} // namespace
} // namespace cmutate::cmake
