#include "engine/mutants/exemptions/attachment.hpp"
#include "engine/mutants/exemptions/directives.hpp"
#include "engine/support/error.hpp"
#include "engine/support/text.hpp"
#include "tests/engine/mutants/analysis/snippets.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <rapidcheck.h>

namespace cmutate::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

struct Obeyed : Observer {
  explicit Obeyed(std::string_view code) {
    Workspace workspace;
    workspace.add("unit.cpp", code);
    workspace.request.mutation.operators = {"arithmetic,equality"};
    AnalysedFile file = workspace.analyse().files.at(0);
    obey_directives(file, "unit.cpp", *this);
    const LineIndex lines(file.source.text);
    for (const Mutant& mutant : file.source.mutants)
      if (mutant.exemption)
        exempt.push_back(fmt::format("{} {} {}: {}", lines.position(mutant.span.begin).line,
                                     mutant.operator_name, name_of(mutant.exemption->verdict),
                                     mutant.exemption->reason));
  }

  void warn(const std::string& message) override { warnings.push_back(message); }

  std::vector<int> exempt_lines() const {
    std::vector<int> lines(exempt.size());
    std::ranges::transform(exempt, lines.begin(), [](const std::string& each) { return std::stoi(each); });
    return lines;
  }

  std::vector<std::string> exempt;
  std::vector<std::string> warnings;
};

std::string refusal_of(const std::string& text) {
  AnalysedFile file{.source = {.text = text}};
  Observer silent;
  try {
    obey_directives(file, "unit.cpp", silent);
  } catch (const Error& error) {
    return error.what() + ("\n" + error.cure());
  }
  return {};
}

constexpr std::string_view on_lines = R"(void f(int a, int b) {
  a = a + b; // cmutate:disable
  a = a + b == 1; // cmutate:disable equality, logical: only in a log line
  /* cmutate:equivalent arithmetic -- b is 1 */ a = a * b;
  a = a + b; // NOLINT cmutate: disable
  a = a + sizeof "// cmutate:disable";
  a = a + b; // see `cmutate:disable`, docs/cmutate:usage, and cmutate::run
}
)";

TEST(Directives, OnALineOfCodeTheyHoldForTheMutantsThatStartOnIt) {
  const Obeyed obeyed(on_lines);
  EXPECT_THAT(obeyed.exempt,
              ElementsAre("2 arithmetic ignored: switched off by cmutate:disable",
                          "3 equality ignored: switched off by cmutate:disable: only in a log line",
                          "4 arithmetic equivalent: marked by cmutate:equivalent: b is 1",
                          "5 arithmetic ignored: switched off by cmutate:disable"));
  EXPECT_THAT(obeyed.warnings, IsEmpty());
}

TEST(Directives, AByteOrderMarkAndCrlfChangeNothing) {
  const std::string code =
      "// cmutate:disable arithmetic\nint g(int a) { return a + 1; }\n" + std::string(on_lines);
  const Obeyed saved(std::string(byte_order_mark) + replace_all(code, "\n", "\r\n"));
  EXPECT_EQ(saved.exempt, Obeyed(code).exempt);
  EXPECT_THAT(saved.exempt_lines(), ElementsAre(2, 4, 5, 6, 7));
}

