#include "adapters/frameworks/frameworks.hpp"
#include "engine/select/lexical/lexical_targeting.hpp"

#include <gmock/gmock.h>

namespace cmutate {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;
using testing::IsEmpty;

class LexicalShop : public testing::Test {
protected:
  LexicalTargeting targeting() const {
    return {units, texts, settings,
            [](const std::string& start, const std::string& name) { return name.starts_with(start); },
            known_frameworks()};
  }

  std::vector<TestUnit> units = {{"unit::Sums.Total", "unit", "googletest", "Sums.Total"},
                                 {"unit::Sums.Tax", "unit", "googletest", "Sums.Tax"},
                                 {"unit::PriceListTest.Sorts", "unit", "googletest", "PriceListTest.Sorts"},
                                 {"plain", "plain"},
                                 {"DbScript", "DbScript"}};
  TestTexts texts = {
      .by_file = {{"tests/ledger_test.cpp", "#include <stock.h>\nusing namespace shop;\nWallet wallet;\n"
                                            "TEST(Sums, Total) { shop::Cart().total(); /* tax */ }\n"
                                            "TEST(Sums, Tax) { shop::tax(\"total\"); }\n"},
                  {"tests/other.cpp", "TEST(PriceListTest, Sorts) {}"},
                  {"tests/helpers.cpp", "void prepare() { connect(); }"},
                  {"tests/plain.c", "int main() { return tax(); }"}},
      .programs = {{"tests/ledger_test.cpp", "tests/other.cpp", "tests/helpers.cpp", "src/a.cpp"},
                   {"tests/plain.c"}},
      .program_by_test = {{"unit", 0}, {"plain", 1}}};
  Settings settings;
};

TEST_F(LexicalShop, ABodyThatMentionsTheFunctionOrItsClassIsChosen) {
  EXPECT_THAT(targeting().choose("src/a.cpp", "shop::tax"), FieldsAre(ElementsAre(1, 3), "mention"));
  for (const char* function :
       {"shop::Cart::total", "shop::Cart<shop::Wallet>::hidden", "shop::Cart::operator<"})
    EXPECT_THAT(targeting().choose("src/a.cpp", function).units, ElementsAre(0)) << function;
}

TEST_F(LexicalShop, HelpersCountForTheCasesThatTheyServe) {
  EXPECT_THAT(targeting().choose("src/a.cpp", "Wallet::pay").units, ElementsAre(0, 1));
  EXPECT_THAT(targeting().choose("src/a.cpp", "connect").units, ElementsAre(0, 1, 2));
}

TEST_F(LexicalShop, AWholeProgramHasAllItsCases) {
  units = {{"unit", "unit"}};
  EXPECT_THAT(targeting().choose("src/a.cpp", "total"), FieldsAre(ElementsAre(0), "mention"));
}

TEST_F(LexicalShop, NamesDecideWhereNothingIsMentioned) {
  EXPECT_THAT(targeting().choose("src/ledger.cpp", "shop::hidden"),
              FieldsAre(ElementsAre(0, 1), "file name"));
  EXPECT_THAT(targeting().choose("src/price_list-inl.h", ""), FieldsAre(ElementsAre(2), "file name"));
}

TEST_F(LexicalShop, MappingsAreAlwaysAdded) {
  settings.mappings = {{"src/db/**", {"Db"}}};
  EXPECT_THAT(targeting().choose("src/db/a.cpp", "total"), FieldsAre(ElementsAre(0, 4), "mention + mapping"));
  EXPECT_THAT(targeting().choose("src/db/a.cpp", "hidden"), FieldsAre(ElementsAre(4), "mapping"));
}

TEST_F(LexicalShop, TheFallbackIsAllOrNone) {
  EXPECT_THAT(targeting().choose("src/a.cpp", "shop::stock"),
              FieldsAre(ElementsAre(0, 1, 2, 3, 4), "fallback"));
  settings.fallback = LexicalFallback::unresolved;
  EXPECT_THAT(targeting().choose("src/a.cpp", "shop::stock"), FieldsAre(IsEmpty(), "unresolved"));
}

TEST_F(LexicalShop, TheBestGuessGoesByNameAndThenByAnyFunction) {
  const std::vector<Function> functions = {{"hidden"}, {"total"}};
  EXPECT_THAT(targeting().best_guess("src/price_list.cpp", functions), ElementsAre(2));
  EXPECT_THAT(targeting().best_guess("src/a.cpp", functions), ElementsAre(0));
  EXPECT_THAT(targeting().best_guess("src/a.cpp", {}), IsEmpty());
}

TEST_F(LexicalShop, TemplateArgumentsAndConversionsAreNotTheFunctionsName) {
  for (const char* function : {"Box<Pair<Wallet>>::total", "Cart::operator Wallet", "Wallet::Cart::hidden"})
    EXPECT_THAT(targeting().choose("src/a.cpp", function).units, ElementsAre(0)) << function;
  EXPECT_THAT(targeting().choose("src/a.cpp", "Box<Wallet>::total").units, ElementsAre(0));
}

TEST_F(LexicalShop, OnlyIncludesAreNoMentionAmongDirectives) {
  texts.by_file["tests/other.cpp"] = "#include <stock>\n#define SELL sell()\n#include <ship>\nbuy();\n"
                                     "TEST(PriceListTest, Sorts) {} operator";
  for (const char* function : {"sell", "buy"})
    EXPECT_THAT(targeting().choose("src/a.cpp", function).units, ElementsAre(2)) << function;
  for (const char* function : {"stock", "ship", "shop::hidden", "Box::operator+"})
    EXPECT_EQ(targeting().choose("src/a.cpp", function).rule, "fallback") << function;
}

TEST_F(LexicalShop, AUnitMayNameItsOwnFile) {
  units[4].file = "tests/plain.c";
  EXPECT_THAT(targeting().choose("src/a.cpp", "main").units, ElementsAre(3, 4));
}

TEST_F(LexicalShop, OnlyAKnownSuffixIsDroppedFromAFilesName) {
  EXPECT_THAT(targeting().choose("src/ledger_impl.h", "").units, ElementsAre(0, 1));
  EXPECT_EQ(targeting().choose("src/ledger_view.h", "").rule, "fallback");
  units[4].test = "impl";
  EXPECT_THAT(targeting().choose("src/impl.h", "").units, ElementsAre(4));
}

TEST_F(LexicalShop, MappingsMatchCasesTooAndOnlyForTheirFiles) {
  settings.mappings = {{"src", {"Sums.Tax", "Db"}}, {"src/db", {"Sums"}}};
  EXPECT_THAT(targeting().mapped_to("src/db/a.cpp"), ElementsAre(0, 1, 4));
  EXPECT_THAT(targeting().mapped_to("lib/a.cpp"), IsEmpty());
  EXPECT_THAT(targeting().choose("src/a.cpp", "tax").units, ElementsAre(1, 3, 4));
}

} // namespace
} // namespace cmutate
