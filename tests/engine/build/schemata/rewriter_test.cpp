#include "engine/build/schemata/rewriter.hpp"
#include "tests/engine/build/schemata/fake_file.hpp"

#include <gmock/gmock.h>

#include <map>

namespace cmutate::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

FilePlan plan_of(const FakeFile& file, bool counts = false) {
  FilePlan plan{.file = &file, .first_switch = 10, .first_counter = 20};
  plan.switched.assign(file.switches.size(), true);
  plan.counted.assign(file.bodies.size() + file.loops.size(), counts);
  drop_crossing_switches(plan);
  choose_gates(plan);
  return plan;
}

std::string text_of(const FakeFile& file, bool counts = false) {
  return rewrite(plan_of(file, counts)).text;
}

TEST(Rewriter, HasAFormForEachKindOfCode) {
  const std::map<SwitchForm, std::string> forms = {
      {SwitchForm::block, "<{ if (CMUTATE_ON(10)) { b; } else a}>"},
      {SwitchForm::statement, "< if (CMUTATE_ON(10)) { b; } else a>"},
      {SwitchForm::discarded, "< (CMUTATE_ON(10) ? (void)(b) : (void)(a))>"},
      {SwitchForm::truth, "< (CMUTATE_ON(10) ? CMUTATE_TRUTH(b) : CMUTATE_TRUTH(a))>"},
      {SwitchForm::value, "< (CMUTATE_ON(10) ? (b) : (a))>"},
      {SwitchForm::static_element, "<a CMUTATE_AT_START(element_10) { if (CMUTATE_ON(10)) b; }>"}};
  for (const auto& [form, expected] : forms) {
    FakeFile file("a.c", "<a>");
    file.add("a", "b", form);
    EXPECT_EQ(text_of(file), expected);
  }
}

TEST(Rewriter, GuardsConstantsAndAsksWhetherValuesDiffer) {
  FakeFile file("a.c", "a");
  Switch& recipe = file.add("a", "");
  recipe.may_be_constant = true;
  recipe.differs = "x != 0";
  EXPECT_EQ(text_of(file), " (CMUTATE_RUNNING && CMUTATE_ON_IF(10, (x != 0)) ? ((void)0) : (a))");
}

TEST(Rewriter, LeavesAKnownOperatorOfATemplateToItsHelper) {
  FakeFile file("a.cpp", "a");
  Switch& recipe = file.add("a", "plain");
  const std::vector<std::pair<std::string, std::string>> helpers = {{"-", "minus"},
                                                                    {"*", "times"},
                                                                    {"/", "divides"},
                                                                    {"%", "modulo"},
                                                                    {"<", "less"},
                                                                    {"<=", "less_equal"},
                                                                    {">", "greater"},
                                                                    {">=", "greater_equal"},
                                                                    {"++x", "pre_increment"},
                                                                    {"--x", "pre_decrement"},
                                                                    {"x++", "post_increment"},
                                                                    {"x--", "post_decrement"}};
  for (const auto& [sign, helper] : helpers) {
    recipe.swap = {"+", sign, "x, y"};
    EXPECT_THAT(text_of(file),
                HasSubstr("(::cmutate_swap<10, ::cmutate_plus, ::cmutate_" + helper + ">(0, x, y))"));
  }
  for (const OperatorSwap& unknown : {OperatorSwap{"+", "^"}, OperatorSwap{"^", "+"}}) {
    recipe.swap = unknown;
    EXPECT_THAT(text_of(file), HasSubstr("(plain)"));
  }
}

TEST(Rewriter, NestsSwitchesFromTheWidestInwards) {
  FakeFile file("a.c", "a+b;");
  file.add("a", "1");
  file.add("a+b", "2");
  file.add("a+b", "3", SwitchForm::truth);
  file.add("a", "4", SwitchForm::statement);
  file.add("a+b", "5");
  EXPECT_EQ(text_of(file),
            " if (CMUTATE_ON(13)) { 4; } else  (CMUTATE_ON(12) ? CMUTATE_TRUTH(3) : CMUTATE_TRUTH("
            " (CMUTATE_ON(11) ? (2) : ( (CMUTATE_ON(14) ? (5) : ( (CMUTATE_ON(10) ? (1) : (a))+b))))));");
}

