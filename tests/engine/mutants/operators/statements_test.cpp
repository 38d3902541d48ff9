#include "tests/engine/mutants/analysis/listing.hpp"

#include <gtest/gtest.h>

namespace cmutate::test {
namespace {

TEST(Statements, GoOnlyIfTheFunctionStillCannotRunOffItsEnd) {
  expect_listing("throw-removal", R"cpp(
[[noreturn]] void stop();
int a(int n) { if (n) throw 1; return 0; }
//> int a(int n) { if (n) ; return 0; }
int b(int n) { if (n) throw 1; stop(); }
//> int b(int n) { if (n) ; stop(); }
int c(int n) { if (n) throw 1; if (n) return 1; else { return 2; } }
//> int c(int n) { if (n) ; if (n) return 1; else { return 2; } }
int d(int n) { if (n) throw 1; if (n) return 1; }
int e(int n) { if (n) throw 1; try { return 1; } catch (...) { return 2; } }
//> int e(int n) { if (n) ; try { return 1; } catch (...) { return 2; } }
int f(int n) { if (n) throw 1; try { return 1; } catch (...) {} }
int g(int n) { if (n) throw 1; again: goto again; }
//> int g(int n) { if (n) ; again: goto again; }
int h(int n) { while (n) { throw 1; if (n) break; return 1; } }
int i(int n) { while (n) { throw 1; while (n) break; return 1; } }
//> int i(int n) { while (n) { ; while (n) break; return 1; } }
int j(int n) { while (n) { throw 1; { if (n) continue; return 1; } } }
int k(int n) { switch (n) { case 0: throw 1; case 1: default: return 1; } }
//> int k(int n) { switch (n) { case 0: ; case 1: default: return 1; } }
int main() { throw 1; }
//> int main() { ; }
void l(int n) { n ? throw 1 : 0; }
void m() { [] { throw 1; }; }
//> void m() { [] { ; }; }
void o(int n) { [n] { if (n) return 1; throw 1; }; }
)cpp");
}

TEST(Statements, BranchesAreEmptiedOrCopied) {
  expect_listing("branch-removal,branch-swap", R"cpp(
void work();
#define CALL work();
void f(int n) {
  if (n) work(); else { n = 1; }
  //> if (n) ; else { n = 1; }
  //> if (n) work(); else {}
  if (n) { n = 1; } else work();
  //> if (n) {} else work();
  //> if (n) work(); else work();
  //> if (n) { n = 1; } else ;
  if (n) ; else return;
  //> if (n) return; else return;
  //> if (n) ; else ;
  if (n) work(); else work();
  //> if (n) ; else work();
  //> if (n) work(); else ;
  if (n) {} else while (n) work();
  //> if (n) {} else ;
  if (n) {} else while (n) {}
  //> if (n) {} else {}
  if (n) {} else do {} while (n);
  //> if (n) {} else ;
  if (n) {} else int local;
  //> if (n) {} else {}
  if (n) { static int kept; } else {}
  //> if (n) {} else {}
  if (n) {} else { in: ; }
  if (n) {} else { switch (n) { case 1: ; } }
  //> if (n) { switch (n) { case 1: ; } } else { switch (n) { case 1: ; } }
  //> if (n) {} else {}
  if (n) {} else while (n) CALL
  if (n) work();
  n = n ? n, 1 : 2;
  //> n = n ? 2 : (n, 1);
}
int g(int n) {
  if (n) return 1; else n = 2;
  //> if (n) return 1; else ;
}
)cpp");
}

TEST(Statements, JumpsAreDroppedOrSwappedWhereThatChangesSomething) {
  expect_listing("loop-control", R"cpp(
void f(int n, int (&row)[1]) {
  while (n) { break; ++n; }
  //> while (n) { ; ++n; }
  //> while (n) { continue; ++n; }
  while (n) { if (n) break; }
  //> while (n) { if (n) ; }
  while (n) { try { continue; } catch (...) { last: continue; } }
  //> while (n) { try { break; } catch (...) { last: continue; } }
  //> while (n) { try { continue; } catch (...) { last: break; } }
  while (n) { switch (n) { case 1: continue; } ++n; }
  //> while (n) { switch (n) { case 1: ; } ++n; }
  switch (n) { case 1: break; default: break; }
  //> switch (n) { case 1: ; default: break; }
  do { break; ++n; } while (0);
  //> do { ; ++n; } while (0);
  do { continue; ++n; } while (0);
  //> do { ; ++n; } while (0);
  do { break; } while (0);
  for (;;) continue;
  //> for (;;) break;
}
int g(int n, int (&row)[1]) {
  for (;;) continue;
  while (1) continue;
  for (int each : row) continue;
  //> for (int each : row) break;
  while (n) continue;
  //> while (n) break;
}
)cpp");
}

TEST(Statements, CasesLoseTheirLabelsOrTheirWork) {
  expect_listing("switch-case", R"cpp(
void work();
#define CASE case 9:
void f(int n) {
  switch (n) {
  case 1 : case 2: work(); break;
  //> case 2: work(); break;
  //> case 1 :  work(); break;
  //> case 1 : case 2: break;
  case 3: { work(); break; }
  //> { work(); break; }
  //> case 3: break;
  case 4: work();
  //> work();
  case 5: int local; break;
  //> int local; break;
  case 6: { static int kept = n; } break;
  //> { static int kept = n; } break;
  case 7: return;
  //> return;
  //> case 7: break;
  CASE break;
  case 8: default: work();
  //> case 8: default: break;
  }
  switch (n) { work(); case 1: work(); break; }
  //> switch (n) { work(); case 1: break; }
  switch (n) case 1: work();
}
int g(int n) {
  switch (n) { case 1: work(); break; case 2: return 1; }
  //> switch (n) { case 1: break; case 2: return 1; }
}
)cpp");
}

TEST(Statements, AnAssignmentStaysIfItMayGiveTheFirstValue) {
  expect_listing("statement-deletion", R"cpp(
struct Plain { int n; int row[1]; };
int next(); [[noreturn]] int stop(); void work();
int global;
struct Box { int unset, listed, usual = 1;
  Box() : listed(0) {
    unset = 1; this->unset = 1;
    listed = 1;
    //> ;
    usual = 1;
    //> ;
  }
  void set() { unset = 1; }
  //> void set() { ; }
};
void f(int a, Plain* p) {
  int unset, set = 0; Plain plain; Plain filled{}; std::string text; int* pointer;
  unset = 1; (plain.row[0]) = 1; a = unset = 1;
  set = 1;
  //> ;
  filled.n = 1;
  //> ;
  unset += 1;
  //> ;
  global = 1;
  //> ;
  text = text;
  //> ;
  p->n = 1;
  //> ;
  pointer[0] = 1;
  //> ;
  *pointer = 1;
  //> ;
  a++;
  //> ;
  --a;
  //> ;
  std::cout << 1;
  //> ;
  next();
  //> ;
  stop(); work(); a + 1;
  if (a) return;
  //> if (a) ;
  if (a) return;
}
int g() { for (;; global++) return 1; }
)cpp",
                 {.library = small_library});
}

TEST(Statements, BodiesAreReplacedUnlessTheyAreAsSimpleAlready) {
  expect_listing("function-body,lambda-body,catch-handler", R"cpp(
void work();
void a() { work(); work(); }
//> void a() {}
void b() { int unset; }
unsigned c(unsigned n) { return n; }
//> unsigned c(unsigned n) { return 0; }
//> unsigned c(unsigned n) { return 1; }
unsigned d(unsigned n) { work(); return n; }
//> unsigned d(unsigned n) { return 0; }
//> unsigned d(unsigned n) { return 1; }
const char* e() { return "a"; } int* f() { return nullptr; } int g() { return 2; }
int main() { work(); return 0; }
struct File { ~File() { work(); } };
void h(int n) {
//> void h(int n) {}
  [] { work(); };
  //> [] { ; };
  [] { throw 1; };
  [](int x) { return x > 0; };
  //> [](int x) { return false; };
  //> [](int x) { return true; };
  [](auto x) { return (x > 0); };
  //> [](auto x) { return false; };
  //> [](auto x) { return true; };
  [](auto x) { return x || x; };
  //> [](auto x) { return false; };
  //> [](auto x) { return true; };
  [](auto x) { return x; };
  [](int x) -> int { return x > 0; };
  [](int x) -> bool { if (x) return x; return 0; };
  //> [](int x) -> bool { return false; };
  //> [](int x) -> bool { return true; };
  [](int x) { [] { return 1; }; };
  //> [](int x) { ; };
  try {} catch (int) { throw 1; }
  //> try {} catch (int) { throw; }
  //> try {} catch (int) {}
  try {} catch (int) { throw; }
  //> try {} catch (int) {}
  try {} catch (int) {}
  //> try {} catch (int) { throw; }
}
)cpp");
}

TEST(Statements, ConditionsGetTheValuesThatTheyDoNotHave) {
  expect_listing("condition-constant,void-call-removal", R"cpp(
void work(); int number();
template <class T> void open(T a) { a.work(); }
//> template <class T> void open(T a) { ; }
void f(int n) {
  if (2) {}
  //> if (false) {}
  if (0) {}
  //> if (true) {}
  while (n) {}
  //> while (false) {}
  n ? 1 : 2;
  //> false ? 1 : 2;
  //> true ? 1 : 2;
  if (int m = n) {}
  for (work();; work()) number();
  if (1) work(); else work();
  //> if (false) work(); else work();
  //> if (1) ; else work();
  //> if (1) work(); else ;
}
)cpp");
}

} // namespace
} // namespace cmutate::test
