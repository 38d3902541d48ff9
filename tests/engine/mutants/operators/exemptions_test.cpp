#include "tests/engine/mutants/analysis/listing.hpp"

#include <gtest/gtest.h>

namespace cmutate::test {
namespace {

TEST(Exemptions, ASwapAtANeutralOperandIsEquivalent) {
  expect_listing("arithmetic,compound-assignment,shift", R"cpp(
void f(int a, unsigned u, int* p, double x) {
  a * 1;
  //> [with 1 on the right, both operators leave the value as it is] a / 1;
  a / (1);
  //> [with (1) on the right, both operators leave the value as it is] a * (1);
  a % 1;
  //> a / 1;
  a *= 1;
  //> [with 1 on the right, both operators leave the value as it is] a /= 1;
  a /= 1;
  //> [with 1 on the right, both operators leave the value as it is] a *= 1;
  a + 0;
  //> [with 0 on the right, both operators leave the value as it is] a - 0;
  p - 0;
  //> [with 0 on the right, both operators leave the value as it is] p + 0;
  a += 0;
  //> [with 0 on the right, both operators leave the value as it is] a -= 0;
  a -= 0;
  //> [with 0 on the right, both operators leave the value as it is] a += 0;
  a + 1;
  //> a - 1;
  x + 0;
  //> x - 0;
  a << 0;
  //> [with 0 on the right, both operators leave the value as it is] a >> 0;
  a >> 0;
  //> a << 0;
  u >> 0;
  //> [with 0 on the right, both operators leave the value as it is] u << 0;
  0 >> 0;
  //> [with 0 on the right, both operators leave the value as it is] 0 << 0;
  u <<= 0;
  //> [with 0 on the right, both operators leave the value as it is] u >>= 0;
  u >>= 0;
  //> [with 0 on the right, both operators leave the value as it is] u <<= 0;
  a >>= 0;
  //> a <<= 0;
}
)cpp");
}

TEST(Exemptions, ABoundaryAtWhichBothBranchesAgreeIsEquivalent) {
  expect_listing("relational-boundary", R"cpp(
int shared, next(); void bound(const int&);
void f(int a, int b, long wide, int* p) {
  b = a < b ? a : b;
  //> [where the two sides are equal, both branches give the same] b = a <= b ? a : b;
  b = (a >= b) ? (b) : a;
  //> [where the two sides are equal, both branches give the same] b = (a > b) ? (b) : a;
  b = a <= 0 ? -a : a;
  //> [where the two sides are equal, both branches give the same] b = a < 0 ? -a : a;
  b = a > 0 ? a : (-a);
  //> [where the two sides are equal, both branches give the same] b = a >= 0 ? a : (-a);
  b = a > 1 ? a : -a;
  //> b = a >= 1 ? a : -a;
  b = a > 0 ? a : -b;
  //> b = a >= 0 ? a : -b;
  b = a > 0 ? b : -a;
  //> b = a >= 0 ? b : -a;
  b = a < 0 ? ~a : a;
  //> b = a <= 0 ? ~a : a;
  b = a < b ? a : 1;
  //> b = a <= b ? a : 1;
  b = a < wide ? a : wide;
  //> b = a <= wide ? a : wide;
  b = next() < b ? next() : b;
  //> b = next() <= b ? next() : b;
  bound(a < b ? a : b);
  //> bound(a <= b ? a : b);
  if (a > b) { b = a; }
  //> [where the two sides are equal, both branches give the same] if (a >= b) { b = a; }
  if (a > b) a = b;
  //> [where the two sides are equal, both branches give the same] if (a >= b) a = b;
  if (a > b) b = 1;
  //> if (a >= b) b = 1;
  if (a > b) b += a;
  //> if (a >= b) b += a;
  if (a > b) b = a; else {}
  //> if (a >= b) b = a; else {}
  if (a > b) { b = a; ++b; }
  //> if (a >= b) { b = a; ++b; }
  if (a > shared) shared = a;
  //> if (a >= shared) shared = a;
  if (a > *p) *p = a;
  //> if (a >= *p) *p = a;
  while (a > b) b = a;
  //> while (a >= b) b = a;
}
)cpp");
}

TEST(Exemptions, AFirstValueThatNoPathReadsIsEquivalent) {
  expect_listing("boolean-literal", R"cpp(
void use(bool); void release(bool*); int row[1];
void a(int n) { bool x = true; use(n); { x = n; } use(x); }
//> [the variable is set again before anything reads it] void a(int n) { bool x = false; use(n); { x = n; } use(x); }
void b(int n) { bool x = true; if (n) x = n; else return; use(x); }
//> [the variable is set again before anything reads it] void b(int n) { bool x = false; if (n) x = n; else return; use(x); }
void c(int n) { bool x = true; if (n) x = n; use(x); }
//> void c(int n) { bool x = false; if (n) x = n; use(x); }
void d(int n) { bool x = true; if (x) x = n; else x = n; }
//> void d(int n) { bool x = false; if (x) x = n; else x = n; }
void e(int n) { bool x = true; if (n) use(x); x = n; }
//> void e(int n) { bool x = false; if (n) use(x); x = n; }
void f(int n) { bool x = true; if (n) x = n; else use(x); x = n; }
//> void f(int n) { bool x = false; if (n) x = n; else use(x); x = n; }
void g(int n) { bool x = true; x = !x; }
//> void g(int n) { bool x = false; x = !x; }
void h(int n) { bool x = true; goto end; x = n; end:; }
//> void h(int n) { bool x = false; goto end; x = n; end:; }
void i(int n) { bool x = true; switch (use(x); n) {} x = n; }
//> void i(int n) { bool x = false; switch (use(x); n) {} x = n; }
void j(int n) { bool x = true; switch (n) {} x = n; }
//> [the variable is set again before anything reads it] void j(int n) { bool x = false; switch (n) {} x = n; }
void k(int n) { static bool x = true; x = n; }
//> void k(int n) { static bool x = false; x = n; }
void l(int n) { volatile bool x = true; x = n; }
//> void l(int n) { volatile bool x = false; x = n; }
void m(int n) { bool x = true, y = x; x = n; }
//> void m(int n) { bool x = false, y = x; x = n; }
void o(int n) { bool y = true; for (use(y); int each : row) {} y = n; }
//> void o(int n) { bool y = false; for (use(y); int each : row) {} y = n; }
void p(int n) { __attribute__((cleanup(release))) bool x = true; return; }
//> void p(int n) { __attribute__((cleanup(release))) bool x = false; return; }
void q(int n) { bool x = true; _Pragma("GCC diagnostic push") x = n; }
//> void q(int n) { bool x = false; _Pragma("GCC diagnostic push") x = n; }
void r(int n) { for (bool x = true;;) x = n; }
//> void r(int n) { for (bool x = false;;) x = n; }
void s(int n) { bool x = true; bool y; y = n; use(x); }
//> void s(int n) { bool x = false; bool y; y = n; use(x); }
)cpp",
                 {.standard = "c++17"});
}

TEST(Exemptions, ChecksThatOnlySaveWorkAreIgnored) {
  expect_listing("condition-constant", R"cpp(
void json_free(void*), list_free(int*), two_free(void*, int);
bool equals(int* p, int* q, int n) {
  if (p) free(p);
  //> if (false) free(p);
  //> [the check only saves releasing a null pointer] if (true) free(p);
  if (p != 0) { json_free(p); }
  //> if (false) { json_free(p); }
  //> [the check only saves releasing a null pointer] if (true) { json_free(p); }
  if ((p)) delete p;
  //> if (false) delete p;
  //> [the check only saves releasing a null pointer] if (true) delete p;
  if (p) free(q);
  //> if (false) free(q);
  //> if (true) free(q);
  if (p) list_free(p);
  //> if (false) list_free(p);
  //> if (true) list_free(p);
  if (p) free(p); else {}
  //> if (false) free(p); else {}
  //> if (true) free(p); else {}
  if (p != q) free(p);
  //> if (false) free(p);
  //> if (true) free(p);
  if (p == q) return 1;
  //> [the check only saves comparing an object with itself] if (false) return 1;
  //> if (true) return 1;
  if (p == 0) return 1;
  //> if (false) return 1;
  //> if (true) return 1;
  if (0 == q) return 1;
  //> if (false) return 1;
  //> if (true) return 1;
  if (n == n) return 1;
  //> if (false) return 1;
  //> if (true) return 1;
  if (p == q) ++n;
  //> if (false) ++n;
  //> if (true) ++n;
  return 0;
}
bool differ(int* p, int* q) { if (p == q) return 1; return 0; }
//> bool differ(int* p, int* q) { if (false) return 1; return 0; }
//> bool differ(int* p, int* q) { if (true) return 1; return 0; }
)cpp",
                 {.library = small_library});
}

