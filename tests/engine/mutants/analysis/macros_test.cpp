#include "tests/engine/mutants/analysis/listing.hpp"

#include <gtest/gtest.h>

namespace cmutate::test {
namespace {

TEST(Macros, ExpressionsInABodyAreSwitchedWhereParenthesesHoldThem) {
  expect_listing("arithmetic,increment,negation-removal", R"cpp(
#define WRAPPED(a) ((a) + 1)
//> value `(a) + 1` to `(a) - 1`; elsewhere
#define BARE(a) a + 1
//> [rebuild] #define BARE(a) a - 1
#define INNER(a) ((a) * 2 + (a))
//> value `(a) * 2` to `(a) / 2`; elsewhere
//> value `(a) * 2 + (a)` to `(a) * 2 - (a)`; elsewhere
#define BEFORE(a) (++a)
//> value `++a` to `--a`; elsewhere
#define AFTER(a) (a++)
//> value `a++` to `a--`; elsewhere
#define NOT(a) (!(a))
//> value `!(a)` to `!!(a)`; elsewhere
#define CHOICE(a) ((a) + 1 ? (a) + 2 : (a) + 3)
//> truth `(a) + 1` to `(a) - 1`; elsewhere
//> value `(a) + 2` to `(a) - 2`; elsewhere
//> value `(a) + 3` to `(a) - 3`; elsewhere
#define NESTED(a) (a ? a ? a + 1 : 0 : a + 2)
//> value `a + 1` to `a - 1`; elsewhere
//> value `a ? a ? a + 1 : 0 : a + 2` to `a ? a ? a + 1 : 0 : a - 2`; elsewhere
#define CAST(a) ((long)(a + 1))
//> value `a + 1` to `a - 1`; elsewhere
#define AT(a) row[a + 1]
//> value `a + 1` to `a - 1`; elsewhere
#define CALL(a) two(a + 1, a + 2)
//> value `a + 1` to `a - 1`; elsewhere
//> value `a + 2` to `a - 2`; elsewhere
#define SOME(a, ...) two(a + 1, __VA_ARGS__)
//> value `a + 1` to `a - 1`; elsewhere
#define SET(a) (a = a + 1)
//> value `a + 1` to `a - 1`; elsewhere
#define CHAIN(a, b) (a - b - b)
//> value `a - b - b` to `a + b - b`; elsewhere
//> value `a - b - b` to `a - b + b`; elsewhere
#define SIGNED(a, b) (a - -b)
//> value `a - -b` to `a + -b`; elsewhere
#define LIMIT (2 + 1)
//> [rebuild] #define LIMIT (2 - 1)
#define NEXT (total + 1)
//> value `total + 1` to `total - 1`; elsewhere
#define UNUSED (2 + 1)
int two(int, int), total, row[9];
void f(int n) {
  WRAPPED(n); BARE(n); INNER(n); BEFORE(n); AFTER(n); n = NOT(n); CHOICE(n); NESTED(n); CAST(n); AT(n);
  CALL(n); SOME(n, 1); SET(n); CHAIN(n, n); SIGNED(n, n); n = LIMIT; n = NEXT;
}
)cpp",
                 {.detail = Detail::switches});
}

TEST(Macros, StatementsInABodyAreFollowedToTheirEnds) {
  expect_listing("arithmetic,void-call-removal,loop-control", R"cpp(
#define BLOCK(a) do { \
  int twice = a + 1; \
  //> value `a + 1` to `a - 1`; elsewhere
  int unset; \
  work(); \
  //> discarded `work()` to ``; elsewhere
  ; \
  if (a + 2) work(); else { a + 3; } \
  //> truth `a + 2` to `a - 2`; elsewhere
  //> discarded `work()` to ``; elsewhere
  //> discarded `a + 3` to `a - 3`; elsewhere
  while (a + 4) break; \
  //> truth `a + 4` to `a - 4`; elsewhere
  //> statement `break` to ``; elsewhere
  for (a + 5; a + 6; a + 7) { continue; a + 8; } \
  //> discarded `a + 5` to `a - 5`; elsewhere
  //> truth `a + 6` to `a - 6`; elsewhere
  //> discarded `a + 7` to `a - 7`; elsewhere
  //> statement `continue` to ``; elsewhere
  //> statement `continue` to `break`; elsewhere
  //> discarded `a + 8` to `a - 8`; elsewhere
  for (int i = 0; a + 9;) goto end; \
  //> truth `a + 9` to `a - 9`; elsewhere
  do a + 10; while (a + 11); \
  //> discarded `a + 10` to `a - 10`; elsewhere
  //> truth `a + 11` to `a - 11`; elsewhere
  if (int m = a) a + 12; \
  //> discarded `a + 12` to `a - 12`; elsewhere
  if (a) return a + 13; \
  //> value `a + 13` to `a - 13`; elsewhere
  a + 14; \
  //> discarded `a + 14` to `a - 14`; elsewhere
} while (0)
#define LOST(a) { switch (a) {} a + 1; }
#define LEAVE(a) return a + 1
//> value `a + 1` to `a - 1`; elsewhere
#define OPEN(a) if (a + 1)
//> truth `a + 1` to `a - 1`; elsewhere
#define LAST(a) if (a) work()
//> discarded `work()` to ``; elsewhere
void work();
int f(int n) {
  BLOCK(n); LOST(n) OPEN(n) {} LAST(n);
  end: LEAVE(n);
}
)cpp",
                 {.detail = Detail::switches});
}

