#include "adapters/cmake/cmake_project.hpp"
#include "plugin/cli/verification/verifier.hpp"
#include "tests/support/scratch.hpp"

#include <gmock/gmock.h>

namespace cmutate {
namespace {

using testing::_;
using testing::FieldsAre;
using testing::HasSubstr;

const std::string numbers_source = R"(enum { size = 4 };
_Static_assert(size == 4, "four");
int sum(int a, int b) { return a + b; }
int twice(int a) { return a * 2; }
int unchecked(int a) { return a - 1; }
int ready(void) { return 1 < 2; }
int built(void) { return 7; }
)";

/// Checks claims about edits, true and false, as a report would make them.
class VerifierOfNumbers : public testing::Test {
protected:
  void open(const std::string& generator) {
    files.write("CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.20)
project(numbers C)
enable_testing()
add_executable(check check.c numbers.c)
add_custom_command(TARGET check POST_BUILD COMMAND check built)
foreach(name sum twice once ready red)
  add_test(NAME ${name} COMMAND check ${name})
endforeach()
set_tests_properties(ready PROPERTIES TIMEOUT 1)
)");
    files.write("check.c", R"(#include <stdio.h>
#include <string.h>
#include <unistd.h>
int sum(int, int), twice(int), ready(void), built(void);
int main(int count, char** words) {
  if (!strcmp(words[1], "sum")) return sum(2, 3) != 5;
  if (!strcmp(words[1], "twice")) return twice(3) != 6;
  if (!strcmp(words[1], "once")) return !fopen("has-run", "wx");
  if (!strcmp(words[1], "built")) return built() != 7;
  if (!strcmp(words[1], "ready")) return ready() ? 0 : pause();
  return count;
}
)");
    files.write("numbers.c", numbers_source);
    files.write("unused.c", numbers_source);
    test::must_run({"cmake", "-G", generator, "-S", files.source(), "-B", files.build()});
    build_system = open_cmake_project({.build_dir = files.build()}, observer);
    verifier.emplace(*build_system, report, report.test_filter, settings, observer);
  }

  VerdictCheck claim(Verdict verdict, std::string_view before, const std::string& after,
                     std::optional<UnitIndex> killer = {}) {
    const auto begin = static_cast<std::uint32_t>(numbers_source.find(before));
    const MutantResult mutant{.span = {begin, begin + static_cast<std::uint32_t>(before.size())},
                              .replacement = after,
                              .status = {.verdict = verdict, .killed_by = killer}};
    return verifier->check({&file, &mutant}, {filter});
  }

  static constexpr UnitIndex sum_test = 0;
  static constexpr UnitIndex case_of_red_test = 1;
  static constexpr UnitIndex red_test = 2;

  test::ScratchProject files;
  Observer observer;
  Settings settings;
  TestFilter filter;
  FileResults file{"numbers.c", numbers_source};
  Results report{.tests = {{"sum", "sum"}, {"red::green", "red", "doctest", "green"}, {"red", "red"}}};
  std::unique_ptr<BuildSystem> build_system;
  std::optional<Verifier> verifier;
};

TEST_F(VerifierOfNumbers, TrueVerdictsAreConfirmedAndNothingCarriesOver) {
  open("Ninja");
  EXPECT_THAT(claim(Verdict::killed, "a + b", "a - b", sum_test),
              FieldsAre(Agreement::agrees, _, "sum fails"));
  EXPECT_THAT(claim(Verdict::killed, "a * 2", "a / 2", sum_test),
              FieldsAre(Agreement::agrees, _, "twice fails"));
  EXPECT_THAT(claim(Verdict::timeout, "1 < 2", "0"), FieldsAre(Agreement::agrees, _, "ready hangs"));
  EXPECT_THAT(claim(Verdict::killed, "return 7", "return 0"),
              FieldsAre(Agreement::agrees, _, HasSubstr("step")));
  EXPECT_THAT(claim(Verdict::killed, "size = 4", "size = 5"),
              FieldsAre(Agreement::agrees, _, HasSubstr("assert")));
  EXPECT_EQ(claim(Verdict::compile_error, "a - 1", "a -").agreement, Agreement::agrees);
  EXPECT_EQ(claim(Verdict::no_coverage, "a - 1", "a + 1").agreement, Agreement::agrees);
  filter.names = {"^sum$"};
  EXPECT_EQ(claim(Verdict::survived, "a * 2", "a / 2").agreement, Agreement::agrees);
  EXPECT_EQ(files.read("numbers.c"), numbers_source);
}

TEST_F(VerifierOfNumbers, FalseVerdictsAreCaught) {
  open("Unix Makefiles");
  EXPECT_THAT(claim(Verdict::survived, "a + b", "a - b"), FieldsAre(Agreement::differs, _, "sum fails"));
  EXPECT_THAT(claim(Verdict::killed, "a - 1", "a + 1", sum_test),
              FieldsAre(Agreement::differs, _, HasSubstr("pass")));
  EXPECT_EQ(claim(Verdict::killed, "a - 1", "a + 1", red_test).agreement, Agreement::differs);
  EXPECT_THAT(claim(Verdict::killed, "a - 1", "a + 1", case_of_red_test),
              FieldsAre(Agreement::unchecked, _, HasSubstr("a case of red")));
  EXPECT_EQ(claim(Verdict::killed, "a - 1", "a -").agreement, Agreement::differs);
  file.path = "unused.c";
  EXPECT_THAT(claim(Verdict::survived, "a + b", "a - b"),
              FieldsAre(Agreement::differs, _, HasSubstr("nothing")));
}

} // namespace
} // namespace cmutate
