#include "adapters/cmake/file_state.hpp"
#include "adapters/cmake/launcher/protocol.hpp"
#include "adapters/cmake/shadow/launcher_setup.hpp"
#include "adapters/cmake/shadow/object_reuse.hpp"
#include "engine/os/linux/tool.hpp"
#include "engine/support/installation.hpp"
#include "engine/support/shell.hpp"
#include "tests/adapters/cmake/written_build.hpp"

#include <gmock/gmock.h>

#include <functional>

namespace cmutate::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

/// The launcher before a compiler that prints its arguments, and fails at the word "fail".
class LauncherProgram : public WrittenBuild {
protected:
  LauncherProgram() {
    write_script(
        at("cc"),
        "#!/bin/sh\necho \"$*\" | tee -a calls\ncase $* in *fail*) exit 3;; *crash*) kill -9 $$;; esac\n");
    cmake::install_launcher(at(""), helper_program("launcher"));
    cmake::write_launcher_settings(at(""),
                                   {.prelude = "P",
                                    .shared_runtime = "S",
                                    .static_runtime = "A",
                                    .extra_flags = {"X"},
                                    .lean_debug_information = true},
                                   {});
  }

  ProcessResult launch(const std::string& line) const {
    return run_tool({shell_split(spelled("@/launcher " + line)), at(""), environment});
  }
  std::string compiled(const std::string& words) const { return launch("compile . C ./cc " + words).output; }
  std::string linked(const std::string& words) const { return launch("link . ./cc " + words).output; }

  EnvironmentChanges environment = {{launcher::own_build_variable, "1"}};
};

TEST_F(LauncherProgram, PutsThePreludeBeforeAnyOtherInclude) {
  EXPECT_EQ(compiled("-g"), "-g -include P -g1 -w X\n");
  EXPECT_EQ(compiled("-ggdb --include h"), "-ggdb -include P --include h -g1 -w X\n");
  EXPECT_EQ(
      launch("compile . CXX /x/ccache sccache buildcache distcc icecc ./cc -Xclang -include-pch").output,
      "-include P -Xclang -include-pch -w X\n");
  EXPECT_EQ(launch("compile . ASM ./cc -g").output, "-g\n");
  for (int time = 0; time < 2; ++time)
    EXPECT_EQ(compiled("-include h -o h.gch"), "-include P -include h -o h.gch -w X\n");
  EXPECT_EQ(read_file(at("h.cmutate.h")), spelled("#include \"P\"\n#include \"@/h\"\n"));
  EXPECT_EQ(fs::read_symlink(at("h.cmutate.h.gch")), "h.gch");
  EXPECT_EQ(compiled("-include h"), "-include h.cmutate.h -w X\n");
  EXPECT_EQ(read_file(at("tally")), "cccccc");

  cmake::write_launcher_settings(at(""), {.lean_debug_information = false}, {});
  EXPECT_EQ(compiled("-g") + linked("-o a"), "-g -w\n-o a -w\n");
}

TEST_F(LauncherProgram, NamesACSourceAndAddsAnObjectsOwnHeader) {
  EXPECT_EQ(compiled("-o a.o -c a-b.c"), "-o a.o -c a-b.c -include P -DCMUTATE_SOURCE_a_b_c -w X\n");
  write_file(at("a.o.cmutate-own.h"), "");
  EXPECT_EQ(compiled("-o a.o"), spelled("-o a.o -include P -include @/a.o.cmutate-own.h -w X\n"));
}

TEST_F(LauncherProgram, OnlyItsOwnBuildsGetUntranslatedMessages) {
  environment.insert({{"LC_ALL", "C.UTF-8"}, {"LANGUAGE", "de"}});
  write_script(at("cc"), "#!/bin/sh\nlocale charmap\nexec ld missing.o\n");
  for (const std::string& output : {compiled("-c"), linked("-o a")})
    EXPECT_THAT(output, AllOf(StartsWith("UTF-8\n"), HasSubstr("No such file or directory")));

  environment[launcher::own_build_variable] = std::nullopt;
  write_script(at("cc"), "#!/bin/sh\necho $LANGUAGE\n");
  EXPECT_EQ(compiled("-c"), "de\n");
}

