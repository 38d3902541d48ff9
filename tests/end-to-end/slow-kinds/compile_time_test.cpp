// Code that the compiler evaluates.
#include "tests/end-to-end/support/tiny_project.hpp"

#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

using testing::HasSubstr;

/// The program `t`, of `tests/t.cpp` and `tests/main.cpp`, for the header `src/lib.hpp`.
class HeaderProject : public TinyProject {
public:
  HeaderProject(const std::string& header, const std::string& test)
      : TinyProject("enable_language(CXX)\nadd_library(lib INTERFACE src/lib.hpp)\n"
                    "target_include_directories(lib INTERFACE src)\n"
                    "add_executable(t tests/t.cpp tests/main.cpp)\ntarget_link_libraries(t lib)\n"
                    "target_compile_features(t PRIVATE cxx_std_17)\nadd_test(NAME t COMMAND t)") {
    write("src/lib.hpp", header);
    write("tests/t.cpp", "#include \"lib.hpp\"\n" + test + "\n");
    write("tests/main.cpp", "#include \"lib.hpp\"\nbool works(int);\nint main() { return !works(1); }\n");
  }
};

TEST(CompileTimeSwitch, RecompilesOnlyWhatEvaluatesItAndActsInTheOtherObjectsToo) {
  const HeaderProject project(R"(constexpr int asserted(int n) { return n + 1; }
constexpr int tabled(int n) { return n + 2; }
constexpr int loose(int n) { return n + 3; }
constexpr int in_main(int n) { return n + 4; }
constexpr int unasserted_branch(int n) {
  if (n > 5) { return n + 5; }
  return 0;
}
constexpr int other(int n) { return n + 6; }
constexpr int led_elsewhere(int n) { return n - 1 ? other(n) : 1; }
)",
                              R"(static_assert(asserted(1) == 2 && loose(1) != 0 && in_main(1) != 0);
static_assert(unasserted_branch(1) == 0 && led_elsewhere(1) > 0);
constexpr int table[] = {tabled(1)};
bool works(int one) { return table[0] == 3 && unasserted_branch(one + 5) == 11; })");
  project.write("tests/main.cpp", "#include \"lib.hpp\"\nbool works(int);\nconst int five = in_main(1);\n"
                                  "int main() { return !works(1) || five != 5; }\n");
  project.configure();
  const Results results = mutate(project, {"src/lib.hpp", "--all-logs"});
  EXPECT_EQ(verdicts_by_function(results), (Verdicts{{"asserted", "compile-error"},
                                                     {"tabled", "killed"},
                                                     {"loose", "no-coverage"},
                                                     {"in_main", "killed"},
                                                     {"unasserted_branch", "killed"},
                                                     {"other", "no-coverage"},
                                                     {"led_elsewhere", "no-coverage"}}));
  EXPECT_EQ(mutants_in(results, "unasserted_branch").at(0).status.lane, Lane::fork);
  EXPECT_EQ(mutants_in(results, "other").at(0).status.lane, Lane::none);
  const std::string log = read_file(reports_of(project) / mutants_in(results, "asserted").at(0).status.log);
  EXPECT_THAT(log, HasSubstr("t.cpp.o"));
  EXPECT_THAT(log, testing::Not(HasSubstr("main.cpp.o")));

  const Results again = mutate(project, {"src/lib.hpp", "--all-logs"});
  EXPECT_TRUE(mutants_in(again, "asserted").at(0).status.from_cache);
  EXPECT_EQ(again.work.test_runs, 0U);
}

TEST(ConstantEvaluation, IsLeftAloneWhereItSelectsAnOverloadOrFillsATable) {
  const HeaderProject project(R"(template <bool> struct When {};
template <> struct When<true> { using type = int; };
#define REQUIRES(...) typename When<(__VA_ARGS__)>::type = 0
template <class T> constexpr bool is_small() { return sizeof(T) - 1 < 4; }
template <class T, REQUIRES(is_small<T>())> long scaled(T v, int) { return v + 1; }
template <class T> long scaled(T v, long) { return v + 2; }
inline int square(int n) {
  static constexpr int nine = [] { int k = 3; return k * k; }();
  return n ? nine : 0;
}
)",
                              "bool works(int one) { return scaled(one, 0) == 2 && square(one) == 9; }");
  project.configure();
  EXPECT_EQ(verdicts_by_function(mutate(project, {"src/lib.hpp"})),
            (Verdicts{{"is_small", "killed"}, {"scaled", "killed no-coverage"}, {"square", "killed"}}));
}

TEST(Survivors, AreNamedAsTheyAreFoundIfManyBuildsAreAhead) {
  const TinyProject project;
  project.add_code("enum { many = 1 + 1 + 1 + 1 + 1 + 1 + 1 + 1 + 1 + 1 + 1 + 1 };");
  project.add_test("usual");
  project.configure();
  const ProcessResult run = call_cmutate(project, {"run", "--fail-fast"});
  EXPECT_THAT(run.errors, HasSubstr("calc.c:2:34: note: `-` -> `+` survived in gap [arithmetic]"));
}

} // namespace
} // namespace cmutate::test
