#include "adapters/cmake/file_state.hpp"
#include "adapters/cmake/tools/build_tool.hpp"
#include "engine/os/linux/tool.hpp"
#include "tests/adapters/cmake/written_build.hpp"

#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

using testing::ElementsAre;
using testing::EndsWith;
using testing::IsEmpty;
using testing::Optional;
using testing::Pair;
using testing::SizeIs;

using BuildTool = WrittenBuild;

const std::string make_entries = "CMAKE_GENERATOR=Unix Makefiles\nCMAKE_MAKE_PROGRAM=/bin/echo";

TEST_F(BuildTool, CommandsGoOnPastErrors) {
  const auto words = [&](const std::string& entries, const std::map<std::string, Path>& targets,
                         unsigned jobs) {
    Command command = cmake::build_targets_command(build_with(entries), at("build"), targets, jobs);
    EXPECT_EQ(command.directory, at("build"));
    return tool_output(command);
  };
  EXPECT_EQ(words("CMAKE_MAKE_PROGRAM=/bin/echo", {}, 0), "-j1 -k0 all\n");
  EXPECT_EQ(words(make_entries + "\nCMAKE_GENERATOR=Ninja Multi-Config\nCMAKE_CONFIGURATION_TYPES=A",
                  {{"x", ""}}, 3),
            "-f build-A.ninja -j3 -k0 x\n");
  EXPECT_EQ(words(make_entries, {}, 2), "-j2 -k -s\n");
  EXPECT_EQ(words(make_entries, {{"a", at("build")}, {"all", ""}, {"b", at("build/sub")}, {"c", "/else"}}, 2),
            "-j2 -k -s cmake_check_build_system\n-j2 -k -s -f CMakeFiles/Makefile2 CMakeFiles/a.dir/all all "
            "sub/CMakeFiles/b.dir/all /else/CMakeFiles/c.dir/all\n");
}

TEST_F(BuildTool, ADependencyFileHasEscapesAndPhonyRules) {
  write("a.o.d", "a.o: a\\ b.c \\\n \\#$$.h\n\nx.h:\nlast.h");
  EXPECT_EQ(cmake::read_depfile(at("a.o"), "/"), std::nullopt);
  write("a.o");
  EXPECT_THAT(cmake::read_depfile(at("a.o"), "/d"),
              Optional(ElementsAre("/d/a b.c", "/d/#$.h", "/d/last.h")));
  write("a.o.d", "no rule");
  EXPECT_THAT(cmake::read_depfile(at("a.o"), "/"), Optional(IsEmpty()));
  fs::remove(at("a.o.d"));
  EXPECT_EQ(cmake::read_depfile(at("a.o"), "/"), std::nullopt);
}

TEST_F(BuildTool, NinjasRecordOfANewerObjectIsLeftOut) {
  write("a.o");
  const std::int64_t time = cmake::stamp_of(at("a.o")).value().modified;
  const auto record = [](const std::string& object, std::int64_t made) {
    return object + ": #deps 1, deps mtime " + std::to_string(made) + " (VALID)\n    a b.c\n\n";
  };
  EXPECT_THAT(cmake::parse_ninja_dependencies(record("a.o", time) + record("gone.o", time), at("")),
              ElementsAre(Pair(at("a.o"), ElementsAre(at("a b.c")))));
  EXPECT_THAT(cmake::parse_ninja_dependencies(record("a.o", time - 1), at("")), IsEmpty());
}

TEST_F(BuildTool, UsersOfAPrecompiledHeaderDependOnWhatWentIntoIt) {
  cmake::Dependencies files = {
      {"/p/cmake_pch.h.gch", {"h"}}, {"/a.o", {"a"}}, {"/b.o", {"b"}}, {"/c.o", {"c"}}};
  cmake::add_precompiled_dependencies(files, {{.object = "/p/cmake_pch.h.gch"},
                                              {.object = "/q/cmake_pch.hxx.pch"},
                                              {.object = "/a.o", .arguments = {"/p/cmake_pch.h"}},
                                              {.object = "/b.o", .arguments = {"/q/cmake_pch.hxx"}},
                                              {.object = "/c.o"},
                                              {.object = "/d.o", .arguments = {"/p/cmake_pch.h"}}});
  EXPECT_EQ(files,
            (cmake::Dependencies{{"/p/cmake_pch.h.gch", {"h"}}, {"/a.o", {"a", "h"}}, {"/c.o", {"c"}}}));
}

