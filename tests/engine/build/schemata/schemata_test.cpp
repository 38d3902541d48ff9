#include "tests/engine/mutants/analysis/snippets.hpp"

#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::vector<std::string> withdrawn_lines(const AnalysedFile& file, const Schemata& schemata) {
  const std::vector<std::string> lines = mutated_lines(file);
  std::vector<std::string> withdrawn;
  for (std::size_t mutant = 0; mutant < lines.size(); ++mutant)
    if (file.switches[mutant] && !schemata.slots(0, mutant)) withdrawn.push_back(lines[mutant]);
  return withdrawn;
}

TEST(Prelude, IsValidInEveryDialect) {
  const Workspace workspace;
  workspace.write("prelude.h", prelude());
  workspace.write("unit", "int f(void) { CMUTATE_ENTER(CMUTATE_RUNNING && CMUTATE_COUNT(0)) int n = 1; "
                          "return CMUTATE_ON_IF(1, (n)); }\n");
  for (const Toolchain& toolchain : {gcc, clang})
    for (const std::string standard : {"c89", "c2x", "c++98", "c++11", "c++2b"})
      EXPECT_EQ(must_run({toolchain.c, "-x", standard.starts_with("c++") ? "c++" : "c", "-std=" + standard,
                          "-pedantic-errors", "-fsanitize=thread", "-fsyntax-only", "-include", "prelude.h",
                          "unit"},
                         workspace.root()),
                "");
}

TEST(Counters, EndLoopsBackwardJumpsAndRecursionThatRunAway) {
  const SnippetProgram program(gcc, "unit.c", R"(
    #define SPIN(n) do { while (n != 4) n += 2; } while (0)
    static int depth(unsigned n) { return n ? depth(n - 1) : 0; }
    void run(void) {
      unsigned a = 0, b = 0, c = 0;
      while (a < 4) a = a - 4294967295u;
      again: b = b + 1; if (b != 9) goto again;
      c = c + 4; SPIN(c);
      c = c + 9 - 10; c += 1 - c % 2; c = c + 1; SPIN(c);
      depth(3);
    })",
                               {}, "arithmetic");
  const std::vector<std::string> lines = mutated_lines(program.file());
  const auto result_of = [&](std::string_view edit) {
    const auto found = std::ranges::find_if(
        lines, [&](const std::string& line) { return line.find(edit) != std::string::npos; });
    return program.run_switched({static_cast<std::size_t>(found - lines.begin())}).at(0);
  };
  EXPECT_EQ(program.run_original(), "");
  for (const std::string_view edit : {"depth(n + 1)", "b = b - 1", "c = c + 9 + 10"})
    EXPECT_EQ(result_of(edit), "hang") << edit;
}

TEST(Counters, KnowTheirFunctionsAndAreLeftOutWhereTheyAreIllegal) {
  Workspace workspace;
  workspace.add("unit.cpp", "constexpr int fixed() { return 1; }\nvoid spin() { for (;;) {} }",
                {"-std=c++11"});
  const Analysis analysis = workspace.analyse();
  EXPECT_THAT(Schemata(analysis.files, {Choice{}}, {}).texts(), IsEmpty());

  const Schemata counting(analysis.files, {Choice{.always_count = true}}, {});
  EXPECT_EQ(counting.entry_counter(0, 0), std::nullopt);
  EXPECT_NE(counting.entry_counter(0, 1), std::nullopt);
  std::vector<std::optional<std::uint32_t>> functions;
  for (std::uint32_t counter = 0; counter < counting.counter_count(); ++counter)
    if (const auto site = counting.counter_site(counter)) functions.push_back(site->function);
  EXPECT_THAT(functions, ElementsAre(1, 1));
}

TEST(Tracing, IsLeftOutOfTheTextIfNotWanted) {
  Workspace workspace;
  workspace.add("unit.c", "int below(int a, int b) { return a < b; }");
  const Analysis analysis = workspace.analyse();
  for (const bool traces : {true, false}) {
    const Schemata schemata(analysis.files, {Choice{.mutants = {0}, .traces = traces}}, {});
    EXPECT_EQ(schemata.texts().begin()->second.find("cmutate_trace") != std::string::npos, traces);
  }
}

TEST(Infection, IsReportedOnlyWhereTheValuesDiffer) {
  const SnippetProgram program(gcc, "unit.c", "void run(void) {\nint n = 3;\nnote(n < 3);\nnote(n < 4);\n}",
                               {}, "relational-boundary");
  EXPECT_THAT(program.infected(), ElementsAre(0));
}

TEST(Gates, KeepLineNumbersAlsoPastASkippedBranchAndSpareStaticLocals) {
  Workspace workspace;
  const std::string code = R"(#ifdef WIDE
    int gated(int n) {
      return n + n + n + n + n + n + n;
    }
    #endif
    _Static_assert(__LINE__ == 6, "");
    int plain(int n) { static int total; return total += n + n + n + n + n + n + n; })";
  workspace.add("unit.c", code, {"-DWIDE"});
  const Analysis analysis = workspace.analyse();
  const Schemata schemata = schemata_of_all(analysis);
  const std::string text = schemata.texts().begin()->second;
  EXPECT_THAT(text, HasSubstr("return n + n + n + n + n + n + n;"));
  EXPECT_EQ(text.find("static int total"), text.rfind("static int total"));
  workspace.write("unit.c", std::string(prelude()) + "#line 1\n" + text);
  for (const char* define : {"-DWIDE", "-DNARROW"})
    must_run({"gcc", "-fsyntax-only", define, "unit.c"}, workspace.root());
}

