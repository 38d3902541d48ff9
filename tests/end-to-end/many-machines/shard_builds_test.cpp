#include "tests/end-to-end/support/mutation_run.hpp"

#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

using testing::ElementsAre;
using testing::Field;
using testing::SizeIs;

/// The libraries `a` and `b` make a shard each, and have a test each.
class ShardBuilds : public testing::Test {
protected:
  ShardBuilds() {
    project.write("CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.20)
project(parts C)
enable_testing()
foreach(part a b)
  add_library(${part} src/${part}.c)
  add_executable(${part}_test tests/${part}_test.c)
  target_link_libraries(${part}_test ${part})
  add_test(NAME ${part} COMMAND ${part}_test)
endforeach()
)");
    for (const std::string part : {"a", "b"}) {
      project.write("src/" + part + ".c", "int " + part + "(int n) { return n + 1; }\n");
      write_test(part, "return " + part + "(1) != 2;");
    }
    project.configure();
  }

  void write_test(const std::string& part, const std::string& body) const {
    project.write("tests/" + part + "_test.c",
                  "#include <stdio.h>\nint " + part + "(int);\nint main(void) { " + body + " }\n");
  }

  Results shard(const std::string& which) const {
    return mutate(project, {"--shard", which, "--operators", "arithmetic"});
  }

  bool has_built(const std::string& file) const {
    return fs::exists(project.build() / "cmutate/work/default/mutants" / project.build().relative_path() /
                      file);
  }

  ScratchProject project;
};

TEST_F(ShardBuilds, HoldOnlyWhatTheirFilesCanAffect) {
  const Results second = shard("2/2");
  EXPECT_EQ(count_of(second, Verdict::killed), 1U);
  EXPECT_THAT(second.tests, ElementsAre(Field(&TestUnit::id, "b")));
  EXPECT_TRUE(has_built("b_test"));
  EXPECT_FALSE(has_built("liba.a") || has_built("a_test"));
  EXPECT_EQ(count_reused(shard("2/2")), 1U);
  EXPECT_EQ(count_reused(mutate(project, {"--operators", "arithmetic"})), 1U);
}

TEST_F(ShardBuilds, HoldAllTestsWhereOneHandsAFileToAnother) {
  write_test("a", R"(return fputc(a(1), fopen("handed", "w")) < 0;)");
  write_test("b", R"(FILE* file = fopen("handed", "r"); return !file || fgetc(file) != b(1);)");
  const Results first = shard("1/2");
  const Results second = shard("2/2");
  EXPECT_THAT(first.tests, SizeIs(2));
  EXPECT_EQ(count_of(second, Verdict::killed), 1U);
  auto verdicts = verdicts_of(first);
  verdicts.merge(verdicts_of(second));
  EXPECT_EQ(verdicts, verdicts_of(mutate(project, {"--operators", "arithmetic", "--force"})));
}

TEST_F(ShardBuilds, HoldATestThatStartsAProgramOfTheirs) {
  write_test("b", "return b(1);");
  project.write("tests/run.h",
                R"(int system(const char*); static int run(void) { return system("./b_?est"); })");
  project.write("tests/a_test.c", "#include \"run.h\"\nint main(void) { return run() != 512; }\n");
  project.replace("CMakeLists.txt", "endforeach()",
                  "endforeach()\nset_tests_properties(b PROPERTIES PASS_REGULAR_EXPRESSION ^$)");
  EXPECT_EQ(count_of(shard("2/2"), Verdict::killed), 1U);
}

TEST_F(ShardBuilds, HoldEverythingIfATestMissesWhatAnotherTargetMakes) {
  write_test("b", R"(return !fopen("data", "r") || b(1) != 2;)");
  project.replace("CMakeLists.txt", "endforeach()",
                  "endforeach()\nset_tests_properties(a PROPERTIES DISABLED ON)\n"
                  "add_custom_command(TARGET a POST_BUILD COMMAND touch data)");
  EXPECT_EQ(count_of(shard("2/2"), Verdict::killed), 1U);
}

TEST_F(ShardBuilds, HoldEverythingIfTheChosenTestsAreYetToBeDiscovered) {
  project.replace("CMakeLists.txt", "add_test(NAME ${part} COMMAND ${part}_test)",
                  R"cmake(set(script ${PROJECT_BINARY_DIR}/${part}_test)
  file(WRITE ${script}.cmake "if(EXISTS ${script})\nadd_test(${part} ${script})\nendif()")
  set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES ${script}.cmake))cmake");
  EXPECT_EQ(count_of(mutate(project, {"--shard", "2/2", "--operators", "arithmetic", "--tests", "^a$"}),
                     Verdict::no_coverage),
            1U);
}

} // namespace
} // namespace cmutate::test