TEST_F(BuildTool, CompileCommandsLoseWhatServesDependenciesAndModules) {
  EXPECT_THAT(cmake::read_compile_commands(at(""), ""), IsEmpty());
  write_file(at("compile_commands.json"), R"([
    {"directory": "/b", "file": "a.c", "command": "cc -DA=$$ -MD -MMD -MP -MT t -MF f -MQ q @a.modmap -o x.dir/CMakeFiles/t.dir/A/a.o"},
    {"directory": "/b", "file": "b.c", "command": "cc -fmodules-ts -fmodule-mapper=b.modmap -x c++ -o CMakeFiles/u.dir/b.o"},
    {"directory": "/b", "file": "c.c", "command": "cc -o CMakeFiles/v.dir"}])");
  const auto commands = cmake::read_compile_commands(at(""), "");
  ASSERT_THAT(commands, SizeIs(3));
  EXPECT_THAT(commands[0].arguments, ElementsAre("cc", "-DA=$", "-o", EndsWith("a.o")));
  EXPECT_THAT(commands[1].arguments, ElementsAre("cc", "-o", EndsWith("b.o")));
  EXPECT_EQ(commands[1].source.string() + commands[1].object.string(), "/b/b.c/b/CMakeFiles/u.dir/b.o");
  EXPECT_EQ(commands[0].target + commands[1].target + commands[2].target, "tu");
  EXPECT_THAT(cmake::read_compile_commands(at(""), "A"), SizeIs(1));
  for (const char* list : {"/CMakeFiles/cmake_pch.h", "/CMakeFiles/Unity/unity_0.c"})
    EXPECT_TRUE(cmake::is_include_list(list));
  for (const char* own : {"/cmake_pch.h", "/CMakeFiles/unity_0.c", "/CMakeFiles/Unity/a.c"})
    EXPECT_FALSE(cmake::is_include_list(own));
}

TEST_F(BuildTool, WhatAKilledMakeHasWrittenIsRemoved) {
  const cmake::UserBuild build = build_with(make_entries);
  const cmake::PathMap map({.root = at("copy"), .base = build.build_root}, {build.build_root});
  write("copy/.cmutate/x");
  write("copy/CMakeFiles/TargetDirectories.txt", "@/copy/CMakeFiles/a.dir\n@/copy/CMakeFiles/b.dir\n");
  write("copy/CMakeFiles/a.dir/cmake_clean.cmake",
        "file(REMOVE_RECURSE\n  \"old\"\n  \"new one\"\n  \"unmade\"\n  \"../outside\"\n)");
  write("copy/compile_commands.json", R"([{"directory": "@/copy", "file": "a.c", "command": "cc -o a.o"}])");
  write("copy/old");
  fs::last_write_time(at("copy/old"), fs::last_write_time(at("copy/old")) - std::chrono::hours(1));
  for (const int code : {2, 137}) {
    const Command make{{"sh", "-c", "touch 'new one' a.o ../outside; exit " + std::to_string(code)},
                       at("copy")};
    EXPECT_EQ(cmake::marked_while_running(make, build_with(), at("copy")), make);
    EXPECT_EQ(run_tool(cmake::marked_while_running(make, build, at("copy"))).code, code);
    cmake::undo_killed_build(build, map);
    for (const char* product : {"copy/new one", "copy/a.o"}) EXPECT_EQ(fs::exists(at(product)), code == 2);
  }
  EXPECT_TRUE(fs::exists(at("copy/old")) && fs::exists(at("outside")) &&
              !fs::exists(at("copy/.cmutate/building")));
}

} // namespace
} // namespace cmutate::test
