#include "tests/engine/mutants/operators/examples.hpp"

namespace cmutate::test {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::Not;
using testing::StartsWith;

TEST(Noise, CapacityHintsAreIgnored) {
  EXPECT_THAT(mutated_lines("arithmetic", R"(
    namespace std { struct vector { void reserve(int); void resize(int); }; }
    struct Hotel { void reserve(int); };
    void f(std::vector v, Hotel hotel, int n) {
      v.reserve(n + 1);
      v.resize(n + 1);
      hotel.reserve(n + 1);
    })"),
              ElementsAre("[in a capacity hint (reserve)] v.reserve(n - 1);", "v.resize(n - 1);",
                          "hotel.reserve(n - 1);"));
}

TEST(Noise, TheRulesWorkInTemplates) {
  EXPECT_THAT(mutated_lines("arithmetic", R"(
    namespace std { template <class T> struct vector { void reserve(int); void resize(int); }; }
    template <class T> struct Logger { void info(T); };
    template <class T> void f(std::vector<T> v, std::vector<T>* p, Logger<T> out, T hotel, int n) {
      v.reserve(n + 1);
      p->reserve(n + 1);
      out.info(n + 1);
      v.resize(n + 1);
      hotel.reserve(n + 1);
    })"),
              ElementsAre(StartsWith("[in a capacity hint"), StartsWith("[in a capacity hint"),
                          StartsWith("[in logging"), "v.resize(n - 1);", "hotel.reserve(n - 1);"));
}

TEST(Noise, EachRuleCanBeSwitchedOff) {
  Workspace workspace;
  workspace.add("calls.cpp", R"(
    void log_line(int); void check_assert(int);
    void f(int n) {
      log_line(n + 1);
      check_assert(n + 2);
    })");
  workspace.request.mutation = {.operators = {"arithmetic"}, .noise_rules = {"assertions"}};
  EXPECT_THAT(mutated_lines(workspace.analyse().files.at(0)),
              ElementsAre("log_line(n - 1);", StartsWith("[in an assertion")));
}

TEST(Noise, TheTextOfAnErrorIsIgnoredAndItsOtherDataIsNot) {
  const std::string ignored = "[in the message of an error] ";
  EXPECT_THAT(mutated_lines("string-literal,arithmetic", R"(
    struct ParseError { ParseError(const char*, int = 0); };
    struct Late : ParseError {
      Late() : ParseError("late") {}
    };
    namespace ErrorMsg {
      const char* const early = "early";
    }
    const char* f(int line) {
      if (line) throw ParseError("bad", line + 1);
      void set_error(const char*);
      set_error("worse");
      return "fine";
    })"),
              ElementsAre(StartsWith(ignored + "Late"), StartsWith(ignored + "const char* const early"),
                          StartsWith(ignored + "if (line)"), StartsWith("if (line)"),
                          StartsWith(ignored + "set_error"), R"(return "";)"));
}

TEST(Noise, AConditionThatOnlyGuardsLoggingIsIgnored) {
  EXPECT_THAT(mutated_lines("negation-removal", R"(
    void log_line(int); bool save();
    void f(bool quiet, int n) {
      if (!quiet) log_line(n);
      if (!save()) log_line(n);
      if (!quiet) { log_line(n); ++n; }
    })"),
              ElementsAre(StartsWith("[in logging (log_line)]"), StartsWith("if (save())"),
                          StartsWith("if (quiet)")));
}

TEST(Noise, WhatIsOnlyNamedLikeLoggingOrAnAssertionIsNotIgnored) {
  const std::vector<std::string> lines = mutated_lines("arithmetic", R"(
    #define LOG_AND_RETURN(code) do { log_line(0); return code; } while (0)
    #define LOG_BLOCK_BYTES (4 * 1024)
    #define LOG_SLOT(n) (n)
    #define CS_DEASSERT(pin) port = (pin)
    void log_line(int); [[noreturn]] void log_fatal(); void trace_ray(int); void log_append(int);
    struct Catalog { static void info(int); };
    int f(int n, int port) {
      if (n + 1) LOG_AND_RETURN(n + 2);
      if (n + 3) log_fatal();
      Catalog::info(n + 4);
      CS_DEASSERT(n + 5);
      trace_ray(n + 6);
      log_append(n + 7);
      port = LOG_BLOCK_BYTES;
      return LOG_SLOT(n + 8);
    })");
  EXPECT_THAT(lines, testing::AllOf(testing::SizeIs(9), Each(Not(StartsWith("[in ")))));
}

TEST(Noise, ALoggingMacroIsIgnoredWithItsBodyAndItsStream) {
  const std::vector<std::string> lines = mutated_lines("arithmetic", R"(
    struct Sink { Sink& operator<<(int); }; Sink sink(int);
    #define LOG(level) sink(level)
    #define LOG_DEBUG(x) do { if (depth + 1) sink(x); } while (0)
    void f(int n, int depth) {
      LOG(n + 2) << n + 3;
      if (n + 4) LOG_DEBUG(n + 5);
    })");
  EXPECT_THAT(lines, testing::AllOf(testing::SizeIs(5), Each(StartsWith("[in logging"))));
}

TEST(Noise, SkippingACheckThatOnlySavesWorkIsIgnored) {
  const std::string idle = "[the check only saves";
  EXPECT_THAT(mutated_lines("condition-constant", R"(
    void json_free(void*); void tree_free(int*);
    bool equals(int* a, int* b) {
      if (a != nullptr) { json_free(a); }
      if (a) delete a;
      if (a) tree_free(a);
      if (a == b) return true;
      return *a == *b;
    })"),
              testing::UnorderedElementsAre(StartsWith(idle), "if (false) { json_free(a); }",
                                            StartsWith(idle), "if (false) delete a;",
                                            "if (true) tree_free(a);", "if (false) tree_free(a);",
                                            "if (true) return true;", StartsWith(idle)));
}

TEST(Noise, ATableOfEnumeratorsNamesIsIgnoredAndOneOfKeywordsIsNot) {
  EXPECT_THAT(
      mutated_lines("string-literal", R"(
    const char* token_names[] = {"BLOCK_END"};
    const char* method_names[] = {"GET"};)"),
      ElementsAre(StartsWith("[in a table of enumerators' names]"), StartsWith("const char* method_names")));
}

TEST(Noise, RawStringsCanBeSkipped) {
  Workspace workspace;
  workspace.add("raw.cpp", "void f(const char* s) {\ns = R\"(raw)\";\ns = \"plain\";\n}");
  workspace.request.mutation = {.operators = {"string-literal"}, .skip_raw_strings = true};
  const SourceFile file = workspace.analyse().files.at(0).source;
  ASSERT_EQ(file.mutants.size(), 1U);
  EXPECT_EQ(file.mutants[0].span.in(file.text), "\"plain\"");
}

TEST(Noise, TheUsersCallsAreIgnoredWithOrWithoutTheBuiltInRules) {
  Workspace workspace;
  workspace.add("calls.cpp", R"(
    #define NOTE(x) (void)(x)
    namespace metrics { int count(int); }
    void log_line(int);
    void f(int n) {
      n = metrics::count(n + 1);
      NOTE(n + 2);
      log_line(n + 3);
    })");
  workspace.request.mutation = {
      .operators = {"arithmetic"}, .ignore_noise = false, .ignore_calls = {"metrics::*", "NOTE"}};
  EXPECT_THAT(mutated_lines(workspace.analyse().files.at(0)),
              ElementsAre(StartsWith("[in metrics::count, which ignore_calls names as 'metrics::*']"),
                          StartsWith("[in NOTE,"), "log_line(n - 3);"));
}

TEST(Equivalence, WhatTheRulesProveGivesTheSameForAllValuesTried) {
  const SnippetProgram program(gcc, "same.c", R"(
    static int same(int a, int b) {
      int most = a > b ? a : b;
      if (a < b) a = b;
      return (most + 0) * 1 + (b < 0 ? -b : b) + (a << 0);
    }
    void run(void) { int a, b; for (a = -2; a != 3; ++a) for (b = -2; b != 3; ++b) note(same(a, b)); })",
                               {}, "relational-boundary,arithmetic,shift");
  std::vector<std::size_t> proven;
  const std::vector<Mutant>& mutants = program.file().source.mutants;
  for (std::size_t index = 0; index < mutants.size(); ++index)
    if (mutants[index].exemption && mutants[index].exemption->verdict == Verdict::equivalent)
      proven.push_back(index);
  EXPECT_EQ(proven.size(), 6U);
  EXPECT_THAT(program.run_edited(proven), Each(program.run_original()));
}