TEST_F(LauncherProgram, LeavesTheWarningsToABuildThatATestStarts) {
  environment[launcher::own_build_variable] = std::nullopt;
  EXPECT_EQ(compiled("-Werror fail"),
            "-Werror fail -include ./prelude.h -DCMUTATE_COMPILE_TIME_SWITCH=0 X\n");
  EXPECT_THAT(linked("-o a"), Not(HasSubstr(" -w")));
}

TEST_F(LauncherProgram, TellsAFailureOfTheCompilerFromItsOwn) {
  const ProcessResult failed = launch("compile . C ./cc fail");
  EXPECT_EQ(failed.code, 3);
  EXPECT_THAT(failed.output, HasSubstr(std::string(launcher::failure_line)));
  EXPECT_EQ(launch("link . ./cc crash").code, 137);
  EXPECT_EQ(launch("link . ./cc").code, 0);
  EXPECT_EQ(read_file(at("tally")), "");
  for (const auto& [line, cause] : {std::pair("compile . C", "own builds"),
                                    {"link .", "own builds"},
                                    {"other . C ./cc", "own builds"},
                                    {"link gone ./cc", "settings in gone"},
                                    {"link . ./gone", "cannot start ./gone"}}) {
    const ProcessResult result = launch(line);
    EXPECT_EQ(result.code, 2);
    EXPECT_THAT(result.output, AllOf(StartsWith("cmutate-launcher: "), HasSubstr(cause)));
  }
}

TEST_F(LauncherProgram, LinksTheRuntimeBeforeAllLibraries) {
  EXPECT_EQ(linked("a.o -o a -lc"),
            "a.o -Wl,--push-state,--no-as-needed,-Bdynamic S -Wl,--pop-state -o a -lc -w X\n");
  for (const std::string flag : {"-static", "--static", "-static-pie"})
    EXPECT_EQ(linked(flag), flag + " -Wl,--push-state,--whole-archive A -Wl,--pop-state -w X\n");
}

TEST_F(LauncherProgram, TriesAFasterLinkerUnlessTheProjectCaresWhichItIs) {
  const auto calls = [&](const std::string& faster, const std::string& words) {
    write_file(at("settings"), to_bytes(launcher::Settings{.linker_flag = faster}));
    write("calls");
    EXPECT_THAT(linked(words), Not(HasSubstr(faster)));
    return read_file(at("calls"));
  };
  EXPECT_EQ(calls("fast", "a"), "a -w fast\n");
  EXPECT_EQ(calls("fail", "a"), "a -w fail\na -w\n");
  for (const std::string own :
       {"-static", "-fuse-ld=x", "--ld-path=x", "-Bx", "-flto", "-Tx", "-Wl,-Tx", "-Wl,--script=x",
        "-Wl,--wrap=x", "-Wl,-wrap,x", "-Wl,--defsym=x", "-Wl,--allow-multiple-definition", "-zx"})
    EXPECT_EQ(calls("fast", own), own + " -w\n");
}

/// The user has built `a.o` with Make, from `a.c` and the other `files`.
class Offers : public LauncherProgram {
protected:
  bool is_offered(const Words& flags = {}, const std::map<Path, std::string>& files = {}) {
    std::string rule = "a.o:";
    for (auto all = files; auto& [file, text] : (all.emplace("top/source/a b.c", ""), all)) {
      write(file, text);
      write(map.to_copy(at(file)), text);
      rule += " " + replace_all(at(file).native(), " ", "\\ ");
    }
    for (const Path& flags_file : {folder / "flags.make", map.to_copy(folder / "flags.make")})
      write(flags_file, "flags");
    write(folder / "a.o.d", rule);
    write(folder / "a.o", "object");
    fs::last_write_time(folder / "a.o", fs::file_time_type::clock::now() + std::chrono::minutes(1));
    command.arguments = {"./cc", "-o", command.object};
    command.arguments.insert(command.arguments.end(), flags.begin(), flags.end());
    return is_still_offered();
  }

  bool is_still_offered() {
    configured.key += "x";
    const cmake::UserBuild build = build_with("CMAKE_GENERATOR=Unix Makefiles");
    cmake::offer_user_objects(build, configured, map, {build, configured.plan, map}, {command}, {});
    return fs::exists(command.object.native() + ".offer");
  }

