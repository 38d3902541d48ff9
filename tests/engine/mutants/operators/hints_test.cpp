#include "tests/engine/mutants/analysis/listing.hpp"

#include <gtest/gtest.h>

namespace cmutate::test {
namespace {

TEST(Hints, AskForNothingThatEarlierConditionsRuleOut) {
  Workspace workspace;
  workspace.add("order.cpp", R"(
    void touch(int&); void work(); int global;
    bool no1(int i, int n) { if (i == n) return true; else return i < n; }
    bool no2(int i, int n) { if (n == i) return true; work(); return i < n; }
    bool no3(int i, int n) { return i != n && i < n; }
    bool no4(int i) { return !(i == 3) ? i >= 3 : true; }
    bool no5(int i) { while (i == 7) return i > 3; return true; }
    bool yes1(int i, int n) { if (i == n) return true; ++i; return i < n; }
    bool yes2(int i, int n) { if (i == n) return true; touch(n); return i < n; }
    bool yes3(int n) { if (global == n) return true; work(); return global < n; }
    bool yes4(int i, int n) { if (i == n) return true; for (;;) { if (i < n) return false; --i; } }
    bool yes5(int i, int n) { return i != n || i < n; }
    bool yes6(int i, int n) { if (i == n) work(); return i < n; }
    bool yes7(int n, int k) { switch (k) { case 1: if (n == 0) return true; break; default: k = 2; return n > 0; } return k; }
    bool yes8(int n) { int* p = &n; if (n == 0) return true; *p -= 1; return n > 0; }
    bool yes9(int n) { auto take = [&] { --n; }; if (n == 0) return true; take(); return n > 0; }
    bool yes10(int n) { if (n == 0) return true; int a = --n, b = n > 0; return a + b; }
    struct S { int n; }; struct Clear { Clear(S&); };
    bool yes11(S s) { if (s.n == 0) return true; Clear clear(s); return s.n > 0; })");
  workspace.request.mutation = {.operators = {"relational-boundary"}};
  const SourceFile file = workspace.analyse().files.at(0).source;
  ASSERT_EQ(file.mutants.size(), 16U);
  for (const Mutant& mutant : file.mutants) {
    EXPECT_EQ(mutant.is_ruled_out, file.function_name(mutant).starts_with("no"))
        << file.function_name(mutant);
    EXPECT_EQ(mutant.hint.starts_with("No test can"), mutant.is_ruled_out);
  }
}

TEST(EachHint, OfAnExpressionNamesItsOperands) {
  expect_listing("arithmetic,relational-boundary,relational-extended,logical,clause-constant,operand-"
                 "promotion,condition-constant",
                 R"cpp(
void f(int a, int b, int a_name_that_is_so_long_that_no_hint_would_quote_the_whole_of_it) {
  a + b;
  //> Test with `b` other than 0, and check the exact result.
  a * b;
  //> Test with `b` other than 1 or -1, and check the exact result.
  a - 1;
  //> Use operands other than 0 and 1, and check the exact result.
  a < b;
  //> Test with `a` equal to `b`.
  //> Test with `a` greater than `b`.
  a <= b;
  //> Test with `a` equal to `b`.
  //> Test with `a` less than `b`.
  a ||
  //> Test a case in which `a` is true, and alone decides the outcome.
  //> Test a case in which just one of `a` and `(b, a)` is true.
    (b,
    //> Test a case in which `(b, a)` is true, and alone decides the outcome.
     a);
  while (a_name_that_is_so_long_that_no_hint_would_quote_the_whole_of_it) {}
  //> Test a case in which `a_name_that_is_so_long_that_no_hint_would_quote_the_whole_of...` is true, and check what that changes.
  b = a & 1;
  //> Test a case in which `a & 1` differs from `a`, and check the outcome.
}
)cpp",
                 {.detail = Detail::hints});
}

TEST(EachHint, OfAStatementOrCallNamesWhatToCheck) {
  expect_listing("void-call-removal,statement-deletion,return-value,argument-value,argument-swap,switch-case,"
                 "designated-field,call-result",
                 R"cpp(
void two(int, int); bool ready();
struct Pair { int a, b; };
void f(int a, int b) {
  two(a, b);
  //> Check the effect of `two(a, b)`.
  //> Check something that depends on the argument `a`.
  //> Test with `a` different from `b`, and check which went where.
  //> Check something that depends on the argument `b`.
  if (ready()) return;
  //> Test a case in which the result of this call makes a difference.
  //> Test a case in which `ready()` is true.
  //> Test a case in which `ready()` is false.
  //> Test a case that returns here, and check that nothing further happens.
  switch (a) { case 1: break; default: ; }
  //> Test with the value `1`, and check what tells it from the default.
  (void)Pair{.a = 1, .b = 0};
  //> Check something that depends on the field `a`.
  ++a;
  //> Check the effect of `++a`.
}
int g(int a) { return a; }
//> Check the result in a case where `a` is returned, and is not `0`.
)cpp",
                 {.detail = Detail::hints});
}

TEST(EachHint, OfALibraryCallNamesTheCaseThatTells) {
  expect_listing("std-min-max,std-clamp,std-ordering,std-range-bound,std-math,std-optional", R"cpp(
void f(int a, std::vector<int> row, std::optional<int> maybe) {
  std::min(a, 1);
  //> Test with values for which `min` and `max` give different results, and check the outcome.
  std::clamp(a, 1, 2);
  //> Test a case in which `std::clamp(a, 1, 2)` differs from `a`, and check the outcome.
  //> Test with `a` above `2`.
  //> Test with `a` below `1`.
  a = std::sort(row.begin(), row.end(), std::less<>());
  //> Test a case in which the first element matters.
  //> Test a case in which the last element matters.
  //> Test with elements for which `less` and `greater` give different results, and check the outcome.
  a = abs(a);
  //> Test with `a` below zero.
  a = maybe.value_or(1);
  //> Test a case in which `maybe.value_or(1)` differs from `1`, and check the outcome.
  //> Test without a value.
}
)cpp",
                 {.detail = Detail::hints, .library = small_library});
}

} // namespace
} // namespace cmutate::test
