// The features of a random project that need code of their own.
#include "tests/end-to-end/random-projects/draft.hpp"

#include <fmt/core.h>

namespace cmutate::test {
namespace {

/// Links the main test program with the library, and adds a test that the library's function gives
/// `expected`.
void test_library(ProjectDraft& draft, const std::string& name, unsigned expected) {
  draft.programs[main_test_program].declarations += fmt::format("void {}(int* out);\n", name);
  draft.cmake += fmt::format("target_link_libraries({} {})\n", main_test_program, name);
  draft.cmake += draft.test_in(main_test_program, name,
                               fmt::format("  {}(&out);\n  return out != {};\n", name, expected));
}

/// A function that only the compiler evaluates, or whose result at compile time is compared with that at run
/// time.
void add_constexpr_function(ProjectDraft& draft) {
  const unsigned base = 10 + draft.random.below(40);
  const bool also_runs =
      draft.feature_among({"constexpr-only", "constexpr-and-run-time"}) != "constexpr-only";
  const std::string use =
      also_runs ? "*out = weight(two) == known; " + draft.label("weigh", 1) : "*out = known;";
  draft.add_library(
      "weigh", "cpp",
      filled(R"(constexpr int weight(int x) { return %base% + x; } %label%
int two = 2;
extern "C" void weigh(int* out) {
  constexpr int known = weight(2);
  %use%
}
)",
             {{"base", std::to_string(base)}, {"label", draft.label("weight", 2)}, {"use", use}}));
  test_library(draft, "weigh", also_runs ? 1 : base + 2);
}

/// GoogleTest cases that each pass alone. The last fails if those before it leave the count unbalanced.
void add_cases_with_shared_count(ProjectDraft& draft) {
  draft.add_library("pool", "c",
                    filled("int handles;\n"
                           "void acquire(void) { ++handles; } %acquire%\n"
                           "void release(void) { --handles; } %release%\n",
                           {{"acquire", draft.label("acquire", 1)}, {"release", draft.label("release", 1)}}));
  const bool cancel_out = draft.feature_among({"later-case", "cancelling-cases"}) == "cancelling-cases";
  draft.project.files["tests/pool_test.cpp"] = filled(
      R"(#include <gtest/gtest.h>
extern "C" int handles;
extern "C" void acquire(), release();
%cases%
TEST(Pool, NothingIsLeft) { EXPECT_TRUE(handles == 0); }
)",
      {{"cases", cancel_out ? "TEST(Pool, Acquires) { acquire(); }\nTEST(Pool, Releases) { release(); }"
                            : "TEST(Pool, Lends) { acquire(); EXPECT_TRUE(handles == 1); release(); }"}});
  // Linking by name spares the trial compilations of find_package.
  draft.cmake += "add_executable(pool_test tests/pool_test.cpp)\n"
                 "target_compile_options(pool_test PRIVATE -g0)\n"
                 "target_link_libraries(pool_test pool gtest_main gtest pthread)\n";
  draft.cmake += draft.has_one_in(5, "discovered-cases")
                     ? "include(GoogleTest)\ngtest_discover_tests(pool_test DISCOVERY_TIMEOUT 60)\n"
                     : "add_test(NAME pool COMMAND pool_test)\n";
}

/// Three tests that pass a count on in a file. Either mutant fails the last test, and both together pass it.
void add_tests_with_shared_count(ProjectDraft& draft) {
  draft.add_function("void lend(int* count)", fmt::format("  ++*count; {}\n", draft.label("lend", 1)));
  draft.add_function("void take_back(int* count)",
                     fmt::format("  --*count; {}\n", draft.label("take_back", 1)));
  const std::string load = draft.has_one_in(2, "optional-file")
                               ? "  out = saved_or(\"count.out\", 0);\n"
                               : "  out = number_in(\"count.out\", \"saved \");\n";
  const std::string store = "  return save(\"count.out\", out);\n";
  draft.cmake += draft.test_in(main_test_program, "lends", "  lend(&out);\n" + store);
  draft.cmake += draft.test_in(main_test_program, "takes_back", load + "  take_back(&out);\n" + store);
  draft.cmake += draft.test_in(main_test_program, "balanced", load + "  return out != 0;\n");
}

void add_ifunc_resolver(ProjectDraft& draft) {
  const unsigned level = 1 + draft.random.below(2);
  draft.add_library("lanes", "c",
                    filled(R"(typedef void Lanes(int*);
static int level = %level%;
static void narrow(int* out) { *out = 1; }
static void wide(int* out) { *out = 2; }
static Lanes* choose(void) {
  Lanes* all[2];
  all[0] = narrow;
  all[1] = wide;
  return all[level > 1]; %label%
}
void lanes(int*) __attribute__((ifunc("choose")));
)",
                           {{"level", std::to_string(level)}, {"label", draft.label("resolver", 3)}}));
  test_library(draft, "lanes", level);
  if (!draft.random.one_in(3))
    draft.cmake += "target_link_options(" + main_test_program + " PRIVATE -Wl,-z,now)\n";
}

/// A function that nothing calls, or only a test that CTest does not run.
void add_uncalled_function(ProjectDraft& draft) {
  const std::string kind =
      draft.feature_among({"uncalled", "uncalled", "unlinked-library", "DISABLED", "ignored-test"});
  const std::string body = fmt::format("  *out = *out + 3; {}\n", draft.label("spare", 1, false));
  if (kind == "unlinked-library") {
    draft.add_library("spare", "c", "void spare(int* out) {\n" + body + "}\n");
    return;
  }
  draft.add_function("void spare(int* out)", body);
  if (kind == "uncalled") return;
  draft.cmake += draft.test_in(main_test_program, "spare", "  spare(&out);\n  return out != 3;\n");
  if (kind == "DISABLED")
    draft.cmake += "set_property(TEST spare PROPERTY DISABLED ON)\n";
  else
    draft.ctest_custom += "set(CTEST_CUSTOM_TESTS_IGNORE spare)\n";
}

} // namespace

void add_scenarios(ProjectDraft& draft) {
  // C++ makes a seed several times as costly.
  draft.uses_cxx = draft.random.one_in(8);
  if (draft.uses_cxx) {
    const unsigned mix = draft.random.below(5);
    if (mix <= 2) add_cases_with_shared_count(draft);
    if (mix >= 2) add_constexpr_function(draft);
  }
  if (draft.mutant_count <= 2 && draft.has_one_in(12, "ifunc")) add_ifunc_resolver(draft);
  if (draft.mutant_count <= 3 && draft.has_one_in(10, "cancelling-tests")) add_tests_with_shared_count(draft);
  if (draft.mutant_count <= 4 && draft.random.one_in(2)) add_uncalled_function(draft);
}

} // namespace cmutate::test
