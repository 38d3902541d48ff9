#include "tests/end-to-end/toolchains/checks.hpp"

namespace cmutate::test {
namespace {

TEST(Modules, InterfacesPartitionsImplementationsAndImportersAreMutatedInOneBuild) {
  const Path cmake = Path(CMUTATE_CONDA_PREFIX) / "bin/cmake";
  if (!cmake.is_absolute() || !fs::exists(cmake)) GTEST_SKIP() << "CMUTATE_CONDA_PREFIX has no cmake";
  if (!find_program("clang-scan-deps-19")) GTEST_SKIP() << "clang-scan-deps-19 is not on PATH";
  const ScratchProject project("modules");
  must_run(
      {cmake, "-GNinja", "-S", project.source(), "-B", project.build(), "-DCMAKE_CXX_COMPILER=" + clang.cxx});
  const Results results = mutate(project);
  EXPECT_EQ(verdicts_by_function(results), (Verdicts{{"", "killed"},
                                                     {"change", "survived"},
                                                     {"dozens", "killed"},
                                                     {"half", "no-coverage"},
                                                     {"round_up", "killed"},
                                                     {"shop::gross", "killed"},
                                                     {"shop::twice", "killed"},
                                                     {"tax", "killed"}}));
  for (const char* function : {"change", "round_up", "shop::gross", "shop::twice", "tax"})
    EXPECT_THAT(lanes_in(results, function), testing::ElementsAre(Lane::fork)) << function;
  expect_real_edits_to_agree(project);
}

} // namespace
} // namespace cmutate::test
