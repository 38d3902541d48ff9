#include "engine/gaps/gaps.hpp"
#include "engine/gaps/memory_code.hpp"
#include "tests/engine/report/sample_results.hpp"

#include <gmock/gmock.h>

#include <random>
#include <set>

namespace cmutate::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Gaps : public testing::Test {
protected:
  void write(std::string text, std::string path = "src/a.c") {
    results_.files.push_back({std::move(path), std::move(text)});
  }

  MutantResult& add(std::string function, std::string_view code, Verdict verdict,
                    Missing missing = Missing::unknown) {
    MutantResult& mutant = add_mutant(results_.files.back(), code, "0", verdict);
    mutant.function = std::move(function);
    mutant.status.explanation.missing = missing;
    return mutant;
  }

  std::vector<std::string> titles() const {
    std::vector<std::string> all;
    for (const Gap& gap : find_gaps(results_))
      all.push_back(gap.lead().title +
                    (gap.lead().low_priority.empty() ? "" : " / " + gap.lead().low_priority));
    return all;
  }

  /// The title for an uncovered `dead` in a function whose `live` a test reaches.
  std::string title_for(const std::string& body) {
    results_ = {};
    write("int f(void) {\r\n  live;\r\n  " + body + "\r\n}\r\n");
    add("f", "live", Verdict::killed);
    add("f", "dead", Verdict::no_coverage);
    return titles().at(0);
  }

  Results results_;
};

TEST_F(Gaps, AnUntestedFunctionIsOneGapButAnOverloadOfATestedOneCountsAsUntested) {
  write(" int f(int a) { return a + 1; }\nint f(long b) { return b ? 2 : 3; }\n");
  add("f", "a + 1", Verdict::killed).function_offset = 1;
  for (const char* code : {"b ?", "2", "3"}) add("f", code, Verdict::no_coverage).function_offset = 32;
  const std::vector<Gap> gaps = find_gaps(results_);
  ASSERT_EQ(gaps.size(), 1U);
  EXPECT_EQ(gaps[0].lead().title, "No test calls this overload of `f`");
  EXPECT_EQ(gaps[0].lead().line, 2U);
  EXPECT_EQ(gaps[0].mutants().size(), 3U);
}

TEST_F(Gaps, ManySmallUntestedMembersAreOneGapAndALongFunctionIsSeveral) {
  write("abcd efg 0123456789xy");
  for (const char* name : {"a", "b", "c", "d"}) add(std::string("Many::") + name, name, Verdict::no_coverage);
  for (const char* name : {"e", "f", "g"}) add(std::string("Few::") + name, name, Verdict::no_coverage);
  for (const char code : std::string("0123456789xy")) add("long", {&code, 1}, Verdict::survived);
  std::vector<std::size_t> steps;
  for (const Gap& gap : find_gaps(results_)) steps.push_back(gap.steps.size());
  EXPECT_THAT(steps, testing::UnorderedElementsAre(4, 1, 1, 1, 6, 6));
}

TEST_F(Gaps, WidthsOfOneFunctionShareAGapAndAnUncheckedResultHasItsOwn) {
  write("abcdefg");
  add("read_uint8", "a", Verdict::survived);
  add("read_uint16", "b", Verdict::survived);
  add("read_uint16", "c", Verdict::survived, Missing::assertion).status.explanation.spread = Spread::test;
  add("f8", "f", Verdict::survived);
  add("f16", "g", Verdict::survived);
  std::vector<std::size_t> steps;
  for (const Gap& gap : find_gaps(results_)) steps.push_back(gap.steps.size());
  EXPECT_THAT(steps, ElementsAre(1, 2, 1, 1));
}