TEST(Rewriter, DropsASwitchThatCrossesAnother) {
  FakeFile file("a.c", "abcde");
  for (const char* region : {"bc", "ab", "a", "cd", "e", "de"}) file.add(region, "x");
  file.add("bcd", "x", SwitchForm::statement);
  EXPECT_THAT(plan_of(file).switched, ElementsAre(false, true, true, true, true, false, true));
}

TEST(Rewriter, SendsACaseToTheDefault) {
  FakeFile file("a.c", "case 1: f(); default: g();");
  file.add("case 1:", "", SwitchForm::case_label).target = file.span_of("default").begin;
  EXPECT_EQ(text_of(file), " if (0) { case 1: if (CMUTATE_ON(10)) goto cmutate_default_10; }  f();  "
                           "cmutate_default_10: default: g();");
}

TEST(Rewriter, PutsBuffersForStaticTextsAfterAByteOrderMark) {
  FakeFile file("a.c", "\xEF\xBB\xBFx\n'a' 'b'");
  file.add("'a'", "''", SwitchForm::static_text);
  file.add("'b'", "'c'", SwitchForm::static_text);
  FilePlan plan = plan_of(file);
  plan.switched[0] = false;
  EXPECT_EQ(rewrite(plan).text, "\xEF\xBB\xBF#ifndef CMUTATE_BUFFERS_10\n#define CMUTATE_BUFFERS_10\n#line "
                                "2\nCMUTATE_BUFFER(11, 'b', 'c')\n"
                                "CMUTATE_AT_START(10) { CMUTATE_PATCH(11, 'c') }\n#endif\n#line 1\nx\n'a'  "
                                "(1 ? CMUTATE_TEXT(11) : ('b'))");
}

TEST(Rewriter, CountsEntriesAndTurnsAndKnowsWhereItsProbesAre) {
  FakeFile file("a.c", "//\nf(){x y}");
  file.function("f(){x y}").may_be_constant = true;
  file.loop("x").may_be_constant = true;
  file.add("y", "z");
  const RewrittenFile result = rewrite(plan_of(file, true));
  const std::string line = result.text.substr(3);
  std::vector<std::string> probes;
  probes.reserve(result.probes.size());
  for (const Probe& probe : result.probes)
    probes.push_back(std::string(probe.is_switch ? "switch " : "counter ") + std::to_string(probe.index) +
                     " " + std::string(probe.region.in(file.source.text)) +
                     line.substr(probe.first_column - 1, probe.last_column + 1 - probe.first_column));
  EXPECT_THAT(probes, ElementsAre("counter 0 { CMUTATE_ENTER(CMUTATE_RUNNING && CMUTATE_ENTRY(11, 20))",
                                  "counter 1 x if (CMUTATE_RUNNING && CMUTATE_COUNT(21)) {} else ",
                                  "switch 0 y (CMUTATE_ON(10) ? (z) : ("));
}

TEST(Rewriter, KeepsAPlainBodyBesideOneWithManySwitches) {
  FakeFile file("a.c", "o\np\nf(k){\nw x y\n}\nz\n");
  file.function("f(k){\nw x y\n}");
  for (const char* body : {"o", "w", "x", "z"}) file.loop(body);
  for (const char* after : {"p", "z"}) file.after_branches.push_back(file.span_of(after).begin);
  file.after_branches.push_back(static_cast<std::uint32_t>(file.source.text.size()));
  file.add("k", "0");
  for (int count = 0; count < 2; ++count) file.add("y", "0");
  EXPECT_THAT(plan_of(file, true).gated, ElementsAre(false));
  file.add("y", "0");
  EXPECT_THAT(plan_of(file, false).gated, ElementsAre(false));

  FilePlan plan = plan_of(file, true);
  plan.switched.assign(4, false);
  plan.counted = {true, true, false, true, true};
  EXPECT_EQ(rewrite(plan).text,
            " if (CMUTATE_COUNT(21)) {} else o\np\nf(k){"
            " if (!CMUTATE_SET(14)) {\nw  if (CMUTATE_COUNT(23)) {} else x y\n} else {\n#line 3\n"
            " CMUTATE_ENTER(CMUTATE_ENTRY(14, 20))\nw  if (CMUTATE_COUNT(23)) {} else x y\n}}\n#line 6\n if "
            "(CMUTATE_COUNT(24)) {} else z\n");
  file.bodies[0].can_copy = false;
  EXPECT_THAT(plan_of(file, true).gated, ElementsAre(false));
}

} // namespace
} // namespace cmutate::test
