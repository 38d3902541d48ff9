#include "engine/store/result_store.hpp"
#include "engine/support/text.hpp"
#include "tests/end-to-end/toolchains/checks.hpp"

namespace cmutate::test {
namespace {

using testing::ElementsAre;

class BareMetal : public testing::Test {
protected:
  void SetUp() override {
    if (const std::string name = missing_program({"arm-none-eabi-gcc", "qemu-system-arm", "qemu-arm"});
        !name.empty())
      GTEST_SKIP() << name << " is not on PATH";
  }

  void configure() const { board.configure(gcc, {"-DCMAKE_TOOLCHAIN_FILE=toolchain.cmake"}); }

  ScratchProject board{"cortex-m"};
  const Words scope = {"to_fahrenheit", "margin"};
  const Verdicts in_scope = {{"to_fahrenheit", "killed killed killed"}, {"margin", "survived"}};
};

TEST_F(BareMetal, CortexMGetsItsVerdictsFromOneBuild) {
  configure();
  const Results results = mutate(board);
  Verdicts expected = in_scope;
  // The table is set before any code runs, and `tick` only runs as an interrupt's handler.
  expected.insert({{"", "killed"}, {"tick", "timeout"}, {"to_kelvin", "no-coverage"}, {"reset", "timeout"}});
  EXPECT_EQ(verdicts_by_function(results), expected);
  for (const char* function : {"to_fahrenheit", "margin", "tick", "reset"})
    EXPECT_THAT(lanes_in(results, function), ElementsAre(Lane::exec)) << function;
  EXPECT_THAT(lanes_in(results, ""), ElementsAre(Lane::rebuild));
  expect_real_edits_to_agree(board);
}

TEST_F(BareMetal, AProgramThatTheBuildRunsKillsToo) {
  const TinyProject project;
  project.add_test("unit");
  project.add_code("int kept(int a) { return a * 2; }");
  project.add_program("check", "int kept(int);\nint main(void) { return kept(4) != 8; }");
  project.add_cmake("add_custom_command(TARGET check POST_BUILD COMMAND check)\n"
                    "add_custom_command(TARGET unit POST_BUILD COMMAND unit)");
  project.configure({"arm", "arm-none-eabi-gcc", "false"},
                    {"-DCMAKE_SYSTEM_NAME=Generic", "-DCMAKE_EXE_LINKER_FLAGS=--specs=rdimon.specs",
                     "-DCMAKE_CROSSCOMPILING_EMULATOR=qemu-arm"});
  const Results results = mutate(project);
  Verdicts expected = usual_verdicts;
  expected["kept"] = "killed";
  EXPECT_EQ(verdicts_by_function(results), expected);
  EXPECT_THAT(lanes_in(results, "sum"), ElementsAre(Lane::exec));
}

TEST_F(BareMetal, AnEmulatorThatHidesTheProbeMemoryLeavesRealEdits) {
  board.replace("toolchain.cmake", "qemu-system-arm", "env -u CMUTATE_PROBE_MEMORY qemu-system-arm");
  configure();
  const Results results = mutate(board, scope);
  EXPECT_EQ(verdicts_by_function(results), in_scope);
  EXPECT_THAT(lanes_in(results, "margin"), ElementsAre(Lane::rebuild));
}

TEST_F(BareMetal, SwitchesThatDoNotFitTheFlashAreSplitOverBuilds) {
  // Neighbours get other verdicts, so that a switch which is missing from its build shows.
  std::string code = "volatile int32_t sink;\nint32_t mix(int32_t n) {\n";
  for (int line = 0; line < 8; ++line) code += "  n = n + 3;\n  sink = n + 5;\n  if (n == 0) n = n + 7;\n";
  board.write("src/thermostat.c", board.read("src/thermostat.c") + code + "  return n;\n}\n");
  board.replace("tests/thermostat_test.c", "int main", "int32_t mix(int32_t);\nint main");
  board.replace("tests/thermostat_test.c", "passes = ", "passes = mix(1) == 25 && ");
  configure();
  const Words mix_and_table = {"mix", "src/thermostat.c:10"};
  const Results whole = mutate(board, mix_and_table);
  ASSERT_EQ(count_of(whole, Verdict::killed), 9);
  ASSERT_EQ(count_of(whole, Verdict::survived), 8);
  ASSERT_EQ(count_of(whole, Verdict::no_coverage), 8);

  // Room for the runtime, and for about half of the function's switches.
  board.compile();
  const std::string sizes = must_run({"arm-none-eabi-size", board.build() / "thermostat_test"});
  board.replace("board.ld", "256K", std::to_string(std::stoi(sizes.substr(sizes.find('\n'))) + 1900));
  const auto builds_of_a_run = [&] {
    const ProcessResult run = call_cmutate(board, {"run", "-v", mix_and_table[0], mix_and_table[1]});
    EXPECT_THAT(run.errors, testing::ContainsRegex("[2-4] builds will hold 24 mutants\\."));
    return std::ranges::count_if(split(run.errors, '\n'),
                                 [](std::string_view line) { return contains(line, "Building with the"); });
  };
  EXPECT_THAT(builds_of_a_run(), testing::AllOf(testing::Ge(4), testing::Le(13)));
  const Results parts = load_results(reports_of(board));
  EXPECT_EQ(verdicts_of(parts), verdicts_of(whole));
  EXPECT_EQ(count_reused(parts), 0);
  EXPECT_THAT(lanes_in(parts, "mix"), testing::UnorderedElementsAre(Lane::none, Lane::exec));

  EXPECT_EQ(builds_of_a_run(), 0);
  EXPECT_EQ(verdicts_of(load_results(reports_of(board))), verdicts_of(whole));
}

TEST_F(BareMetal, AProcessorWithoutARuntimeGetsRealEdits) {
  if (const std::string name = missing_program({"qemu-riscv32", "ld.lld"}); !name.empty())
    GTEST_SKIP() << name << " is not on PATH";
  const TinyProject project;
  project.write("tests/unit.c", R"(int sum(int, int), gap(int, int);
void _start(void) {
  register int code __asm__("a0") = !gap(2, 1) || sum(2, 3) != 5;
  __asm__ volatile("li a7, 93; ecall" : : "r"(code));
})");
  project.add_cmake("add_executable(unit tests/unit.c)\ntarget_link_libraries(unit calc -nostdlib)\n"
                    "add_test(NAME unit COMMAND unit)");
  project.configure(clang, {"-DCMAKE_SYSTEM_NAME=Generic", "-DCMAKE_C_COMPILER_TARGET=riscv32-none-elf",
                            "-DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY",
                            "-DCMAKE_CROSSCOMPILING_EMULATOR=qemu-riscv32"});
  EXPECT_EQ(verdicts_by_function(mutate(project)), usual_verdicts);
}

} // namespace
} // namespace cmutate::test
