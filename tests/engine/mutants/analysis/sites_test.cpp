#include "tests/engine/mutants/analysis/snippets.hpp"

#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

AnalysedFile analysed(std::string_view code, const std::string& operators = "arithmetic") {
  Workspace workspace;
  workspace.add("unit.cpp", code, {"-std=c++20"});
  workspace.request.mutation.operators = {operators};
  return workspace.analyse().files.at(0);
}

std::vector<std::string> ids_in(std::string_view code) {
  std::vector<std::string> ids;
  const AnalysedFile file = analysed(code);
  ids.reserve(file.source.mutants.size());
  for (const Mutant& mutant : file.source.mutants) ids.push_back(mutant.id);
  return ids;
}

TEST(Sites, WhatCanOnlyFailToBuildOrChangeNothingIsLeftAlone) {
  EXPECT_THAT(mutated_lines(analysed(R"(
    template <int N, int M = 1 + 1> struct Row { static int get(); };
    template <int N> int get();
    struct Packed { alignas(4 + 4) char bytes[2 + 2]; unsigned bits : 1 + 2; };
    struct Derived : Row<1 + 1> { Derived() noexcept(1 + 1 > 0) : Row<1 + 1>() {} };
    static_assert(1 + 1 == 2);
    auto f(int n) -> decltype(n + 1) {
      decltype(n + 1) m = sizeof(n + 1);
      Row<2 + 2> row = Row<2 + 2>();
      switch (n) { case 1 + 2: return get<3 + 3>(); }
    #if 0
      n = n + 1;
    #endif
      return Row<1 + 3, 2 + 2>::get();
    })")),
              IsEmpty());
}

TEST(Sites, ConstantsAreReallyEdited) {
  EXPECT_THAT(mutated_lines(analysed(R"(
    enum { size = 1 + 1 };
    int early = 2 + 2;
    consteval int twice(int n) { return n + n; }
    struct Pixel { unsigned char red; };
    void f(int n) {
      const int bound = 3 + 3;
      const int other = n + 3;
      twice(4 + 4);
      Pixel{200 + 40};
    })")),
              ElementsAre("[rebuild] enum { size = 1 - 1 };", "[rebuild] int early = 2 - 2;",
                          "[rebuild] consteval int twice(int n) { return n - n; }",
                          "[rebuild] const int bound = 3 - 3;", "const int other = n - 3;",
                          "[rebuild] twice(4 - 4);", "[rebuild] Pixel{200 - 40};"));
}

TEST(Sites, CodeThatTheCompilerMayRunOrThatRunsElsewhereSaysSo) {
  const std::vector<Mutant> mutants = analysed(R"(
    constexpr int next(int n) { return n + 1; }
    int order(int amount = next(1) + 1);
    int plain(int n) { return n + 1; })")
                                          .source.mutants;
  ASSERT_EQ(mutants.size(), 3U);
  EXPECT_EQ(mutants[0].evaluation, Evaluation::run_or_compile_time);
  EXPECT_TRUE(mutants[1].runs_elsewhere);
  EXPECT_EQ(mutants[2].evaluation, Evaluation::run_time);
  EXPECT_FALSE(mutants[2].runs_elsewhere);
}

TEST(Sites, AMacrosBodyIsMutatedOnceAndOnlyIfItIsUsed) {
  EXPECT_THAT(mutated_lines(analysed(R"(
    #define UNUSED(x) ((x) + 1)
    #define TWICE(x) ((x) * 2)
    #define LOOSE(x) x + 1
    int f(int n) { return TWICE(n) & TWICE(TWICE(n)) & LOOSE(n); })")),
              ElementsAre("#define TWICE(x) ((x) / 2)", "[rebuild] #define LOOSE(x) x - 1"));
}

TEST(Sites, AMacroThatIsAlsoUsedAsAConstantIsReallyEdited) {
  EXPECT_THAT(mutated_lines(
                  analysed("#define NEXT(x) ((x) + 1)\nint row[NEXT(1)];\nint f(int n) { return NEXT(n); }")),
              ElementsAre("[rebuild] #define NEXT(x) ((x) - 1)"));
}

TEST(Sites, AnArgumentIsSwitchedOnlyWhereItsMacroCannotTell) {
  EXPECT_THAT(mutated_lines(analysed(R"(
    void use(const char*, int);
    #define BOTH(x) use("", (x) & (x))
    #define QUOTE(x) use(#x, (x))
    #define PASS_ON(x) QUOTE(x)
    #define REGROUP(x) (use("", x), use("", x << 1 & x))
    #define DROP(x)
    void f(int n) {
      BOTH(n + 1);
      PASS_ON(n + 2);
      REGROUP(n + 3);
      DROP(n + 4);
    })")),
              ElementsAre("BOTH(n - 1);", "[rebuild] PASS_ON(n - 2);", "[rebuild] REGROUP(n - 3);"));
}

TEST(Sites, AnOperandThatIsOnlyPartOfAMacroIsNotTakenForAllOfIt) {
  EXPECT_THAT(
      mutated_lines(analysed(
          "#define EITHER 1 | 2\nint f(int n) { return EITHER * n; }\nint g(int n) { return n * EITHER; }")),
      IsEmpty());
}

TEST(Sites, AnEditKeepsTheNumberOfLinesAndTheirEndings) {
  const AnalysedFile file =
      analysed("void g(int, int);\r\nvoid f() {\r\n  g(1,\r\n    2);\r\n}\r\n", "void-call-removal");
  EXPECT_EQ(file.source.mutated_text(file.source.mutants.at(0)),
            "void g(int, int);\r\nvoid f() {\r\n  \r\n;\r\n}\r\n");
}

TEST(Sites, AnEditInAMacroKeepsItsLinesTogether) {
  const std::string uses = "void g(int, int, int);\nvoid f() { BOTH; }\n";
  const AnalysedFile file =
      analysed("#define BOTH do { g(1, \\\n  2, \\\n  3); } while (0)\n" + uses, "void-call-removal");
  EXPECT_EQ(file.source.mutated_text(file.source.mutants.at(0)),
            "#define BOTH do {  \\\n \\\n; } while (0)\n" + uses);
}

TEST(Sites, TwoOperatorsWithOneResultGiveOneMutantNamedAfterTheFirst) {
  const AnalysedFile file = analysed("bool f() { return true; }", "light");
  ASSERT_EQ(file.source.mutants.size(), 1U);
  EXPECT_EQ(file.source.mutants[0].operator_name, "boolean-literal");
}

TEST(Functions, AreNamedWithTheirSignaturesAndBases) {
  const AnalysedFile file = analysed(R"(
    namespace shop { inline namespace v1 { namespace {
    struct Base {}; struct Middle : Base {};
    struct Cart : Middle { int total(bool taxed) const { return [&] { return taxed + 1; }(); } };
    }}})");
  ASSERT_EQ(file.source.functions.size(), 1U);
  EXPECT_EQ(file.source.functions[0].signature, "shop::Cart::total(bool) const");
  EXPECT_THAT(file.source.functions[0].base_classes, ElementsAre("shop::Middle", "shop::Base"));
  EXPECT_EQ(file.source.function_name(file.source.mutants.at(0)), "shop::Cart::total");
}

TEST(Ids, SurviveAMovedCheckoutOtherEditsCommentsAndLineEndings) {
  EXPECT_EQ(
      ids_in("int f(int n) {\n  return n + 1;\n}\n"),
      ids_in("\xEF\xBB\xBFint g();\r\nint f(int n) {\r\n  g();\r\n\treturn n + 1; // d\xE9j\xE0\r\n}\r\n"));
}

TEST(Ids, DifferBetweenOverloadsAndBetweenEqualEdits) {
  const std::vector<std::string> ids =
      ids_in("void f(int n) {\nn + 1;\nn + 1;\n}\nvoid f(long n) {\nn + 1;\n}");
  EXPECT_EQ(std::set(ids.begin(), ids.end()).size(), 3U);
}

/// The id of the mutant in the last file.
std::string last_id(const std::map<Path, std::string>& files) {
  Workspace workspace;
  workspace.request.mutation.operators = {"arithmetic"};
  for (const auto& [name, text] : files)
    if (name.extension() == ".cpp")
      workspace.add(name, text);
    else
      workspace.write(name, text);
  return workspace.analyse().files.back().source.mutants.back().id;
}

TEST(Ids, DifferBetweenFilesOfOneName) {
  const std::string code = "int f(int n) { return n + 1; }";
  EXPECT_NE(last_id({{"a/unit.cpp", code}}), last_id({{"b/unit.cpp", code}}));
}

TEST(Ids, SurviveAnEqualEditInAnotherOverloadOrVariable) {
  const std::string function = "void f(long n) {\nn + 1;\n}\n";
  EXPECT_EQ(ids_in("void f(int n) {\nn + 1;\n}\n" + function).back(), ids_in(function).back());
  const std::string variable = "int b =\n2 + 1;\n";
  EXPECT_EQ(ids_in("int a =\n2 + 1;\n" + variable).back(), ids_in(variable).back());
}

TEST(Ids, InAFileThatADeclarationIncludesDoNotDependOnThatDeclaration) {
  EXPECT_EQ(last_id({{"a.cpp", "int first[] = {\n#include \"rows.inc\"\n};"}, {"rows.inc", "2 + 1,"}}),
            last_id({{"a.cpp", "int second[] = {\n#include \"rows.inc\"\n};"}, {"rows.inc", "2 + 1,"}}));
}

} // namespace
} // namespace cmutate::test
