#include "tests/engine/mutants/analysis/listing.hpp"

#include <gtest/gtest.h>

namespace cmutate::test {
namespace {

TEST(Calls, ResultsAreFixed) {
  expect_listing("call-result", R"cpp(
int number(); bool truth(); int* pointer(); double real(); short narrow(); int& place();
void take(int*), rival(int*), rival(long);
void f(int a, int* p) {
  a = number();
  //> a = 0;
  //> a = 42;
  a / number();
  //> a / 42;
  auto x = real();
  //> auto x = 0.0;
  //> auto x = 42.0;
  auto y = narrow();
  //> auto y = (short)0;
  //> auto y = (short)42;
  a = truth();
  //> a = !truth();
  //> a = false;
  //> a = true;
  if (number()) {}
  //> if (!number()) {}
  //> if (false) {}
  //> if (true) {}
  a = !truth();
  //> a = !false;
  //> a = !true;
  take(pointer());
  //> take(nullptr);
  rival(pointer());
  rival(narrow());
  //> rival((short)42);
  bool on = pointer();
  a = place(); number(); a = __builtin_abs(a);
}
)cpp");
}

TEST(Calls, AreUnwrapped) {
  expect_listing("call-unwrap", R"cpp(
struct Builder { Builder& add(int); };
int twice(int), both(long, int, int); int& same(int&); const int& seen(const int&); void bound(int&), read(const int&);
void f(int a, int b, Builder builder, std::string s, std::unique_ptr<Builder> own, const int fixed) {
  a = twice(b);
  //> a = b;
  a = both(a, 1, b);
  //> a = a;
  a = std::move(b); a = std::forward(b); a = __builtin_abs(b); twice(a); builder.add(1);
  builder.add(1).add(2);
  //> builder.add(2);
  //> builder.add(1);
  bound(same(a));
  //> bound(a);
  read(seen(fixed));
  //> read(fixed);
  read(seen(a + 1));
  a = seen(a + 1);
  //> a = a + 1;
  s = s.substr(1);
  //> s = s;
}
)cpp",
                 {.library = small_library});
}

TEST(Calls, ArgumentsAreEmptied) {
  expect_listing("argument-value", R"cpp(
struct Box { int n; };
struct Needs { Needs(int); };
void number(long), truth(bool), pointer(const char*), box(const Box&), needs(Needs), out(int&), any(int, ...);
void rival(int), rival(long), rival(char*);
void f(int a, bool on, char* p, Box b, Needs n, short narrow) {
  number(a);
  //> number(0);
  truth(on);
  //> truth(false);
  pointer(p);
  //> pointer(nullptr);
  box(b);
  //> box({});
  any(a, a);
  //> any(0, a);
  rival(a);
  //> rival(0);
  rival(narrow); rival(p);
  number(1); pointer("a"); pointer(nullptr); box({}); box(Box()); needs(n); out(a); __builtin_abs(a);
}
)cpp",
                 {.library = small_library});
}

TEST(Calls, ArgumentsWithDefaultsAreDropped) {
  expect_listing("argument-removal", R"cpp(
void one(int = 1), two(int, int = 1, int = 2), pointer(int* = nullptr), rival(int, int = 1), rival(char*);
void any(int = 1, ...), real(double = 0.5);
namespace first { void spread(int = 1); }
extern "C" { void linked(int = 1); }
void linked(char*), spread(char*), again(int = 1), again(int);
struct Base { void member(char*); };
struct Box : Base { using Base::member; void member(int = 1); void alone(int = 1); void one(int = 1); };
template <class T> void open(T, int = 1);
void f(int a, std::string s, Box box) {
  one(a);
  //> one();
  one(1); one();
  two(a, 2);
  //> two(a);
  two(a, a, 1);
  //> two(a, a);
  two(a, a, 2); two(a);
  pointer(&a);
  //> pointer();
  pointer(nullptr); rival(a, a); any(a, a);
  real(0);
  //> real();
  s.substr(1, a);
  //> s.substr(1);
  first::spread(a); linked(a); box.member(a); open(a, a);
  again(a);
  //> again();
  box.alone(a);
  //> box.alone();
}
)cpp",
                 {.library = small_library});
}

