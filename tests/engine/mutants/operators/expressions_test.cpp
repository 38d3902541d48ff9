#include "tests/engine/mutants/analysis/listing.hpp"

#include <gtest/gtest.h>

namespace cmutate::test {
namespace {

TEST(Expressions, EachOperatorHasItsCounterpart) {
  expect_listing(
      "arithmetic,relational-boundary,relational-negation,equality,compound-assignment,shift,increment",
      R"cpp(
void f(int a, int b, bool flag) {
  a - b;
  //> a + b;
  a * b;
  //> a / b;
  a / b;
  //> a * b;
  a % b;
  //> a / b;
  a % 0;
  a <= b;
  //> a < b;
  //> a > b;
  a > b;
  //> a >= b;
  //> a <= b;
  a >= b;
  //> a > b;
  //> a < b;
  a != b;
  //> a == b;
  --a;
  //> ++a;
  a += b;
  //> a -= b;
  a -= b;
  //> a += b;
  a *= b;
  //> a /= b;
  a /= b;
  //> a *= b;
  a %= b;
  //> a /= b;
  a &= b;
  //> a |= b;
  a |= b;
  //> a &= b;
  a ^= b;
  //> a |= b;
  a <<= b;
  //> a >>= b;
  a >>= b;
  //> a <<= b;
  a *= 0;
  a += 0 * b;
  //> a -= 0 * b;
  //> a += 0 / b;
  a << b;
  //> a >> b;
  a >> b;
  //> a << b;
}
)cpp");
}

TEST(Expressions, InATemplateOnlyWhatLooksLikeANumberIsTaken) {
  expect_listing("arithmetic,compound-assignment,compound-to-assign,shift,bitwise,increment,equality", R"cpp(
template <class T, class Iterator, class InputIt, class OutputIter, class Forward, class string>
void f(T a, Iterator i, InputIt in, OutputIter out, Forward on, string s, T* p, int n,
       typename T::size_type size, typename T::difference_type gap, typename T::index_type index) {
  a + a;
  //> a - a;
  a + i;
  a + in;
  a + out;
  a + s;
  a + a.begin();
  a + a.data();
  a + "text";
  a + p;
  i + a;
  p + a;
  i + n;
  //> i - n;
  i + size;
  //> i - size;
  i + gap;
  //> i - gap;
  (s + n + a);
  //> (s - n + a);
  a += a;
  p += a;
  //> p -= a;
  size += gap;
  //> size -= gap;
  //> size = gap;
  index << a;
  //> index >> a;
  a << n;
  a & n;
  //> a | n;
  n & a;
  ++in; ++out; ++on;
  ++i;
  //> --i;
  a == a;
  //> !(a == a);
}
template <class T> auto same(T a) -> decltype(a == a) { return a == a; }
//> template <class T> auto same(T a) -> decltype(a == a) { return a != a; }
)cpp",
                 {.library = small_library});
}

TEST(Expressions, NewOperatorsKeepTheGroupingOfTheOld) {
  expect_listing("arithmetic-extended,bitwise,relational-extended", R"cpp(
enum Flags { none }; Flags operator|(Flags, Flags); Flags operator&(Flags, Flags);
enum Level { low, middle, high };
void f(int a, int b, double x, unsigned u, Level level, Flags flags, int* p, bool on) {
  a + b;
  //> a * b;
  a - b - a;
  //> (a - b) / a;
  //> a / b - a;
  a / b * a;
  //> a % b * a;
  x / x;
  x - 0;
  p + a;
  a ^ b ^ a;
  //> (a | b) ^ a;
  //> (a ^ b) & a;
  //> a & b ^ a;
  //> a ^ b | a;
  a | b;
  //> a & b;
  flags | flags;
  //> flags & flags;
  a <= b;
  //> a == b;
  a < b < a;
  //> (a != b) < a;
  x == x;
  //> x <= x;
  //> x >= x;
  u == 0; 0 < u;
  u <= 1;
  //> u == 1;
  level == low; high == level;
  level < middle;
  //> level != middle;
  on == a; a == on; p == p; a > b;
  for (; a < b;) {}
  for (; a <= b;) {}
  //> for (; a == b;) {}
  while (a < b) {}
  //> while (a != b) {}
}
)cpp");
}

TEST(Expressions, AnOperandStandsForTheWholeOnlyWithItsTypeAndPlace) {
  expect_listing("operand-promotion", R"cpp(
enum Flags { none }; Flags operator|(Flags, Flags);
void value(int), seen(const int&), moved(int&&), any(...), text(const std::string&);
struct Box { int n; Box(int a)
  : n(a * 2) {} };
  //> : n(a) {} };
int f(int a, long wide, int* p, Flags flags, std::string s) {
  a + 1;
  value(a - 1);
  //> value(a);
  seen(a / 2);
  //> seen(a);
  moved(a % 2);
  any(a & 1);
  //> any(a);
  wide = a | wide;
  //> wide = wide;
  -(a ^ 1);
  //> -(a);
  p[a + 1];
  //> p[a];
  *(p + 1);
  //> *(p);
  (long)(a + 1);
  //> (long)(a);
  (const int&)(a + 1);
  (0, a + 1);
  const int& kept = a + 1;
  //> const int& kept = a;
  int copy = a ? a + 1 : 0;
  //> int copy = a ? a : 0;
  switch (a + 1) {}
  //> switch (a) {}
  if (wide & a) {}
  //> if (a) {}
  //> if (wide) {}
  if (flags | flags) {}
  //> if (flags) {}
  text(s + s.substr());
  //> text(s);
  //> text(s.substr());
  s == s + s;
  //> s == s;
  return a || wide;
}
)cpp",
                 {.library = small_library});
}

