#include "tests/engine/mutants/analysis/listing.hpp"

#include <gtest/gtest.h>

namespace cmutate::test {
namespace {

TEST(Switches, StaticTextsThatArePointedToArePatched) {
  expect_listing("string-literal", R"cpp(
#define TEXT(a) a
struct Entry { const char* name; };
struct Owner { constexpr Owner(const char*) {} };
const char* plain = "a";
//> text `"a"` to `""`; elsewhere
const char* const table[] = {"a" "b"};
//> text `"a" "b"` to `""`; elsewhere
Entry entries[] = {{"a"}, {.name = "b"}};
//> text `"a"` to `""`; elsewhere
//> text `"b"` to `""`; elsewhere
const void* cast = (const void*)"a";
//> text `"a"` to `""`; elsewhere
const wchar_t* wide = L"a";
//> [rebuild] const wchar_t* wide = L"";
char copied[] = "a";
//> [rebuild] char copied[] = "";
const char* offset = &"ab"[1];
//> [rebuild] const char* offset = &""[1];
const char* passed = TEXT("a");
//> [rebuild] const char* passed = TEXT("");
Owner owner = "a";
//> [rebuild] Owner owner = "";
constexpr Owner owners[] = {"a"};
//> [rebuild] constexpr Owner owners[] = {""};
void f() { constexpr const char* local = "a"; }
//> [rebuild] void f() { constexpr const char* local = ""; }
)cpp",
                 {.detail = Detail::switches, .library = small_library});
}

TEST(Switches, ElementsOfWritableTablesAreAssigned) {
  expect_listing("arithmetic", R"cpp(
#define SAME(a) a
int table[] = {7, 2 - 1};
//> element `;` to `table[1] = (2 + 1)`; elsewhere
const int fixed[] = {2 - 1};
//> [rebuild] const int fixed[] = {2 + 1};
char narrow[] = {2 - 1};
//> [rebuild] char narrow[] = {2 + 1};
int placed[] = {[1] = 2 - 1};
//> [rebuild] int placed[] = {[1] = 2 + 1};
int first[] = {2 - 1}, second;
//> [rebuild] int first[] = {2 + 1}, second;
int nested[1][1] = {{2 - 1}};
//> [rebuild] int nested[1][1] = {{2 + 1}};
_Thread_local int own[] = {2 - 1};
//> [rebuild] _Thread_local int own[] = {2 + 1};
struct { int a; } record = {2 - 1};
//> [rebuild] struct { int a; } record = {2 + 1};
SAME(int passed[] = {2 - 1});
//> [rebuild] SAME(int passed[] = {2 + 1});
void f(void) { static int local[] = {2 - 1}; }
//> [rebuild] void f(void) { static int local[] = {2 + 1}; }
)cpp",
                 {.detail = Detail::switches, .standard = "c11"});
}

TEST(Switches, ALiteralThatMustStayAnArrayIsSwitchedWithWhatTakesIt) {
  expect_listing("string-literal", R"cpp(
template <int N> int array(const char (&)[N]);
struct Sized { template <int N> Sized(const char (&)[N]); };
struct Name { char letters[4]; };
struct Link { const char* text; };
void pointer(const char*), text(std::string), sized(Sized);
int operator""_id(const char*, unsigned long);
const char* f(bool c) {
  pointer("a");
  //> value `"a"` to `""`
  pointer(("a"));
  //> value `"a"` to `""`
  text("a");
  //> value `"a"` to `""`
  array("a");
  //> discarded `array("a")` to `array("")`
  sized("a");
  //> discarded `sized("a")` to `sized("")`
  sized(Sized("a"));
  //> value `Sized("a")` to `Sized("")`
  Sized named("a");
  //> [rebuild] Sized named("");
  std::string own("a");
  //> value `"a"` to `""`
  std::string braced{"a"};
  //> value `"a"` to `""`
  pointer(c ? "a" : "bb");
  //> value `"a"` to `""`
  //> value `"bb"` to `""`
  array(c ? "a" : "b");
  //> [rebuild] array(c ? "" : "b");
  //> [rebuild] array(c ? "a" : "");
  Name name = {"a"};
  //> [rebuild] Name name = {""};
  Link link = {"a"};
  //> value `"a"` to `""`
  Link field = {.text = "a"};
  //> value `"a"` to `""`
  char copy[] = "a";
  //> [rebuild] char copy[] = "";
  const auto& same = "a";
  //> [rebuild] const auto& same = "";
  "a"_id;
  //> discarded `"a"_id` to `""_id`
  u8R"(a)";
  //> [rebuild] u8"";
  R"()";
  //> [rebuild] "x";
  return "";
  //> value `""` to `"x"`
}
)cpp",
                 {.detail = Detail::switches, .library = small_library});
}