TEST(Exemptions, LoggingAssertionsAndMessagesAreIgnored) {
  expect_listing("arithmetic,string-literal,relational-boundary", R"cpp(
#define LOG(level) std::cout
#define LOG_VALUE(a) (a)
#define LOG_AND_LEAVE(a) do { take(a); return; } while (0)
#define TRACE(a) take(a * 2)
//> [in logging (TRACE)] #define TRACE(a) take(a / 2)
#define ASSERT(a) take(a)
void take(int), log_line(int), assert_that(int), set_error(const char*, int), perror(const char*);
int log_count(int), next(); [[noreturn]] void log_fatal();
struct ParseError { ParseError(const char*); const char* what() { return "a"; } };
//> [in the message of an error] struct ParseError { ParseError(const char*); const char* what() { return ""; } };
const char* error_message = "a";
//> [in the message of an error] const char* error_message = "";
const char* token_names[] = {"LEFT_BRACE", "PLUS", "minus"};
//> [in a table of enumerators' names] const char* token_names[] = {"", "PLUS", "minus"};
//> [in a table of enumerators' names] const char* token_names[] = {"LEFT_BRACE", "", "minus"};
//> const char* token_names[] = {"LEFT_BRACE", "PLUS", ""};
const char* color_names[] = {"RED"};
//> const char* color_names[] = {""};
const char* tokens[] = {"LEFT_BRACE"};
//> const char* tokens[] = {""};
void f(int n, std::vector<int> row) {
  LOG(0) << n + 1;
  //> [in logging (LOG)] LOG(0) << n - 1;
  std::clog << 1 << n + 1;
  //> [in logging (std::clog)] std::clog << 1 << n - 1;
  std::cout << n + 1;
  //> std::cout << n - 1;
  LOG_VALUE(n) << n + 1;
  //> LOG_VALUE(n) << n - 1;
  n = LOG_VALUE(n + 1);
  //> n = LOG_VALUE(n - 1);
  LOG_AND_LEAVE(n + 1);
  //> LOG_AND_LEAVE(n - 1);
  TRACE(n);
  ASSERT(n + 1);
  //> [in an assertion (ASSERT)] ASSERT(n - 1);
  log_line(n + 1);
  //> [in logging (log_line)] log_line(n - 1);
  log_count(n + 1);
  //> [in logging (log_count)] log_count(n - 1);
  n = log_count(n + 1);
  //> n = log_count(n - 1);
  assert_that(n + 1);
  //> [in an assertion (assert_that)] assert_that(n - 1);
  row.reserve(n + 1);
  //> [in a capacity hint (reserve)] row.reserve(n - 1);
  if (n > 1) { log_line(1); TRACE(1); }
  //> [in logging (TRACE)] if (n >= 1) { log_line(1); TRACE(1); }
  if (n > 1) { log_line(1); take(1); }
  //> if (n >= 1) { log_line(1); take(1); }
  if (n > 1) log_fatal();
  //> if (n >= 1) log_fatal();
  if (next() > 1) log_line(1);
  //> if (next() >= 1) log_line(1);
  if (n++ > 1) log_line(1);
  //> if (n++ >= 1) log_line(1);
  if (--n > 1) log_line(1);
  //> if (--n >= 1) log_line(1);
  if ((n = 2) > 1) log_line(1);
  //> if ((n = 2) >= 1) log_line(1);
  while (n > 1) log_line(1);
  //> while (n >= 1) log_line(1);
  set_error("a", n + 1);
  //> [in the message of an error] set_error("", n + 1);
  //> set_error("a", n - 1);
  perror("a");
  //> [in the message of an error] perror("");
  ParseError("a");
  //> [in the message of an error] ParseError("");
  std::out_of_range("a");
  //> [in the message of an error] std::out_of_range("");
  throw "a";
  //> [in the message of an error] throw "";
}
)cpp",
                 {.library = small_library});
}

} // namespace
} // namespace cmutate::test