TEST(Macros, WhatAMacroDoesWithAnArgumentDecidesWhetherItIsSwitched) {
  expect_listing("arithmetic,boolean-literal", R"cpp(
int take(...);
#define SAFE(a) take(a)
#define QUOTED(a) take(#a, a)
#define SECOND(a, b) take(#a, b)
#define PASTED(a) take(x##a)
#define SUFFIXED(a) take(a##x)
#define BARE(a) take(a * 2)
//> #define BARE(a) take(a / 2)
#define FIRST(a) a, 0
#define LAST(a) 0, a
#define PLACES(a) { int v = a; int w[] = {a, a}; w[a]; a; return a; }
#define ALIAS QUOTED
#define PASSED(a) QUOTED(a)
#define REST(a, ...) take(#a, ##__VA_ARGS__)
#define NAMED(rest...) take(#rest, rest)
#define EMPTY(a)
int f(int n, int x, int xn, int nx) {
  SAFE(n + 1);
  //> SAFE(n - 1);
  QUOTED(n + 1);
  //> [rebuild] QUOTED(n - 1);
  SECOND(take(1, 2), n + 1);
  //> SECOND(take(1, 2), n - 1);
  PASTED(n + 1);
  SUFFIXED(1 + n);
  BARE((n + 1));
  //> BARE((n - 1));
  BARE(true);
  //> BARE(false);
  FIRST(n + 1);
  //> [rebuild] FIRST(n - 1);
  LAST(n + 1);
  //> [rebuild] LAST(n - 1);
  ALIAS(n + 1);
  //> [rebuild] ALIAS(n - 1);
  PASSED(n + 1);
  //> [rebuild] PASSED(n - 1);
  REST(0, 0, n + 1);
  //> REST(0, 0, n - 1);
  NAMED(0, n + 1);
  //> [rebuild] NAMED(0, n - 1);
  QUOTED(SAFE(n + 1));
  //> [rebuild] QUOTED(SAFE(n - 1));
  EMPTY(n + 1);
  PLACES(n + 1)
  //> PLACES(n - 1)
}
)cpp");
}

TEST(Macros, AnOperandIsTakenOnlyWhereItIsAllOfItsMacro) {
  expect_listing("arithmetic,condition-constant,void-call-removal,return-value", R"cpp(
void work();
#define ONE 1
#define SAME(a) a
#define TWO(a) a, a
#define TAIL 1, 2
#define HEAD 0, 1
#define ENDED work();
#define RESULT 1;
#define PLUS +
#define MINUS(a) -a
int f(int n) {
  n + ONE;
  //> n - ONE;
  ONE + n;
  //> ONE - n;
  SAME(n) + SAME(n);
  //> SAME(n) - SAME(n);
  SAME(SAME(n) + 1);
  //> [rebuild] SAME(SAME(n) - 1);
  n + TAIL;
  HEAD + n;
  TWO(n + 1);
  //> [rebuild] TWO(n - 1);
  n PLUS 1;
  n + MINUS(n);
  //> n - MINUS(n);
  if (ONE) n = 1;
  //> if (false) n = 1;
  if (SAME(n)) n = 1;
  //> if (SAME(false)) n = 1;
  //> if (SAME(true)) n = 1;
  SAME(work());
  //> SAME();
  SAME(work)();
  //> ;
  ENDED
  if (n) return RESULT
  //> if (false) return RESULT
  //> if (true) return RESULT
  return ONE;
  //> return 0;
}
)cpp");
}