TEST(Expressions, GuardsAgainstNullAreDropped) {
  expect_listing("null-guard,clause-constant", R"cpp(
struct Box { bool ok; };
void f(Box* p, Box* q, std::unique_ptr<Box> own, std::shared_ptr<Box> shared, std::optional<Box> maybe, int n) {
  if (p && p->ok) {}
  //> if (p->ok) {}
  //> if (p && true) {}
  if (!p || p->ok) {}
  //> if (p->ok) {}
  //> if (!p || false) {}
  if (nullptr != p && p->ok) {}
  //> if (p->ok) {}
  //> if (nullptr != p && true) {}
  if (p == 0 || p->ok) {}
  //> if (p->ok) {}
  //> if (p == 0 || false) {}
  if (p || p->ok) {}
  //> if (false || p->ok) {}
  //> if (p || false) {}
  if (p == q || p->ok) {}
  //> if (false || p->ok) {}
  //> if (p == q || false) {}
  if (p && q->ok) {}
  //> if (true && q->ok) {}
  //> if (p && true) {}
  n = own ? own->ok : false;
  //> n = own->ok;
  n = !shared ? false : shared->ok;
  //> n = shared->ok;
  n = maybe ? maybe->ok : false;
  //> n = maybe->ok;
  n = n ? n : 1;
  n && n && 1;
  //> true && n && 1;
  //> n && true && 1;
}
)cpp",
                 {.library = small_library});
}

TEST(Expressions, SignsAndNegationsAreRemovedOrUndone) {
  expect_listing("unary-removal,negation-removal,condition-negation,boolean-literal", R"cpp(
void take(bool), moved(int&&);
void f(int a, short narrow, bool on, int* p) {
  a = -a;
  //> a = a;
  a = ~narrow;
  //> a = +narrow;
  moved(-a);
  //> moved(+a);
  moved(-1);
  //> moved(1);
  a = -0;
  a = ~0;
  //> a = 0;
  a = +a;
  on = !on;
  //> on = on;
  on = !a;
  //> on = !!a;
  take(!on);
  //> take(!!on);
  bool copy = !on;
  //> bool copy = !!on;
  if (a + 1) {}
  //> if (!(a + 1)) {}
  if ((a > 1)) {}
  while (!a) {}
  //> while (a) {}
  for (; *p;) {}
  //> for (; !*p;) {}
  a ? 1 : 2;
  do {} while (false);
  do {} while (true);
  //> do {} while (false);
  while (false) {}
  //> while (true) {}
}
)cpp");
}

TEST(Expressions, AVariableGetsASignOnlyWhereItIsRead) {
  expect_listing("unary-insertion", R"cpp(
struct Box { long n; };
void f(int a, unsigned u, double x, bool on, short narrow, Box box, Box* p, int* row) {
  const int fixed = 1;
  a = u;
  //> a = ~u;
  a = x;
  //> a = -x;
  a = on;
  //> a = !on;
  a = narrow;
  a = fixed;
  a = box.n;
  //> a = -box.n;
  //> a = ~box.n;
  a = p->n;
  //> a = -p->n;
  //> a = ~p->n;
  &a; ++a; a += 1;
  if (a) {}
  //> if (~a) {}
  row[a];
  //> row[-a];
  //> row[~a];
}
)cpp");
}