  bool is_taken(const std::string& more = "-MD -MT a.o -MF a.d") const {
    return compiled("-o " + command.object.native() + " " + more).empty();
  }

  cmake::ConfiguredProject configured;
  cmake::PathMap map{{at("copy")}, {location.source_root, location.build_root}};
  Path folder = at("build/CMakeFiles/t.dir");
  cmake::CompileCommand command{.object = map.to_copy(folder / "a.o"), .target = "t"};
};

TEST_F(Offers, AreTakenWhileCommandSourcesAndObjectAreTheSame) {
  ASSERT_TRUE(is_offered({}, {{"system.h", "__FILE__"}}));
  EXPECT_TRUE(is_taken());
  EXPECT_EQ(read_file(command.object) + read_file(at("tally")), "objectr");
  EXPECT_EQ(read_file(at("a.d")), spelled("a.o: \\\n @/system.h \\\n @/copy@/top/source/a\\ b.c\n"));
  EXPECT_FALSE(is_taken("-MF a.d -O2"));
  EXPECT_FALSE(is_taken(""));
  write(map.to_copy(at("top/source/a b.c")), "edited");
  EXPECT_FALSE(is_taken());
  ASSERT_TRUE(is_offered());
  fs::last_write_time(folder / "a.o", fs::last_write_time(folder / "a.o") + std::chrono::seconds(1));
  EXPECT_FALSE(is_taken());
}

TEST_F(Offers, AreIgnoredIfTheyAreCutShort) {
  ASSERT_TRUE(is_offered());
  const Path offer = command.object.native() + ".offer";
  for (const std::uintmax_t size : {fs::file_size(offer) - 1, fs::file_size(offer) / 2, std::uintmax_t{0}}) {
    fs::resize_file(offer, size);
    EXPECT_THAT(compiled("-o " + command.object.native() + " -MD -MT a.o -MF a.d"), StartsWith("-o "));
  }
}

TEST_F(Offers, AreNotMadeForAnObjectThatHoldsOrNeedsMore) {
  for (const char* flag :
       {"@x", "--coverage", "-coverage", "-fprofile-arcs", "-ftest-coverage", "-gsplit-dwarf", "-save-temps",
        "-fmodules", "-fplugin=x", "-fsanitize-ignorelist=x", "-fsanitize-blacklist=x", "-MMD"})
    EXPECT_FALSE(is_offered({flag})) << flag;
  EXPECT_FALSE(is_offered({spelled("-DDATA=@/copy")}));
  EXPECT_TRUE(is_offered(shell_split(spelled("-I@/copy -isystem@/copy -iquote@/copy -ffile-prefix-map=@/copy "
                                             "-fmacro-prefix-map=@/copy -fdebug-prefix-map=@/copy"))));
  for (const char* file : {"top/source/b.h", "ApprovalTests.hpp", "build/own.gch", "build/own.pch"})
    EXPECT_FALSE(is_offered({}, {{file, file[0] == 't' ? "open(__FILE__);" : ""}})) << file;
  EXPECT_TRUE(is_offered({}, {{"build/CMakeFiles/cmake_pch.c", "list"}}));
  write(map.to_copy(at("build/CMakeFiles/cmake_pch.c")), "other");
  EXPECT_FALSE(is_still_offered());
}

TEST_F(Offers, AreNotMadeForAStaleObject) {
  const auto later = fs::file_time_type::clock::now() + std::chrono::hours(1);
  const std::vector<std::function<void()>> changes = {
      [&] { fs::last_write_time(at("top/source/a b.c"), later); },
      [&] { fs::remove(at("top/source/a b.c")); }, [&] { fs::last_write_time(folder / "flags.make", later); },
      [&] { write(map.to_copy(folder / "flags.make")); }, [&] { write(folder / "a.o.d"); }};
  for (const auto& change : changes) {
    EXPECT_TRUE(is_offered());
    change();
    EXPECT_FALSE(is_still_offered()) << &change - changes.data();
  }
}

} // namespace
} // namespace cmutate::test
