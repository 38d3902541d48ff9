#include "engine/os/linux/host.hpp"
#include "tests/adapters/cmake/sample.hpp"

namespace cmutate::test {
namespace {

void edit_keeping_size_and_time(const Sample& sample, const Path& file, const char* before,
                                const char* after) {
  const auto time = fs::last_write_time(sample.source() / file);
  sample.replace(file, before, after);
  fs::last_write_time(sample.source() / file, time);
}

TEST_P(EachGenerator, AnEditThatKeepsSizeAndTimeIsRebuiltAndNotReused) {
  Sample sample;
  sample.prepare(GetParam());
  sample.compile();
  sample.open();
  EXPECT_EQ(sample.output(), "42");
  edit_keeping_size_and_time(sample, "answer.c", "42", "43");
  sample.open();
  EXPECT_EQ(sample.output(), "43");
}

TEST(Copy, AGlobNoticesNewAndDeletedFiles) {
  Sample sample("file(GLOB_RECURSE more more/*.c)\ntarget_sources(answer PRIVATE ${more})");
  sample.write("more/old.c", "int old;");
  sample.prepare();
  sample.open();
  sample.build_copy();
  remove_tree(sample.source() / "more");
  sample.write("more/new.c", "int fresh;");
  sample.open();
  EXPECT_FALSE(fs::exists(sample.shadow->to_shadow(sample.source() / "more/old.c")));
  EXPECT_THAT(sample.project().find_target("answer")->sources,
              testing::ElementsAre(sample.source() / "answer.c", sample.source() / "more/new.c"));
  sample.build_copy();
  EXPECT_EQ(sample.shadow->counts().compiled, 1U);
}

TEST(Copy, WhatATestDamagedIsPutBack) {
  Sample sample;
  sample.write("data.txt", "good");
  sample.prepare();
  sample.open();
  const Path data = sample.shadow->to_shadow(sample.source() / "data.txt");
  write_file(data, "damaged");
  sample.open();
  EXPECT_EQ(read_file(data), "good");
  fs::remove(data);
  sample.shadow->set_sources({});
  EXPECT_EQ(read_file(data), "good");
}

TEST_P(InEachMode, WhatConfiguringWritesAmongTheSourcesKeepsTheCopysPaths) {
  Sample sample("configure_file(where.in ${PROJECT_SOURCE_DIR}/where.txt)");
  sample.write("where.in", "@PROJECT_SOURCE_DIR@\n");
  sample.prepare();
  for (int run = 0; run < 2; ++run) {
    sample.open();
    sample.shadow->set_sources({});
    EXPECT_EQ(sample.shell("cat where.txt"), sample.shadow->as_seen(sample.source()).string() + "\n");
  }
  EXPECT_EQ(sample.read("where.txt"), sample.source().string() + "\n");
}

TEST(Copy, ABuildFolderInsideTheSourcesHasItsWorkOutside) {
  Sample sample("file(GLOB_RECURSE all answer.c)\nlist(LENGTH all count)\n"
                "if(count GREATER 1)\nmessage(FATAL_ERROR \"found a copy\")\nendif()");
  sample.build_root = sample.source() / "build";
  sample.write("other/CMakeCache.txt", "");
  sample.prepare();
  sample.open();
  sample.mutate("1");
  EXPECT_EQ(sample.output(), "1");
  EXPECT_TRUE(is_within(sample.system->work_folder(), sample.root() / "cache"));
  EXPECT_EQ(work_root({sample.source(), sample.build_root}), sample.system->work_folder().parent_path());
  EXPECT_FALSE(fs::exists(sample.shadow->to_shadow(sample.source() / "other")));
  sample.prepare();
}

TEST(Copy, TheWorkOfADeletedBuildFolderIsRemoved) {
  Sample sample;
  sample.build_root = sample.source() / "first";
  sample.prepare();
  sample.open_project();
  const Path orphan = sample.system->work_folder();
  remove_tree(sample.build_root);
  sample.build_root = sample.source() / "second";
  sample.prepare();
  sample.open_project();
  EXPECT_FALSE(fs::exists(orphan));
}

TEST_P(InEachMode, NoLinkLeadsAnEditIntoTheUsersFiles) {
  Sample sample;
  write_file(sample.root() / "elsewhere/answer.c", sample.read("answer.c"));
  fs::remove(sample.source() / "answer.c");
  fs::create_symlink(sample.root() / "elsewhere/answer.c", sample.source() / "answer.c");
  fs::create_symlink(sample.source() / "main.c", sample.source() / "absolute");
  fs::create_symlink("nothing", sample.source() / "dangling");
  sample.prepare();
  const auto before = sample.snapshot();
  sample.open();
  sample.mutate("1");
  EXPECT_EQ(sample.output(), "1");
  const Path copy = sample.shadow->to_shadow(sample.source());
  EXPECT_EQ(sample.shadow->to_shadow(sample.source() / "absolute"), copy / "main.c");
  EXPECT_EQ(fs::read_symlink(copy / "dangling"), "nothing");
  EXPECT_EQ(sample.snapshot(), before);

  const Path stranger = sample.root() / "stranger.c";
  EXPECT_THAT([&] { sample.shadow->set_sources({{stranger, ""}}); }, fails_with("stranger.c"));
}

TEST_P(InEachMode, SourcesReachedThroughALinkWork) {
  Sample sample;
  sample.source_root = sample.root() / "shortcut";
  fs::create_directory_symlink("source", sample.source_root);
  sample.prepare();
  sample.open();
  sample.shadow->set_sources({{sample.source() / "answer.c", "int answer(void) { return 1; }"}});
  EXPECT_EQ(sample.output(), "1");
}

TEST_P(InEachMode, FoldersOutsideTheSourcesComeAlong) {
  Sample sample("add_subdirectory(../sibling sibling)\nadd_subdirectory(${NAMED} named)");
  write_file(sample.root() / "sibling/CMakeLists.txt", "add_library(sibling a.c)");
  write_file(sample.root() / "sibling/a.c", "#include \"../common/b.h\"\n");
  write_file(sample.root() / "common/b.h", "int b;");
  write_file(sample.root() / "named/CMakeLists.txt", "add_library(named c.c)");
  write_file(sample.root() / "named/c.c", "int c;");
  write_file(sample.root() / "unrelated/d.txt", "");
  sample.prepare({"-DNAMED=" + (sample.root() / "named").string()});
  sample.open();
  sample.build_copy();
  EXPECT_FALSE(fs::exists(sample.shadow->to_shadow(sample.source()).parent_path() / "unrelated"));
  for (const char* file : {"common/b.h", "named/c.c"}) {
    sample.shadow->set_sources({{sample.root() / file, "broken"}});
    EXPECT_FALSE(sample.try_build().succeeded()) << file;
  }
}

TEST_P(InEachMode, TheTopCMakeListsMayLieBelowTheSources) {
  Sample sample;
  sample.source_root = sample.source() / "ports/cmake";
  sample.write("ports/cmake/CMakeLists.txt", "cmake_minimum_required(VERSION 3.20)\nproject(sample C)\n"
                                             "set(top ${CMAKE_CURRENT_SOURCE_DIR}/../..)\n"
                                             "include_directories(${top}/include)\n"
                                             "add_executable(app ${top}/main.c ${top}/answer.c)");
  sample.prepare();
  sample.open();
  sample.shadow->set_sources({{sample.source() / "answer.c", "int answer(void) { return 1; }"}});
  EXPECT_EQ(sample.output(), "1");
}

TEST(Copy, FetchedSourcesAreNotFetchedAgain) {
  Sample sample("include(FetchContent)\nFetchContent_Declare(Dep URL $ENV{XDG_CACHE_HOME}-origin)\n"
                "FetchContent_MakeAvailable(Dep)");
  write_file(sample.root() / "cache-origin/CMakeLists.txt", "add_library(dep dep.c)");
  write_file(sample.root() / "cache-origin/dep.c", "int dep;");
  sample.prepare();
  sample.compile();
  remove_tree(sample.root() / "cache-origin");
  const auto before = sample.snapshot();
  sample.open();
  sample.build_copy({"dep"});
  EXPECT_EQ(sample.shadow->counts().reused, 1U);
  EXPECT_EQ(sample.snapshot(), before);
}

TEST(Copy, AToolchainFileInTheBuildFolderIsFound) {
  Sample sample("find_package(Made REQUIRED)");
  write_file(sample.build() / "generators/toolchain.cmake",
             "list(APPEND CMAKE_PREFIX_PATH ${CMAKE_CURRENT_LIST_DIR})");
  write_file(sample.build() / "generators/MadeConfig.cmake", "");
  must_run({"cmake", "-S", sample.source(), "-B", sample.build(), "-GNinja",
            "-DCMAKE_TOOLCHAIN_FILE=" + (sample.build() / "generators/toolchain.cmake").string()});
  sample.open();
  EXPECT_EQ(sample.output(), "42");
}

TEST(Copy, GitDescribesTheCopyWithoutTouchingTheUsersRepository) {
  Sample sample(
      "execute_process(COMMAND git describe --tags --dirty WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}\n"
      "  OUTPUT_FILE ${PROJECT_BINARY_DIR}/version COMMAND_ERROR_IS_FATAL ANY)");
  must_run({"sh", "-c",
            "git init -q && git add . && git -c user.name=a -c user.email=a@example.org commit -qm a && git "
            "tag v7"},
           sample.source());
  sample.prepare();
  const auto before = sample.snapshot();
  sample.open();
  EXPECT_EQ(read_file(sample.shadow->to_shadow(sample.build() / "version")), "v7\n");
  EXPECT_EQ(sample.snapshot(), before);
}

TEST_P(InEachMode, AHardCodedPathIsHiddenByAMountOrStopsTheRun) {
  Sample sample;
  sample.replace("CMakeLists.txt", "answer.c)",
                 sample.source().string() + "/answer.c)\nset_target_properties(answer PROPERTIES " +
                     "ARCHIVE_OUTPUT_DIRECTORY " + sample.build().string() + "/lib)");
  sample.prepare();
  sample.compile();
  const auto before = sample.snapshot();
  if (has_mount_namespaces()) {
    sample.open(sample.with_runtime());
    sample.mutate("probe()");
    EXPECT_EQ(sample.output(), "7");
    remove_tree(sample.root() / "runtime");
  } else {
    EXPECT_THAT([&] { sample.open(); }, fails_with("absolute path"));
  }
  EXPECT_EQ(sample.snapshot(), before);
}

} // namespace
} // namespace cmutate::test
