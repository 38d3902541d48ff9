#include "engine/build/schemata/diagnostics.hpp"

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
    for (const Mention& place : compiler_error.mentions)
      text += "|" + place.file + " " + std::to_string(place.line) + " " + std::to_string(place.column);
  }
  return all;
}

TEST(Diagnostics, OfErrorsKeepTheirNotesAndThoseOfWarningsDoNot) {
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
              ElementsAre("|a:b.c 1 2|b.h 3 0", "|c.c 6 7", "|d.c 8 9"));
}

TEST(Diagnostics, OfGccShareAnInstantiationUntilTheScopeEnds) {
  for (const std::string scope : {"a.h: In function 'f':", "a.h: At global scope:", "FAILED: b.o"})
    EXPECT_THAT(compiler_errors_in("m.cpp:9:1:   required from here\na.h:1:1: error: x\na.h:2:1: error: y\n" +
                                   scope + "\na.h:3:1: error: z\n"),
                ElementsAre("|a.h 1 1|m.cpp 9 1", "|a.h 2 1|m.cpp 9 1", "|a.h 3 1"));
}

TEST(Diagnostics, OfLinkersNameTheLastPartOfTheSymbol) {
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

} // namespace
} // namespace cmutate::test
