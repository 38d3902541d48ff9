#include "engine/diff/code_match.hpp"

#include <gmock/gmock.h>

namespace cmutate {
namespace {

const std::string fee = R"(int fee(const int* weight, int limit) {
  if (weight == NULL) return 0;
  int rest = *weight - limit;
  if (rest < 0) return 0;
  return rest * rate(limit);
}
)";
const std::string tax = "int tax(int net) { if (net > 9) return 0; return net / 5; }\n";

std::string replaced(std::string text, const std::string& before, const std::string& after) {
  for (std::size_t at = 0; (at = text.find(before, at)) != std::string::npos; at += after.size())
    text.replace(at, before.size(), after);
  return text;
}

/// The tokens of `now` that have no place in `before`.
std::string changed_tokens(const FileTexts& before, const FileTexts& now) {
  const CodeMatch match(before, now);
  std::string changed;
  for (const auto& [name, text] : now) {
    const Tokens tokens(text);
    for (TokenIndex index = 0; index < tokens.size(); ++index)
      if (!tokens.is(index, {"(", ")", "{", "}", ";", "if"}) && match.find(name, tokens.span(index)).empty())
        changed.append(changed.empty() ? "" : " ").append(tokens[index]);
  }
  return changed;
}

std::string changed_by(const std::string& before, const std::string& after) {
  return changed_tokens({{"a.c", fee + tax}}, {{"a.c", replaced(fee, before, after) + tax}});
}

TEST(CodeMatch, LayoutCommentsAndBracesChangeNothing) {
  EXPECT_EQ(changed_by("\n", " /* note */\r\n\r\n\t"), "");
  EXPECT_EQ(changed_by(" return 0;", "\n{\nreturn 0;\n}"), "");
  EXPECT_EQ(changed_tokens({{"a.c", fee}}, {{"a.c", "\xEF\xBB\xBF" + fee}}), "");
}

TEST(CodeMatch, RenamedFunctionsAndVariablesChangeNothing) {
  EXPECT_EQ(changed_by("weight", "grams"), "");
  EXPECT_EQ(changed_by("rest", "excess"), "");
  const std::string caller = "int total(int w) { return fee(&w, 3) + 1; }\n";
  EXPECT_EQ(changed_tokens({{"a.c", fee}, {"b.c", caller}}, {{"a.c", replaced(fee, "fee", "charge")},
                                                             {"b.c", replaced(caller, "fee", "charge")}}),
            "");
}

TEST(CodeMatch, CodeIsFollowedToAnotherFileEvenIfItIsRenamedToo) {
  EXPECT_EQ(changed_tokens({{"a.c", fee + tax}}, {{"a.c", tax}, {"b.c", fee}}), "");
  const std::string renamed =
      replaced(replaced(replaced(fee, "fee", "charge"), "weight", "grams"), "limit", "most");
  EXPECT_EQ(changed_tokens({{"a.c", fee + tax}}, {{"a.c", tax}, {"b.c", renamed}}), "");
}

TEST(CodeMatch, AnotherVariableOrCallIsNoRename) {
  EXPECT_EQ(changed_by("rest < 0", "limit < 0"), "limit < 0");
  EXPECT_THAT(changed_by("rate(", "discount("), testing::HasSubstr("rest * discount"));
}

TEST(CodeMatch, ANameIsRenamedOnlyWhereItIsDeclared) {
  const auto is_rename = [](const std::string& code) {
    const std::string user = "\nint use(void) { return first + 1; }\n";
    return changed_tokens({{"a.c", code + user}}, {{"a.c", replaced(code + user, "first", "second")}})
        .empty();
  };
  for (const char* code :
       {"API(int) first(int a);", "API(char*) first(void) { return 0; }", "std::function<void(int)> first;",
        "struct { int a; } first;", "enum Kind { zero, first };", "int a, first;", "#define first 1",
        "void f(const std::vector<int>& first) {}", "void f() { for (auto& first : all) {} }",
        "void f() { Item* first = 0; }", "void f() { auto [a, first] = g(); }",
        "int* Box::first() { return 0; }"})
    EXPECT_TRUE(is_rename(code)) << code;
  for (const char* body : {"return (a > first);", "g(a & first);", "a = (b * first);",
                           "for (; a > first;) {}", "int all[] = {a, first};", "if (a) {} first = 1;",
                           "a = (int)first;", "g(a, first);", "a = b ? c : d * first;"})
    EXPECT_FALSE(is_rename(std::string("void f() { ") + body + " }")) << body;
}

TEST(CodeMatch, StatementsThatAreAlikeStayWithTheirNeighboursWhenTheyAreSwapped) {
  for (const auto& [start, one, other] :
       {std::tuple("int f() {", " if (a == 7) return -1;", " if (b == 9) return -1;"),
        std::tuple("", " bool A::empty() { return -1; }", " bool B::empty() { return -1; }"),
        std::tuple("", " API(int) first() { return -1; }", " API(int) other() { return -1; }")}) {
    const FileTexts before = {{"a.c", std::string(start) + one + other + "}"}};
    const FileTexts now = {{"a.c", std::string(start) + other + one + "}"}};
    const auto first = static_cast<std::uint32_t>(now.at("a.c").find('-'));
    const auto last = static_cast<std::uint32_t>(before.at("a.c").rfind('-'));
    EXPECT_THAT(CodeMatch(before, now).find("a.c", {first, first + 1}),
                testing::ElementsAre(EarlierPlace{"a.c", {last, last + 1}}))
        << one;
  }
}

TEST(CodeMatch, AnEditChangesItsClauseAndNotItsLine) {
  EXPECT_EQ(changed_by("rest < 0", "limit == 0 || rest < 0"), "limit == 0 ||");
  EXPECT_EQ(changed_by("rest < 0", "rest < 0 + 1"), "rest < 0 + 1");
  EXPECT_EQ(changed_by("*weight - limit", "*weight"), "= * weight");
}

TEST(CodeMatch, ACopyIsNewAndItsOriginalIsNot) {
  const std::string copy = replaced(tax, "tax", "duty");
  const FileTexts before = {{"a.c", tax}};
  const FileTexts now = {{"a.c", copy + tax}};
  const CodeMatch match(before, now);
  const auto sign = static_cast<std::uint32_t>(copy.find('>'));
  EXPECT_THAT(match.find("a.c", {sign, sign + 1}), testing::IsEmpty());
  const auto later = static_cast<std::uint32_t>(copy.size() + tax.find('>'));
  EXPECT_THAT(match.find("a.c", {later, later + 1}),
              testing::ElementsAre(EarlierPlace{"a.c", {sign - 1, sign}}));
}

TEST(CodeMatch, WhiteSpaceCountsWhereItChangesADirective) {
  EXPECT_TRUE(is_same_code("#define F(x) x\nint a;", "# define F( x )  x // note\n\nint\na ;"));
  EXPECT_FALSE(is_same_code("#define F(x) x\n", "#define F (x) x\n"));
  EXPECT_FALSE(is_same_code("#define A\nint a;", "#define A int a;"));
}

} // namespace
} // namespace cmutate
