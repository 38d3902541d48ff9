#include "engine/support/text.hpp"
#include "tests/engine/mutants/analysis/snippets.hpp"

#include <gmock/gmock.h>

// Which branches of `#if` get mutants.
namespace cmutate::test {
namespace {

using testing::ElementsAre;
using testing::Pair;

/// The number after each mutated `+`.
std::string mutated_numbers(const Analysis& analysis) {
  std::string numbers;
  for (const AnalysedFile& file : analysis.files)
    for (const Mutant& mutant : file.source.mutants) numbers += file.source.text.at(mutant.span.end + 1);
  return numbers;
}

Analysis with_arithmetic(Workspace& workspace) {
  workspace.request.mutation.operators = {"arithmetic"};
  return workspace.analyse();
}

TEST(ActiveBranches, FollowWhatFlagsDefineHoweverTheyAreSpelled) {
  const std::string code = R"(#include "config.h"
int f(int n) {
#if defined WRAPPED && !defined UNSET /* a comment
  that goes on */
  n = n + 1;
#else
  n = n + 0;
#endif
#ifndef PASSED
  n = n + 0;
#elif GUARDED
  n = n + 2;
#endif
#if _OPENMP != 1 && defined __RDRND__ && defined _REENTRANT
  n = n + 3;
#endif
  return n;
}
)";
  for (const Toolchain& toolchain : {gcc, clang}) {
    Workspace workspace(toolchain);
    workspace.write(
        "d\xC3\xA9j\xC3\xA0 vu/config.h",
        "#ifndef CONFIG\n#define CONFIG\n#ifdef __SSP_ALL__\n#define GUARDED 1\n#endif\n#endif\n");
    workspace.add("d\xC3\xA9j\xC3\xA0 vu/a.c", std::string(byte_order_mark) + replace_all(code, "\n", "\r\n"),
                  {"-Wp,-DWRAPPED,-UUNSET,-MD,written.d", "-DUNSET", "-Xpreprocessor", "-DPASSED",
                   "-fstack-protector-all", "-mrdrnd", "-pthread"});
    EXPECT_EQ(mutated_numbers(with_arithmetic(workspace)), "123") << toolchain.name;
    EXPECT_FALSE(fs::exists(workspace.root() / "written.d"));
  }
}

TEST(ActiveBranches, OfEachSetOfFlagsAreMutatedAndCached) {
  Workspace workspace;
  workspace.request.cache_folder = workspace.root() / "tests/cache";
  const std::string code =
      "int f(int n) {\n#ifdef __SSP_ALL__\nreturn n + 1;\n#else\nreturn n + 2;\n#endif\n}\n";
  workspace.add("a.c", code, {"-fstack-protector-all"});
  EXPECT_EQ(mutated_numbers(with_arithmetic(workspace)), "1");
  workspace.add("a.c", code, {"-fno-stack-protector"});
  workspace.add("a.c", code, {"-fno-stack-protector", "-ftrapv"});
  const Analysis both = with_arithmetic(workspace);
  EXPECT_EQ(mutated_numbers(both), "12");
  EXPECT_EQ(both.files_parsed, 1U);
}

TEST(ActiveBranches, AreNotLostWhereThePreprocessorsOutputCannotTell) {
  Workspace workspace;
  workspace.write(
      "twice.h",
      "#if SECOND\nint b(int n) { return n + 4; }\n#else\nint a(int n) { return n + 3; }\n#endif\n");
  workspace.write("once.h", "#if 1\n#pragma once\n#endif\nint c(int n) { return n + 2; }\n");
  workspace.add("a.c", R"(#include "once.h"
#include "once.h"
#include "twice.h"
#define SECOND 1
#include "twice.h"
#define SAME(x) (x)
int f(int n) {
  return SAME(
#if SECOND
    n + 1
#endif
  );
}
)");
  EXPECT_EQ(mutated_numbers(with_arithmetic(workspace)), "1243");
}

TEST(ActiveBranches, OneThatClangCannotParseIsNamedAndItsAlternativeIsNotMutated) {
  Workspace workspace;
  workspace.add("a.c", R"(int f(int n) {
#ifdef __GCC_IEC_559
  int nested(int m) { return m + 0; }
#else
  n = n + 0;
#endif
  return n + 1;
}
)");
  const Analysis analysis = with_arithmetic(workspace);
  EXPECT_EQ(mutated_numbers(analysis), "1");
  EXPECT_THAT(analysis.unparsed_branches, ElementsAre(Pair(workspace.root() / "a.c", ElementsAre(3))));
}

} // namespace
} // namespace cmutate::test
