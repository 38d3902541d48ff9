#include "tests/engine/mutants/analysis/listing.hpp"

#include <gtest/gtest.h>

namespace cmutate::test {
namespace {

TEST(Types, OfTheLibraryAreKnownToHaveAnEmptyValue) {
  expect_listing("return-value", R"cpp(
using namespace std;
#define GIVES(...) __VA_ARGS__ f(__VA_ARGS__* p)
GIVES(deque<int>) { return *p; }
//> GIVES(deque<int>) { return {}; }
GIVES(list<int>) { return *p; }
//> GIVES(list<int>) { return {}; }
GIVES(forward_list<int>) { return *p; }
//> GIVES(forward_list<int>) { return {}; }
GIVES(multimap<int, int>) { return *p; }
//> GIVES(multimap<int, int>) { return {}; }
GIVES(function<int>) { return *p; }
//> GIVES(function<int>) { return {}; }
GIVES(filesystem::path) { return *p; }
//> GIVES(filesystem::path) { return {}; }
GIVES(weak_ptr<int>) { return *p; }
//> GIVES(weak_ptr<int>) { return {}; }
GIVES(any) { return *p; }
//> GIVES(any) { return {}; }
GIVES(bitset<1>) { return *p; }
//> GIVES(bitset<1>) { return {}; }
GIVES(chrono::duration) { return *p; }
//> GIVES(chrono::duration) { return {}; }
GIVES(chrono::time_point) { return *p; }
//> GIVES(chrono::time_point) { return {}; }
GIVES(pair<optional<int>, unique_ptr<int>>) { return *p; }
//> GIVES(pair<optional<int>, unique_ptr<int>>) { return {}; }
GIVES(tuple<shared_ptr<int>, string_view>) { return *p; }
//> GIVES(tuple<shared_ptr<int>, string_view>) { return {}; }
GIVES(pair<int&, int>) { return *p; }
GIVES(tuple<int&>) { return *p; }
GIVES(tuple<invalid_argument>) { return *p; }
)cpp",
                 {.library = small_library});
}

TEST(Types, OfTheProjectHaveAnEmptyValueOnlyIfBracesAreSureToCompile) {
  expect_listing("return-value", R"cpp(
struct Needs { Needs(int); };
struct Own { Own(); Needs needs; };
struct Defaulted { Defaulted() = default; Defaulted(int); Defaulted* next; int row[2]; };
struct Explicit { explicit Explicit(); };
struct Deleted { Deleted() = delete; };
class Private { Private(); };
struct Holds { Needs needs[1]; };
struct Impossible { Impossible() = default; Needs needs; };
struct Outer { enum Kind { first, second }; };
struct Refers { int& n; };
struct Derived : Needs {};
struct Heir : Own {};
template <class T> struct Nest { enum Kind { first, second }; };
enum class Scoped { first, second };
#define GIVES(T) T f(T* p)
GIVES(Needs) { return *p; }
GIVES(Own) { return *p; }
//> GIVES(Own) { return {}; }
GIVES(Defaulted) { return *p; }
//> GIVES(Defaulted) { return {}; }
GIVES(Explicit) { return *p; }
GIVES(Deleted) { return *p; }
GIVES(Private) { return *p; }
GIVES(Holds) { return *p; }
GIVES(Impossible) { return *p; }
GIVES(Outer::Kind) { return *p; }
//> GIVES(Outer::Kind) { return Outer::first; }
GIVES(Refers) { return *p; }
GIVES(Derived) { return *p; }
GIVES(Heir) { return *p; }
//> GIVES(Heir) { return {}; }
GIVES(Nest<int>::Kind) { return *p; }
GIVES(Scoped) { return *p; }
//> GIVES(Scoped) { return Scoped::first; }
GIVES(unsigned char) { return *p; }
//> GIVES(unsigned char) { return 0; }
GIVES(unsigned __int128) { return *p; }
//> GIVES(unsigned __int128) { return 0; }
GIVES(char) { return *p; }
//> GIVES(char) { return 0; }
GIVES(__int128) { return *p; }
//> GIVES(__int128) { return 0; }
)cpp");
}

TEST(Types, AreCopiedOnlyIfThatIsSureToCompile) {
  expect_listing("call-unwrap", R"cpp(
using namespace std;
struct Plain { int row[2]; };
struct Copies { Copies(const Copies&); Copies(Copies&&); };
struct Moves { Moves(Moves&&); };
struct Deleted { Deleted(const Deleted&) = delete; };
class Private { Private(const Private&); };
struct Holds { Moves moves[1]; };
struct Derived : Moves {};
struct Heir : Plain {};
struct own_iterator { own_iterator(own_iterator&&); };
template <class T> T pass(T&);
#define GIVES(...) __VA_ARGS__ f(__VA_ARGS__& x)
GIVES(Plain) { return pass(x); }
//> GIVES(Plain) { return x; }
GIVES(Copies) { return pass(x); }
//> GIVES(Copies) { return x; }
GIVES(Moves) { return pass(x); }
GIVES(Deleted) { return pass(x); }
GIVES(Private) { return pass(x); }
GIVES(Holds) { return pass(x); }
GIVES(Derived) { return pass(x); }
GIVES(Heir) { return pass(x); }
//> GIVES(Heir) { return x; }
GIVES(own_iterator) { return pass(x); }
//> GIVES(own_iterator) { return x; }
GIVES(string) { return pass(x); }
//> GIVES(string) { return x; }
GIVES(shared_ptr<Moves>) { return pass(x); }
//> GIVES(shared_ptr<Moves>) { return x; }
GIVES(unique_ptr<int>) { return pass(x); }
GIVES(vector<int, Moves>) { return pass(x); }
//> GIVES(vector<int, Moves>) { return x; }
GIVES(vector<Moves>) { return pass(x); }
GIVES(map<int, int>) { return pass(x); }
//> GIVES(map<int, int>) { return x; }
GIVES(map<int, Moves>) { return pass(x); }
GIVES(pair<int, Moves>) { return pass(x); }
)cpp",
                 {.library = small_library});
}

