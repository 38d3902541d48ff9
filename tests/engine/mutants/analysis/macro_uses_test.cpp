#include "tests/engine/mutants/analysis/listing.hpp"

#include <gtest/gtest.h>

// Code that stands beside a macro's use, or in its arguments.
namespace cmutate::test {
namespace {

TEST(MacroUses, OnlyParenthesesKeepACommaFromPartingArguments) {
  expect_listing("arithmetic", R"cpp(
int take(...);
#define MIDDLE(a, b, c) take(a, #b, b, c)
#define REST(a, ...) take(a, #__VA_ARGS__, __VA_ARGS__)
#define take(...) ALIAS(__VA_ARGS__)
#define ALIAS take
void f(int n) {
  MIDDLE(take(1, 2), n + 1, n + 2);
  //> [rebuild] MIDDLE(take(1, 2), n - 1, n + 2);
  //> MIDDLE(take(1, 2), n + 1, n - 2);
  MIDDLE(n + 1, 0, n + 2);
  //> MIDDLE(n - 1, 0, n + 2);
  //> MIDDLE(n + 1, 0, n - 2);
  REST(n + 1, 0, n + 2);
  //> REST(n - 1, 0, n + 2);
  //> [rebuild] REST(n + 1, 0, n - 2);
}
)cpp");
}

TEST(MacroUses, AnArgumentThatIsPastedIsNeverSwitched) {
  expect_listing("arithmetic", R"cpp(
int take(...);
#define PREFIXED(a) take(x##a, (a))
#define SUFFIXED(a) take(a##x, (a))
#define AFTER_BLOCK(a) { {} a; }
void f(int n, int xn, int nx) {
  PREFIXED(n + (n + 1));
  //> [rebuild] PREFIXED(n - (n + 1));
  //> [rebuild] PREFIXED(n + (n - 1));
  SUFFIXED((1 + n) + n);
  //> [rebuild] SUFFIXED((1 - n) + n);
  //> [rebuild] SUFFIXED((1 + n) - n);
  AFTER_BLOCK(n + 1)
  //> AFTER_BLOCK(n - 1)
}
)cpp");
}

TEST(MacroUses, AMacroThatHoldsAnOperatorOfItsNeighbourIsNoOperand) {
  expect_listing("arithmetic,condition-constant,void-call-removal", R"cpp(
void work(), take(int, int);
#define ONE_AND 1 &&
#define AND_ONE && 1
#define ONE_COMMA 1,
#define COMMA_ONE , 1
#define THEN ?
#define NOTHING ()
#define NEGATED -total
#define BOTH work(); work()
int total;
void f(int n) {
  n + ONE_AND n;
  n AND_ONE + n;
  take(n + ONE_COMMA n);
  //> ;
  take(n COMMA_ONE + n);
  //> ;
  n THEN 1 : 2;
  work NOTHING;
  n * NEGATED;
  //> n / NEGATED;
  NEGATED * n;
  //> NEGATED / n;
  BOTH;
}
)cpp");
}

TEST(MacroUses, ATextThatAMacroContinuesIsLeftAlone) {
  expect_listing("string-literal", R"cpp(
void take(const char*);
#define NAME __FILE__
void f() {
  take("a" NAME);
  take(NAME "a");
  take("a" NAME "b");
  take("a" "b");
  //> take("");
}
)cpp");
}

TEST(MacroUses, AnOperatorOfTheMacroIsNotTakenForOneInItsArgument) {
  expect_listing("arithmetic", R"cpp(
#define SQUARE(a) a * a
//> [rebuild] #define SQUARE(a) a / a
#define PICK(a) a ? a : a
void f(int n, int m) {
  SQUARE(n + m);
  SQUARE(n * m);
  //> [rebuild] SQUARE(n / m);
  PICK(n + m);
  //> [rebuild] PICK(n - m);
}
)cpp");
}

} // namespace
} // namespace cmutate::test