TEST(Calls, ArgumentsOfOneTypeAreSwapped) {
  expect_listing("argument-swap", R"cpp(
#define ORDERLESS(name) void name(int, int);
ORDERLESS(Min) ORDERLESS(max) ORDERLESS(fmax) ORDERLESS(minmax) ORDERLESS(swap) ORDERLESS(hypot) ORDERLESS(gcd)
ORDERLESS(lcm) ORDERLESS(equal) ORDERLESS(equals) ORDERLESS(strcasecmp) ORDERLESS(calloc)
struct Point { Point(int, int); };
struct Mixed { int a, b; long c; };
void three(int, int, int), mixed(int, const int&), out(int&, int&), half(int&, const int&), any(int, ...), take(Point);
void rival(long, long), rival(char*), moved(int&&, int&&);
Point f(int a, int b, long wide, int* p, const char* s, Mixed m) {
  three(a, b, 1);
  //> three(b, a, 1);
  //> three(a, 1, b);
  three(1, 0x1, 1);
  out(a, b);
  //> out(b, a);
  moved(1, 2);
  //> moved(2, 1);
  mixed(a, b); half(a, b); any(a, b); rival(a, wide); Point named(a, b);
  rival(a, b);
  //> rival(b, a);
  std::fill(p, p + 1, a, b);
  //> std::fill(p, p + 1, b, a);
  take(Point(a, b));
  //> take(Point(b, a));
  Min(a, b); max(a, b); fmin(a, b); fmax(a, b); minmax(a, b); swap(a, b); hypot(a, b); gcd(a, b); lcm(a, b);
  equal(a, b); equals(a, b); strcasecmp(a, b); calloc(a, b); strcmp(s, s + 1); strncmp(s, s + 1, 1); memcmp(s, s + 1, 1);
  auto [x, y, z] = m;
  //> [rebuild] auto [y, x, z] = m;
  return Point(a, b);
  //> return Point(b, a);
}
)cpp",
                 {.library = small_library});
}

TEST(Calls, AFormatIsLeftAloneAndAPatternLoosened) {
  expect_listing("string-literal,regex", R"cpp(
void print(const char*, const char*, ...), plain(const char*);
namespace fmt { struct format_string { format_string(const char*); }; void checked(format_string), loose(const char*); }
void f(std::basic_regex<char> pattern) {
  print("%d", "%d", "%d");
  //> print("", "%d", "%d");
  //> print("%d", "%d", "");
  print(0, "a");
  //> print(0, "");
  plain("%d");
  //> plain("");
  fmt::checked("a");
  fmt::loose("{}");
  fmt::loose("a");
  //> fmt::loose("");
  pattern = "^[$+]\\\\d\\S+$";
  //> pattern = "";
  //> pattern = "[$+]\\\\d\\S+$";
  //> pattern = "^[$+]\\\\d\\S*$";
  //> pattern = "^[$+]\\\\d\\S+";
  //> pattern = "^[$+]\\\\d\\s+$";
  //> pattern = "x^";
  regcomp(0, R"x(\W\)x", 0);
  //> regcomp(0, "", 0);
  //> regcomp(0, R"x(\w\)x", 0);
  //> regcomp(0, R"x(x^)x", 0);
}
)cpp",
                 {.library = small_library});
}

TEST(Calls, ToABaseAndToCleanUpAreRemoved) {
  expect_listing("base-call-removal,cleanup-removal", R"cpp(
struct Base { virtual int draw(); virtual void fill(); void plain(); };
struct Ring : Base { Ring* next; int n;
  int draw() override {
    Base::draw();
    //> ;
    n = Base::draw(); draw(); next->Base::draw(); Base::fill();
    return 0;
  }
  void plain() { Base::plain(); }
  ~Ring() { n = 0; n = 1; }
  //> ~Ring() {}
};
template <class F> struct ScopeExit { F f; }; template <class F> struct Guard { F f; };
template <class F> struct Finally { F f; }; template <class F> struct Defer { F f; };
template <class F> struct Cleanup { F f; }; template <class F> struct Task { F f; };
void f(int n) {
  { ScopeExit a{[&] { ++n; }}; }
  //> { ScopeExit a{[&] { ; }}; }
  { Guard a{[&] { ++n; }}; }
  //> { Guard a{[&] { ; }}; }
  { Finally a{[&] { ++n; }}; }
  //> { Finally a{[&] { ; }}; }
  { Defer a{[&] { ++n; }}; }
  //> { Defer a{[&] { ; }}; }
  { Cleanup a{[&] { ++n; }}; }
  //> { Cleanup a{[&] { ; }}; }
  { Task a{[&] { ++n; }}; Guard b{[] {}}; }
  goto clean;
  //> ;
  goto FAIL;
  //> ;
  goto err;
  //> ;
  goto out;
  //> ;
  goto done;
  //> ;
  goto end;
  //> ;
  goto exit;
  //> ;
  goto free_it;
  //> ;
  goto bail;
  //> ;
  goto next;
  clean: FAIL: err: out: done: end: exit: free_it: bail: next:;
}
)cpp");
}

} // namespace
} // namespace cmutate::test
