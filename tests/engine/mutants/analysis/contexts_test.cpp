#include "tests/engine/mutants/analysis/listing.hpp"

#include <gtest/gtest.h>

namespace cmutate::test {
namespace {

TEST(Contexts, VariablesThatMayServeAsConstantsAreReallyEdited) {
  expect_listing("arithmetic", R"cpp(
int next();
enum { one = 2 - 1 };
//> [rebuild] enum { one = 2 + 1 };
int global = 2 - 1;
//> [rebuild] int global = 2 + 1;
int late = next() - 1;
//> value `next() - 1` to `next() + 1`
constinit int early = 2 - 1;
//> [rebuild] constinit int early = 2 + 1;
struct Pair { int a; };
void f(int n, int usual = 2 - 1) {
//> value `2 - 1` to `2 + 1`; elsewhere
  const int bound = 2 - 1;
  //> [rebuild] const int bound = 2 + 1;
  const int open = n - 1;
  //> value `n - 1` to `n + 1`
  int plain = 2 - 1;
  //> value `2 - 1` to `2 + 1`
  static int once = 2 - 1;
  //> value `2 - 1` to `2 + 1`
  constexpr double exact = 2.0 - 1;
  //> [rebuild] constexpr double exact = 2.0 + 1;
  const double rough = 2.0 - 1;
  //> value `2.0 - 1` to `2.0 + 1`
  const int* const place = &plain - 1;
  //> value `&plain - 1` to `&plain + 1`
  const Pair pair = {2 - 1};
  //> value `2 - 1` to `2 + 1`
  const int row[] = {2 - 1};
  //> value `2 - 1` to `2 + 1`
  const int twice = bound - 1;
  //> [rebuild] const int twice = bound + 1;
  const int unknown = open - 1;
  //> value `open - 1` to `open + 1`
  const int sized = (int)sizeof(n) - 1;
  //> [rebuild] const int sized = (int)sizeof(n) + 1;
  const int built_in = __builtin_abs(2) - 1;
  //> [rebuild] const int built_in = __builtin_abs(2) + 1;
  const int called = next() - 1;
  //> value `next() - 1` to `next() + 1`
  const int made = *new int(2) - 1;
  //> value `*new int(2) - 1` to `*new int(2) + 1`
}
)cpp",
                 {.detail = Detail::switches, .library = small_library});
}

TEST(Contexts, InCOnlyStaticDataIsSetBeforeTheStart) {
  expect_listing("arithmetic", R"cpp(
int global = 2 - 1;
//> [rebuild] int global = 2 + 1;
void f(int n) {
  const int bound = 2 - 1;
  //> value `2 - 1` to `2 + 1`
  static int once = 2 - 1;
  //> [rebuild] static int once = 2 + 1;
  char narrow[] = {2 - 1};
  //> value `2 - 1` to `2 + 1`
  int open[n - 1];
  //> value `n - 1` to `n + 1`
  int fixed[2 - 1];
  __typeof__(n - 1) typed;
  (void)_Generic(n - 1, int: n - 2, long: 2.0 - n);
  //> value `n - 2` to `n + 2`
  n = ({ n - 3; n - 4; });
  //> discarded `n - 3` to `n + 3`
  //> value `n - 4` to `n + 4`
  int row[3] = {[2 - 1] = n - 5};
  //> value `n - 5` to `n + 5`
  __asm__("" : : "r"(n - 6));
}
)cpp",
                 {.detail = Detail::switches, .standard = "c11"});
}

TEST(Contexts, WhatTheCompilerMayEvaluateIsGuardedOrEdited) {
  expect_listing("arithmetic", R"cpp(
constexpr int maybe(int n) {
  return n - 1;
  //> value `n - 1` to `n + 1`; guarded; to confirm
}
consteval int always(int n) {
  return n - 1;
  //> [rebuild] return n + 1;
}
struct Checked { consteval Checked(int) {} };
void take(Checked);
int f(int n) {
  always(2 - 1);
  //> [rebuild] always(2 + 1);
  take(2 - 1);
  //> [rebuild] take(2 + 1);
  __builtin_prefetch(&n, 2 - 1);
  //> [rebuild] __builtin_prefetch(&n, 2 + 1);
  __builtin_abs(n - 1);
  //> value `n - 1` to `n + 1`
  maybe(2 - 1);
  //> value `2 - 1` to `2 + 1`
  const int folded = maybe(2) - 1;
  //> [rebuild] const int folded = maybe(2) + 1;
  auto less = [k = n - 1](int x) {
  //> value `n - 1` to `n + 1`
    static int kept = x - k;
    //> value `x - k` to `x + k`; if (k) != 0
    return x - 1;
    //> value `x - 1` to `x + 1`; guarded
  };
  constexpr int result = [] {
    return 2 - 1;
    //> value `2 - 1` to `2 + 1`; guarded; to confirm
  }();
  return n;
}
)cpp",
                 {.detail = Detail::switches});
}