TEST_F(Gaps, UncoveredCodeIsNamedAfterTheOutermostBranchThatNoTestTakes) {
  EXPECT_EQ(title_for("if (a) { if (b) dead; }"), "No test makes `a` true in `f`");
  EXPECT_EQ(title_for("if (a) x(); else if (b) y(); else dead;"), "No test makes `a` false in `f`");
  EXPECT_EQ(title_for("if (a) { log(); return 1; }\n#if X\ndead;\n#endif"), "No test makes `a` false in `f`");
  EXPECT_EQ(title_for("for (i = 0; i < n; ++i) dead;"), "No test makes `i < n` true in `f`");
  EXPECT_EQ(title_for("switch (k) { case A::b: dead; default: break; }"),
            "No test gives `k` the value `A::b` in `f`");
  EXPECT_EQ(title_for("switch (k) { case 1: break; default: dead; }"),
            "No test gives `k` a value that no `case` has in `f`");
  EXPECT_EQ(title_for("try { x(); } catch (Bad&) { dead; }"), "No test makes the code throw `Bad&` in `f`");
  EXPECT_EQ(title_for("x = a ? 1 : dead;"), "No test runs all of `x = a ? 1 : dead;` in `f`");
}

TEST_F(Gaps, TheMutantThatClosesAnUntakenBranchLeadsItsStep) {
  write("int f(int n) { if (n > 9) return 7; return 1; }");
  add("f", "7", Verdict::no_coverage);
  add("f", "n > 9", Verdict::survived, Missing::input);
  const std::vector<Gap> gaps = find_gaps(results_);
  ASSERT_EQ(gaps.size(), 1U);
  ASSERT_EQ(gaps[0].steps.size(), 1U);
  EXPECT_EQ(gaps[0].lead_mutant().status.verdict, Verdict::survived);
}

TEST_F(Gaps, WhatOneChangeToTheTestsWouldKillIsOneGapAcrossFiles) {
  results_.tests = {{.id = "deaf::one", .test = "deaf"}, {.id = "deaf::two", .test = "deaf"}};
  for (const std::string unit : {"one", "two"}) {
    write("abcdefghijklmn", "src/" + unit + ".c");
    for (const char code : std::string("abcdefghijkl"))
      add({code}, {&code, 1}, Verdict::survived).status.explanation = {
          .missing = Missing::assertion, .spread = Spread::failure, .test = "deaf::" + unit};
    add("m", "m", Verdict::survived).status.explanation = {
        .missing = Missing::assertion, .spread = Spread::output, .test = "demo"};
    add("n", "n", Verdict::survived, Missing::sanitizer);
  }
  EXPECT_THAT(titles(), ElementsAre("Test `deaf` passes even when it reports a failure",
                                    "Nothing checks what test `demo` prints",
                                    "No test checks for leaks and memory errors"));
  const Gap gap = find_gaps(results_).front();
  EXPECT_EQ(gap.lead().kind, GapKind::test_cannot_fail);
  EXPECT_EQ(gap.mutants().size(), 24U);
  EXPECT_EQ(gap.file->path, "src/one.c");
  EXPECT_EQ(gap.steps.back().file->path, "src/two.c");
}

TEST_F(Gaps, EditsThatOnlyStopAFreeShareAGapInTheirFile) {
  write("void f() { list_free(a); a = NULL; delete_row(b); } void g() { if (owns) delete c; if (bad) { "
        "free(d); "
        "return; } }");
  for (const char* code : {"list_free(a)", "a = NULL", "delete_row(b)"}) add("f", code, Verdict::survived);
  for (const char* code : {"owns", "bad"}) add("g", code, Verdict::survived);
  std::vector<std::string_view> freeing;
  const std::vector<Gap> gaps = find_gaps(results_);
  for (const Gap& gap : gaps)
    for (const MutantResult* mutant : gap.mutants())
      if (gap.lead().kind == GapKind::memory_error) freeing.push_back(mutant->span.in(gap.file->text));
  EXPECT_THAT(freeing, ElementsAre("list_free(a)", "a = NULL", "owns"));
  EXPECT_EQ(gaps.size(), 3U);
}

TEST_F(Gaps, AStepForUncoveredCodeSaysWhatItsMutantsNeedBeyondBeingRun) {
  write("void f(int n) { if (n < 9) log(n); }");
  add("f", "n < 9", Verdict::no_coverage).operator_name = "condition-constant";
  MutantResult& boundary = add("f", "<", Verdict::no_coverage);
  boundary.operator_name = "relational-boundary";
  boundary.hint = "Test with `n` equal to `9`.";
  add("f", "log(n)", Verdict::no_coverage).operator_name = "void-call-removal";
  EXPECT_THAT(
      find_gaps(results_).at(0).lead().text,
      testing::EndsWith(
          "Make `n < 9` both true and false. Test with `n` equal to `9`. Check the effect of `log(n)`."));
}