class Withdrawal : public testing::TestWithParam<Toolchain> {};

TEST_P(Withdrawal, TakesOnlyTheMutantThatBreaksAnInstantiation) {
  const SnippetProgram program(GetParam(), "unit.cpp", R"(
    template <class T> struct Lazy { int operator+(Lazy) const { return 1; } int operator-(Lazy) const { return T::missing; } };
    template <class T> int f(T a, int n) { return n * 2 & a + a; }
    void run() { note(f(Lazy<int>(), 1)); })",
                               {}, "arithmetic");
  EXPECT_EQ(program.failed_builds(), 1);
  EXPECT_THAT(withdrawn_lines(program.file(), program.schemata()), ElementsAre(HasSubstr("n * 2 & a - a")));
}

TEST_P(Withdrawal, TakesOnlyTheMutantThatBreaksTheLink) {
  const SnippetProgram program(GetParam(), "unit.cpp", R"(
    struct Sum { int operator+(int) const { return 1; } int operator-(int) const; };
    void run() {
      note(argument * 2);
      note(Sum() + 1);
    })",
                               {}, "arithmetic");
  EXPECT_EQ(program.failed_builds(), 1);
  EXPECT_THAT(withdrawn_lines(program.file(), program.schemata()), ElementsAre("note(Sum() - 1);"));
}

TEST_P(Withdrawal, TakesAStaticTextThatTheCompilerReads) {
  const SnippetProgram program(GetParam(), "unit.cpp", R"(
    constexpr const char* unread = "a";
    constexpr const char* read = "b";
    void run() {
      constexpr char first = *read;
      note(first & *unread);
    })",
                               {}, "string-literal");
  EXPECT_THAT(withdrawn_lines(program.file(), program.schemata()), ElementsAre(HasSubstr("* read")));
}

INSTANTIATE_TEST_SUITE_P(Compilers, Withdrawal, testing::Values(gcc, clang),
                         [](const auto& instance) { return instance.param.name; });

class TwoFiles : public testing::Test {
protected:
  TwoFiles() {
    workspace.request.mutation.operators = {"arithmetic"};
    workspace.add("a b.c",
                  "int f(int n) {\n  n = n + 1;\n  return n + 2;\n}\nint g(int n) { return n + 3; }\n");
    workspace.add("z.c", "int h(int n) { return n + 4; }\n");
  }

  std::string error_at(int line) const {
    return (workspace.root() / "a b.c").string() + ":" + std::to_string(line) + ":1: error: no\n";
  }

  Workspace workspace;
  Path state = workspace.root() / "tests/state";
};

TEST_F(TwoFiles, BlameWidensFromLineToFunctionToFileAndThenGivesUp) {
  const Analysis analysis = workspace.analyse();
  Schemata schemata = schemata_of_all(analysis, state);
  std::vector<std::size_t> counts;
  while (schemata.withdraw_blamed(error_at(2) + error_at(2))) counts.push_back(schemata.withdrawn_count());
  EXPECT_THAT(counts, ElementsAre(1, 2, 3));
  EXPECT_EQ(schemata.texts().size(), 1U);
  // The file was broken by itself, then.
  EXPECT_EQ(schemata_of_all(analysis, state).withdrawn_count(), 0U);
}

TEST_F(TwoFiles, WithdrawalsAreRememberedUntilTheFileChanges) {
  const Analysis analysis = workspace.analyse();
  ASSERT_TRUE(schemata_of_all(analysis, state).withdraw_blamed(error_at(3)));
  schemata_of_all(analysis, state).withdraw_file(1);
  EXPECT_EQ(schemata_of_all(analysis, state).withdrawn_count(), 2U);
  workspace.write("z.c", "int h(int n) { return n + 5; }\n");
  EXPECT_EQ(schemata_of_all(workspace.analyse(), state).withdrawn_count(), 1U);
}

TEST_F(TwoFiles, AnUnchangedFileKeepsItsTextWhenAnotherGrows) {
  const Path unchanged = workspace.root() / "z.c";
  const std::string before = schemata_of_all(workspace.analyse(), state).texts().at(unchanged);
  workspace.write("a b.c", "int f(int n) { return n + n + n + n + n + n + n + n + n; }\n");
  const Analysis analysis = workspace.analyse();
  const Schemata schemata = schemata_of_all(analysis, state);
  EXPECT_EQ(schemata.texts().at(unchanged), before);
  EXPECT_GT(schemata.slots(0, 0).value().mutant, schemata.slots(1, 0).value().mutant);
}

TEST_F(TwoFiles, ADamagedStateFileIsMadeAnew) {
  write_file(state, "\x82 not a table");
  const Analysis analysis = workspace.analyse();
  EXPECT_EQ(schemata_of_all(analysis, state).texts(), schemata_of_all(analysis).texts());
}

} // namespace
} // namespace cmutate::test
