#include "adapters/cmake/project/configured_project.hpp"
#include "adapters/cmake/shadow/launcher_setup.hpp"
#include "adapters/cmake/tools/configure.hpp"
#include "engine/os/linux/tool.hpp"
#include "tests/adapters/cmake/written_build.hpp"
#include "tests/support/listener.hpp"

#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::Each;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Key;
using testing::Pair;
using testing::SizeIs;
using testing::StartsWith;
using testing::UnorderedElementsAre;

/// Real CMake and Ninja. They are told what the compiler is, which saves most of their time.
class ReadProject : public WrittenBuild {
protected:
  void configure(const std::string& body, const std::string& languages = "C") const {
    write("top/source/CMakeLists.txt",
          "cmake_minimum_required(VERSION 3.20)\nproject(sample " + languages + ")\n" + body);
    must_run({"cmake", "-GNinja", "-S", location.source_root, "-B", location.build_root,
              "-DCMAKE_BUILD_TYPE=Own", spelled("-DFAR=@/far"), "-DCMAKE_C_COMPILER=gcc",
              "-DCMAKE_C_COMPILER_ID_RUN=1", "-DCMAKE_C_COMPILER_FORCED=1", "-DCMAKE_C_COMPILER_ID=GNU",
              "-DCMAKE_C_COMPILER_VERSION=12", "-DCMAKE_C_STANDARD_COMPUTED_DEFAULT=17",
              "-DCMAKE_C_EXTENSIONS_COMPUTED_DEFAULT=ON"});
  }

  std::unique_ptr<BuildSystem> open() {
    return open_cmake_project({.build_dir = location.build_root}, listener);
  }

  /// Whether opening the project configured its copy.
  bool is_read_anew() {
    listener.activities.clear();
    open();
    return !listener.activities.empty();
  }

  Listener listener;
};

TEST_F(ReadProject, TheModelHoldsEveryKindOfTarget) {
  for (const char* file : {"top/source/a.c", "top/source/a.h", "top/source/in.txt", "top/source/more.cmake",
                           "top/lib/b.c", "far/c.c"})
    write(file);
  write("top/source/sub/CMakeLists.txt", "add_custom_target(below ALL)");
  configure(R"(include(more.cmake)
configure_file(in.txt out.txt)
add_library(archive STATIC a.c a.h ../lib/b.c ${FAR}/c.c)
target_compile_options(archive PRIVATE -DX -I${PROJECT_SOURCE_DIR})
add_library(shared SHARED EXCLUDE_FROM_ALL a.c)
set_target_properties(shared PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_SOURCE_DIR} VERSION 1)
add_library(module MODULE a.c)
add_library(objects OBJECT a.c)
add_executable(app a.c $<TARGET_OBJECTS:objects>)
target_link_libraries(app archive m)
add_library(headers INTERFACE a.h)
add_library(bare INTERFACE)
target_include_directories(bare INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
add_custom_target(step COMMAND true BYPRODUCTS ${PROJECT_SOURCE_DIR}/made unlisted)
add_subdirectory(sub EXCLUDE_FROM_ALL)
file(WRITE ${PROJECT_BINARY_DIR}/CMakeFiles/cmutate-subjects.json "{\"version\": 1, \"subjects\": [{\"name\": \"s\",
  \"targets\": [\"t\"], \"files\": [\"f\"], \"functions\": [\"g\"], \"arguments\": [\"${PROJECT_SOURCE_DIR}\"]}]}")
)");
  const cmake::ConfiguredProject configured =
      cmake::read_project(cmake::UserBuild(location, ""), at("work"), listener);
  const Project& project = configured.project;
  EXPECT_THAT(names_of(configured.plan.copied), ElementsAre("far", "top/lib", "top/source"));
  EXPECT_THAT(names_of(configured.plan.artifacts), ElementsAre("top/source/libshared.so"));
  EXPECT_THAT(names_of(configured.plan.products),
              AllOf(Contains("top/source/made"), Each(StartsWith("top/source/"))));
  EXPECT_EQ(configured.target_folders.at("below"), at("build/sub"));
  EXPECT_THAT(configured.ninja_commands.at(at("build/CMakeFiles/app.dir/a.c.o")),
              EndsWith(spelled("-c @/top/source/a.c")));
  EXPECT_EQ(project.name + project.configuration + project.test_driver.filename().string(), "sampleOwnctest");
  EXPECT_THAT(names_of(project.build_scripts),
              UnorderedElementsAre("top/source/CMakeLists.txt", "top/source/more.cmake",
                                   "top/source/sub/CMakeLists.txt"));
  EXPECT_THAT(project.configure_inputs, AllOf(SizeIs(4), Contains(at("top/source/in.txt"))));

  using enum TargetKind;
  std::map<std::string, std::pair<TargetKind, bool>> kinds;
  for (const Target& target : project.targets) kinds[target.name] = {target.kind, target.is_default};
  EXPECT_EQ(kinds, (decltype(kinds){{"archive", {static_library, true}},
                                    {"shared", {shared_library, false}},
                                    {"module", {module, true}},
                                    {"objects", {objects, true}},
                                    {"app", {program, true}},
                                    {"headers", {headers, true}},
                                    {"bare", {headers, true}},
                                    {"step", {custom, false}},
                                    {"below", {custom, false}}}));
  EXPECT_EQ(kinds.size(), project.targets.size());
  const Target& app = *project.find_target("app");
  EXPECT_THAT(app.sources, ElementsAre(at("top/source/a.c")));
  EXPECT_THAT(app.artifacts, ElementsAre(at("build/app")));
  EXPECT_THAT(app.dependencies, UnorderedElementsAre("archive", "objects"));
  EXPECT_THAT(app.link_arguments, Contains("-lm"));
  EXPECT_THAT(project.find_target("headers")->sources, ElementsAre(at("top/source/a.h")));
  EXPECT_THAT(project.find_target("bare")->include_directories, ElementsAre(at("top/source/include")));

  ASSERT_THAT(project.compilations, SizeIs(7));
  const Compilation& first = project.compilations.front();
  EXPECT_THAT(first.flags, ElementsAre("-DX", spelled("-I@/top/source")));
  EXPECT_TRUE(first.source == at("top/source/a.c") && first.directory == at("build") &&
              first.target == "archive");
  EXPECT_TRUE(first.language == Language::c && first.compiler.family == CompilerFamily::gcc &&
              first.compiler.version == "12");
  ASSERT_THAT(project.subjects, SizeIs(1));
  const Subject& subject = project.subjects[0];
  EXPECT_EQ(subject.name + subject.targets.at(0) + subject.files.at(0) + subject.functions.at(0) +
                subject.arguments.at(0),
            spelled("stfg@/top/source"));
}