TEST(Equivalence, WhatATestCouldTellIsNotClaimed) {
  const std::vector<std::string> lines = mutated_lines("relational-boundary,arithmetic,shift", R"(
    #define OFFSET 0
    #define LARGER(a, b) ((a) > (b) ? (a) : (b))
    int next(); int shared;
    void f(int a, int b, unsigned u, double x, volatile int v) {
      x = x + 0;
      a = a >> 0;
      a = a + OFFSET;
      a = 0 + a;
      (a > b ? a : b) = 7;
      a = next() > b ? next() : b;
      x = a > u ? a : 1;
      a = v > b ? v : b;
      a = LARGER(a, b);
      if (shared < b) shared = b;
      if (a < b) { a = b; next(); }
    })");
  EXPECT_THAT(lines, testing::AllOf(testing::SizeIs(11), Each(Not(StartsWith("[")))));
}

TEST(Equivalence, AFirstValueCountsOnlyIfSomePathReadsIt) {
  EXPECT_THAT(mutated_lines("boolean-literal", R"(
    bool ask(); void take(bool&);
    bool f(bool c) {
      bool both = true;
      if (c) both = ask(); else if (ask()) return c; else { both = c; }
      bool one = true;
      if (c) one = ask();
      bool own = true;
      own = own && c;
      bool shared = true;
      take(shared);
      shared = c;
      bool jumped = true;
      if (c) goto end;
      jumped = c;
    end:
      return both && one && own && shared && jumped;
    })"),
              ElementsAre("[the variable is set again before anything reads it] bool both = false;",
                          "bool one = false;", "bool own = false;", "bool shared = false;",
                          "bool jumped = false;"));
}

TEST(Equivalence, AFirstValueMayBeReadWhereTheTreeDoesNotShowIt) {
  EXPECT_THAT(mutated_lines("boolean-literal", R"(
    bool in_switch() { bool u = true; switch (bool w = u; 0) { default: return w; } return 0; }
    bool in_loop(int (&a)[1]) { bool u = true; for (bool w = u; int e : a) return w; return 0; }
    void in_pragma() {
      bool u = true;
      #pragma omp parallel if(u)
      {}
      return;
    })",
                            "unit.cpp", {"-std=c++20"}),
              testing::AllOf(testing::SizeIs(3), Each(Not(StartsWith("[")))));
}

TEST(Hints, NameTheInputThatTellsAMutantFromTheOriginal) {
  Workspace workspace;
  workspace.add("hints.c", "int f(int age) { return age >= 18; }");
  workspace.request.mutation.operators = {"relational-boundary"};
  EXPECT_EQ(workspace.analyse().files.at(0).source.mutants.at(0).hint, "Test with `age` equal to `18`.");
  for (const Operator& each : all_operators()) EXPECT_TRUE(each.hint.ends_with('.')) << each.name;
}

} // namespace
} // namespace cmutate::test
