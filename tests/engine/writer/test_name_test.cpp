#include "engine/writer/naming/document_words.hpp"
#include "engine/writer/naming/input_words.hpp"
#include "engine/writer/naming/test_name.hpp"
#include "engine/writer/naming/text_words.hpp"
#include "tests/engine/writer/small_api.hpp"

#include <gmock/gmock.h>

#include <random>

namespace cmutate::writer {
namespace {

using small_api::result_of;

/// The last call gives `result`, and the mutant is in a function that no test can call.
Behaviour behaviour(const Scenario& calls, int subject, const Value& result) {
  const int last = static_cast<int>(calls.size()) - 1;
  return behaviour_of(
      {.recorded = {calls, {{last, Observation::result, result}}}, .function = "helper", .subject = subject},
      small_api::api());
}

Behaviour failed_parse(const std::string& text) {
  return behaviour({{small_api::parse, {{.text = text}}}}, 0, {.is_null = true});
}

Behaviour failed_insert(const Value& index, const Value& item) {
  return behaviour(
      {{small_api::create}, {small_api::create}, {small_api::insert, {result_of(0), index, item}}}, 2, {});
}

std::string sentence(const std::vector<Behaviour>& all) {
  const std::optional<Title> title = common_title(all);
  return title ? title->sentence() : "none";
}

TEST(TestName, SaysTheOutcomeAndWhatStandsOutAboutTheInput) {
  EXPECT_EQ(sentence({failed_parse("[1")}), "list_parse returns null for unclosed bracket");
  EXPECT_EQ(sentence({failed_parse("\"\\udcaa\"")}), "list_parse returns null for unpaired low surrogate");
  EXPECT_EQ(sentence({failed_insert({.number = -1}, result_of(1))}), "list_insert rejects negative index");
  EXPECT_EQ(title_of(failed_insert({.number = 1}, {.is_null = true})).sentence(true),
            "list_insert should reject null item");
  EXPECT_EQ(
      sentence({behaviour({{small_api::parse, {{.text = "\"\\u00e9\""}}}, {small_api::print, {result_of(0)}}},
                          0, {.text = "\"\xC3\xA9\""})}),
      "list_parse decodes Unicode escape");
}

TEST(TestName, JoinsOnlyCasesOfWhichOneSentenceIsTrue) {
  EXPECT_EQ(sentence({failed_parse("[1"), failed_parse("{")}),
            "list_parse returns null for unclosed bracket and brace");
  EXPECT_EQ(sentence({failed_parse("[1"), failed_insert({.number = -1}, result_of(1))}), "none");
  EXPECT_EQ(sentence({failed_insert({.number = -1}, result_of(1)),
                      failed_insert({.number = 1}, {.is_null = true})}),
            "none");
}

TEST(TestName, IsVagueIfItLeavesOutWhatIsSpecialAboutAText) {
  const auto size_of_first = [](const std::string& text) {
    return behaviour({{small_api::parse, {{.text = text}}},
                      {small_api::first, {result_of(0)}},
                      {small_api::size, {result_of(1)}}},
                     2, {.number = 1});
  };
  EXPECT_FALSE(size_of_first(R"([["a"]])").is_vague);
  EXPECT_TRUE(size_of_first(R"([["a%"]])").is_vague);
}

TEST(TestName, IsVagueIfShrinkingHasLeftManyItems) {
  const auto printed = [](const std::string& text) {
    return behaviour({{small_api::parse, {{.text = text}}}, {small_api::print, {result_of(0)}}}, 1,
                     {.text = text});
  };
  EXPECT_FALSE(printed("[1,2,3]").is_vague);
  EXPECT_TRUE(printed("[1,2,3,4,5]").is_vague);
}

TEST(Accident, IsWhatBecomesOfAQuirkyText) {
  const auto is_accidental = [](const std::string& text) {
    const Scenario calls{{small_api::parse, {{.text = text}}}, {small_api::print, {result_of(0)}}};
    return behaviour_of({.recorded = {calls, {{.call = 1, .value = {.text = text}}}},
                         .function = "helper",
                         .kinds = {"", "list"}},
                        small_api::api())
        .is_accidental;
  };
  for (const char* text : {R"(["/a~b"])", R"({" a":1})", R"("\q")", "<!>"})
    EXPECT_TRUE(is_accidental(text)) << text;
  for (const char* text : {R"(["/a~0b"])", R"({"a":1})", R"("\n")"})
    EXPECT_FALSE(is_accidental(text)) << text;
}

TEST(Accident, IsAnEscapedSlashThatComesOutAsATilde) {
  const auto is_accidental = [](const std::string& shown) {
    return behaviour({{small_api::parse, {{.text = R"(["/~1~0"])"}}}, {small_api::print, {result_of(0)}}}, 0,
                     {.text = shown})
        .is_accidental;
  };
  EXPECT_TRUE(is_accidental(R"(["~~"])"));
  EXPECT_FALSE(is_accidental(R"(["/~"])"));
}

TEST(Accident, IsARefusalWhoseCauseIsUnknown) {
  KillingScenario refused{
      .recorded = {{{small_api::parse, {{.text = R"({"a"a1})"}}}}, {{.value = {.is_null = true}}}},
      .function = "parse_object"};
  EXPECT_TRUE(behaviour_of(refused, small_api::api()).is_accidental);
  EXPECT_TRUE(failed_parse("\xEF\xBB\xBF[]").is_accidental);
  refused.faulty_character = "missing colon";
  const Behaviour named = behaviour_of(refused, small_api::api());
  EXPECT_FALSE(named.is_accidental);
  EXPECT_EQ(sentence({named}), "list_parse returns null for missing colon");
}

TEST(Accident, IsTheCheckOfAFieldOnlyWhereTheWholeCanBeShown) {
  Api api = small_api::api();
  api.callables[small_api::size].form = CallForm::field;
  const KillingScenario reading{
      .recorded = {{{small_api::parse, {{.text = "1"}}}, {small_api::size, {result_of(0)}}}, {{.call = 1}}},
      .function = "helper"};
  EXPECT_TRUE(behaviour_of(reading, api).is_accidental);
  api.callables[small_api::print] = api.callables[small_api::size];
  EXPECT_FALSE(behaviour_of(reading, api).is_accidental);
}

TEST(Accident, IsASizeThatNeedsSixtyFourBits) {
  Api api = small_api::api();
  api.callables[small_api::insert].parameters[1].scalars = {
      {ScalarKind::integer, "size_t", "unsigned long", 64}};
  const auto is_accidental = [&](std::int64_t index) {
    const Scenario calls{{small_api::create},
                         {small_api::create},
                         {small_api::insert, {result_of(0), {.number = index}, result_of(1)}}};
    return behaviour_of({.recorded = {calls, {{2}}}, .function = "list_insert", .subject = 2}, api)
        .is_accidental;
  };
  EXPECT_FALSE(is_accidental(65536));
  EXPECT_TRUE(is_accidental(std::int64_t{1} << 31));
  EXPECT_TRUE(is_accidental(std::int64_t{1} << 62));
  EXPECT_FALSE(is_accidental(-1)); // SIZE_MAX
  EXPECT_TRUE(is_accidental(std::int64_t{1} << 32));
  EXPECT_FALSE(is_accidental(INT64_MIN)); // SIZE_MAX / 2 + 1
  EXPECT_TRUE(is_accidental(INT64_MAX - 1));
}

TEST(Accident, IsOneErrorForATextWithTwoFaults) {
  const auto is_accidental = [](const std::string& text, const std::string& message) {
    const Value thrown{.text = "Error", .items = {{.text = message}}};
    return behaviour_of(
               {.recorded = {{{small_api::parse, {{.text = text}}}}, {{0, Observation::exception, thrown}}},
                .function = "helper"},
               small_api::api())
        .is_accidental;
  };
  EXPECT_FALSE(is_accidental("[,]", "unknown token"));
  EXPECT_TRUE(is_accidental("[,", "unknown token"));
  EXPECT_TRUE(is_accidental(R"("a"a,)", "unknown token"));
  EXPECT_FALSE(is_accidental("[a", "end of list not found"));
  EXPECT_FALSE(is_accidental("]", "unmatched bracket"));
  EXPECT_FALSE(is_accidental(R"("a"b)", "character after closing quote"));
  EXPECT_TRUE(is_accidental("[][", "end of list not found"));
}

TEST(TestName, SaysThatACopyOmitsTheItemsOfAParsedDocument) {
  Api api = small_api::api();
  api.callables[small_api::copy_to] = {
      .name = "list_duplicate",
      .parameters = {small_api::list("list"),
                     small_api::scalar({ScalarKind::boolean, "bool", "bool", 8}, "recurse")},
      .result = small_api::list(),
      .words = {"list", "duplicate"}};
  const auto name_for = [&](const std::string& text) {
    const Scenario calls{{small_api::parse, {{.text = text}}},
                         {small_api::copy_to, {result_of(0), {}}},
                         {small_api::print, {result_of(1)}}};
    return sentence({behaviour_of({.recorded = {calls, {{.call = 2, .value = {.text = "[]"}}}},
                                   .function = "list_duplicate",
                                   .subject = 1},
                                  api)});
  };
  EXPECT_EQ(name_for("[1]"), "list_duplicate omits the items with recurse off");
  EXPECT_THAT(name_for("[]"), testing::StartsWith("list_duplicate copies"));
}

TEST(TestName, SaysHowTwoNumbersDiffer) {
  EXPECT_EQ(special_difference("1", "1.5"), "numbers that differ only in their fraction");
  EXPECT_EQ(special_difference("1", "2.5"), "");
  EXPECT_EQ(special_difference("2147483647", "2147483648"), "");
  EXPECT_EQ(special_difference("[3000000000]", "[4000000000]"), "different numbers beyond int range");
}

TEST(TestName, ListsNoInputsOfWhichSomeArePlain) {
  const auto formatting = [](const std::string& input) {
    return Behaviour{.function = "format_size",
                     .verb = "handle",
                     .input = input,
                     .varied = "size",
                     .is_direct = true,
                     .is_plain = true};
  };
  EXPECT_EQ(sentence({formatting("size 0"), formatting("size 1024")}), "format_size handles size 0 and 1024");
  EXPECT_EQ(sentence({formatting("plain size"), formatting("size 1024")}),
            "format_size handles several kinds of size");
}

TEST(TestName, ListsAFewKindsOfItem) {
  std::vector<Behaviour> copies;
  const auto name_with = [&](const std::string& input) {
    copies.push_back({.function = "copy",
                      .verb = "leak",
                      .object = "nothing",
                      .link = "for",
                      .input = input,
                      .category = several_kinds,
                      .counts_allocations = true});
    return sentence(copies);
  };
  name_with("sorted map");
  name_with("array of two items");
  EXPECT_EQ(name_with("tag"), "copy leaks nothing for map and array and tag");
  name_with("string");
  EXPECT_EQ(name_with("number"), "copy leaks nothing for several kinds of item");
}

TEST(TestName, JoinsNoCasesWhoseObjectsComeFromBytes) {
  const auto name_for = [](bool loads_bytes) {
    Behaviour map{.function = "copy", .verb = "copy", .input = "sorted map", .is_direct = true};
    Behaviour list = map;
    list.input = "sorted list";
    map.loads_bytes = loads_bytes;
    return sentence({map, list});
  };
  EXPECT_EQ(name_for(false), "copy copies sorted map and list");
  EXPECT_EQ(name_for(true), "none");
}

TEST(Accident, IsTheCapacityOfAParsedObject) {
  Api api = small_api::api();
  const KillingScenario reading{
      .recorded = {{{small_api::parse, {{.text = "[1]"}}}, {small_api::size, {result_of(0)}}}, {{.call = 1}}},
      .function = "helper"};
  EXPECT_FALSE(behaviour_of(reading, api).is_accidental);
  api.callables[small_api::size].words = {"list", "capacity"};
  EXPECT_TRUE(behaviour_of(reading, api).is_accidental);
}

TEST(Accident, IsABlankThatAMinifierLeaves) {
  Api api = small_api::api();
  api.callables[small_api::parse].words = {"minify"};
  api.callables[small_api::parse].result = api.callables[small_api::print].result;
  const auto is_accidental = [&](const std::string& output) {
    return behaviour_of(
               {.recorded = {{{small_api::parse, {{.text = "[1] "}}}}, {{.value = {.text = output}}}}}, api)
        .is_accidental;
  };
  EXPECT_FALSE(is_accidental("[1]"));
  EXPECT_TRUE(is_accidental("[1] "));
}

TEST(TestName, IsLessClearIfItsCasesMustBypassTheFixture) {
  const auto clarity = [](const std::string& first, const std::string& second, bool has_fixture) {
    const auto setting = [&](const std::string& verb, const std::string& input) {
      return Behaviour{.function = "set_mode",
                       .verb = verb,
                       .input = input,
                       .is_direct = true,
                       .has_fixture = has_fixture};
    };
    return common_title(std::vector{setting(first, "mode 2"), setting(second, "mode 3")}).value().clarity;
  };
  EXPECT_EQ(clarity("accept", "accept", false), 1);
  EXPECT_EQ(clarity("accept", "reject", true), 1);
  EXPECT_LT(clarity("accept", "accept", true), 0.5);
}

TEST(TestName, IsFoundAgainInEverySpelling) {
  const Title title = title_of(failed_parse("[1"));
  EXPECT_TRUE(title.is_spelled_as("test_list_parse_should_return_null_for_unclosed_bracket"));
  EXPECT_TRUE(title.is_spelled_as("ListParseReturnsNullForUnclosedBracket"));
  EXPECT_FALSE(title.is_spelled_as("skip_list_parse_returns_null_for_unclosed_bracket"));
  EXPECT_FALSE(title.is_spelled_as("list_parse_returns_null_for_unclosed_bracket_and_brace"));
}

TEST(TestName, SaysHowTwoDocumentsDiffer) {
  EXPECT_EQ(difference_words("{}", R"({"a":{"b":1}})"), "added key");
  EXPECT_EQ(difference_words(R"({"a":{"b":1,"c":1}})", R"({"a":{}})"), "removed nested keys");
  EXPECT_EQ(difference_words(R"({"a":1})", R"({"b":1})"), "added key and removed key");
  EXPECT_EQ(difference_words(R"({"a":","})", R"({"a":2})"), "changed value");
  EXPECT_EQ(difference_words("[1]", "[1,2]"), "added item");
  EXPECT_EQ(difference_words("[1,[1]]", "[2,[1]]"), "changed value");
  EXPECT_EQ(difference_words(R"({"a":1,"b":2})", R"({"b":2,"a":1})"), "");
  EXPECT_EQ(difference_words("[1]", "{}"), "");
  EXPECT_EQ(difference_words(R"({"a\"":1})", R"({"a\"":1,"b":1})"), "added key");
  EXPECT_EQ(special_difference(R"({"a":1})", R"({"A":2})"), keys_in_another_case);
  EXPECT_EQ(special_difference(R"({"a":1})", R"({"B":1})"), "");
  EXPECT_EQ(special_difference("[5E9]", "[6000000000]"), "different numbers beyond int range");
  EXPECT_EQ(document_words("[1e300]", "list"), "list with huge number");
}

TEST(TestName, HoldsNothingOfATextButWords) {
  std::mt19937 random(1);
  for (int left = 500; left > 0; --left) {
    std::string text;
    for (std::size_t size = random() % 9; size > 0; --size)
      text += random() % 4 == 0 ? static_cast<char>(1 + (random() % 255))
                                : std::string_view("*/\\\"{}[]<>:,\nau1")[random() % 16];
    for (const std::string& words :
         {sentence({failed_parse(text)}), message_words(text), document_words(text, "list")})
      EXPECT_THAT(words, testing::MatchesRegex("[a-zA-Z0-9_ ]*")) << text;
  }
}

} // namespace
} // namespace cmutate::writer