TEST(Expressions, AnIncrementChangesItsOrderOnlyWhereTheValueIsUsed) {
  expect_listing("increment-order", R"cpp(
struct Cursor { Cursor& operator++(); Cursor operator++(int); int operator*(); };
struct Proxy { Proxy& operator++(); int* operator++(int); };
void bound(int&);
template <class T> int open(T a) { return a++; }
void f(int a, int* p, Cursor cursor, Proxy proxy) {
  a = --p[0];
  //> a = p[0]--;
  a = a--;
  //> a = --a;
  a = -a--;
  //> a = - --a;
  bound(++a);
  a++, (void)a--, (a++);
  a = (0, a++);
  *cursor++;
  //> *++cursor;
  *proxy++;
  Cursor next = ++cursor;
  Cursor last = cursor++;
  //> Cursor last = ++cursor;
}
)cpp");
}

TEST(Expressions, EqualValuesBecomeEqualAddresses) {
  expect_listing("equality-identity", R"cpp(
struct Box { int n; int bits : 2; int& operator[](int); int& operator*(); int& get(); int&& take(); int copy(); };
Box make();
void f(int a, int* p, const char* s, Box box, Box* q, long wide) {
  const int fixed = 1;
  a != (box.n);
  //> &a != &box.n;
  *p == *(p + 1);
  //> p == (p + 1);
  *p == p[1];
  //> &*p == &p[1];
  q->n == box[0];
  //> &q->n == &box[0];
  *box == box.get();
  //> &*box == &box.get();
  a == box.bits; a == make().n; a == box.take(); a == box.copy(); a == fixed; a == wide; a == -a; a < a;
  strcmp(s, s + 1) != 0;
  //> s != s + 1;
  strcmp(s, s + 1) == 1;
  strlen(s) == 0;
}
)cpp",
                 {.library = small_library});
}

TEST(Expressions, NumbersKeepTheirBaseSuffixAndType) {
  expect_listing("integer-literal,float-literal,char-literal,enum-constant", R"cpp(
enum class Color { red, crimson = 0, green };
void f(int a, unsigned u, long wide, bool on, double x, Color color) {
  a = 5;
  //> a = 0;
  //> a = 1;
  //> a = 4;
  //> a = 6;
  u = 0U;
  //> u = 1U;
  wide = 0L;
  //> wide = -1L;
  //> wide = 1L;
  a = 0XAB;
  //> a = 0;
  //> a = 0xAA;
  //> a = 0xAC;
  //> a = 1;
  a = 0x1;
  //> a = 0;
  //> a = 0x2;
  a = 2147483647;
  //> a = 0;
  //> a = 1;
  //> a = 2147483646;
  wide = 4294967296;
  //> wide = 0L;
  //> wide = 1L;
  u = 0xFFFFFFFFFFFFFFFF;
  //> u = 0UL;
  //> u = 1UL;
  a /= (2);
  //> a /= (1);
  //> a /= (3);
  a % (long)1;
  //> a % (long)2;
  x / 1;
  //> x / 0;
  //> x / 2;
  on = 2;
  //> on = 0;
  a && 0;
  //> a && 1;
  while (1) {}
  x = 2.5F;
  //> x = 0.0F;
  //> x = 1.0F;
  x = 1.0;
  //> x = 0.0;
  x = 0.0L;
  //> x = 1.0L;
  a = u'a';
  //> a = u'\0';
  a = '\0';
  //> a = 'x';
  color = Color::red;
  //> color = Color::green;
  color = Color::green;
  //> color = Color::red;
}
)cpp");
}

TEST(Expressions, AZeroThatMayBeAPointerIsLeftAlone) {
  expect_listing("integer-literal", R"cpp(
struct Link { Link(int*); };
struct Box { int* p; int n; Box()
  : p(0),
    n(0) {} };
    //> n(-1) {} };
    //> n(1) {} };
void rival(int*), rival(long), same(int), same(char*);
template <class T> T open(T a, T* p, typename T::size_type size) {
  a == 0; p = (0); a.take(0); T copy = 0;
  size == 0;
  //> size == -1;
  //> size == 1;
  return 0;
}
int* f(int* p, int a) {
  p = 0; Link link = 0; int row[] = {0};
  p[0];
  //> p[-1];
  //> p[1];
  rival(1L);
  //> rival(0L);
  //> rival(2L);
  same(1);
  //> same(0);
  //> same(2);
  p + 0;
  //> p + -1;
  //> p + 1;
  a = (0);
  //> a = (-1);
  //> a = (1);
  return 0;
}
)cpp");
}

