#include "tests/end-to-end/support/tiny_project.hpp"

#include <gmock/gmock.h>

// The mutants are in the code that the build compiles, however that reaches the compiler.
namespace cmutate::test {
namespace {

TEST(CompiledCode, CopiesAreMutatedInTheirOriginals) {
  const TinyProject project(R"(
configure_file(src/unix.c port.c COPYONLY)
file(COPY src/size.h DESTINATION include)
file(CREATE_LINK ${CMAKE_SOURCE_DIR}/src/linked.h ${CMAKE_BINARY_DIR}/include/link.h SYMBOLIC)
add_custom_command(OUTPUT late.c DEPENDS src/early.c COMMAND ${CMAKE_COMMAND} -E copy ${CMAKE_SOURCE_DIR}/src/early.c late.c)
target_sources(calc PRIVATE ${CMAKE_BINARY_DIR}/port.c late.c)
include_directories(${CMAKE_BINARY_DIR}/include))");
  project.write("src/calc.c", "");
  project.write("src/unix.c", "int port(int a) { return a + 1; }\n");
  project.write("src/early.c", "int early(int a) { return a + 2; }\n");
  project.write("src/linked.h", "static int linked(int a) { return a + 3; }\n");
  project.write("src/size.h", "enum { size = 4 + 1 };\nstatic int grown(int a) { return a + 4; }\n");
  project.add_test("unit",
                   "#include <link.h>\n#include <size.h>\nint port(int), early(int);\n"
                   "int main(void) { return port(1) + early(1) + linked(1) + size != 14 || !grown(1); }");
  project.configure();
  Verdicts expected = {
      {"port", "killed"}, {"early", "killed"}, {"linked", "killed"}, {"", "killed"}, {"grown", "survived"}};
  EXPECT_EQ(verdicts_by_function(mutate(project)), expected);
  EXPECT_EQ(count_reused(mutate(project)), expected.size());

  // The user's build folder keeps the old copy.
  project.replace("src/size.h", "a + 4", "a + 1");
  expected["grown"] = "killed";
  EXPECT_EQ(verdicts_by_function(mutate(project)), expected);
}

TEST(CompiledCode, ResponseFilesAreReadAndAProgramThatNoTestRunsIsNoTest) {
  const TinyProject project(R"(
set(CMAKE_C_USE_RESPONSE_FILE_FOR_INCLUDES ON)
target_include_directories(calc PRIVATE include)
target_compile_options(calc PRIVATE @${CMAKE_SOURCE_DIR}/flags)
add_executable(speed_test src/speed_test.c)
add_executable(calc_test src/calc_test.c)
target_link_libraries(calc_test calc)
add_test(NAME checks COMMAND calc_test))");
  project.write("flags", "-DWIDE\n'-DSTEP=(1 )'\n");
  project.write("include/calc.h", "int sum(int, int);\n");
  project.write("src/calc.c",
                "#include <calc.h>\n#ifdef WIDE\nint sum(int a, int b) { return a + STEP; }\n#endif\n");
  project.write("src/speed_test.c", "int main(int count, char** words) { return count - 1; }\n");
  project.write("src/calc_test.c", "int sum(int, int);\nint main(void) { return sum(2, 0) - 3; }\n");
  project.configure(gcc, {"-GUnix Makefiles"});
  const Results results = mutate(project);
  EXPECT_EQ(verdicts_by_function(results), (Verdicts{{"sum", "killed"}, {"main", "no-coverage"}}));
  EXPECT_THAT(results.left_out, testing::Contains(testing::Pair("src/calc_test.c", "tests")));
}

TEST(CompiledCode, ObjectsMayHaveShortPaths) {
  const Path cmake = Path(CMUTATE_CONDA_PREFIX) / "bin/cmake";
  if (!cmake.is_absolute() || !fs::exists(cmake)) GTEST_SKIP() << "CMUTATE_CONDA_PREFIX has no cmake";
  for (const char* generator : {"-GUnix Makefiles", "-GNinja Multi-Config"}) {
    const TinyProject project(
        "set_target_properties(calc PROPERTIES UNITY_BUILD ON)\nadd_custom_target(docs)\n"
        "target_precompile_headers(calc PRIVATE <stddef.h>)\nadd_library(headers INTERFACE)");
    project.add_test("unit");
    must_run({cmake, generator, "-S", project.source(), "-B", project.build(),
              "-DCMAKE_INTERMEDIATE_DIR_STRATEGY=SHORT"});
    must_run({cmake, "--build", project.build()});
    const Results results = mutate(project);
    EXPECT_EQ(verdicts_by_function(results), usual_verdicts) << generator;
    EXPECT_EQ(results.work.objects_reused, 1U) << generator;
  }
}

} // namespace
} // namespace cmutate::test
