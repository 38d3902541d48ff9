// Why mutants survived, as real runs measure it.
#include "tests/end-to-end/support/tiny_project.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace cmutate::test {
namespace {

using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

/// "needs-input: <advice>", for the function's first survivor with this replacement.
std::string why(const Results& results, const std::string& function, const std::string& replacement) {
  for (const MutantResult& mutant : mutants_in(results, function))
    if (mutant.replacement == replacement && mutant.status.verdict == Verdict::survived)
      return std::string(name_of(mutant.status.explanation.missing)) + ": " + advice_of(mutant);
  return "no such survivor";
}

bool has_phase(const Results& results, std::string_view name) {
  return std::ranges::count(results.work.phases, name, &PhaseTime::name) > 0;
}

TEST(Explanations, SayWhichValuesWereSeenAndHowFarAnotherOneGot) {
  const TinyProject project;
  project.write(".cmutate.yml", "");
  project.add_code(R"(#include <stdlib.h>
#include <string.h>
#include <time.h>
int fee(int subtotal) { return subtotal >= 5000 ? 0 : 7; }
int is_long(const char* text) { return strlen(text) > 3; }
int area(int w, int h) { return w * h; }
int scaled(int n, int by) { return n * by; }
static int twice(int n) { return n + n; }
int is_known(int n) { return twice(n) < 100; }
const char* word(void) { return "yes"; }
static int is_odd(int n) { return n & 1; }
int both(int a, int b) { if (is_odd(a) && is_odd(b)) return 5; return 6; }
int either(int a, int b) { if (is_odd(a) || is_odd(b)) return 5; return 6; }
void drop(void* block) { free(block); }
static void* kept;
void keep(void* block) { kept = block; }
void forget(void) { free(kept); }
void spare(int n) { free(malloc(n + 8)); }
unsigned char low(int n) { return n; }
int first(const int* all) { for (;; ++all) return ({ int one = *all; if (one < 0) continue; one; }); }
int far(int n) { if (n > 5)
  return n + 2;
  return 1; }
long now(int n) { struct timespec time; if (n > 0) n = 1; clock_gettime(CLOCK_MONOTONIC, &time); return time.tv_nsec; }
int where(int i, int n) { if (i == n) return 1; else if (i < n) return 2; return 3; }
int again(int i, int n) { if (i == n) return 1; ++i; return i < n; }
int total(int a, int b) { return a + b; }
int printf(const char*, ...);
void show(int n) { printf("%d\n", n * 3); }
int any(int a, int b) { if (a > 9 || b > 9) return 1; return 0; }
int mark(char* all, int n) { int i; for (i = 0; i < n; ++i) all[i] = 1; return 1; }
static int count;
static int counted(void) { ++count; return 0; }
int save(void) { return counted(); }
int guarded(void) { if (counted()) return 2; return 1; }
int chained(int a) { if (a || counted()) return 2; return 1; }
static int lost(void* block) { free(block); return 0; }
int lose(void* block) { return lost(block); }
int even(int n) { return is_odd(n); }
int last(int n) { int i, seen = 0; for (i = 0; i != n && !seen; i++) seen = 1; return seen; })");
  project.add_test("deaf", R"(int total(int, int), puts(const char*); void show(int);
int main(void) { if (total(2, 3) != 5) puts("FAIL: total"); show(2); return 0; })");
  project.add_test("many",
                   R"(int fee(int), is_long(const char*), area(int, int), scaled(int, int), is_known(int);
int any(int, int), last(int), mark(char*, int), both(int, int), either(int, int), where(int, int), again(int, int);
int save(void), guarded(void), chained(int), lose(void*), even(int);
const char* word(void); void drop(void*); long now(int);
void keep(void*), forget(void), spare(int); unsigned char low(int); int first(const int*), far(int);
int main(void) {
  area(5, 5); word(); now(0); drop(malloc(100));
  save(); guarded(); chained(0); lose(malloc(100)); even(2);
  both(1, 2); either(2, 2); keep(malloc(100)); forget(); far(1); spare(20);
  if (!any(10, 10) || !last(1) || !mark((char[4]){0}, 2) || low(256) != 0 || first((int[]){-1, 4}) != 4) return 1;
  return fee(3000) != 7 || fee(8000) != 0 || is_long("a") || scaled(4, 1) != 4 || !is_known(3) || where(1, 2) != 2 || !again(1, 5);
})");
  project.configure();
  const Results results = mutate(project);
  EXPECT_THAT(why(results, "fee", ">"),
              StartsWith("needs-input: `subtotal` was 3000 and 8000, never 5000. Test with"));
  EXPECT_THAT(why(results, "is_long", ">="), StartsWith("needs-input: `strlen(text)` was 1, never 3."));
  EXPECT_THAT(why(results, "scaled", "/"), StartsWith("needs-input: `n` was 4, and `by` was 1, so"));
  EXPECT_THAT(why(results, "either", "&&"), StartsWith("needs-input"));
  EXPECT_THAT(why(results, "area", "/"),
              testing::ContainsRegex(
                  "^needs-assertion: .*`area` returned 1, not 25, to `many` \\(.*many.c:[0-9]+\\)"));
  EXPECT_THAT(why(results, "area", "0"), HasSubstr("`area` returned 0, not 25, to `many`"));
  EXPECT_THAT(why(results, "word", "\"\""), HasSubstr("`word` returned `\"\"`, not `\"yes\"`, to `many`"));
  EXPECT_THAT(why(results, "both", "||"), HasSubstr("`both` returned 5, not 6, to `many`"));
  EXPECT_THAT(why(results, "twice", "-"), HasSubstr("`twice` returned 0, not 6, within `many`"));
  EXPECT_THAT(why(results, "now", ">="),
              testing::AllOf(StartsWith("needs-assertion"), Not(HasSubstr("returned"))));
  EXPECT_THAT(why(results, "drop", ""),
              testing::AllOf(StartsWith("needs-sanitizer"), HasSubstr("cmutate run --sanitize")));
  EXPECT_THAT(why(results, "forget", ""), StartsWith("unknown"));
  EXPECT_THAT(why(results, "spare", "-"), StartsWith("unknown: With the edit, `n + 8` was 12, not 28"));
  EXPECT_THAT(why(results, "total", "-"), HasSubstr("`deaf` printed `FAIL: total`, and passed"));
  EXPECT_THAT(why(results, "show", "/"), HasSubstr("`deaf` printed `0`, not `6`"));
  EXPECT_THAT(why(results, "mark", "<="), StartsWith("unknown"));
  EXPECT_THAT(why(results, "last", "--"), HasSubstr("Make the loop go round at least twice"));
  EXPECT_THAT(why(results, "low", "0"), StartsWith("needs-input"));
  // The value was always the same, but a call that does more is skipped.
  EXPECT_THAT(why(results, "save", "0"), StartsWith("unknown: `counted()` was always `0`."));
  EXPECT_THAT(why(results, "chained", "&&"), StartsWith("unknown"));
  EXPECT_THAT(why(results, "lose", "0"), StartsWith("needs-sanitizer"));
  EXPECT_THAT(why(results, "even", "0"), StartsWith("needs-input"));
  for (const MutantResult& mutant : all_mutants(results))
    EXPECT_NE(mutant.status.lane, Lane::rebuild) << mutant.function;
  EXPECT_THAT(why(results, "where", "<="), HasSubstr("No test can get here with `i` equal to `n`"));
  EXPECT_THAT(why(results, "again", "<="), HasSubstr("Test with `i` equal to `n`"));

  const Results unchanged = mutate(project);
  EXPECT_FALSE(has_phase(unchanged, "explanations"));
  EXPECT_EQ(why(unchanged, "area", "/"), why(results, "area", "/"));
  const auto gaps =
      nlohmann::json::parse(call_cmutate(project, {"gaps", "fee", "--format=json"}).output).at("gaps");
  ASSERT_EQ(gaps.size(), 1U);
  EXPECT_EQ(gaps[0].at("title"), "In `fee`, `subtotal` was 3000 and 8000, never 5000");
  EXPECT_THAT(call_cmutate(project, {"gaps", "src/calc.c:1-3"}).output,
              HasSubstr("warning: No test calls `unused`"));
  EXPECT_EQ(call_cmutate(project, {"gaps", "no_such_function"}).code, 2);

  EXPECT_THAT(call_cmutate(project, {"run", "far", "--operators=arithmetic"}).output,
              HasSubstr("No test makes `n > 5` true"));

  EXPECT_THAT(call_cmutate(project, {"gaps", "total"}).output,
              HasSubstr("Test `deaf` passes even when it reports a failure [test-cannot-fail]"));
  EXPECT_THAT(why(mutate(project, {"guarded", "--operators=condition-constant"}), "guarded", "0"),
              StartsWith("unknown: `counted()` was always false."));
  // The second clause makes up for the first.
  EXPECT_THAT(why(mutate(project, {"any", "--operators=clause-constant"}), "any", "0"),
              StartsWith("needs-input"));

  project.write("CMakeLists.txt", project.read("CMakeLists.txt") +
                                      "\nif(SANITIZE)\n  add_compile_options(-fsanitize=address)\nendif()\n");
  EXPECT_THAT(call_cmutate(project, {"run", "drop"}).output,
              HasSubstr("the project has a build with sanitizers"));

  const Results unmeasured = mutate(project, {"fee", "scaled", "--force", "--no-explain"});
  EXPECT_THAT(why(unmeasured, "fee", ">"), StartsWith("needs-input: `subtotal` was never equal to `5000`."));
  EXPECT_THAT(why(unmeasured, "scaled", "/"), StartsWith("unknown: Test with `by` other than 1"));
}

TEST(Explanations, NameTheCaseAndItsLineWhichFollowsTheCase) {
  const ScratchProject project;
  project.write("CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.20)
project(shapes CXX)
enable_testing()
find_package(GTest REQUIRED)
add_library(shapes src/shapes.cpp)
add_executable(shapes_test tests/shapes_test.cpp)
target_link_libraries(shapes_test shapes GTest::gtest_main)
add_test(NAME shapes COMMAND shapes_test)
)");
  project.write("src/shapes.cpp", R"(#include <string>
enum class Size { small, big };
Size size_of(double side) { return side > 2.5 ? Size::big : Size::small; }
std::string label(int n) { std::string text = std::to_string(n * 2); return text; }
)");
  project.write("tests/shapes_test.cpp", R"(#include <gtest/gtest.h>
enum class Size { small, big };
Size size_of(double); std::string label(int);
TEST(Shapes, Other) {}
TEST(Shapes, Big) {
  size_of(4.0);
  label(8);
}
)");
  project.configure();
  const Results results = mutate(project);
  EXPECT_THAT(
      why(results, "size_of", "<="),
      HasSubstr("returned `Size::small`, not `Size::big`, to `Shapes.Big` (tests/shapes_test.cpp:6)"));
  EXPECT_THAT(why(results, "label", "/"),
              HasSubstr("returned `\"4\"`, not `\"16\"`, to `Shapes.Big` (tests/shapes_test.cpp:7)"));
  project.replace("tests/shapes_test.cpp", "TEST(Shapes, Other)", "// A new line.\nTEST(Shapes, Other)");
  EXPECT_THAT(why(mutate(project), "label", "/"), HasSubstr("(tests/shapes_test.cpp:8)"));
}

TEST(Tracing, KeepsTheTypeOfAHeaderThatServesSeveralAndCompilesAsCxx98) {
  const TinyProject project("enable_language(CXX)\ntarget_sources(calc PRIVATE src/real.c src/old.cpp)\n"
                            "set_property(SOURCE src/old.cpp PROPERTY COMPILE_OPTIONS -std=c++98)");
  project.write("src/positive.h",
                "static T same(T x) { return x; }\nstatic int positive(T x) { return same(x) * 2 > 0; }\n");
  project.add_code("#define T int\n#include \"positive.h\"\nint whole(void) { return positive(4); }");
  project.write("src/real.c",
                "#define T double\n#include \"positive.h\"\nint real(void) { return positive(0.25); }\n");
  project.write("src/old.cpp",
                "static int one() { return 1; }\nextern \"C\" int old() { return one() + 2; }\n");
  project.add_test(
      "types",
      "int whole(void), real(void), old(void);\nint main(void) { return !whole() || !real() || !old(); }");
  project.configure();
  const Results results = mutate(project, {"positive", "old"});
  EXPECT_EQ(verdicts_by_function(results), (Verdicts{{"positive", "survived"}, {"old", "survived"}}));
  for (const MutantResult& mutant : all_mutants(results))
    EXPECT_NE(mutant.status.lane, Lane::rebuild) << mutant.function;
}

TEST(Sanitize, ReportsItsKillsApartAndOnlyOnce) {
  const TinyProject project;
  project.add_code("int any(const char* flags, int n) { int at, all = 0; for (at = 0; at < n; ++at) all |= "
                   "flags[at]; return all | 1; }");
  project.add_test("many", "int any(const char*, int);\nint main(void) { char* flags = calloc(4, 1); "
                           "any(flags, 4); free(flags); return !gap(2, 1); }");
  project.configure();
  const Results results = mutate(project, {"--operators=relational-boundary,arithmetic", "--sanitize"});
  EXPECT_THAT(
      why(results, "any", "<="),
      StartsWith(
          "needs-sanitizer: With the edit, sanitizers find a memory error (heap-buffer-overflow) in `many`"));
  EXPECT_EQ(mutants_in(results, "gap").at(0).status.explanation.sanitizers, SanitizerVerdict::survived);
  EXPECT_EQ(count_of(results, Verdict::killed), 0U);
  EXPECT_FALSE(
      has_phase(mutate(project, {"--operators=relational-boundary,arithmetic", "--sanitize"}), "sanitizers"));
  EXPECT_THAT(call_cmutate(project, {"report"}).output, HasSubstr("sanitizers kill 1 of 2 survivors"));
}

} // namespace
} // namespace cmutate::test