TEST_F(ReadProject, ItIsReadAgainOnlyIfConfiguringCouldComeOutOtherwise) {
  for (const char* file : {"top/source/a.h", "top/source/more.cmake", "top/lib/b.h", "outer.cmake"})
    write(file);
  configure("include(more.cmake)\ninclude(@/outer.cmake)\nif(EXISTS "
            "${PROJECT_SOURCE_DIR}/broken)\nmessage(FATAL_ERROR \"on purpose\")\nendif()",
            "NONE");
  EXPECT_THAT([&] { attach_cmake_project({.build_dir = location.build_root}); },
              fails_with("has not been read"));
  EXPECT_EQ(open()->work_folder(), at("build/cmutate/work/default"));
  EXPECT_EQ(attach_cmake_project({.build_dir = location.build_root})->project().name, "sample");
  write("top/source/a.h", "edited");
  EXPECT_FALSE(is_read_anew());
  EXPECT_THAT(
      [&] { open_cmake_project({.build_dir = location.build_root, .configuration = "Other"}, listener); },
      fails_with("is \"Own\""));
  for (const auto& [file, text] : {std::pair("top/source/more.cmake", "#"),
                                   {"outer.cmake", "#"},
                                   {"top/source/a.h", "#include \"../lib/b.h\""}}) {
    write(file, text);
    EXPECT_TRUE(is_read_anew()) << file;
  }
  write("top/source/broken");
  EXPECT_THAT([&] { open(); }, fails_with("on purpose"));
}