TEST(Macros, ASwitchNeverMovesALineNumberACounterOrAPragma) {
  expect_listing("arithmetic,return-value", R"cpp(
#define HERE __LINE__
#define FRESH __COUNTER__
void f(int n) {
  HERE + n;
  //> discarded `HERE + n` to `HERE - n`; if (n) != 0
  n +
  //> [rebuild] n -
    HERE;
  (n,
    __LINE__) + n;
    //> [rebuild] __LINE__) - n;
  (HERE,
    n) + n;
    //> discarded `(HERE, n) + n` to `(HERE, n) - n`; if (n) != 0
  n + FRESH;
  //> [rebuild] n - FRESH;
  (n
#if 1
  ) + n;
  //> [rebuild] ) - n;
#endif
}
int g(int n) {
#pragma message ""
  return n;
  //> [rebuild] return 0;
}
int h(int n) {
#if 1
  return n;
  //> statement `return n` to `return 0`; if (n) != 0; whole
#endif
}
)cpp",
                 {.detail = Detail::switches});
}

TEST(Macros, OperatorsInWordsAreKnown) {
  expect_listing("logical,negation-removal,equality,bitwise,unary-removal,compound-assignment", R"cpp(
void f(int a, int b) {
  a and b;
  //> a or b;
  a or b;
  //> a and b;
  not a;
  //> !! a;
  a not_eq b;
  //> a == b;
  a bitand b;
  //> a | b;
  a bitor b;
  //> a & b;
  a xor b;
  //> a & b;
  //> a | b;
  b = compl a;
  //> b =  a;
  a and_eq b;
  //> a |= b;
  a or_eq b;
  //> a &= b;
  a xor_eq b;
  //> a |= b;
}
)cpp");
}

TEST(Macros, AnOperatorIsFoundAfterAnyKindOfOperand) {
  expect_listing("arithmetic", R"cpp(
#define AFTER_CALL(a, b) (one(a) * b)
//> #define AFTER_CALL(a, b) (one(a) / b)
#define AFTER_INDEX(a, b) (row[a] * b)
//> #define AFTER_INDEX(a, b) (row[a] / b)
#define AFTER_STEP(a, b) (a++ * b)
//> #define AFTER_STEP(a, b) (a++ / b)
#define AFTER_BACK(a, b) (a-- * b)
//> #define AFTER_BACK(a, b) (a-- / b)
#define NOT_PREFIX(a, b) (a * *b)
//> #define NOT_PREFIX(a, b) (a / *b)
#define UNDER_PREFIX(a) (-(a + 1))
//> #define UNDER_PREFIX(a) (-(a - 1))
#define UNDER_POSTFIX(a) (row[a + 1]++)
//> #define UNDER_POSTFIX(a) (row[a - 1]++)
#define UNDER_CAST(a) ((long)row[a + 1] * 2)
//> #define UNDER_CAST(a) ((long)row[a - 1] * 2)
//> #define UNDER_CAST(a) ((long)row[a + 1] / 2)
#define ARMS(a) (row[a + 1] ? 0 : row[a + 2])
//> #define ARMS(a) (row[a - 1] ? 0 : row[a + 2])
//> #define ARMS(a) (row[a + 1] ? 0 : row[a - 2])
#define REST(...) two(1 + total, __VA_ARGS__)
//> #define REST(...) two(1 - total, __VA_ARGS__)
int one(int), two(int, int), total, row[9];
void f(int n) {
  AFTER_CALL(n, n); AFTER_INDEX(n, n); AFTER_STEP(n, 2); AFTER_BACK(n, 2); NOT_PREFIX(n, row); UNDER_PREFIX(n);
  UNDER_POSTFIX(n); UNDER_CAST(n); ARMS(n); REST(n);
}
)cpp");
}

