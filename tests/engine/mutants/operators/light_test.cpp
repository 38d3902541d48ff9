#include "tests/engine/mutants/operators/examples.hpp"

namespace cmutate::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

TEST(LightOperators, EachMakesMutantsThatBehaveDifferently) {
  const std::vector<Example> examples = {
      {"arithmetic",
       "long result() { int a = 17, b = 5; return (a + b) * 100 + a % b; }",
       "2202",
       {"1202", "2", "2198", "2203"}},
      {"relational-boundary", "long result() { int age = 18; return age >= 18; }", "1", {"0"}},
      {"relational-negation", "long result() { int age = 3; return age < 18; }", "1", {"0"}},
      {"equality", "long result() { int a = 2; return a == 2; }", "1", {"0"}},
      {"logical", "long result() { bool a = true, b = false; return a and b; }", "0", {"1"}},
      {"boolean-literal", "long result() { bool a = true; return a; }", "1", {"0"}},
      {"negation-removal", "long result() { int a = 7; return !a; }", "0", {"1"}},
      {"condition-constant",
       "int sign(int n) { return n < 0 ? 1 : 2; } long result() { return sign(-1) * 10 + sign(1); }",
       "12",
       {"22", "11"}},
      {"increment", "long result() { int a = 5; return ++a; }", "6", {"4"}},
      {"string-literal",
       R"(long result() { const char *a = "A", *b = ""; return *a + *b; })",
       "65",
       {"0", "185"}},
      {"return-value", "long result() { long a = 9; return a; }", "9", {"-1", "0", "1"}},
      {"void-call-removal",
       "void set(int& a) { a = 4; } long result() { int a = 1; set(a); return a; }",
       "4",
       {"1"}},
  };
  EXPECT_THAT(left_out("arithmetic", "void-call-removal", examples), IsEmpty());
  expect_results(examples);
}

TEST(Arithmetic, DeclinesWhatHasNoCounterpart) {
  EXPECT_THAT(mutated_lines("arithmetic", R"(
    struct Route {}; Route operator+(Route, Route);
    struct Money { Money operator+(Money) const; Money operator-(Money) const; };
    void f(int* p, int* q, int n, Route r, Money m) {
      p - q; n + p; n * 0; r + r;
      p + n;
      m + m;
    })"),
              ElementsAre("p - n;", "m - m;"));
}

TEST(Arithmetic, KeepsTokensApart) {
  EXPECT_THAT(mutated_lines("arithmetic", "void f(int a, int* p) {\na+-1;\na**p;\n}"),
              ElementsAre("a- -1;", "a/ *p;"));
}

TEST(RelationalBoundary, LeavesFloatsToTheFullSet) {
  const std::string code = "void f(double x) {\nx < 1.5;\n}";
  EXPECT_THAT(mutated_lines("relational-boundary", code), IsEmpty());
  EXPECT_THAT(mutated_lines("full", code), testing::Contains("x <= 1.5;"));
}

TEST(RelationalNegation, NeedsTheOverload) {
  EXPECT_THAT(mutated_lines("relational-negation", R"(
    struct Key { bool operator<(Key) const; };
    struct Day { friend bool operator<(Day, Day); friend bool operator>=(Day, Day); };
    void f(Key k, Day d) {
      k < k;
      d < d;
    })"),
              ElementsAre("d >= d;"));
}

TEST(Equality, NegatesTheWholeWhereTheOtherOperatorMayNotExist) {
  const std::string code = "struct A { bool operator==(const A&) const; };\nvoid f(A a) {\na == a;\n}";
  EXPECT_THAT(mutated_lines("equality", code, "unit.cpp", {"-std=c++17"}), ElementsAre("!(a == a);"));
  EXPECT_THAT(mutated_lines("equality", code, "unit.cpp", {"-std=c++20"}), ElementsAre("a != a;"));
}

TEST(Equality, SeesThroughRewrittenComparisons) {
  EXPECT_THAT(mutated_lines("equality,relational-negation,negation-removal", R"(
    #include <compare>
    struct A { int n; auto operator<=>(const A&) const = default; bool operator==(int) const; bool operator==(const A&) const; };
    void f(A a, A b) {
      a != b;
      1 == a;
      a < b;
    })",
                            "unit.cpp", {"-std=c++20"}),
              ElementsAre("a == b;", "1 != a;", "a >= b;"));
}

TEST(Logical, KeepsTheGroupingAndDeclinesALoneOverload) {
  EXPECT_THAT(mutated_lines("logical", R"(
    struct Rule { Rule operator&&(Rule) const; };
    void f(bool a, bool b, bool c, Rule r) {
      a && b && c;
      a or b or c;
      r && r;
    })"),
              ElementsAre("(a || b) && c;", "a && b || c;", "(a or b) and c;", "a and b or c;"));
}