TEST(Expressions, AssignmentsGiveTheSimplestOtherValue) {
  expect_listing("assignment-value,compound-to-assign", R"cpp(
struct Plain { int n; };
struct Own { Own(); Own& operator=(const Own&); };
enum Flags { none, some }; Flags& operator|=(Flags&, Flags);
void f(int a, int& r, bool on, int* p, const char* text, Plain plain, Own own, std::string s, Flags flags, int usual = 1) {
  r = a;
  //> discarded `r = a` to `r = 0`
  a = 0;
  //> discarded `a = 0` to `a = 42`
  on = a;
  //> discarded `on = a` to `on = false`
  on = false;
  //> discarded `on = false` to `on = true`
  p = &a;
  //> discarded `p = &a` to `p = nullptr`
  plain = plain;
  //> discarded `plain = plain` to `plain = {}`
  plain = {1};
  own = own;
  s = s;
  //> discarded `s = s` to `s = ""`
  long wide = a;
  //> value `a` to `0`
  int round(a);
  auto deduced = a;
  const char* literal = "a";
  //> value `"a"` to `""`
  int* place = p;
  //> value `p` to `nullptr`
  Plain copy = plain;
  //> value `plain` to `__decltype(copy)()`
  std::string other = s;
  //> value `s` to `__decltype(other)()`
  const std::string fixed = s;
  s += s;
  //> discarded `s += s` to `s = s`
  flags |= flags;
  //> discarded `flags |= flags` to `flags = flags`
  a <<= 1;
  //> discarded `a <<= 1` to `a = 1`
  p += 1;
}
)cpp",
                 {.detail = Detail::switches, .library = small_library});
}

TEST(Expressions, ListsAreEmptiedAndFieldsDropped) {
  expect_listing("initializer-list,designated-field,member-initializer", R"cpp(
struct Pair { int a; long b; };
struct Mixed { int* p; int usual = 1; int& r; Pair pair; };
struct Own { Own(int, int); Own(); };
void rival(Pair), rival(int), row(std::vector<int>);
struct Box { long n; short narrow; int* p; std::string s; Pair pair; int zero; Own own;
  Box(int a, std::string text)
    : n(a),
    //> value `a` to `0`
      narrow{1},
      p(&zero),
      //> value `&zero` to `0`
      s(text),
      //> value `text` to `__decltype(this->s)()`
      pair{a, a},
      zero(0),
      own(a, a) {}
};
Pair f(int a, Pair pair, Own own) {
  Pair named = {1, 2};
  //> [rebuild] Pair named = {};
  int fixed[2] = {1, 2};
  //> [rebuild] int fixed[2] = {};
  int open[] = {1, 2}; auto deduced = {1}; int one{1}; Pair zero{0, {0}}; std::vector guessed{1};
  std::vector<int> spelled{1};
  //> [rebuild] std::vector<int> spelled{};
  pair = {1, 2};
  //> discarded `pair = {1, 2}` to `pair = {}`
  own = {1, 2};
  rival({1, 2});
  row({1, 2});
  //> discarded `row({1, 2})` to `row({})`
  (void)Pair{.a = a, .b = 0};
  //> value `a` to `(int)0`
  (void)Mixed{.p = &a, .usual = 0, .r = a, .pair = pair};
  //> value `&a` to `0`
  //> [rebuild] (void)Mixed{.p = &a, .r = a, .pair = pair};
  //> [rebuild] (void)Mixed{.p = &a, .usual = 0, .r = a};
  (void)Pair{.a = 1};
  return {1, 2};
  //> statement `return {1, 2}` to `return {}`
}
)cpp",
                 {.detail = Detail::switches, .library = small_library});
}

TEST(Expressions, CHasItsOwnSpellings) {
  expect_listing(
      "initializer-list,return-value,condition-constant,boolean-literal,call-result,argument-value,char-"
      "literal,std-string",
      R"cpp(
typedef struct { int a; } Box;
_Bool ready(Box, int*);
Box copy(Box box) { return box; }
//> Box copy(Box box) { return (Box){0}; }
_Bool yes(void) { return true; }
//> _Bool yes(void) { return false; }
void f(Box box, int* p, int c) {
  Box one = {1};
  //> [rebuild] Box one = {0};
  c = ready(box, p);
  //> c = ready(box, 0);
  while (true) {}
  //> while (false) {}
  if (c) {}
  //> if (0) {}
  //> if (1) {}
  c = isupper(c) + isdigit(c);
  //> c = islower(c) + isdigit(c);
  c = 'a';
  //> c = '\0';
}
)cpp",
      {.standard = "c11",
       .library = "#define true 1\n#define isupper(c) ((c) > 64)\n#define isdigit(c) ((c) > 47)\n"});
}

} // namespace
} // namespace cmutate::test
