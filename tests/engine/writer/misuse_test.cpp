#include "engine/writer/calls/text_shape.hpp"
#include "engine/writer/search/misuse.hpp"
#include "engine/writer/search/other_objects.hpp"
#include "engine/writer/search/shrink_text.hpp"
#include "engine/writer/search/written_structure.hpp"
#include "tests/engine/writer/small_api.hpp"

#include <gmock/gmock.h>

namespace cmutate::writer {
namespace {

using small_api::result_of;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// For calls that all succeed. The test frees the objects of the first two.
Flaws misuse(const Scenario& calls) {
  return misuse_by_calls(calls, {.releases = {0, 1}}, -1, small_api::api());
}

ScenarioCall parse(const std::string& text) {
  return {small_api::parse, {{.text = text}}};
}

TEST(Misuse, IsNotFoundInOrdinaryCalls) {
  EXPECT_THAT(misuse({parse("[1]"),
                      {small_api::create},
                      {small_api::insert, {result_of(0), {}, result_of(1)}},
                      {small_api::print, {result_of(0)}}}),
              IsEmpty());
}

TEST(Misuse, IsTheUseOfADeletedItem) {
  EXPECT_THAT(misuse({{small_api::create},
                      parse("[1]"),
                      {small_api::insert, {result_of(0), {}, result_of(1)}},
                      {small_api::first, {result_of(1)}},
                      {small_api::erase, {result_of(1), result_of(3)}},
                      {small_api::size, {result_of(3)}}}),
              ElementsAre(HasSubstr("deleted")));
}

TEST(Misuse, IsTheUseOfAnItemThatACopyHasReplaced) {
  const auto asks_item_of = [](int list) {
    return misuse({parse("[1]"),
                   parse("[2]"),
                   {small_api::first, {result_of(list)}},
                   {small_api::copy_to, {result_of(0), result_of(1)}},
                   {small_api::size, {result_of(2)}}});
  };
  EXPECT_THAT(asks_item_of(0), IsEmpty());
  EXPECT_THAT(asks_item_of(1), ElementsAre(HasSubstr("deleted")));
}

TEST(Misuse, IsTheUseOfAReplacedItemThatAHandleHasGiven) {
  EXPECT_THAT(misuse({parse("[1]"),
                      parse("[2]"),
                      {small_api::first, {result_of(1)}},
                      {small_api::cursor, {result_of(2)}},
                      {small_api::item_at, {result_of(3)}},
                      {small_api::copy_to, {result_of(0), result_of(1)}},
                      {small_api::size, {result_of(4)}}}),
              ElementsAre(HasSubstr("deleted")));
}

TEST(Misuse, IsTheUseOfACopyThatItsNewOwnerHasReplaced) {
  Api api = small_api::api();
  api.callables.push_back({.name = "list_clone",
                           .parameters = {small_api::list("item"), small_api::list("owner")},
                           .result = small_api::list(),
                           .words = {"list", "clone"}});
  const auto overwriting = [&](int target) {
    const Scenario calls{parse("[1]"),
                         parse("[2]"),
                         {small_api::item_at + 1, {result_of(0), result_of(1)}},
                         {small_api::copy_to, {result_of(1 - target), result_of(target)}},
                         {small_api::size, {result_of(2)}}};
    return misuse_by_calls(calls, {.releases = {0, 1}}, -1, api);
  };
  EXPECT_THAT(overwriting(1), testing::Contains(HasSubstr("deleted")));
  EXPECT_THAT(overwriting(0), testing::Not(testing::Contains(HasSubstr("deleted"))));
}

TEST(Misuse, IsToInsertTheItemOfAnotherList) {
  EXPECT_THAT(misuse({parse("[1]"),
                      parse("[2]"),
                      {small_api::first, {result_of(1)}},
                      {small_api::insert, {result_of(0), {}, result_of(2)}}}),
              ElementsAre(HasSubstr("owns it")));
}

TEST(Misuse, GoesOnceACallGetsAnObjectOfItsOwn) {
  const Api api = small_api::api();
  Random random(1);
  ValueMaker values(api, random, [](std::string&) {});
  const auto flaws_of_insert = [](const Scenario& calls) -> std::optional<std::size_t> {
    if (calls.back().callable != small_api::insert) return std::nullopt;
    return misuse_by_calls(calls, {.releases = {0}}, -1, small_api::api()).size();
  };
  EXPECT_EQ(
      with_own_objects({parse("[1]"),
                        {small_api::first, {result_of(0)}},
                        {small_api::insert, {result_of(0), {}, result_of(1)}}},
                       api, values, flaws_of_insert),
      (Scenario{parse("[1]"), {small_api::create}, {small_api::insert, {result_of(0), {}, result_of(1)}}}));
}

TEST(Misuse, IsAnObjectThatPlaysNoPart) {
  EXPECT_THAT(misuse({parse("[1]"), parse("[2]"), {small_api::size, {result_of(1)}}}),
              ElementsAre(HasSubstr("two things")));
}

TEST(Misuse, IsMalformedTextThatIsAccepted) {
  for (const char* text : {"[1", "1]", "\"a", "<a>", "a</a>", R"("\u1 ")", R"({"a":1,"a":2})", R"({"":1})",
                           "<a>&#;</a>", "\x01"})
    EXPECT_THAT(misuse({parse(text)}), ElementsAre(HasSubstr("malformed"))) << text;
  for (const char* text :
       {"", "a", "[\"[\"]", "<a b='c'><d/>&amp;&#x41;</a>", R"({"a":{"a":"\u00e9"}})", "a\tb\n"})
    EXPECT_THAT(misuse({parse(text)}), IsEmpty()) << text;
}

TEST(Misuse, IsAStreamOfPartsThatMakeNoDocument) {
  const Operand stream{.shape = Shape::object, .passing = Passing::reference, .class_key = "Writer"};
  const Scalar mark{ScalarKind::enumeration,
                    "Mark",
                    "Mark",
                    32,
                    true,
                    {{"BeginMap", 0}, {"EndMap", 1}, {"LongKey", 2}, {"BeginDoc", 3}, {"EndDoc", 4}}};
  Api api{.callables = {{.form = CallForm::constructor, .name = "Writer::Writer"}}};
  for (const Scalar& type : {Scalar{ScalarKind::text}, mark})
    api.callables.push_back({.name = "operator<<", .parameters = {stream, small_api::scalar(type)}});
  // An `a` is a text, and a digit the mark of that value.
  const auto writing = [](std::string_view parts) {
    Scenario calls{{0}};
    for (const char part : parts)
      calls.push_back({part == 'a' ? 1U : 2U, {result_of(0), {.number = part - '0'}}});
    return calls;
  };
  for (const char* parts : {"0a1", "021", "0aaa1"})
    EXPECT_TRUE(leaves_key_without_value(writing(parts), api)) << parts;
  for (const char* parts : {"01", "0aa1", "02aa1"})
    EXPECT_FALSE(leaves_key_without_value(writing(parts), api)) << parts;
  for (const char* parts : {"aa", "01a", "3aa4"})
    EXPECT_TRUE(writes_two_roots(writing(parts), -1, api)) << parts;
  for (const char* parts : {"a", "0aa1", "a3a4"})
    EXPECT_FALSE(writes_two_roots(writing(parts), -1, api)) << parts;
  EXPECT_FALSE(writes_two_roots(writing("a1a"), 2, api));
  api.callables.pop_back();
  EXPECT_FALSE(writes_two_roots(writing("aa"), -1, api)) << "a stream of plain text";
}

TEST(TextShape, CompletesWhatIsOpenAtEitherEnd) {
  EXPECT_EQ(balanced(R"({"a":["b)"), R"({"a":["b"]})");
  EXPECT_EQ(balanced("x</b></a>"), "<a><b>x</b></a>");
}

TEST(TextShape, ShrinksTwoDocumentsTogether) {
  Scenario calls{parse(R"({"Width":true,"Height":[7,8],"title":"x"})"),
                 parse(R"({"Width":true,"Height":[7,8],"title":"x"})")};
  const auto keeps_the_eight = [&](Scenario candidate) {
    const std::string& text = candidate[0].arguments[0].text;
    if (candidate == calls || candidate[0] != candidate[1] || !contains(text, "8") || !text.starts_with('{'))
      return false;
    calls = std::move(candidate);
    return true;
  };
  for (int round = 0; round < 3; ++round) simplify_texts(calls, small_api::api(), keeps_the_eight);
  EXPECT_EQ(calls[1].arguments[0].text, R"({"a":[8]})");
}

} // namespace
} // namespace cmutate::writer
