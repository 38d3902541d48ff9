#include "adapters/frameworks/frameworks.hpp"
#include "engine/select/lexical/test_source.hpp"
#include "engine/support/text.hpp"

#include <gmock/gmock.h>
#include <rapidcheck.h>

namespace cmutate {
namespace {

using testing::ElementsAre;

std::vector<std::string> case_texts(std::string_view text) {
  const TestSource source(text, known_frameworks());
  std::vector<std::string> texts;
  for (const CaseBlock& block : source.cases()) texts.emplace_back(block.span.in(text));
  return texts;
}

TEST(TestSource, BracesInCommentsAndLiteralsDoNotEndACase) {
  const std::string first =
      "TEST(A, B) { f(\"}\\\"\", '}', 1'000, R\"x(})\")x\"); /* } */ // } \\\r\n } \r\n}";
  const std::string second = "TEST_F(A,\n C) { {} }";
  EXPECT_THAT(case_texts("\xEF\xBB\xBF" + first +
                         "\n// TEST(No, Case) {}\n#define M \\\n TEST(Nor, This) {}\n" + second),
              ElementsAre(first, second));
}

TEST(CaseIndex, NamesOnlyTheSourcesThatHoldACase) {
  CaseIndex index(known_frameworks());
  for (const char* text : {"TEST_P(Cart, Total) {}", "TEST(Cart, Empty) {}", "TEST(Cart, Total) {}"})
    index.add(TestSource(text, known_frameworks()));
  EXPECT_THAT(index.sources_of("Small/Cart.Total/2"), ElementsAre(0, 2));
  EXPECT_THAT(index.sources_of("Cart.Empty"), ElementsAre(1));
  EXPECT_THAT(index.sources_of("Cart.Full"), ElementsAre());
}

TEST(Lexemes, AMacroRightAfterAStringIsAnIdentifier) {
  const std::string_view text = "#define AT \"at \"HERE\na::b # 1.5f";
  std::vector<std::string> described;
  for (const Lexeme& lexeme : lex(text))
    described.push_back(std::string(lexeme.span.in(text)) +
                        (lexeme.kind == LexemeKind::identifier ? " name" : "") +
                        (lexeme.in_directive ? " directive" : ""));
  EXPECT_THAT(described,
              ElementsAre("# directive", "define name directive", "AT name directive", "\"at \" directive",
                          "HERE name directive", "a name", "::", "b name", "#", "1.5f"));
}

TEST(TestSource, ABraceInEachBranchOfAnIfCountsOnce) {
  const std::string opens = "TEST(A, B) {\n#if X\n if (a) {\n#else\n if (b) {\n#endif\n }\n}";
  const std::string closes = "TEST(A, C) { {\n#if X\n }\n#else\n }\n#endif\n f(); }";
  EXPECT_THAT(case_texts(opens + "\n" + closes), ElementsAre(opens, closes));
}

TEST(TestSource, ACaseWithoutAnEndIsNone) {
  EXPECT_THAT(case_texts("TEST(A, B) { {}\nTEST(A, C) {}"), ElementsAre("TEST(A, C) {}"));
}

TEST(TestSource, ListedNamesLeadToTheirBlocks) {
  const TestSource source(R"(
    TEST(Small, Sum) {}
    TEST_P(Cart, Sum) {}
    TYPED_TEST(Typed, Sum) {}
    TEST_CASE_METHOD(Fixture<int, 2>, "says \"hi\" " "twice", "[tag]") {}
    TEMPLATE_TEST_CASE("grows - fast", "", int) {}
    SCENARIO("pays") {}
    TEST_CASE_TEMPLATE("sized", T, int) {}
    BOOST_AUTO_TEST_SUITE(cart)
    BOOST_DATA_TEST_CASE_F(Fixture, sum, data::xrange(3)) {}
    BOOST_AUTO_TEST_SUITE_END()
    BOOST_AUTO_TEST_CASE_TEMPLATE(sum, T, Types) {})",
                          known_frameworks());
  const std::map<std::string, std::size_t> blocks = {
      {"Small.Sum", 0},        {"Small/Cart.Sum/2", 1},           {"Typed/0.Sum", 2},
      {"My/Typed/int.Sum", 2}, {"says \"hi\" twice", 3},          {"grows - fast - int", 4},
      {"  Scenario: pays", 5}, {"sized<std::pair<int, int>>", 6}, {"cart/sum/_1", 7},
      {"sum<int>", 8}};
  for (const auto& [listed, block] : blocks)
    EXPECT_THAT(source.blocks_of(listed), ElementsAre(block)) << listed;
  EXPECT_THAT(source.blocks_of("Small.Other"), testing::IsEmpty());
  EXPECT_THAT(source.blocks_of(""), testing::IsEmpty());
}

TEST(TestSource, TheCasesOfAnyTextFollowEachOtherWithinIt) {
  const std::vector<std::string> pieces = {"TEST(A, B)", "TEST_CASE(", "{",   "}", "(",  ")",
                                           "\"",         "R\"(",       "R\"", "'", "\\", "\n",
                                           "/*",         "*/",         "//",  "#", " "};
  EXPECT_TRUE(rc::check([&] {
    const std::string text =
        join(*rc::gen::container<std::vector<std::string>>(rc::gen::elementOf(pieces)), "");
    const TestSource source(text, known_frameworks());
    std::uint32_t end = 0;
    for (const CaseBlock& block : source.cases()) {
      RC_ASSERT(end <= block.span.begin);
      RC_ASSERT(block.span.in(text).ends_with('}'));
      end = block.span.end;
    }
  }));
}

TEST(TestSource, NamesNestedSuitesRawStringsAndPaddedTitles) {
  const TestSource source(R"x(
    BOOST_AUTO_TEST_SUITE_END()
    BOOST_AUTO_TEST_SUITE(a) BOOST_FIXTURE_TEST_SUITE(b, F)
    BOOST_AUTO_TEST_CASE(inner) {}
    TEST_CASE(R"y(raw \")y") {}
    TEST_CASE(" back\\slash\n ") { TEST(Not, Nested) {} })x",
                          known_frameworks());
  std::vector<std::string> names;
  for (const CaseBlock& block : source.cases()) names.push_back(block.name);
  EXPECT_THAT(names, ElementsAre("a/b/inner", R"(raw \")", R"(back\slash\n)"));
}

TEST(TestSource, AMacroWithoutANameOrABodyIsNoCase) {
  for (const char* text :
       {"TEST(A) {}", "TEST(A, B, C) {}", "TEST(A, B); {}", "TEST(A, B)() {}", "TEST{A, B} {}",
        "TEST_CASE(name) {} \"a\"", "TEST(A, B {}", "MY_TEST(A, B) {}", "}) TEST"})
    EXPECT_THAT(case_texts(text), testing::IsEmpty()) << text;
}

} // namespace
} // namespace cmutate
