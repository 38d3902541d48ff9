#include "tests/end-to-end/toolchains/checks.hpp"

namespace cmutate::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(ToolchainFile, ForThisMachineIsNoCrossBuild) {
  const TinyProject project;
  project.add_test("unit");
  project.configure(gcc, {"-DCMAKE_SYSTEM_NAME=Linux", "-DCMAKE_SYSTEM_PROCESSOR=this"});
  const Results results = mutate(project);
  EXPECT_EQ(verdicts_by_function(results), usual_verdicts);
  EXPECT_THAT(lanes_in(results, "sum"), ElementsAre(Lane::fork));
}

TEST(ToolchainFile, WhoseEmulatorIsMissingSaysSo) {
  const TinyProject project;
  project.add_test("unit");
  project.configure(gcc, {"-DCMAKE_SYSTEM_NAME=Linux", "-DCMAKE_CROSSCOMPILING_EMULATOR=no-such-qemu;-L;/"});
  EXPECT_THAT(error_of_run(project), HasSubstr("started by no-such-qemu, which is not installed"));
}

TEST(TestLauncher, StartsEveryRunAndMayFailIt) {
  const Path cmake = Path(CMUTATE_CONDA_PREFIX) / "bin/cmake";
  if (!cmake.is_absolute() || !fs::exists(cmake)) GTEST_SKIP() << "CMUTATE_CONDA_PREFIX has no cmake";
  const TinyProject project;
  project.add_test("unit", R"(int main(void) { printf("%d", sum(2, 3)); return !gap(2, 1); })");
  write_script(project.source() / "expect", "#!/bin/sh\ntext=$($2) && test \"$text\" = $1\n");
  must_run({cmake, "-GNinja", "-S", project.source(), "-B", project.build(),
            "-DCMAKE_TEST_LAUNCHER=" + (project.source() / "expect;5").native()});
  EXPECT_EQ(verdicts_by_function(mutate(project)), usual_verdicts);
}

class Emulated : public testing::Test {
protected:
  void SetUp() override {
    if (const std::string name = missing_program({aarch64.c, "qemu-aarch64"}); !name.empty())
      GTEST_SKIP() << name << " is not on PATH";
  }

  /// The code that is left is what the target's sizes, macros and headers allow.
  void add_code_for(const std::string& condition, const std::string& macro) {
    project.add_code(
        "#include <limits.h>\n#include <sys/user.h>\n_Static_assert(" + condition +
        " && PATH_MAX > 0, \"\");\n#ifdef " + macro +
        "\nint own(int n) { return n * 3; }\n#else\nint other(int n) { return n * 3; }\n#endif\n"
        "int count(int n) { int turns = 0; for (volatile int i = n; i > 0 || i < 0 || turns < 0;) { "
        "i = i > 9 ? 9 : i - 1; turns = 1; } return turns; }");
    project.add_test("unit");
    project.add_test("more",
                     "int own(int), count(int);\nint main(void) { return own(6) != 18 || !count(3); }");
    expected["own"] = "killed";
    expected["count"] = "timeout";
  }

  const Toolchain aarch64{"aarch64", "aarch64-linux-gnu-gcc", "false"};
  Words options = {"-DCMAKE_SYSTEM_NAME=Linux", "-DCMAKE_SYSTEM_PROCESSOR=aarch64",
                   "-DCMAKE_CROSSCOMPILING_EMULATOR=qemu-aarch64;-L;/usr/aarch64-linux-gnu"};
  TinyProject project;
  Verdicts expected = usual_verdicts;
};

TEST_F(Emulated, Aarch64GetsItsVerdictsFromOneBuild) {
  add_code_for("(char)-1 > 0 && sizeof(struct user_fpsimd_struct) > 0", "__aarch64__");
  project.configure(aarch64, options);
  const Results results = mutate(project);
  EXPECT_EQ(verdicts_by_function(results), expected);
  EXPECT_THAT(lanes_in(results, "own"), ElementsAre(Lane::exec));
}

TEST_F(Emulated, ClangCompilesAStaticProgramForAarch64) {
  project.add_test("unit");
  options.insert(options.end(),
                 {"-DCMAKE_C_COMPILER_TARGET=aarch64-linux-gnu", "-DCMAKE_EXE_LINKER_FLAGS=-static"});
  project.configure(clang, options);
  EXPECT_EQ(verdicts_by_function(mutate(project)), usual_verdicts);
  expect_real_edits_to_agree(project);
}

TEST_F(Emulated, A32BitBuildIsForkedAndItsLoopsAreCounted) {
  add_code_for("sizeof(long) == 4", "__i386__");
  project.configure(gcc, {"-DCMAKE_C_FLAGS=-m32"});
  // Debian's gcc-multilib would link to these headers, but cannot be installed beside a cross compiler.
  const Results results = mutate(project, {}, {{"C_INCLUDE_PATH", "/usr/include/x86_64-linux-gnu"}});
  EXPECT_EQ(verdicts_by_function(results), expected);
  EXPECT_THAT(lanes_in(results, "own"), ElementsAre(Lane::fork));
  EXPECT_THAT(mutants_in(results, "count").at(0).status.reason, HasSubstr("loop"));
}

TEST_F(Emulated, TestsWithoutAnEmulatorSayWhatIsMissing) {
  if (fs::exists("/lib/ld-linux-aarch64.so.1")) GTEST_SKIP() << "this machine runs such programs";
  project.add_test("unit");
  options.pop_back();
  project.configure(aarch64, options);
  EXPECT_THAT(error_of_run(project), HasSubstr("unit is built for aarch64, and no emulator starts it"));
}

} // namespace
} // namespace cmutate::test