TEST(Directives, InTheCommentAboveAFunctionTheyHoldForAllOfIt) {
  const Obeyed obeyed(R"(// cmutate:disable -- generated
// More words.
template <class T>
int f(int a) {
  return a + 1;
}
int g(int a) { return a + 1; }
struct Box {
  /**
   * cmutate:disable

   */
  [[deprecated]]
  Box(int a) : n{a + 1} { n = n * a; }
  int n;
};
#if 0
// cmutate:disable
int h(int a) { return a + 1; }
#endif)");
  EXPECT_THAT(obeyed.exempt_lines(), ElementsAre(5, 14, 14));
  EXPECT_THAT(obeyed.warnings, IsEmpty());
}

TEST(Directives, OneThatIsAttachedToNothingWarns) {
  const Obeyed obeyed(R"(// cmutate:disable

int f(int a) {
  // cmutate:disable
  if (a) { return a + 1; }
  // cmutate:equivalent
  return a + 2;
}
// cmutate:disable
struct Box { int g(int a) { return a + 3; } };
int h(int a) // cmutate:disable
{ return a + 4; }
// cmutate:disable)");
  EXPECT_THAT(obeyed.exempt, IsEmpty());
  EXPECT_THAT(obeyed.warnings,
              ElementsAre(HasSubstr("unit.cpp:1: this cmutate:disable is attached to nothing"),
                          HasSubstr("unit.cpp:4:"), HasSubstr("unit.cpp:6:"), HasSubstr("unit.cpp:9:"),
                          HasSubstr("unit.cpp:13:"), HasSubstr("unit.cpp:11:")));
}

TEST(Directives, ARegionHoldsFromItsStartToItsEndAndALineInItKeepsItsOwnReason) {
  EXPECT_THAT(Obeyed(R"(void f(int a) {
  a = a + 1;
  // cmutate:disable-start arithmetic: tuning
  a = a + 2 == 3;
  a = a + 4; // cmutate:disable: own
  // cmutate:disable-end
  a = a + 5;
})")
                  .exempt,
              ElementsAre("4 arithmetic ignored: switched off by cmutate:disable-start: tuning",
                          "5 arithmetic ignored: switched off by cmutate:disable: own"));
}

TEST(Directives, MistakesAreRefusedWithFileAndLine) {
  EXPECT_THAT(
      refusal_of("\nint a; // cmutate:disable arithmetics"),
      testing::AllOf(HasSubstr("unit.cpp:2: there is no operator"), HasSubstr("Did you mean arithmetic?")));
  EXPECT_THAT(refusal_of("// cmutate:disable because it is slow"), HasSubstr("A reason goes after a colon"));
  EXPECT_THAT(refusal_of("/*\n\n cmutate:disabel */"),
              HasSubstr("unit.cpp:3: there is no directive cmutate:disabel"));
  EXPECT_THAT(refusal_of("\n// cmutate:disable-start\n"),
              HasSubstr("unit.cpp:2: this cmutate:disable-start is never ended"));
  EXPECT_THAT(refusal_of("// cmutate:disable-end"),
              HasSubstr("unit.cpp:1: this cmutate:disable-end ends no region"));
  EXPECT_THAT(refusal_of("// cmutate:disable-start\n// cmutate:disable-start\n// cmutate:disable-end\n// "
                         "cmutate:disable-end"),
              HasSubstr("unit.cpp:2: this cmutate:disable-start is within the region that begins on line 1"));
}

TEST(Directives, MullsCommentsAreHonoured) {
  EXPECT_THAT(Obeyed(R"(void f(int a) {
  a = a + 1; // mull-ignore
  a = a + 1 == 2; // mull-ignore: cxx_eq_to_ne
  // mull-ignore-next: cxx_add_to_sub
  a = a + 1 == 2;
  // mull-off
  a = a + 1;
  // mull-on
  a = a + 1;
  // mull-off: a_mutator_of_tomorrow
  a = a + 1;
})")
                  .exempt_lines(),
              ElementsAre(2, 3, 5, 7, 11));
}

TEST(Directives, MullsMutatorsStandForTheOperatorsThatMakeTheirEdits) {
  const std::map<std::string, std::string> expected = {
      {"cxx_add_assign_to_sub_assign", "compound-assignment"},
      {"cxx_rem_to_div", "arithmetic"},
      {"cxx_and_to_or", "bitwise"},
      {"cxx_xor_to_or", "bitwise"},
      {"cxx_lshift_to_rshift", "shift"},
      {"cxx_le_to_lt", "relational-boundary"},
      {"cxx_ge_to_lt", "relational-negation"},
      {"cxx_post_inc_to_post_dec", "increment"},
      {"cxx_assign_const", "assignment-value"},
      {"cxx_logical_or_to_and", "logical negation-removal"},
      {"cxx_bitwise_not_to_noop", "unary-removal"},
      {"cxx_arithmetic_assignment", "compound-assignment"},
      {"cxx_init_const", "assignment-value"},
      {"cxx_decrement", "increment"},
      {"cxx_remove_negation", "negation-removal"},
      {"cxx_remove_void_call", "void-call-removal"},
      {"cxx_replace_scalar_call", "call-result"},
      {"cxx_calls", "void-call-removal call-result"},
      {"cxx_bitwise", "bitwise shift unary-removal"},
      {"cxx_gt_to_ge", "relational-boundary"},
      {"cxx_boundary", "relational-boundary"},
      {"cxx_ne_to_eq", "equality"},
      {"cxx_comparison", "equality relational-negation"},
      {"cxx_arithmetic", "arithmetic unary-removal"},
      {"negate_mutator", "condition-negation"},
      {"scalar_value_mutator", "integer-literal float-literal"}};
  for (const auto& [mutator, names] : expected)
    EXPECT_EQ(join(operators_for_mull(mutator), " "), names) << mutator;
}

TEST(Directives, AnyTextIsObeyedOrRefusedWithItsLine) {
  const auto piece = rc::gen::element<std::string>("//", "/*", "*/", "\n", "\r\n", " ", "\"", "\\", "{", "}",
                                                   "(", ";", ":", "--", "#", "cmutate:", "disable", "-start",
                                                   "-end", "mull-off", "mull-ignore-next", "R\"(", "\xff");
  EXPECT_TRUE(rc::check([&] {
    const std::string refusal = refusal_of(join(*rc::gen::container<std::vector<std::string>>(piece), ""));
    RC_ASSERT(refusal.empty() || refusal.starts_with("unit.cpp:"));
  }));
}

} // namespace
} // namespace cmutate::test
