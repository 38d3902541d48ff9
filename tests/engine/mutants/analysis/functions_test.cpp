#include "tests/engine/mutants/analysis/listing.hpp"

#include <gtest/gtest.h>

namespace cmutate::test {
namespace {

TEST(Bodies, GetASecondCopyOnlyIfItWouldActAsTheFirst) {
  expect_listing("arithmetic", R"cpp(
struct Box { int n; };
#define SAME(a) a
#define QUOTED(a) a const char* text = #a;
#define BODY { return; }
int plain(int n, ...) { return n; }
//> plain(int, ...)
void only(...) {}
//> only(...)
void kept() { static int n; }
//> kept(); one body
void labelled() { end:; }
//> labelled(); one body
void lambda() { [] {}; }
//> lambda(); one body
void local() { struct Inner {}; }
//> local(); one body
void naked() { asm(""); }
//> naked(); not counted; one body
void mixed(int n) { asm(""); ++n; }
//> mixed(int); one body
Box built() { Box box; return (box); }
//> built(); one body
Box global;
Box shared() { return global; }
//> shared()
Box& referred() { Box& box = global; return box; }
//> referred()
int number() { int n = 0; return n; }
//> number()
int counter() { return __COUNTER__; }
//> counter(); one body
void tried() try {} catch (...) {}
//> tried(); one body
SAME(void passed() {})
//> passed(); one body
QUOTED(void quoted() {})
//> quoted(); not counted; one body
void hidden() BODY
void declared();
void branching() {
//> branching(); one body
#if 1
#endif
}
)cpp",
                 {.detail = Detail::functions});
}

TEST(Bodies, TellWhatCanActWithoutBeingCalled) {
  expect_listing("arithmetic", R"cpp(
template <class T> struct Registry { static int entry; static const int size = 1; void member() {} };
//> Registry::member(); inline
struct Plain { static int entry; };
inline void quick() {}
//> quick(); inline
template <class T> void generic() {}
//> generic(); inline
constexpr int maybe() { return 1; }
//> maybe(); one body; inline; guarded; acts without a call
consteval int always() { return 1; }
//> always(); not counted; one body; inline; guarded; acts without a call
auto deduced() { return 1; }
//> deduced(); acts without a call
int registers() { return Registry<int>::entry; }
//> registers(); acts without a call
int constant() { return Registry<int>::size + Plain::entry; }
//> constant()
struct Top {}; struct Left : Top {}; struct Right : Top, Registry<int> {};
namespace outer { inline namespace v1 { namespace {
struct Both : Left, Right {
  void lvalue(int, long) const& {}
  //> outer::Both::lvalue(int, long) const &; Left Top Right Registry; inline
  void rvalue() && {}
  //> outer::Both::rvalue() &&; Left Top Right Registry; inline
  bool operator<(int) { return true; }
  //> outer::Both::operator<(int); Left Top Right Registry; inline
};
} } }
)cpp",
                 {.detail = Detail::functions, .library = small_library});
}

TEST(Bodies, HaveTheirLoopsAndBackwardJumpsCounted) {
  expect_listing("arithmetic", R"cpp(
#define FOREVER for (;;) { work(); }
//> turn at `{ wo`; guarded
void work();
void f(int n, int (&row)[1], void* place) {
//> f(int, int (&)[1], void *); one body
  while (n) work();
  //> turn at `work`
  do {} while (0);
  for (int each : row) { n = 1; }
  //> turn at `{ n `
  back: goto back;
  //> turn at `goto`
  goto ahead; ahead:
  goto *(&&back);
  //> turn at `goto`
  FOREVER
}
constexpr void maybe(int n) { while (n) { n = 0; } }
//> maybe(int); one body; inline; guarded; acts without a call
//> turn at `{ n `; guarded
consteval void always(int n) { while (n) { n = 0; } }
//> always(int); not counted; one body; inline; guarded; acts without a call
)cpp",
                 {.detail = Detail::functions});
}

TEST(Bodies, InAFileThatNumbersItsLinesAreNotCopied) {
  expect_listing("arithmetic", R"cpp(
#line 5
void f() {}
//> f(); one body
constexpr int single() { return 1; }
//> single(); not counted; one body; inline; guarded; acts without a call
)cpp",
                 {.detail = Detail::functions, .standard = "c++11"});
}

} // namespace
} // namespace cmutate::test
