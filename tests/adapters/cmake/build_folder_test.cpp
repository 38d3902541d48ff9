#include "adapters/cmake/cache.hpp"
#include "tests/adapters/cmake/sample.hpp"

namespace cmutate::test {
namespace {

/// Stands in the top folder of a project without languages, which counts how often it is configured.
class BuildFolder : public testing::Test {
protected:
  BuildFolder() {
    project.write("CMakeLists.txt", "cmake_minimum_required(VERSION 3.20)\nproject(empty NONE)\n"
                                    "file(APPEND ${PROJECT_BINARY_DIR}/runs x)\n"
                                    "if(BROKEN)\nmessage(FATAL_ERROR \"broken on purpose\")\nendif()");
    fs::current_path(project.source());
  }
  ~BuildFolder() override { fs::current_path(started_in); }

  Path ensure(const BuildRequest& request) { return ensure_build(request, observer).build_root; }

  Path started_in = fs::current_path();
  ScratchProject project;
  Observer observer;
};

TEST_F(BuildFolder, AMissingOneIsConfiguredForDebuggingAndOnlyOnce) {
  EXPECT_THAT([] { locate_build({}); }, fails_with("not a CMake build folder"));
  const BuildRequest request{.definitions = {"COLOUR:STRING=red"}};
  const Path folder = ensure(request);
  EXPECT_EQ(folder, project.source() / "build");
  EXPECT_EQ(cmake::Cache(folder).value("CMAKE_BUILD_TYPE"), "Debug");
  EXPECT_EQ(cmake::Cache(folder).value("COLOUR"), "red");
  ensure(request);
  EXPECT_EQ(read_file(folder / "runs"), "x");

  fs::current_path(folder);
  EXPECT_EQ(locate_build({}).source_root, project.source());
  ensure({.definitions = {"COLOUR=blue"}});
  EXPECT_EQ(cmake::Cache(folder).value("COLOUR"), "blue");
}

TEST_F(BuildFolder, APresetChoosesTheFolderAndTheBuildType) {
  project.write("CMakePresets.json", "\xEF\xBB\xBF"
                                     R"({"version": 3, "configurePresets": [
    {"name": "base", "hidden": true, "binaryDir": "${sourceDir}/$env{OUT}/${presetName}", "environment": {"OUT": "out"}},
    {"name": "fast", "inherits": "base", "cacheVariables": {"CMAKE_BUILD_TYPE": "Release"}}]})");
  const Path folder = ensure({.preset = "fast"});
  EXPECT_EQ(folder, project.source() / "out/fast");
  EXPECT_EQ(cmake::Cache(folder).value("CMAKE_BUILD_TYPE"), "Release");
  EXPECT_EQ(locate_build({.preset = "fast"}).build_root, folder);
  ensure({.preset = "fast"});
  EXPECT_EQ(read_file(folder / "runs"), "x");
  EXPECT_THAT([&] { ensure({.preset = "slow"}); }, fails_with("there is no preset \"slow\""));
}

TEST_F(BuildFolder, CMakesErrorIsQuotedAndTheNextTryConfiguresAgain) {
  for (int attempt = 0; attempt < 2; ++attempt)
    EXPECT_THAT([&] { ensure({.definitions = {"BROKEN=ON"}}); }, fails_with("broken on purpose"));
  EXPECT_EQ(read_file(ensure({.definitions = {"BROKEN=OFF"}}) / "runs"), "xxx");
}

TEST_F(BuildFolder, WithoutAProjectNothingIsMade) {
  fs::current_path(project.root());
  EXPECT_THAT([&] { ensure({}); }, fails_with("no CMakeLists.txt"));
  EXPECT_FALSE(fs::exists(project.build()));
}

TEST_F(BuildFolder, AMovedOneIsRefused) {
  fs::rename(ensure({}), project.build());
  EXPECT_THAT([&] { ensure({.build_dir = project.build()}); }, fails_with("was moved"));
}

} // namespace
} // namespace cmutate::test