TEST(BooleanLiteral, KnowsTheMacrosOfCAndDeclinesTheEndOfADoBlock) {
  EXPECT_THAT(mutated_lines("boolean-literal",
                            "#include <stdbool.h>\nbool f(void) {\ndo {} while (false);\nreturn true;\n}",
                            "unit.c"),
              ElementsAre("return false;"));
}

TEST(NegationRemoval, KeepsTheConversionToBool) {
  EXPECT_THAT(mutated_lines("negation-removal", "int f(int* p, bool b) {\nif (!p) {}\nb = !b;\nreturn!p;\n}"),
              ElementsAre("if (p) {}", "b = b;", "return!!p;"));
}

TEST(ConditionConstant, DeclinesDeclarationsAndDoBlocks) {
  EXPECT_THAT(mutated_lines("condition-constant", R"(
    int next();
    void f(int n) {
      if (int m = next()) {}
      while (int m = next()) {}
      do {} while (0);
      for (next();; next()) {}
      for (; n;) {}
    })"),
              ElementsAre("for (; false;) {}"));
}

TEST(Increment, DeclinesForwardIterators) {
  EXPECT_THAT(mutated_lines("increment", R"(
    struct Forward { Forward& operator++(); };
    struct Both { Both operator++(int); Both operator--(int); };
    void f(Forward a, Both b) {
      ++a;
      b++;
    })"),
              ElementsAre("b--;"));
}

TEST(StringLiteral, KeepsPrefixAndSuffixAndDeclinesFormatsAssemblyAndLinkage) {
  EXPECT_THAT(mutated_lines("string-literal", R"x(
    extern "C" int printf(const char*, ...);
    int operator""_n(const char*, decltype(sizeof 0));
    void f(const wchar_t* w, const char* s) {
      asm("nop");
      printf("%d", 1);
      w = L"a" L"b";
      s = R"(raw)";
      "seven"_n;
    })x"),
              ElementsAre(R"(w = L"";)", R"(s = "";)", R"(""_n;)"));
}

TEST(ReturnValue, KeepsTheKeywordWhereTheResultIsConvertedAndMoved) {
  EXPECT_THAT(mutated_lines("return-value", "#include <string>\nstd::string f(const char* p) { return p; }",
                            "unit.cpp", {"-std=c++11"}),
              ElementsAre(R"(std::string f(const char* p) { return ""; })"));
}

TEST(ReturnValue, TakesADifferentValueOfTheTypeAndDeclinesReferencesAndDeducedTypes) {
  EXPECT_THAT(mutated_lines("return-value", R"(
    enum class Mode { off, on };
    struct Point { int x; };
    struct Handle { Handle(int); };
    int& reference(int& n) { return n; }
    auto deduced(int n) { return n; }
    template <class T> T dependent(T n) { return n; }
    Handle no_empty_value(Handle h) { return h; }
    int* already_null() { return 0; }
    int zero() { return 0; }
    Mode mode() { return Mode::off; }
    Point point(Point p) { return p; })"),
              ElementsAre("int zero() { return 1; }", "Mode mode() { return Mode::on; }",
                          "Point point(Point p) { return {}; }"));
}

TEST(VoidCallRemoval, DeclinesCallsThatGiveAValueOrNeverReturn) {
  EXPECT_THAT(mutated_lines("void-call-removal", R"(
    [[noreturn]] void fail();
    void stop() __attribute__((noreturn));
    int count();
    void flush();
    void f(bool b) {
      fail(); stop(); count();
      if (b) flush();
    })"),
              ElementsAre("if (b) ;"));
}

TEST(Noise, AssertionsAndLoggingAreIgnoredWithTheReason) {
  const std::string code = R"(
    #define MY_ASSERT(c) ((c) ? (void)0 : __builtin_trap())
    void log_count(int);
    double log(double);
    void f(int n) {
      MY_ASSERT(n + 1);
      log_count(n + 1);
      n = log(n + 1);
    })";
  EXPECT_THAT(mutated_lines("arithmetic", code),
              ElementsAre("[in an assertion (MY_ASSERT)] MY_ASSERT(n - 1);",
                          "[in logging (log_count)] log_count(n - 1);", "n = log(n - 1);"));

  Workspace workspace;
  workspace.add("unit.cpp", code);
  workspace.request.mutation = {.operators = {"arithmetic"}, .ignore_noise = false};
  EXPECT_THAT(mutated_lines(workspace.analyse().files.at(0)),
              ElementsAre("MY_ASSERT(n - 1);", "log_count(n - 1);", "n = log(n - 1);"));
}

} // namespace
} // namespace cmutate::test