TEST(Contexts, AMembersInitializerIsEvaluatedByTheCompilerOnlyIfItsClassCanBe) {
  expect_listing("arithmetic", R"cpp(
struct Plain {
  int a = 2 - 1;
  //> value `2 - 1` to `2 + 1`; guarded; to confirm; elsewhere
  int b{2 - 1};
  //> value `2 - 1` to `2 + 1`; guarded; to confirm; elsewhere
  int bits : 2 - 1;
  int row[2 - 1];
};
struct Built { Built(); constexpr Built(const Built&) {} constexpr Built(Built&&) {}
  int a = 2 - 1;
  //> value `2 - 1` to `2 + 1`; guarded; elsewhere
};
struct Literal { constexpr Literal() {} Literal(int);
  int a = 2 - 1;
  //> value `2 - 1` to `2 + 1`; guarded; to confirm; elsewhere
};
struct Holder { std::string text;
  int a = 2 - 1;
  //> value `2 - 1` to `2 + 1`; guarded; elsewhere
};
template <class T> struct Open { Open() = default; T t;
  int a = 2 - 1;
  //> value `2 - 1` to `2 + 1`; guarded; to confirm; elsewhere
};
template <class T> struct Closed { Closed(); T t;
  int a = 2 - 1;
  //> value `2 - 1` to `2 + 1`; guarded; elsewhere
};
)cpp",
                 {.detail = Detail::switches, .standard = "c++17", .library = small_library});
}

TEST(Contexts, BeforeCxx14AConstexprFunctionHoldsOneStatement) {
  expect_listing("return-value,arithmetic", R"cpp(
struct Box { int n; };
constexpr int same(int n) {
  return n;
  //> value `n` to `0`; if (n) != 0; guarded; to confirm; whole
}
constexpr int zero() {
  return 0;
  //> value `0` to `1`; guarded; to confirm; whole
}
constexpr Box boxed(Box box) {
  return box;
  //> [rebuild] return {};
}
template <class T> constexpr long widened(T n) {
  return n;
  //> value `n` to `0`; guarded; to confirm; whole
}
void f() {
  [](int n) { n - 1; };
  //> discarded `n - 1` to `n + 1`
}
)cpp",
                 {.detail = Detail::switches, .standard = "c++11"});
}

TEST(Contexts, AConstantThatBracesNarrowIsReallyEdited) {
  expect_listing("arithmetic", R"cpp(
struct Small { Small(char); };
struct Fields { char narrow; int wide; };
struct Listed { char narrow; Listed()
  : narrow(2 - 1) {} };
  //> value `2 - 1` to `2 + 1`
void f(int n) {
  char narrow{2 - 1};
  //> [rebuild] char narrow{2 + 1};
  int wide{2 - 1};
  //> value `2 - 1` to `2 + 1`
  char row[] = {2 - 1};
  //> [rebuild] char row[] = {2 + 1};
  int wide_row[] = {2 - 1};
  //> value `2 - 1` to `2 + 1`
  long open[] = {n - 1};
  //> value `n - 1` to `n + 1`
  Small braced{2 - 1};
  //> [rebuild] Small braced{2 + 1};
  Small round(2 - 1);
  //> value `2 - 1` to `2 + 1`
  Fields named{.narrow = 2 - 1, .wide = 3 - 1};
  //> [rebuild] Fields named{.narrow = 2 + 1, .wide = 3 - 1};
  //> value `3 - 1` to `3 + 1`
}
)cpp",
                 {.detail = Detail::switches});
}

