// CMutate taken in by FetchContent, from a git repository that holds the checkout's present files.
#include "engine/os/linux/tool.hpp"
#include "engine/store/result_store.hpp"
#include "tests/end-to-end/support/tiny_project.hpp"

#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

/// A C project with flags under which CMutate's own sources would not compile.
class Host : public TinyProject {
public:
  Host() {
    add_test("unit");
    write("fetch.cmake", "");
    add_cmake("set(CMAKE_CXX_STANDARD 11)\nset(CMAKE_CXX_FLAGS \"-fno-exceptions -Werror -Wpadded\")\n"
              "include(FetchContent)\ninclude(fetch.cmake)\n"
              "install(TARGETS calc)\nset(CPACK_PACKAGE_VERSION_MAJOR 7)\ninclude(CPack)\n"
              "get_property(languages GLOBAL PROPERTY ENABLED_LANGUAGES)\n"
              "file(WRITE ${CMAKE_BINARY_DIR}/state \"${languages} ${CMAKE_BUILD_TYPE} ${CMAKE_CXX_STANDARD} "
              "${CMAKE_CXX_FLAGS} ${CMAKE_PROJECT_VERSION}\")");
  }

  void fetch_cmutate() const {
    const Path origin = root() / "origin";
    fs::create_directories(origin);
    for (const char* part : {"CMakeLists.txt", "LICENSE", "NOTICE", "adapters", "cmake", "engine", "plugin"})
      fs::copy(repository_path(part), origin / part, fs::copy_options::recursive);
    make_repository(origin);
    write("fetch.cmake", "FetchContent_Declare(CMutate GIT_REPOSITORY file://" + origin.string() +
                             " GIT_TAG main)\nFetchContent_MakeAvailable(CMutate)\n"
                             "cmutate_add_all_subjects(MIN_SCORE 50)\n");
  }

  /// All that someone who never mutates gets from a fresh build folder.
  std::map<std::string, std::string> everyday_results() const {
    fs::remove_all(build());
    configure(gcc, {"-DCMAKE_EXPORT_COMPILE_COMMANDS=ON"});
    return {{"state", read_file(build() / "state")},
            {"compile commands", read_file(build() / "compile_commands.json")},
            {"CPack", read_file(build() / "CPackConfig.cmake")},
            {"all", must_run({"ninja", "-j1"}, build())},
            {"tests", must_run({"ctest", "-N"}, build())},
            {"installed", installed_files()}};
  }

private:
  std::string installed_files() const {
    must_run({"cmake", "--install", build(), "--prefix", root() / "prefix"});
    return read_file(build() / "install_manifest.txt");
  }
};

TEST(FetchContent, AddsTheMutationTargetsAndTestsAndChangesNothingElse) {
  const Host host;
  const std::map<std::string, std::string> without = host.everyday_results();
  host.fetch_cmutate();
  EXPECT_EQ(host.everyday_results(), without);

  EXPECT_THAT(must_run({"ninja", "-t", "commands", "mutate-calc"}, host.build()),
              testing::AllOf(testing::HasSubstr("-DCMAKE_BUILD_TYPE=Release"),
                             testing::HasSubstr("bin/cmutate run")));
  EXPECT_THAT(must_run({"ctest", "-N", "-R", "calc", "-L", "mutation"}, host.build()),
              testing::AllOf(testing::HasSubstr("mutation.build-cmutate"),
                             testing::HasSubstr("mutation.calc"), testing::HasSubstr("Total Tests: 2")));
}

// `ctest -L fetch-content` runs it.
TEST(FetchContent, DISABLED_BuildsTheProgramOnFirstUseAndMutates) {
  const Host host;
  host.fetch_cmutate();
  host.configure(gcc, {"-DCMUTATE_CMAKE_ARGS=-DCMAKE_BUILD_TYPE=None"});
  must_run({"ctest", "-L", "mutation", "--output-on-failure"}, host.build());
  EXPECT_EQ(verdicts_by_function(load_results(reports_of(host) / "mutation-report.json")), usual_verdicts);
  EXPECT_THAT(
      must_run({"ninja", "mutate"}, host.build()),
      testing::AllOf(testing::HasSubstr("in `gap`"), testing::Not(testing::HasSubstr("Building CXX"))));
}

} // namespace
} // namespace cmutate::test