TEST(Switches, InATemplateASwappedOperatorGoesThroughAHelper) {
  expect_listing("arithmetic,increment,relational-boundary", R"cpp(
int next();
template <class T> void f(T a, T b, int n) {
  a * b;
  //> discarded `a * b` to `a / b`; / for * on (a), (b)
  a < n;
  //> discarded `a < n` to `a <= n`; <= for < on (a), +(n)
  ++a;
  //> discarded `++a` to `--a`; --x for ++x on (a)
  a--;
  //> discarded `a--` to `a++`; x++ for x-- on (a)
  next() * a.get();
  //> discarded `next() * a.get()` to `next() / a.get()`
  a.get() * n;
  //> discarded `a.get() * n` to `a.get() / n`; / for * on (a.get()), +(n)
  a * T::size;
  //> discarded `a * T::size` to `a / T::size`
}
)cpp",
                 {.detail = Detail::switches});
}

TEST(Switches, ValuesAreComparedOnlyWhereThatHasNoEffect) {
  expect_listing("relational-boundary", R"cpp(
struct Box { int n; int get(); operator int(); int& operator[](int); void f(); };
void f(int n, int* p, Box box, volatile int changing, std::string text, std::vector<int> row,
       std::string_view view, std::deque<int> queue, std::map<int, int> map, std::set<int> set) {
  n < 'a' + sizeof n;
  //> discarded `n < 'a' + sizeof n` to `n <= 'a' + sizeof n`; if (n) == ('a' + sizeof n)
  (n ? *p : p[1]) < (long)box.n;
  //> discarded `(n ? *p : p[1]) < (long)box.n` to `(n ? *p : p[1]) <= (long)box.n`; if ((n ? *p : p[1])) == ((long)box.n)
  n++ < 1;
  //> discarded `n++ < 1` to `n++ <= 1`
  --n < 1;
  //> discarded `--n < 1` to `--n <= 1`
  (n = 1) < 1;
  //> discarded `(n = 1) < 1` to `(n = 1) <= 1`
  box.get() < 1;
  //> discarded `box.get() < 1` to `box.get() <= 1`
  box < 1;
  //> discarded `box < 1` to `box <= 1`
  box[0] < 1;
  //> discarded `box[0] < 1` to `box[0] <= 1`
  changing < 1;
  //> discarded `changing < 1` to `changing <= 1`
  n < text.size() + text.length() + text.empty() + row.size() + row.empty();
  //> discarded `n < text.size() + text.length() + text.empty() + row.size() + row.empty()` to `n <= text.size() + text.length() + text.empty() + row.size() + row.empty()`; if (n) == (text.size() + text.length() + text.empty() + row.size() + row.empty())
  n < view.size() + view.empty() + queue.size() + queue.empty();
  //> discarded `n < view.size() + view.empty() + queue.size() + queue.empty()` to `n <= view.size() + view.empty() + queue.size() + queue.empty()`; if (n) == (view.size() + view.empty() + queue.size() + queue.empty())
  n < map.size() + map.empty() + set.size() + set.empty();
  //> discarded `n < map.size() + map.empty() + set.size() + set.empty()` to `n <= map.size() + map.empty() + set.size() + set.empty()`; if (n) == (map.size() + map.empty() + set.size() + set.empty())
  n < row.front();
  //> discarded `n < row.front()` to `n <= row.front()`
}
)cpp",
                 {.detail = Detail::switches, .library = small_library});
}

TEST(Switches, AGuardedOperandIsLookedAtOnlyWhereTheProgramDoes) {
  expect_listing("logical", R"cpp(
int shared;
bool next();
void f(int a, int b, int* p, int& r) {
  a && !(b == 1);
  //> discarded `a && !(b == 1)` to `a || !(b == 1)`; if !(a) != !(!(b == 1))
  a || (b < 1) & (b > 2) | (b <= 3) & (b >= 4) | (b != 5);
  //> discarded `a || (b < 1) & (b > 2) | (b <= 3) & (b >= 4) | (b != 5)` to `a && (b < 1) & (b > 2) | (b <= 3) & (b >= 4) | (b != 5)`; if !(a) != !((b < 1) & (b > 2) | (b <= 3) & (b >= 4) | (b != 5))
  a && *p;
  //> discarded `a && *p` to `a || *p`; if !((a) && (*p))
  a || shared;
  //> discarded `a || shared` to `a && shared`; if (a) || (shared)
  a && r;
  //> discarded `a && r` to `a || r`; if !((a) && (r))
  a && b + 1;
  //> discarded `a && b + 1` to `a || b + 1`; if !((a) && (b + 1))
  a && -b;
  //> discarded `a && -b` to `a || -b`; if !((a) && (-b))
  a && next();
  //> discarded `a && next()` to `a || next()`
  a && b && 1 + 1;
  //> truth `a && b` to `(a || b)`; if !(a) != !(b)
  //> discarded `a && b && 1 + 1` to `a && b || 1 + 1`; if !(a && b) != !(1 + 1)
  a || b || 0;
  //> discarded `a || b || 0` to `(a || b) && 0`; if !(a || b) != !(0)
  //> truth `a || b` to `a && b`; if !(a) != !(b)
}
)cpp",
                 {.detail = Detail::switches});
}

