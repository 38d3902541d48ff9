#include "tests/end-to-end/support/tiny_project.hpp"

#include <gtest/gtest.h>

namespace cmutate::test {
namespace {

std::string verdict_on_sum(const TinyProject& project) {
  return verdicts_by_function(mutate(project)).at("sum");
}

TEST(IndirectInputs, AGeneratedScriptCountsWhateverItsName) {
  const TinyProject project("set(EXPECTED \"^5\")\nconfigure_file(run_tests.cmake.in run_tests.cmake @ONLY)");
  project.add_program("show", R"(int main(void) { printf("%d", sum(2, 3)); return 0; })");
  project.write("run_tests.cmake.in",
                "execute_process(COMMAND ./show OUTPUT_VARIABLE out)\n"
                "if(NOT out MATCHES \"@EXPECTED@\")\n  message(FATAL_ERROR wrong)\nendif()\n"
                "if(out STREQUAL \"\")\n  message(FATAL_ERROR silent)\nendif()\n");
  project.add_cmake("add_test(NAME script COMMAND ${CMAKE_COMMAND} -P run_tests.cmake)");
  project.configure();
  EXPECT_EQ(verdict_on_sum(project), "killed");
  project.replace("CMakeLists.txt", "^5", "[0-9]");
  EXPECT_EQ(verdict_on_sum(project), "survived");
}

TEST(IndirectInputs, ALinkToTestDataCountsByWhereItLeads) {
  const TinyProject project;
  project.write("tests/strict", "3");
  project.write("tests/lax", "0");
  fs::create_symlink("strict", project.source() / "tests/current");
  project.add_test("unit", R"(int main(void) {
    int addend = fgetc(fopen("../source/tests/current", "r")) - '0';
    return sum(2, addend) != 2 + addend;
  })");
  project.configure();
  EXPECT_EQ(verdict_on_sum(project), "killed");
  fs::remove(project.source() / "tests/current");
  fs::create_symlink("lax", project.source() / "tests/current");
  EXPECT_EQ(verdict_on_sum(project), "survived");
}

} // namespace
} // namespace cmutate::test
