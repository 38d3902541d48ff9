#include "adapters/coverage/coverage.hpp"
#include "engine/support/error.hpp"
#include "tests/support/scratch.hpp"

#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

TEST(CoverageLookup, ToolOfAnotherVersionIsRefusedWithThePackageToInstall) {
  const CoveragePrograms gcov =
      find_coverage_programs(Compiler{"/usr/bin/gcc", CompilerFamily::gcc, "99.1.0"});
  EXPECT_THAT(gcov.programs, IsEmpty());
  EXPECT_THAT(gcov.problem, HasSubstr("no gcov of version 99"));
  EXPECT_THAT(gcov.cure, HasSubstr("gcc-99"));

  const CoveragePrograms llvm =
      find_coverage_programs(Compiler{"/missing/clang", CompilerFamily::clang, "98.0"});
  EXPECT_THAT(llvm.problem, HasSubstr("no llvm-cov of version 98"));
  EXPECT_THAT(llvm.cure, HasSubstr("llvm-98"));
}

TEST(CoverageLookup, CompilersOfTwoFamiliesAreRefused) {
  const Project project{
      .compilations = {{.compiler = {"/usr/bin/gcc", CompilerFamily::gcc, "12.2.0"}},
                       {.compiler = {"/usr/bin/clang++", CompilerFamily::clang, "19.1.0"}}}};
  EXPECT_THAT([&] { make_coverage_tool(project); },
              testing::ThrowsMessage<Error>(HasSubstr("both GCC 12 and Clang 19")));
}

/// Programs that are scripts, in a folder of their own.
class CoverageToolchain : public testing::Test {
protected:
  Path put(const std::string& name, const std::string& script = "") const {
    write_script(folder_.path() / name, "#!/bin/sh\n" + script);
    return folder_.path() / name;
  }

  TemporaryFolder folder_;
};

TEST_F(CoverageToolchain, HasItsGcovBesideTheCompilerUnderTheSamePrefix) {
  put("arm-gcov-77", "echo 'gcov (GCC) 76.1'");
  const Path gcov = put("arm-gcov", "echo 'gcov (GCC) 77.1'");
  for (const char* driver : {"arm-gcc", "arm-g++-77", "arm-c++"})
    EXPECT_THAT(find_coverage_programs(Compiler{put(driver), CompilerFamily::gcc, "77.2"}).programs,
                testing::ElementsAre(gcov));
  const Path numbered = put("gcov-9", "echo ') 9'");
  EXPECT_THAT(find_coverage_programs(Compiler{put("cc"), CompilerFamily::gcc, "9"}).programs,
              testing::ElementsAre(numbered));
  EXPECT_THAT(find_coverage_programs(Compiler{put("cc"), CompilerFamily::gcc, "8"}).problem,
              HasSubstr("GCC 8 cannot write JSON"));
}

TEST_F(CoverageToolchain, OfClangMustLinkItsProfileRuntime) {
  for (const char* tool : {"llvm-cov", "llvm-profdata"}) put(tool, "echo LLVM version 77");
  const CoveragePrograms found = find_coverage_programs(
      Compiler{put("clang", "[ $1 != -fprofile-instr-generate ]"), CompilerFamily::clang, "77"});
  EXPECT_THAT(found.problem, HasSubstr("cannot link its profile runtime"));
  EXPECT_THAT(found.cure, HasSubstr("libclang-rt-77-dev"));
  EXPECT_THAT(find_coverage_programs(Project()).problem, HasSubstr("no C or C++"));
}

} // namespace
} // namespace cmutate::test
