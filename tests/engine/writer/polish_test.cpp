#include "engine/writer/search/polish_values.hpp"
#include "tests/engine/writer/small_api.hpp"

#include <gmock/gmock.h>

namespace cmutate::writer {
namespace {

using Check = std::function<bool(const std::string&)>;

/// What becomes of a text that is parsed, if it must go on passing the check.
std::string
polished_text(const std::string& text, const Check& check = [](const std::string&) { return true; }) {
  const Api api = small_api::api();
  const std::vector<std::string> known{R"({"op":"add","path":"/key"})"};
  const auto holds = [&](const Scenario& calls) { return check(calls[0].arguments[0].text); };
  const Scenario whole = with_whole_texts({{small_api::parse, {{.text = text}}}}, api, holds);
  return with_telling_values(
             whole, api, known, [](const Scenario&) { return ScenarioRun(); }, holds)[0]
      .arguments[0]
      .text;
}

TEST(Polish, GivesATextValuesThatAReaderKnows) {
  EXPECT_EQ(polished_text("[1,1,1"), "[1,2,3]");
  EXPECT_EQ(polished_text(R"({"a":["a","a"]})"), R"({"a":["a","b"]})");
  EXPECT_EQ(polished_text(R"({"path":"a"})"), R"({"path":"/a"})");
  EXPECT_EQ(polished_text("[2147483711]"), "[3000000000]");
  EXPECT_EQ(polished_text(R"({"a":1," ":1})"), R"({"a":1,"b":1})");
  EXPECT_EQ(polished_text("a:\n\t"), "a:\n\tb");
  EXPECT_EQ(polished_text("1E1111"), "1e999");
  EXPECT_EQ(polished_text("<!\r>"), "<a>b\rc</a>");
}

TEST(Polish, ShortensAKeyInBothTextsThatMustShareIt) {
  const auto differ_in_case = [](const Scenario& calls) {
    const std::string& first = calls[0].arguments[0].text;
    const std::string& second = calls[1].arguments[0].text;
    return first != second && to_lower(first) == to_lower(second);
  };
  const Scenario calls = with_whole_texts(
      {{small_api::parse, {{.text = R"({"c\"Bd":1})"}}}, {small_api::parse, {{.text = R"({"c\"bd":1})"}}}},
      small_api::api(), differ_in_case);
  EXPECT_EQ(calls[0].arguments[0].text, R"({"B":1})");
  EXPECT_EQ(calls[1].arguments[0].text, R"({"b":1})");
}

TEST(Polish, GivesARefusedSeparatorSomethingOnEachSide) {
  const auto polished = [](const std::string& text) {
    const cmutate_log_record head{0, Observation::exception, CMUTATE_SAW_TEXT, 0};
    const auto run = [&](const Scenario&) { return ScenarioRun{.log = to_bytes(head)}; };
    return with_telling_values({{small_api::parse, {{.text = text}}}}, small_api::api(), {}, run,
                               [](const Scenario&) { return true; })[0]
        .arguments[0]
        .text;
  };
  EXPECT_EQ(polished("--- :"), "--- a: b");
  EXPECT_EQ(polished("*a ? "), "*a ? b");
  EXPECT_EQ(polished_text("--- :"), "--- :") << "nothing is thrown";
}

TEST(Polish, MakesZeroBytesDistinctWhereTheyAreStillRead) {
  Api api = small_api::api();
  api.callables[small_api::parse].parameters = {
      {.shape = Shape::array,
       .is_const = true,
       .scalars = {{ScalarKind::integer, "uint8_t", "unsigned char", 8}}}};
  const auto polished = [&](std::uint32_t ending) {
    const auto run = [&](const Scenario&) { return ScenarioRun{.ending = ending, .call = 1}; };
    return with_telling_values({{small_api::parse, {{.text = {'\x7F', 0, 0}}}}}, api, {}, run,
                               [](const Scenario&) { return true; })[0]
        .arguments[0]
        .text;
  };
  EXPECT_EQ(polished(CMUTATE_FINISHED), "\x7F\x01\x02");
  EXPECT_EQ(polished(CMUTATE_ABORTED), std::string({'\x7F', 0, 0}));
}

TEST(Polish, KeepsWhatTheKillDependsOn) {
  const auto has_high_surrogate = [](const std::string& text) { return contains(to_lower(text), "\\ud8"); };
  EXPECT_EQ(polished_text(R"("\ud8aa\uaaaa")", has_high_surrogate), R"("\uD800\u0041")");
  EXPECT_EQ(polished_text("[1,1", [](const std::string& text) { return text == "[1,1"; }), "[1,1");
}

} // namespace
} // namespace cmutate::writer