TEST(Contexts, TraitsTypesAndLabelsAreLeftAlone) {
  expect_listing("arithmetic,boolean-literal", R"cpp(
struct Trait { static const bool value = true; };
struct Old { enum { value = true }; };
struct Other { static const bool flag = true; };
//> [rebuild] struct Other { static const bool flag = false; };
struct Changing { static inline bool value = true; };
//> [rebuild] struct Changing { static inline bool value = false; };
template <int A, int B = 0> struct Row { Row(int); template <int N> int get(); };
template <int A> int pick(int);
template <class T, int N> struct Typed { Typed(int); };
struct Made { Made(int n) noexcept(2 - 1)
  : row(n - 1) {} Row<1> row; };
  //> : row(n + 1) {} Row<1> row; };
int f(int n, Row<1> row) noexcept(2 - 1) {
  static const bool value = true;
  //> [rebuild] static const bool value = false;
  Row<2 - 1>(n - 1);
  //> Row<2 - 1>(n + 1);
  Row<1, 3 - 1>{n - 2};
  //> Row<1, 3 - 1>{n + 2};
  Typed<Row<1>, 3 - 1>(n - 3);
  //> Typed<Row<1>, 3 - 1>(n + 3);
  row.get<2 - 1>();
  pick<2 - 1>(3 - 1);
  //> pick<2 - 1>(3 + 1);
  static_cast<Row<2 - 1>>(n - 4);
  //> static_cast<Row<2 - 1>>(n + 4);
  decltype(n - 1) typed = n - 5;
  //> decltype(n - 1) typed = n + 5;
  using Alias = decltype(n - 1);
  static_assert(2 - 1);
  noexcept(n - 1);
  if constexpr (2 - 1) n - 6;
  //> [rebuild] if constexpr (2 + 1) n - 6;
  //> if constexpr (2 - 1) n + 6;
  switch (n - 7) { case 2 - 1: n - 8; }
  //> switch (n + 7) { case 2 - 1: n - 8; }
  //> switch (n - 7) { case 2 - 1: n + 8; }
  return sizeof(n - 1);
}
)cpp");
}

TEST(Contexts, EachPartOfAStatementsHeadHasItsRole) {
  expect_listing("arithmetic", R"cpp(
void f(int n, int (&row)[2][2]) {
  if (n - 1; n - 2) n - 3; else n - 4;
  //> discarded `n - 1` to `n + 1`
  //> truth `n - 2` to `n + 2`
  //> discarded `n - 3` to `n + 3`
  //> discarded `n - 4` to `n + 4`
  if (int m = n - 1) n - 2;
  //> value `n - 1` to `n + 1`
  //> discarded `n - 2` to `n + 2`
  while (n - 1) n - 2;
  //> truth `n - 1` to `n + 1`
  //> discarded `n - 2` to `n + 2`
  do n - 1; while (n - 2);
  //> discarded `n - 1` to `n + 1`
  //> truth `n - 2` to `n + 2`
  for (n - 1; n - 2; n - 3) n - 4;
  //> discarded `n - 1` to `n + 1`
  //> truth `n - 2` to `n + 2`
  //> discarded `n - 3` to `n + 3`
  //> discarded `n - 4` to `n + 4`
  for (; n - 1;) n - 2;
  //> truth `n - 1` to `n + 1`
  //> discarded `n - 2` to `n + 2`
  for (;; n - 1) n - 2;
  //> discarded `n - 1` to `n + 1`
  //> discarded `n - 2` to `n + 2`
  for (; int m = n - 1; n - 2) {}
  //> value `n - 1` to `n + 1`
  //> discarded `n - 2` to `n + 2`
  for (int each : row[n - 1]) n - 2;
  //> value `n - 1` to `n + 1`
  //> discarded `n - 2` to `n + 2`
  n - 1 ? n - 2 : n - 3;
  //> truth `n - 1` to `n + 1`
  //> value `n - 2` to `n + 2`
  //> value `n - 3` to `n + 3`
  again: n - 1;
  //> discarded `n - 1` to `n + 1`
  switch (n) { default: n - 1; }
  //> discarded `n - 1` to `n + 1`
}
)cpp",
                 {.detail = Detail::switches});
}