TEST(Macros, WhereABodyIsNotUnderstoodOnlyWhatIsInParenthesesIsFound) {
  expect_listing("arithmetic", R"cpp(
#define MEMBER(a) boxes[(a + 1)].n
//> value `a + 1` to `a - 1`; elsewhere
#define PAIR(a) (a + 1), (a + 2)
//> value `a + 1` to `a - 1`; elsewhere
//> value `a + 2` to `a - 2`; elsewhere
#define CALLED(f, a) f(a + 1, (a + 2))
//> value `a + 2` to `a - 2`; elsewhere
#define SPREAD(a) three(a + 1, TWO, (a + 2))
//> value `a + 2` to `a - 2`; elsewhere
#define TWO 1, 2
#define APPLIED(a) NAMED(a + 1, a + 2)
#define NAMED(a, b) two(b, a)
#define REDEFINED(a) 0
#undef REDEFINED
#define REDEFINED(a) a + (a * 2)
//> value `a * 2` to `a / 2`; elsewhere
struct Box { int n; } boxes[9];
int two(int, int), three(int, int, int, int);
void f(int n) {
  MEMBER(n); two(PAIR(n)); CALLED(two, n); SPREAD(n); APPLIED(n); REDEFINED(n);
}
)cpp",
                 {.detail = Detail::switches});
}

TEST(Macros, ABodyIsFollowedPastWhatItsOwnTokensSpellAndNoFurther) {
  expect_listing("arithmetic", R"cpp(
#define AT(a) { row[a]; a + 1; }
//> #define AT(a) { row[a]; a - 1; }
#define CAST(a) { (void)a; a + 1; }
//> #define CAST(a) { (void)a; a - 1; }
#define GROUP(a) { (a); a + 1; }
//> #define GROUP(a) { (a); a - 1; }
#define CHOICE(a) { a ? 1 : 2; a + 1; }
//> #define CHOICE(a) { a ? 1 : 2; a - 1; }
#define NAME(a) { total; a + 1; }
//> #define NAME(a) { total; a - 1; }
#define PASSED(a, code) { code; a + 1; }
#define SEVERAL(a) { int b = 0, c = a + 1; a + 2; }
//> #define SEVERAL(a) { int b = 0, c = a + 1; a - 2; }
#define DECLARED(a) int b = a + 1
//> [rebuild] #define DECLARED(a) int b = a - 1
#define STEPPED(a) for (; int b = a; a + 1) a + 2
//> #define STEPPED(a) for (; int b = a; a + 1) a - 2
#define CHAINED(a, b) (a = b = b + 1)
//> #define CHAINED(a, b) (a = b = b - 1)
#define MIXED(a, b) (a * b - b * a)
//> #define MIXED(a, b) (a / b - b * a)
//> #define MIXED(a, b) (a * b + b * a)
//> #define MIXED(a, b) (a * b - b / a)
int total, row[9];
void f(int n) {
  AT(n) CAST(n) GROUP(n) CHOICE(n) NAME(n) PASSED(n, n; n) SEVERAL(n) DECLARED(n); STEPPED(n); CHAINED(n, n);
  MIXED(n, n);
}
)cpp");
}

TEST(Macros, ABodyGetsNoEditThatDependsOnWhatItsParametersAre) {
  expect_listing("std-math,arithmetic", R"cpp(
#define DOWN(a) (floor(a))
#define SAME(a) ((a) + 0)
//> #define SAME(a) ((a) - 0)
#define FIXED() (total + 0)
//> [with 0 on the right, both operators leave the value as it is] #define FIXED() (total - 0)
int total;
void f(double x, int n) {
  DOWN(x); SAME(n); FIXED();
  floor(x);
  //> ceil(x);
  n + 0;
  //> [with 0 on the right, both operators leave the value as it is] n - 0;
}
)cpp",
                 {.library = small_library});
}

} // namespace
} // namespace cmutate::test