TEST_F(Gaps, ANegatedConditionSharesTheStepOfTheForcedOne) {
  write("if (a == 1) x(); if (b != 2 && c) y();");
  for (const auto& [code, name] : {std::pair("==", "equality"),
                                   {"a == 1", "condition-constant"},
                                   {"!=", "equality"},
                                   {"b != 2 && c", "condition-constant"}}) {
    MutantResult& mutant = add("f", code, Verdict::survived, Missing::assertion);
    mutant.operator_name = name;
    mutant.status.explanation.spread = Spread::edit;
  }
  const Gap gap = find_gaps(results_).at(0);
  EXPECT_EQ(gap.steps.size(), 3U);
  EXPECT_EQ(gap.lead().mutants.size(), 2U);
}

TEST(MemoryCode, IsKnownByItsCallsAndByPointersThatStep) {
  const auto is_raw = [](std::string_view code) {
    return handles_raw_memory(Tokens(code), {0, static_cast<std::uint32_t>(code.size())});
  };
  for (const char* code : {"p = hooks->allocate(n);", "Box::~Box() { delete p; }", "memcpy(a, b, n);",
                           "while (*s) ++s;", "item_unref(i);"})
    EXPECT_TRUE(is_raw(code)) << code;
  for (const char* code : {"for (i = 0; i < n; ++i) sum += 2 * i;", "*out = n;", "delete_row(t);"})
    EXPECT_FALSE(is_raw(code)) << code;
}

TEST_F(Gaps, GuardsThatFewWouldTestSaySo) {
  for (const char* body :
       {"p = malloc(4); if (p == NULL) dead;", "s->p = (char*)hooks->allocate(4); if (!s->p) { dead; }",
        "if ((p = item_new()) == 0) dead;", "p = strdup(q); if (p) x(); else dead;",
        "try { x(); } catch (const std::bad_alloc&) { dead; }"})
    EXPECT_THAT(title_for(body), HasSubstr("/ failed allocation")) << body;
  EXPECT_THAT(title_for("if (a) { MY_ASSERT( false ); dead; }"), HasSubstr("/ asserted never to happen"));
  for (const char* body : {"assert(!v.empty()); if (v.empty()) dead;", "assert(p != 0); if (p == 0) dead;",
                           "switch (k) { default: assert(false); dead; }"})
    EXPECT_THAT(title_for(body), HasSubstr("/ asserted never to happen")) << body;
  EXPECT_THAT(title_for("if (!checkedMul(a, b)) dead;"), HasSubstr("/ overflow guard"));
  EXPECT_THAT(title_for("if (n > SIZE_MAX / 2) dead;"), HasSubstr("/ overflow guard"));
  EXPECT_THAT(title_for("if (a) dead; // LCOV_EXCL_LINE"), HasSubstr("/ excluded from coverage"));
  EXPECT_THAT(title_for("/* GCOVR_EXCL_START */\nif (a) dead;\n// GCOVR_EXCL_STOP"), HasSubstr("/ excluded"));
  for (const char* body :
       {"p = malloc(4); p = find(); if (!p) dead;", "p = malloc(4); if (p) dead;", "if (n > NAME_MAX) dead;",
        "assert(p); if (p) dead;", "switch (k) { case 1: assert(0); case 2: dead; }",
        "p = malloc(4); if (valid(p)) x(); else dead;", "// LCOV_EXCL_START\n// LCOV_EXCL_STOP\nif (a) dead;",
        "s = \"LCOV_EXCL_LINE\"; if (a) dead;"})
    EXPECT_THAT(title_for(body), testing::Not(HasSubstr(" / "))) << body;
}

