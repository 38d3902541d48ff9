#include "tests/engine/mutants/analysis/listing.hpp"

#include <gtest/gtest.h>

// Which children of a node are code, where libclang lists them among parts of types.
namespace cmutate::test {
namespace {

TEST(Roles, AMacroThatAlsoGivesATypeIsSwitchedButNotOneThatGivesAConstant) {
  expect_listing("arithmetic", R"cpp(
template <class T> struct Pair { Pair(T, T); };
#define TYPED(a) ((a) + 1)
//> #define TYPED(a) ((a) - 1)
#define CHECKED(a) ((a) + 1)
//> [rebuild] #define CHECKED(a) ((a) - 1)
#define BOUND(a) ((a) + 1)
//> [rebuild] #define BOUND(a) ((a) - 1)
void f(int n) {
  TYPED(n); CHECKED(n); BOUND(n);
  decltype(n & TYPED(n)) standard;
  typeof(n & TYPED(n)) gnu;
  __typeof__(n & TYPED(n)) guarded;
  __typeof(n & TYPED(n)) brief;
  using Kind = decltype(n & TYPED(n));
  static_assert(CHECKED(1));
  int row[BOUND(1)];
  decltype(n) initialised(n + 1);
  //> decltype(n) initialised(n - 1);
  Pair<decltype(n + 1)>(n + 2, 0);
  //> Pair<decltype(n + 1)>(n - 2, 0);
  Pair<__typeof__(n + 1)>(n + 2, 0);
  //> Pair<__typeof__(n + 1)>(n - 2, 0);
  new decltype(n + 1)(n + 2);
  //> new decltype(n + 1)(n - 2);
}
)cpp",
                 {.standard = "gnu++20"});
}

TEST(Roles, AConstructorsConstantArgumentsAreToldFromItsTemplates) {
  expect_listing("arithmetic", R"cpp(
template <class T> struct Box {};
template <class T> int get(int);
template <class T, int N> struct Sized { Sized(int, int); };
struct Pair { Pair(int, int); };
void f(int n, int m) {
  Pair(n, 2 + 1);
  //> Pair(n, 2 - 1);
  Pair(2 + 1, n);
  //> Pair(2 - 1, n);
  Pair(n > m, 2 + 1);
  //> Pair(n > m, 2 - 1);
  Pair(n < m, m + 1);
  //> Pair(n < m, m - 1);
  Pair(n < m ? 1 : 2, 2 + 1);
  //> Pair(n < m ? 1 : 2, 2 - 1);
  Pair((n < m), 2 + 1);
  //> Pair((n < m), 2 - 1);
  Pair(get<int>(n), 2 + 1);
  //> Pair(get<int>(n), 2 - 1);
  Pair(get<Box<int>>(n), 2 + 1);
  //> Pair(get<Box<int>>(n), 2 - 1);
  Sized<int, 2 + 1>(n, 2 + 1);
  //> Sized<int, 2 + 1>(n, 2 - 1);
  Sized<Box<int>, 2 + 1>(n, m);
  Sized<Box<Box<int>>, 2 + 1>(n, m);
}
)cpp");
}

TEST(Roles, IfConstevalHasBranchesAndNoCondition) {
  expect_listing("arithmetic", R"cpp(
void f(int n) {
  if !consteval { n + 1; } else { n + 2; }
  //> discarded `n + 1` to `n - 1`
  //> discarded `n + 2` to `n - 2`
}
constexpr void g(int n) {
  if consteval { n + 1; } else { n + 2; }
  //> discarded `n + 1` to `n - 1`; guarded; to confirm
  //> discarded `n + 2` to `n - 2`; guarded; to confirm
}
)cpp",
                 {.detail = Detail::switches, .standard = "c++23"});
}

TEST(Roles, ALambdasCapturesAndACoroutinesBodyAreMutatedWhereTheyAreWritten) {
  expect_listing("arithmetic", R"cpp(
namespace std {
template <class Result, class...> struct coroutine_traits { using promise_type = Result::promise_type; };
template <class = void> struct coroutine_handle {
  static coroutine_handle from_address(void*) noexcept;
  template <class Other> operator coroutine_handle<Other>() noexcept;
};
}
struct Go { bool await_ready() noexcept; void await_suspend(std::coroutine_handle<>) noexcept; void await_resume() noexcept; };
struct Task { struct promise_type {
  Task get_return_object(); Go initial_suspend(); Go final_suspend() noexcept;
  void return_value(int); void unhandled_exception();
}; };
Task later(int n) {
  co_return n + 1;
  //> co_return n - 1;
}
void f(int n) {
  const int outer = n + 1;
  //> const int outer = n - 1;
  [outer, inner = n + 2] {};
  //> [outer, inner = n - 2] {};
}
)cpp");
}

} // namespace
} // namespace cmutate::test