TEST(Types, WhoseCopiesRunTheProjectsCodeKeepTheirElision) {
  expect_listing("return-value", R"cpp(
struct Destroyed { ~Destroyed(); };
struct Copied { Copied(); Copied(const Copied&); };
struct Moved { Moved(); Moved(Moved&&); };
struct Defaulted { Defaulted(); Defaulted(const Defaulted&) = default; Defaulted& operator=(Defaulted); ~Defaulted(); };
Defaulted::~Defaulted() = default;
Destroyed global;
Destroyed a() { Destroyed x; return x; }
//> [rebuild] Destroyed a() { Destroyed x; return {}; }
Copied b() { Copied x; return (x); }
//> [rebuild] Copied b() { Copied x; return {}; }
Moved c() { Moved x; return x; }
//> [rebuild] Moved c() { Moved x; return {}; }
Defaulted d() { Defaulted x; return x; }
//> Defaulted d() { Defaulted x; return {}; }
Destroyed e() { static Destroyed x; return x; }
//> Destroyed e() { static Destroyed x; return {}; }
Destroyed f(Destroyed x) { return x; }
//> Destroyed f(Destroyed x) { return {}; }
Destroyed g() { return global; }
//> Destroyed g() { return {}; }
)cpp",
                 {.library = small_library});
}

TEST(Types, OverloadedOperatorsAreSwappedForTheirSiblings) {
  expect_listing("arithmetic,increment,relational-negation,equality,negation-removal", R"cpp(
struct A { A operator+(A); A operator-(A); A operator*(A); A operator/(int); A& operator++(); A& operator--();
  A operator++(int); bool operator<(A); bool operator>=(A) const; bool operator==(A); bool operator!(); int operator()(int);
  int operator[](int); A* operator->(); int n; };
struct B { friend B operator+(B, B); friend B operator-(B, B); B operator*(B); B operator/(B) = delete;
  B operator==(B); B operator!(); B operator%(B); private: B operator/(B) const; };
class C { C operator-(C); public: C operator+(C); };
void f(A a, B b, C c, int n) {
  a + a;
  //> a - a;
  a * a;
  ++a;
  //> --a;
  a++;
  a < a;
  a == a;
  //> !(a == a);
  !a;
  //> !!a;
  a(n - 1);
  //> a(n + 1);
  a[n - 1];
  //> a[n + 1];
  a->n - 1;
  //> a->n + 1;
  b + b;
  //> b - b;
  b * b;
  b == b;
  !b;
  c + c;
}
)cpp",
                 {.standard = "c++17"});
}

TEST(Types, ComparisonsThatCxx20RewritesAreTakenAsWritten) {
  expect_listing("equality,relational-boundary", R"cpp(
struct Order { friend bool operator<(Order, int); friend bool operator<(int, Order); };
struct A { bool operator==(int) const; Order operator<=>(int) const; };
void f(A a) {
  a == 1;
  //> a != 1;
  a != 1;
  //> a == 1;
  1 not_eq a;
  //> 1 == a;
  a < 1;
  //> a <= 1;
  1 < a;
  //> 1 <= a;
}
)cpp");
}

TEST(Types, AFunctionNeverReturnsIfAnyDeclarationSaysSo) {
  expect_listing("void-call-removal", R"cpp(
[[noreturn]] void standard();
__attribute__((noreturn)) void gnu();
[[noreturn]] void earlier();
void earlier();
void returns();
void f() {
  standard();
  gnu();
  earlier();
  returns();
  //> ;
}
)cpp");
}

TEST(Types, AFunctionOfCNeverReturnsIfItsKeywordSaysSo) {
  expect_listing("void-call-removal", R"cpp(
_Noreturn void stop(void);
void returns(void);
void f(void) {
  stop();
  returns();
  //> ;
}
)cpp",
                 {.standard = "c11"});
}

} // namespace
} // namespace cmutate::test