TEST(Switches, TellWhenAnEditMakesADifference) {
  expect_listing("arithmetic,condition-constant,return-value,clause-constant,relational-extended", R"cpp(
int next();
void f(int a, int b, double x) {
  a + b;
  //> discarded `a + b` to `a - b`; if (b) != 0
  a * b;
  //> discarded `a * b` to `a / b`
  x + x;
  //> discarded `x + x` to `x - x`
  a - next();
  //> discarded `a - next()` to `a + next()`
  if (a) {}
  //> truth `a` to `false`; if !!(a)
  //> truth `a` to `true`; if !(a)
  if (next()) {}
  //> truth `next()` to `false`
  //> truth `next()` to `true`
  a && next();
  //> truth `a` to `true`; if !(a)
  //> truth `next()` to `true`
  a <= b;
  //> discarded `a <= b` to `a == b`; if (a) < (b)
  x < x;
  //> discarded `x < x` to `x != x`
}
bool truth(bool b) { return b; }
//> statement `return b` to `return false`; if !!(b); whole
//> statement `return b` to `return true`; if !(b); whole
int number(int n) { ++n; return n; }
//> statement `return n` to `return 0`; if (n) != 0
int called() { return next(); }
//> statement `return next()` to `return 0`; whole
double real(double x) { return x; }
//> statement `return x` to `return 0.0`; whole
)cpp",
                 {.detail = Detail::switches});
}

TEST(Switches, BlocksAndCasesHaveFormsOfTheirOwn) {
  expect_listing("function-body,catch-handler,switch-case,branch-removal,branch-swap", R"cpp(
void work();
struct Own { Own(); Own(const Own&); ~Own(); };
#define SAME(a) a
void lone() { work(); }
//> discarded `work()` to ``; whole
void f(int n) {
//> block `{ try { work(); } catch (...) { n = 0; } if (n) { work(); } else n = 1; switch (n) { case 1: work(); break; default: ; } }` to `{}`; whole
  try { work(); } catch (...) { n = 0; }
  //> block `{ n = 0; }` to `{ throw; }`
  //> block `{ n = 0; }` to `{}`
  if (n) { work(); } else n = 1;
  //> statement `{ work(); }` to `{}`
  //> statement `{ work(); }` to `n = 1;`
  //> discarded `n = 1` to ``
  switch (n) { case 1: work(); break; default: ; }
  //> case `case 1:` to ``
  //> statement `work()` to `break`
}
constexpr void g(int n) { switch (n) { case 1: default: ; } switch (n) { case 1: break; default: ; } }
//> block `{ switch (n) { case 1: default: ; } switch (n) { case 1: break; default: ; } }` to `{}`; guarded; to confirm; whole
//> [rebuild] constexpr void g(int n) { switch (n) { case 1: default: ; } switch (n) {  break; default: ; } }
Own built() { Own own; return own; }
//> [rebuild] Own built() { return {}; }
Own passed(Own own) { work(); return own; }
//> block `{ work(); return own; }` to `{ return {}; }`; whole
)cpp",
                 {.detail = Detail::switches});
}

TEST(Switches, AMutantIsHeldToItsStatementOrItsHead) {
  expect_listing("arithmetic,function-body", R"cpp(
void take(int);
int global = 2 - 1;
//> int global = 2 - 1
int f(int n) {
//> { take(n - 1); int local = (n - 1) << 1; if (n - 1 > 0) { ++n; } for (;; n - 1) {} return (n - 1) << 1; }
//> { take(n - 1); int local = (n - 1) << 1; if (n - 1 > 0) { ++n; } for (;; n - 1) {} return (n - 1) << 1; }
//> { take(n - 1); int local = (n - 1) << 1; if (n - 1 > 0) { ++n; } for (;; n - 1) {} return (n - 1) << 1; }
  take(n - 1);
  //> take(n - 1)
  int local = (n - 1) << 1;
  //> int local = (n - 1) << 1;
  if (n - 1 > 0) { ++n; }
  //> if (n - 1 > 0
  for (;; n - 1) {}
  //> for (;; n - 1
  return (n - 1) << 1;
  //> return (n - 1) << 1
}
)cpp",
                 {.detail = Detail::statements});
}

} // namespace
} // namespace cmutate::test
