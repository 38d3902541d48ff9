#include "engine/tokens/tokens.hpp"

#include <gmock/gmock.h>

namespace cmutate {
namespace {

using Words = std::vector<std::string_view>;

Words lexed(std::string_view text) {
  const Tokens tokens(text);
  Words words;
  for (TokenIndex index = 0; index < tokens.size(); ++index) words.push_back(tokens[index]);
  return words;
}

std::string_view spelling(const Tokens& tokens, TokenRange range) {
  return range.is_valid() ? tokens.span(range).in(tokens.text()) : "<none>";
}

Words spellings(const Tokens& tokens, const std::vector<TokenRange>& ranges) {
  Words words;
  for (const TokenRange range : ranges) words.push_back(spelling(tokens, range));
  return words;
}

TokenIndex token_at(const Tokens& tokens, std::string_view text) {
  return tokens.from(static_cast<std::uint32_t>(tokens.text().find(text)));
}

TEST(Lexing, WordsMayHoldDigitsDollarsAndAccents) {
  EXPECT_EQ(lexed("az_AZ09$ caf\xC3\xA9\xC3\x80@x`y"),
            (Words{"az_AZ09$", "caf\xC3\xA9\xC3\x80", "@", "x", "`", "y"}));
}

TEST(Lexing, BlanksCommentsSplicesAndAByteOrderMarkAreNoTokens) {
  EXPECT_EQ(lexed("\xEF\xBB\xBF"
                  "a \t\r\f\v\nb/**/c/*/ x */d//x\ne\\\nf\\ \r\ng//\nh"),
            (Words{"a", "b", "c", "d", "e", "f", "g", "h"}));
  EXPECT_EQ(lexed("a // goes \\\n on \\ here\nb /* never closed"), (Words{"a", "b"}));
  EXPECT_EQ(lexed("a / b \\ c \\"), (Words{"a", "/", "b", "\\", "c", "\\"}));
}

TEST(Lexing, ANumberTakesItsPointExponentSeparatorsAndSuffix) {
  EXPECT_EQ(
      lexed("1.5e+3f-.5+0x1P-2+1'000ull 9+1 .x 2' ."),
      (Words{"1.5e+3f", "-", ".5", "+", "0x1P-2", "+", "1'000ull", "9", "+", "1", ".", "x", "2", "'", "."}));
  EXPECT_EQ(lexed("1e*2 .0"), (Words{"1e", "*", "2", ".0"}));
}

TEST(Lexing, TheLongestPunctuatorWins) {
  for (const std::string_view sign :
       {"<=>", "<<=", ">>=", "->*", "...", "::", "->", "++", "--", "<<", ">>", "<=", ">=", "==",
        "!=",  "&&",  "||",  "+=",  "-=",  "*=", "/=", "%=", "&=", "|=", "^=", "##", ".*"})
    EXPECT_EQ(lexed(sign), Words{sign});
  EXPECT_EQ(lexed("a+++b..c"), (Words{"a", "++", "+", "b", ".", ".", "c"}));
}

TEST(Lexing, ALiteralTakesItsPrefixEscapesAndSuffix) {
  for (const std::string_view literal : {R"("")", R"("a\"// b\\")", R"('\'')", R"('"')", R"(L"a")", "u'a'",
                                         R"(U"a")", R"(u8"a"_sv)", "\"a\\\r\nb\""})
    EXPECT_EQ(lexed(std::string(literal) + ";").size(), 2U) << literal;
  EXPECT_EQ(lexed(R"(name"a")"), (Words{"name", R"("a")"}));
}

TEST(Lexing, ARawStringEndsOnlyAtItsDelimiter) {
  for (const std::string prefix : {"R", "LR", "uR", "UR", "u8R"}) {
    const std::string literal = prefix + "\"x(a)\"\n\\)x\"sv";
    EXPECT_EQ(lexed(literal + ";"), (Words{literal, ";"}));
  }
  EXPECT_EQ(lexed("R\"(open\n;"), Words{"R\"(open\n;"});
}

TEST(Lexing, ALoneQuoteSwallowsNothing) {
  EXPECT_EQ(lexed("it 's\nb 'c' \"d"), (Words{"it", "'", "s", "b", "'c'", "\"", "d"}));
}

TEST(Tokens, TellWordsAndStringsFromTheRest) {
  const Tokens tokens(R"(a1 1a L"s" 'c' + "" ")");
  std::string kinds;
  for (TokenIndex index = 0; index <= tokens.size(); ++index)
    kinds += std::string(tokens.is_word(index) ? "w" : "-") + (tokens.is_string(index) ? "s " : "- ");
  EXPECT_EQ(kinds, "w- -- -s -- -- -s -- -- ");
  EXPECT_TRUE(tokens.is(4, {"-", "+"}));
  EXPECT_FALSE(tokens.is(4, {"-", "++"}));
}

TEST(Tokens, AreFoundByTheOffsetsAtWhichTheyBegin) {
  const Tokens tokens("one two three");
  EXPECT_EQ(tokens.from(4), 1U);
  EXPECT_EQ(tokens.from(5), 2U);
  EXPECT_EQ(spelling(tokens, tokens.within({3, 8})), "two");
  EXPECT_FALSE(tokens.within({3, 4}).is_valid());
  EXPECT_FALSE(tokens.within({0, 0}).is_valid());
}

TEST(Brackets, KnowTheirPartnerAndWhatEnclosesThem) {
  const Tokens tokens("{ f ( a [ 0 ] ) } ) x");
  EXPECT_EQ(tokens.partner(0), 8U);
  EXPECT_EQ(tokens.partner(7), 2U);
  EXPECT_EQ(tokens.partner(4), 6U);
  EXPECT_EQ(tokens.enclosing(5), 4U);
  EXPECT_EQ(tokens.enclosing(6), 2U);
  EXPECT_EQ(tokens.after(2), 8U);
  EXPECT_EQ(tokens.after(7), 8U);
  EXPECT_EQ(tokens.after(3), 4U);
  for (const TokenIndex outside : {9U, 10U, 11U, no_token}) {
    EXPECT_EQ(tokens.partner(outside), no_token);
    EXPECT_EQ(tokens.enclosing(outside), no_token);
  }
}

TEST(Brackets, ArePartedOnlyAtTheirOwnSeparators) {
  const Tokens tokens("(a + 1, g(b, c), , d) (");
  EXPECT_EQ(spellings(tokens, tokens.pieces(0, ",")), (Words{"a + 1", "g(b, c)", "<none>", "d"}));
  EXPECT_TRUE(tokens.pieces(tokens.partner(0), ",").empty());
  EXPECT_TRUE(tokens.pieces(tokens.size() - 1, ",").empty());
}

TEST(Brackets, EachBranchOfAnIfStartsFromTheSameOnes) {
  const Tokens tokens(
      "{\n#ifdef A\nif (a) {\n#if B\n#endif\n#elif C\nif (c) {\n#else\nif (d) {\n#endif\n} last }");
  EXPECT_EQ(tokens.enclosing(token_at(tokens, "if (c")), 0U);
  EXPECT_EQ(tokens.enclosing(token_at(tokens, "last")), 0U);
  EXPECT_EQ(tokens.partner(0), tokens.size() - 1);
}

TEST(Brackets, InADirectivePairOnlyWithEachOther) {
  const Tokens tokens("(\n#define CLOSE ) [x]\n#\n#else\n#endif\n)");
  EXPECT_EQ(tokens.partner(0), tokens.size() - 1);
  EXPECT_EQ(tokens.partner(token_at(tokens, "[")), token_at(tokens, "]"));
}

TEST(Directives, RunFromAHashAtTheStartOfALineToItsEnd) {
  const Tokens tokens("a # b\n  #define X \\\n #y /* two\nlines */ \nc\n#end");
  EXPECT_EQ(spellings(tokens, tokens.directives()), (Words{"#define X \\\n #y", "#end"}));
  const TokenRange first = tokens.directives().at(0);
  EXPECT_EQ(tokens.directive_around(first.first), first);
  EXPECT_EQ(tokens.directive_around(first.last), first);
  EXPECT_FALSE(tokens.directive_around(first.last + 1).is_valid());
  EXPECT_FALSE(tokens.directive_around(tokens.size()).is_valid());
  EXPECT_TRUE(tokens.holds_directive({0, first.first}));
  EXPECT_FALSE(tokens.holds_directive({0, first.first - 1}));
  EXPECT_FALSE(tokens.holds_directive({tokens.size() - 1, tokens.size() - 1}));
  EXPECT_EQ(tokens.text().substr(tokens.line_after(first)), "c\n#end");
  EXPECT_EQ(tokens.line_after(tokens.directives().at(1)), tokens.text().size());
}

TEST(OnOneLine, DropsCommentsAndBreaksButKeepsTokensApart) {
  EXPECT_EQ(on_one_line(" f(a, // first\n  b/**/c)"), "f(a, b c)");
  EXPECT_EQ(on_one_line("#x\n+1"), "#x +1");
  EXPECT_EQ(on_one_line("a\n#if B\n+ b\n#endif"), std::nullopt);
  EXPECT_EQ(on_one_line("R\"(a\nb)\""), std::nullopt);
}

TEST(WouldFuse, HoldsForCharactersThatReadAsOneTokenOrAComment) {
  for (const std::string_view pair : {"a1", "L\"", "u'", "\"s", "/*", "//", "--", "<="})
    EXPECT_TRUE(would_fuse(pair[0], pair[1])) << pair;
  for (const std::string_view pair : {"a+", "+a", "\"\"", "*/", "+-", "(("})
    EXPECT_FALSE(would_fuse(pair[0], pair[1])) << pair;
}

} // namespace
} // namespace cmutate
