#include "engine/support/compiler_errors.hpp"

#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::EndsWith;
using testing::StartsWith;

/// Each as its missing symbol and its places.
std::vector<std::string> compiler_errors_in(std::string_view output) {
  std::vector<std::string> all;
  for (const CompilerError& compiler_error : read_compiler_errors(output)) {
    std::string& text = all.emplace_back(compiler_error.missing_symbol);
    for (const ErrorLocation& place : compiler_error.locations)
      text += "|" + place.file + " " + std::to_string(place.line) + " " + std::to_string(place.column);
  }
  return all;
}

TEST(CompilerErrors, KeepTheirOwnNotesButNotThoseOfWarnings) {
  EXPECT_THAT(compiler_errors_in("z.c:9:9: note: stray\n"
                                 "a:b.c:1:2: error: one\n"
                                 "   1 | b.c:7: error: quoted\n"
                                 "In file included from c.c:8:\n"
                                 "b.h:3: note: here\n"
                                 "b.c:4:1: warning: odd\n"
                                 "b.c:5:1: note: of the warning\n"
                                 "\x1b[1m\x1b[Kc.c:6:7: \x1b[31mfatal error\x1b[m: two\n"
                                 "no place: error: at all\n"
                                 "d.c:8:9: sorry, unimplemented\x1b[\n"),
              ElementsAre("|a:b.c 1 2|b.h 3 0", "|c.c 6 7", "", "|d.c 8 9"));
}

TEST(CompilerErrors, OfGccShareAnInstantiationUntilTheScopeEnds) {
  for (const std::string scope : {"a.h: In function 'f':", "a.h: At global scope:", "FAILED: b.o"})
    EXPECT_THAT(compiler_errors_in("m.cpp:9:1:   required from here\na.h:1:1: error: x\na.h:2:1: error: y\n" +
                                   scope + "\na.h:3:1: error: z\n"),
                ElementsAre("|a.h 1 1|m.cpp 9 1", "|a.h 2 1|m.cpp 9 1", "|a.h 3 1"));
}

TEST(CompilerErrors, OfLinkersNameTheLastPartOfTheSymbol) {
  EXPECT_THAT(
      compiler_errors_in(">>> referenced by nothing.c:1\n"
                         "/usr/bin/ld: /s/a.cpp:4: undefined reference to `ns::Table<int>::size() const'\n"
                         "b.c:(.text+0x1): undefined reference to `lookup'\n"
                         "ld.lld: error: undefined symbol: name[abi:cxx11](int)\n"
                         ">>> referenced by c.cpp:5 (/s/c.cpp:5)\n"
                         ">>> referenced by d.cpp\n"),
      ElementsAre("size|/s/a.cpp 4 0", "lookup|b.c 0 0",
                  AllOf(StartsWith("name|"), EndsWith("|/s/c.cpp 5 0|d.cpp 0 0"))));
}

TEST(CompilerErrors, TheFirstIsNotACommandOrSourceLineThatHoldsTheWord) {
  std::string output = "[1/90] Building error.cpp.o with -Werror\n    3 | puts(\"error: none\");\n";
  for (int line = 0; line < 60; ++line) output += "[2/90] Building\n";
  output += "a.c:4:1: error: expected ';'\nb.c:(.text+0x5): undefined reference to `f'\n";
  EXPECT_EQ(first_compiler_error(output), "error: expected ';'");
  EXPECT_NE(lines_around_first_error(output + std::string(99, '\n') + "end").find("a.c:4:1"),
            std::string::npos);
  EXPECT_EQ(first_compiler_error("b.c:(.text+0x5): undefined reference to `f'"),
            "undefined reference to `f'");
  EXPECT_EQ(first_compiler_error("[1/2] Building error.cpp.o\n"), std::nullopt);
}

TEST(CompilerErrors, OneWithoutAPlaceHasAMessageAndTakesNoNotes) {
  const std::string output = "cc1: error: bad flag\na.c:1:2: error: one\nld: error: two\nb.h:3: note: here\n";
  EXPECT_EQ(first_compiler_error(output), "error: bad flag");
  EXPECT_THAT(compiler_errors_in(output), ElementsAre("", "|a.c 1 2|b.h 3 0", ""));
}

TEST(CompilerErrors, AQuotedSourceLineIsNoLinkerError) {
  EXPECT_THAT(compiler_errors_in("    3 | puts(\"undefined reference to f\");\n"), ElementsAre());
}

} // namespace
} // namespace cmutate::test