TEST_F(ReadProject, ItsShadowReusesObjectsBuildsEditsAndFindsGeneratedFiles) {
  write("top/source/a.c", "#include \"made.h\"\n");
  write("top/source/b.c");
  write("top/source/in.h");
  configure(R"(configure_file(in.h made.h)
add_library(a OBJECT a.c)
target_include_directories(a PRIVATE ${PROJECT_BINARY_DIR} ${PROJECT_SOURCE_DIR})
add_library(b OBJECT b.c)
set_target_properties(b PROPERTIES UNITY_BUILD ON)
add_library(headers INTERFACE)
add_custom_target(step COMMAND true BYPRODUCTS ${PROJECT_SOURCE_DIR}/later.h))");
  must_run({"ninja", "-C", at("build"), "a"});
  const auto system = open();
  const auto shadow = system->open_shadow({.name = "copy", .for_other_machines = true});
  const auto build = [&](const Words& targets) {
    return run_tool(shadow->build_command(targets, 1), {.mounts = shadow->mounts()});
  };
  EXPECT_THAT(shadow->build_command({"headers"}, 1).arguments, ElementsAre("true"));
  EXPECT_THAT(shadow->build_command({}, 1).environment, Contains(Key("CMUTATE_ACTIVE")));
  EXPECT_FALSE(shadow->failed_to_compile(build({"all"}).output));
  EXPECT_TRUE(shadow->counts().reused == 1 && shadow->counts().compiled == 1);
  EXPECT_THAT(names_of(shadow->inputs_by_target().at("a")), ElementsAre("build/made.h", "top/source/a.c"));
  EXPECT_THAT(names_of(shadow->inputs_by_target().at("b")), ElementsAre("top/source/b.c"));
  EXPECT_THAT(shadow->file_digests(), Contains(Key(at("build/made.h"))));

  const std::vector<Compilation> compilations = shadow->compilations_with_generated_files();
  EXPECT_THAT(compilations.at(0).flags,
              ElementsAre("-I" + shadow->to_shadow(at("build")).native(), spelled("-I@/top/source"),
                          "-I" + shadow->to_shadow(at("top/source")).native()));
  EXPECT_EQ(compilations.at(0).source, at("top/source/a.c"));
  EXPECT_THAT(read_file(compilations.at(1).source), HasSubstr(spelled("\"@/top/source/b.c\"")));

  shadow->set_sources({{at("top/source/a.c"), "wrong"}});
  EXPECT_TRUE(shadow->failed_to_compile(build({"a"}).output));
  EXPECT_THAT(attach_cmake_project({.build_dir = location.build_root})
                  ->open_shadow({.name = "copy"})
                  ->inputs_by_target(),
              Contains(Key("b")));
}

using OutdatedCopy = WrittenBuild;

TEST_F(OutdatedCopy, ACopyIsEmptiedWhenItsToolsOrPurposeChange) {
  const auto is_kept = [&](const std::string& entries, const ShadowOptions& options = {}) {
    write("copy/file");
    cmake::discard_if_outdated({at("copy")}, build_with(entries), cmake::describe_options(options));
    return fs::exists(at("copy/file"));
  };
  EXPECT_FALSE(is_kept(""));
  EXPECT_TRUE(is_kept("OTHER=1"));
  EXPECT_FALSE(is_kept("CMAKE_COMMAND=true"));
  EXPECT_FALSE(is_kept("CMAKE_COMMAND=true\nCMAKE_GENERATOR=Unix Makefiles"));
  EXPECT_FALSE(is_kept("", {.shortcuts = false}));
  EXPECT_FALSE(is_kept(""));
  write("build/CMakeFiles/3.20.1/CMakeCCompiler.cmake");
  EXPECT_FALSE(is_kept(""));
}

TEST_F(OutdatedCopy, NothingOfAnOuterBuildReachesIt) {
  const EnvironmentChanges changes = cmake::copy_environment({{"/work/copy"}, {}});
  for (const char* name : {"MAKEFLAGS", "MFLAGS", "MAKELEVEL", "GNUMAKEFLAGS", "VERBOSE", "CLICOLOR_FORCE",
                           "NINJA_STATUS", "GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"})
    EXPECT_THAT(changes, Contains(Pair(name, std::nullopt)));
  EXPECT_EQ(changes.at("CMUTATE_ACTIVE"), "1");
  EXPECT_EQ(changes.at("CCACHE_DISABLE"), "1");
  EXPECT_EQ(changes.at("GIT_CEILING_DIRECTORIES"), "/work");
  EXPECT_FALSE(cmake::copy_environment({{.root = "/work/copy", .mounted = true}, {}})
                   .contains("GIT_CEILING_DIRECTORIES"));
}

} // namespace
} // namespace cmutate::test
