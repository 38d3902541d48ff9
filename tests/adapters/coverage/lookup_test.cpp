#include "adapters/coverage/coverage.hpp"
#include "engine/support/error.hpp"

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

} // namespace
} // namespace cmutate::test