TEST_F(Gaps, NewAndChangedCodeComesFirstThenUncheckedResultsThenPublicCodeAndVendoredCodeLast) {
  write("v", "third_party/v.c");
  add("vendored", "v", Verdict::no_coverage);
  write("a b c d e");
  add("internal", "a", Verdict::no_coverage).is_internal = true;
  add("public", "b", Verdict::no_coverage);
  add("unchecked", "c", Verdict::survived, Missing::assertion).status.explanation.spread = Spread::test;
  add("changed", "d", Verdict::survived).is_changed = true;
  add("new", "e", Verdict::survived).is_new = true;
  std::vector<std::string> functions;
  for (const Gap& gap : find_gaps(results_)) functions.push_back(gap.lead_mutant().function);
  EXPECT_THAT(functions, ElementsAre("new", "changed", "unchecked", "public", "internal", "vendored"));
}

TEST_F(Gaps, ThoseThatRepeatABetterOneOrThatATestCannotSteerComeLater) {
  write(" void a(int n) {\nif (n > 1) A;\n}\nvoid b(int k) {\nif (k > 1) B;\n}\n"
        "void c(int m) {\nif (state == on) C;\n}\nvoid d(int j) {\nif (j == on) D;\n}\n");
  const std::string text = results_.files[0].text;
  for (const auto& [function, body] : {std::pair("a", "A"), {"b", "B"}, {"c", "C"}, {"d", "D"}}) {
    const std::string head = std::string("void ") + function;
    const auto offset = static_cast<std::uint32_t>(text.find(head));
    add(function, head, Verdict::killed).function_offset = offset;
    add(function, body, Verdict::no_coverage).function_offset = offset;
  }
  const auto functions = [&] {
    std::string order;
    for (const Gap& gap : find_gaps(results_)) order += gap.lead_mutant().function;
    return order;
  };
  EXPECT_EQ(functions(), "adbc");
  for (MutantResult& mutant : results_.files[0].mutants) mutant.is_new = mutant.function == "b";
  EXPECT_EQ(functions(), "badc");
}

TEST_F(Gaps, EditsThatChangeOneUncheckedResultShareAGap) {
  write("a b c");
  for (const auto& [function, returning] : {std::pair("a", "`text`"), {"b", "`text`"}, {"c", "`size`"}})
    add(function, function, Verdict::survived).status.explanation = {
        .missing = Missing::assertion,
        .spread = Spread::test,
        .finding = std::string("With the edit, ") + returning + " returned 1, not 2, to `t`"};
  const std::vector<Gap> gaps = find_gaps(results_);
  ASSERT_EQ(gaps.size(), 2U);
  EXPECT_EQ(gaps[0].steps.size(), 2U);
}

TEST_F(Gaps, OverflowHelpersAreOfLowPriority) {
  write("a");
  add("safe_to_add", "a", Verdict::survived, Missing::input);
  EXPECT_THAT(titles(), ElementsAre(HasSubstr("/ overflow guard")));
}

TEST_F(Gaps, EachUndetectedMutantIsInExactlyOneWhateverTheText) {
  const std::vector<std::string> words = {
      "if",     "else", "(",         ")",      "{",      "}",     ";",
      "case",   ":",    "do",        "while",  "return", "p",     "=",
      "malloc", "!",    "\n#if A\n", "switch", "for",    "catch", "// LCOV_EXCL_START\n"};
  std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed): the same texts in each run
  for (int round = 0; round < 300; ++round) {
    results_ = {};
    write("");
    FileResults& file = results_.files.back();
    std::multiset<std::string> undetected;
    for (std::uint32_t word = 0; word < 40; ++word) {
      const auto begin = static_cast<std::uint32_t>(file.text.size());
      file.text += words[random() % words.size()] + " ";
      const auto verdict = static_cast<Verdict>(random() % verdict_count);
      file.mutants.push_back({.id = std::to_string(word),
                              .span = {begin, begin + 1},
                              .function = std::string(random() % 3, 'f'),
                              .status = {.verdict = verdict}});
      if (is_alive(verdict)) undetected.insert(file.mutants.back().id);
    }
    std::multiset<std::string> in_gaps;
    for (const Gap& gap : find_gaps(results_))
      for (const MutantResult* mutant : gap.mutants()) in_gaps.insert(mutant->id);
    ASSERT_EQ(in_gaps, undetected) << file.text;
  }
}

} // namespace
} // namespace cmutate::test
