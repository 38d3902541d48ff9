#include "tests/end-to-end/support/mutation_run.hpp"

#include <gmock/gmock.h>

#include <set>

namespace cmutate::test {
namespace {

/// Where Debian's package `googletest` puts them.
const Path googletest_sources = "/usr/src/googletest";

std::set<std::string> sources_compiled_below(const Path& folder) {
  std::set<std::string> names;
  for (const auto& entry : fs::recursive_directory_iterator(folder))
    if (entry.path().native().ends_with(".cc.o")) names.insert(entry.path().stem());
  return names;
}

TEST(GoogleTestItself, IsMutatedUneditedAndOnlyWhatTheChosenTestNeedsIsBuilt) {
  if (!fs::exists(googletest_sources)) GTEST_SKIP() << "the package googletest is not installed";
  const ScratchProject project;
  fs::create_directory(project.source()); // only as the folder to start in
  must_run({"cmake", "-S", googletest_sources, "-B", project.build(), "-GNinja", "-DCMAKE_BUILD_TYPE=Debug",
            "-Dgtest_build_tests=ON"});

  const Results results =
      mutate(project, {"googletest/src/gtest-filepath.cc", "--tests", "googletest-filepath-test"});

  ASSERT_EQ(results.files.size(), 1U);
  Score score;
  for (const MutantResult& mutant : results.files[0].mutants) score.add(mutant.status.verdict);
  EXPECT_GT(score.total(), 80U);
  EXPECT_LT(100 * score.count(Verdict::compile_error), score.total());
  EXPECT_EQ(score.count(Verdict::runtime_error), 0U);
  EXPECT_EQ(score.count(Verdict::pending), 0U);
  EXPECT_THAT(score.ms(), testing::Optional(testing::AllOf(testing::Gt(60), testing::Lt(100))));
  EXPECT_THAT(sources_compiled_below(project.build() / "cmutate/work"),
              testing::ElementsAre("googletest-filepath-test.cc", "gtest-all.cc", "gtest_main.cc"));
}

} // namespace
} // namespace cmutate::test
