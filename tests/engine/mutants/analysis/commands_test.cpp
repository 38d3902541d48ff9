#include "engine/mutants/analysis/clang_command.hpp"
#include "engine/mutants/analysis/source_patches.hpp"
#include "engine/support/shell.hpp"
#include "engine/support/text.hpp"

#include <gmock/gmock.h>

// What libclang is told, and given to read.
namespace cmutate {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// The compiler is a script that notes its arguments and says what `answer` sets.
class ClangCommands : public testing::Test {
protected:
  ClangCommands() {
    write_file(compilation.compiler.program,
               "#!/bin/sh\necho \"$LC_ALL $*\" >>\"$0.asked\"\ncat \"$0.out\"\ncat \"$0.err\" >&2\n");
    fs::permissions(compilation.compiler.program, fs::perms::owner_all);
    answer("");
  }
  void answer(std::string_view macros, std::string_view folders = "") {
    write_file(folder.path() / "cc.out", macros);
    write_file(folder.path() / "cc.err", folders);
    reader = {};
  }
  ClangCommand read(std::string_view flags) {
    compilation.flags = shell_split(flags);
    return reader.read(compilation);
  }

  TemporaryFolder folder;
  Compilation compilation{.directory = "/b",
                          .compiler = {.program = folder.path() / "cc", .version = "12.2"}};
  CommandReader reader;
};

TEST_F(ClangCommands, KeepTheFlagsThatChangeTheLanguageAndNoOthers) {
  const std::string kept =
      "--sysroot=/r --gcc-toolchain=/g -ansi -pthread -nostdinc -nostdinc++ -trigraphs -fexceptions "
      "-fno-exceptions -frtti -fno-rtti -fsigned-char -funsigned-char -fshort-wchar -fshort-enums "
      "-fms-extensions -fchar8_t -fno-char8_t -ffreestanding -ffast-math -fblocks -fno-operator-names "
      "-fno-access-control -fPIC -fpic -fsanitize=address -std=c++20 -stdlib=libc++ -O2 "
      "-ftemplate-depth=9 -fconstexpr-depth=9";
  EXPECT_EQ(join(read("-Wall -save-temps " + kept + " -fanalyzer").options, " "), "-std=gnu++17 " + kept);
  EXPECT_EQ(
      read_file(folder.path() / "cc.asked"),
      "C --sysroot=/r --gcc-toolchain=/g -nostdinc -nostdinc++ -stdlib=libc++ -x c++ -E -dM -v /dev/null\n");
}

TEST_F(ClangCommands, KeepTheProcessorsFlagsThatClangKnows) {
  const std::string features = "-maes -mfma -mpopcnt -mpclmul -mf16c -msha -msse4 -mssse3 -mavx2 -mbmi2";
  EXPECT_EQ(join(read("-target x86_64-linux-gnu -m32 -march=unborn " + features).options, " "),
            "-std=gnu++17 --target=x86_64-linux-gnu -m32 " + features);
}

TEST_F(ClangCommands, PassOnDefinesFoldersAndForcedIncludesInEitherSpelling) {
  answer("",
         "ignoring /x\n#include <...> search starts here:\n /lib/c++/12\n /usr/include\nEnd\n /y/c++/z\n");
  const ClangCommand command = read("-D A=1 -UB -fopenmp -I inc -iquote../q -isystem /own -idirafter/late "
                                    "-Xclang -include-pch -Xclang a.pch "
                                    "-Xclang -include -Xclang a.h -imacros m.h");
  EXPECT_EQ(
      join(command.arguments({"/own"}), " "),
      "-x c++ -Wno-everything -ferror-limit=0 -fno-spell-checking -std=gnu++17 -DA=1 -UB -D_OPENMP=201511 "
      "-iquote /q -I /b/inc -I /own -isystem /late -nostdinc++ -isystem /lib/c++/12 "
      "-Xclang -include -Xclang a.h -Xclang -include -Xclang m.h");
  EXPECT_THAT(command.defaults->other_folders, ElementsAre("/usr/include"));
  compilation.directory = folder.path();
  EXPECT_THAT(read("-include cc").forced_includes, ElementsAre(folder.path() / "cc"));
  EXPECT_EQ(split_lines(read_file(folder.path() / "cc.asked")).size(), 1U);
}

TEST_F(ClangCommands, FollowTheCompilersOwnStandardUnlessAFlagNamesOne) {
  for (const auto& [macro, standard] : {std::pair("199711L", "gnu++98"), std::pair("201402L", "gnu++14")}) {
    answer(std::string("#define A 1\n#define __cplusplus ") + macro);
    EXPECT_EQ(read("").defaults->standard, standard);
  }
  compilation.language = Language::c;
  EXPECT_EQ(join(read("").arguments({}), " "),
            "-x c -Wno-everything -ferror-limit=0 -fno-spell-checking -std=gnu89");
  answer("#define __STDC_VERSION__ 201112L");
  EXPECT_THAT(read("-O2").dialect, testing::FieldsAre(false, 2011));
  const std::map<std::string, int> years = {{"-ansi", 1989},      {"-std=c89", 1989},   {"-std=c9x", 1999},
                                            {"-std=c1x", 2011},   {"-std=c++0x", 2011}, {"-std=c++1y", 2014},
                                            {"-std=c++1z", 2017}, {"-std=c++2a", 2020}, {"-std=c++2b", 2023},
                                            {"-std=c++2c", 2026}};
  for (const auto& [flag, year] : years) EXPECT_EQ(read(flag).dialect.year, year) << flag;
}

TEST_F(ClangCommands, TakeTheC23OfAnOldGccForC17) {
  compilation.language = Language::c;
  EXPECT_THAT(read("-std=c2x -std=gnu2x").options, ElementsAre("-std=gnu89", "-std=c17", "-std=gnu17"));
  compilation.compiler.version = "13.1";
  EXPECT_EQ(read("-std=c2x").dialect.year, 2023);
  compilation.compiler.version = "12";
  compilation.compiler.family = CompilerFamily::clang;
  EXPECT_EQ(read("-std=c2x").dialect.year, 2023);
}

TEST(SourcePatches, AreNeededOnlyWhereADirectiveAsksForTheCompilerOrHidesTheFile) {
  for (const std::string name :
       {"__clang_major__", "__llvm__", "__GNUC__", "__GNUG__", "__GNUC_MINOR__", "__GNUC_PATCHLEVEL__"})
    EXPECT_TRUE(needs_patch(Tokens("#if " + name))) << name;
  EXPECT_TRUE(needs_patch(Tokens("#pragma GCC system_header")));
  EXPECT_FALSE(needs_patch(Tokens("#pragma once\n#define system_header\nint v = __GNUC__;")));
}

TEST(SourcePatches, KeepEveryOffsetAndAnswerAsGccWould) {
  const std::string text = "#pragma \\\nsystem_header\n#if __GNUC__\n";
  EXPECT_EQ(patch_directives(text, true), "         \n             \n#if _ZGNUC__\n");
  EXPECT_THAT(patch_directives(text, false), HasSubstr("__GNUC__"));
  EXPECT_THAT(gcc_version_defines({.version = "12.2"}),
              ElementsAre("-D_ZGNUC__=12", "-D_ZGNUG__=12", "-D_ZGNUC_MINOR__=2", "-D_ZGNUC_PATCHLEVEL__=0"));
}

TEST(SourcePatches, CutTheCodeAfterTheLastIncludeAndMembersThatAreNotThereYet) {
  EXPECT_EQ(cut_after_includes("a;\n#include \"/no/a.c\"\n#include \"/\"\n#include \"b.h\"\nb;\n#endif\n"),
            "a;\n                  \n#include \"/\"\n#include \"b.h\"\n  \n#endif\n");
}

} // namespace
} // namespace cmutate