TEST(Contexts, ALambdaReturnsItsDeclaredResultOnly) {
  expect_listing("return-value", R"cpp(
void f(int n) {
  [](int a) -> long { return a; };
  //> statement `return a` to `return 0`; if (a) != 0; guarded
  [](int a) { return a; };
  [](int a) -> auto { return a; };
  [](int a) -> decltype(a) { return a; };
  [](int& a) -> int& { return a; };
  [](int a) -> int&& { return (int&&)a; };
  [] { return; };
}
auto deduced(int* p) { return p; }
auto* pointer(int* p) { return p; }
auto trailing(int* p) -> int* { return p; }
//> statement `return p` to `return nullptr`; if (p) != nullptr; whole
)cpp",
                 {.detail = Detail::switches});
}

TEST(Contexts, WhatOnlyGivesATypeIsLeftAlone) {
  expect_listing("arithmetic", R"cpp(
template <int A, int B> struct Two { Two(int = 0); };
template <class T, int N> int get(int);
template <class T> struct Box {};
struct Row { decltype(1 + 1) cell; };
void f(int n) {
  decltype(n + 1) a = n + 2;
  //> value `n + 2` to `n - 2`
  __typeof__(n + 1) b; __typeof(n + 1) c;
  n = (decltype(n + 1))(n + 3);
  //> value `n + 3` to `n - 3`
  n = get<Box<int>, 1 + 4>(5 + 6);
  //> value `5 + 6` to `5 - 6`
  Two<1 + 7, 1 + 8>(n + 9);
  //> value `n + 9` to `n - 9`
}
)cpp",
                 {.detail = Detail::switches});
}

TEST(Contexts, OperandsOfTypeofAndArgumentsOfTemplatesAreToldFromOthers) {
  expect_listing("arithmetic", R"cpp(
template <class T, int N> int pick(int);
template <class T> struct Box { Box(int); };
int three(int, bool, int);
int f(int n, int m) {
  decltype(n + 1) first = n;
  __typeof__(n + 2) second = n;
  __typeof(n + 3) third = n;
  using Sum = decltype(n + 5);
  n = static_cast<decltype(n + 6)>(m + 1);
  //> value `m + 1` to `m - 1`
  n = (decltype(n + 7))(m + 2);
  //> value `m + 2` to `m - 2`
  n = pick<Box<int>, 2 + 1>(m + 3);
  //> value `m + 3` to `m - 3`
  n = pick<Box<Box<int>>, 2 + 2>(m + 4);
  //> value `m + 4` to `m - 4`
  n = three(0, n > m, 2 + 3);
  //> value `2 + 3` to `2 - 3`
  n = three(0, n >> m, 2 + 4);
  //> value `2 + 4` to `2 - 4`
  return first;
}
)cpp",
                 {.detail = Detail::switches});
}

TEST(Contexts, WhatIsMadeOfConstantsIsOne) {
  expect_listing("arithmetic", R"cpp(
struct Point { int x; };
struct Late { operator int() const; };
constexpr Point origin{1};
constexpr Late late;
int table[3];
int* inside = table + 1;
//> [rebuild] int* inside = table - 1;
template <int N> struct Row {
  int own;
  void f(Point point) {
    const int counted = N + 1;
    //> [rebuild] const int counted = N - 1;
    const int member = origin.x + 1;
    //> [rebuild] const int member = origin.x - 1;
    const int passed = point.x + 1;
    //> const int passed = point.x - 1;
  }
};
struct Plain {
  int own;
  void f() {
    const int implied = own + 1;
    //> const int implied = own - 1;
    const int pointed = this->own + 1;
    //> const int pointed = this->own - 1;
    const int called = [] { return 2; }() + 1;
    //> [rebuild] const int called = [] { return 2; }() - 1;
    const int converted = late + 1;
    //> const int converted = late - 1;
    static constinit int early = 2 + 1;
    //> [rebuild] static constinit int early = 2 - 1;
  }
};
)cpp");
}

TEST(Contexts, InCxx14AConstexprFunctionTakesStatementsAndALambdaIsNeverConstant) {
  expect_listing("return-value", R"cpp(
constexpr int same(int n) {
  return n;
  //> statement `return n` to `return 0`; if (n) != 0; guarded; to confirm; whole
}
auto later = [](int n) -> int { return n; };
//> statement `return n` to `return 0`; if (n) != 0
)cpp",
                 {.detail = Detail::switches, .standard = "c++14"});
}

} // namespace
} // namespace cmutate::test
