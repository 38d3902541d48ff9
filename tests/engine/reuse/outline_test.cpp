#include "adapters/frameworks/frameworks.hpp"
#include "engine/reuse/outline.hpp"

#include <gtest/gtest.h>

namespace cmutate {
namespace {

/// Of a text with one function, from its first brace to its last.
Outline code_outline(const std::string& text, const std::string& header = "",
                     bool acts_without_call = false) {
  const Span body{static_cast<std::uint32_t>(text.find('{')),
                  static_cast<std::uint32_t>(text.rfind('}') + 1)};
  const SourceFile file{
      .text = text,
      .functions = {{.name = "f", .signature = "f()", .body = body, .acts_without_call = acts_without_call}}};
  return outline_of_code("a.c", file, {true}, LineMacros(std::vector{text, header}));
}

std::string body_digest(const std::string& text, const std::string& header = "") {
  return code_outline(text, header).functions.begin()->second.digest;
}

TEST(Outline, IgnoresCommentsAndTheWidthOfSpace) {
  const std::string plain = "int n;\nint f() { return n; }\n";
  const std::string dressed = "// a\r\nint   n; /* b */\r\n\r\nint f()\r\n{\r\n\treturn n; // c\r\n}";
  EXPECT_EQ(code_outline(plain).rest, code_outline(dressed).rest);
  EXPECT_EQ(body_digest(plain), body_digest(dressed));
}

TEST(Outline, KeepsSpaceThatMeansSomething) {
  EXPECT_NE(body_digest("f() { g(\"a b\"); }"), body_digest("f() { g(\"a  b\"); }"));
  EXPECT_NE(code_outline("#define A(x) 1\nf() {}").rest, code_outline("#define A (x) 1\nf() {}").rest);
  EXPECT_NE(code_outline("#define A 1\n+2\nf() {}").rest, code_outline("#define A 1 +2\nf() {}").rest);
}

TEST(Outline, KeepsAnEditOfABodyOutOfTheRest) {
  EXPECT_EQ(code_outline("f() { return 1; }").rest, code_outline("f() { return 2; }").rest);
  EXPECT_NE(body_digest("f() { return 1; }"), body_digest("f() { return 2; }"));
}

TEST(Outline, CountsABodyThatActsBeyondItselfToTheRest) {
  EXPECT_NE(code_outline("f() {\n#define A 1\n}").rest, code_outline("f() {\n#define A 2\n}").rest);
  EXPECT_NE(code_outline("f() { return 1; }", "", true).rest,
            code_outline("f() { return 2; }", "", true).rest);
}

TEST(Outline, TakesAMoveForAChangeWhereCodeKnowsItsLine) {
  const auto minds_moving = [](const std::string& text, const std::string& header) {
    return body_digest(text, header) != body_digest("\n" + text, header);
  };
  const std::string macros = "#define HERE __LINE__\n#define WHERE (HERE + 1)\n";
  EXPECT_TRUE(minds_moving("f() { return __LINE__; }", ""));
  EXPECT_TRUE(minds_moving("f() { return WHERE; }", macros));
  EXPECT_TRUE(
      minds_moving("f() { log(); }", "void log(std::source_location = std::source_location::current());"));
  EXPECT_FALSE(minds_moving("f() { return 1; }", macros));
}

TEST(Outline, OfTestsIsOtherwiseTheSameWhenACaseComes) {
  const auto outline = [](const std::string& text) {
    return outline_of_tests("t.cpp", text, TestSource(text, known_frameworks()), LineMacros({}));
  };
  const Outline before = outline("int a;\nTEST(S, One) { f(); }\nint b;\n");
  const Outline after = outline("int a;\nTEST(S, New) { g(); }\nTEST(S, One) { f(); }\nint b;\n");
  const Fingerprint one = fingerprint_of("S.One", "t.cpp");
  EXPECT_EQ(before.rest, after.rest);
  EXPECT_EQ(before.cases.at(one).digest, after.cases.at(one).digest);
  EXPECT_EQ(after.cases.size(), 2U);
}

TEST(Outline, KnowsEachDirectiveThatOutlastsABodyAndOnlyThose) {
  for (const std::string line : {"#undef A", "#include \"a.h\"", "#pragma pack(1)", "#line 3"})
    EXPECT_TRUE(code_outline("f() {\n" + line + "\n}").functions.empty()) << line;
  EXPECT_EQ(code_outline("f() {\n#if A\nint line;\n#endif\n}").functions.size(), 1U);
  const std::string text = "TEST(S, One) {\n#undef A\n}";
  EXPECT_TRUE(
      outline_of_tests("t.cpp", text, TestSource(text, known_frameworks()), LineMacros({})).cases.empty());
}

TEST(Outline, KeepsWhetherTokensTouchAndWhereADirectiveEnds) {
  EXPECT_NE(body_digest("f() { STR(a+b); }"), body_digest("f() { STR(a + b); }"));
  EXPECT_NE(body_digest("f() {\n#if A\n+1\n#endif\n}"), body_digest("f() {\n#if A +1\n#endif\n}"));
  EXPECT_NE(code_outline("#define A\n#if B\nf() {}").rest, code_outline("#define A \\\n#if B\nf() {}").rest);
  EXPECT_EQ(code_outline("#define A  1\n\nf() {}").rest, code_outline("#define A 1\nf() {}").rest);
}

TEST(Outline, KeepsTheLineOfEveryTokenOfCodeThatKnowsIt) {
  EXPECT_NE(body_digest("f() { g(\n__LINE__); }"), body_digest("f() { g( __LINE__); }"));
}

TEST(LineMacros, FollowMacrosButNotTheCodeAfterThem) {
  const LineMacros words(
      std::vector<std::string>{"#define NEXT __COUNTER__\n#define PLAIN 1\nint n = "
                               "__LINE__;\n#if __LINE__\n#define A B NEXT\n#define B A\n"});
  for (const char* word : {"NEXT", "A", "B"}) EXPECT_TRUE(words.has(word)) << word;
  for (const char* word : {"PLAIN", "n", ""}) EXPECT_FALSE(words.has(word)) << word;
  EXPECT_TRUE(LineMacros(std::vector<std::string>{"f(int = __builtin_LINE());", ""}).everywhere());
}

TEST(Outline, JoinsTheBodiesThatBranchesGiveOneFunction) {
  const auto piece = [](const std::string& text, const std::vector<bool>& traced) {
    const SourceFile file{
        .text = text,
        .functions = {{.signature = "f()", .body = {6, 9}}, {.signature = "f()", .body = {1, 4}}}};
    const Outline outline = outline_of_code("a.c", file, traced, LineMacros({}));
    EXPECT_EQ(outline.rest, outline_of_code("a.c", {.text = "f f"}, {}, LineMacros({})).rest);
    return outline.functions.at(fingerprint_of("f()", "a.c"));
  };
  const BodyDigest original = piece("f{1} f{2}", {true, true});
  EXPECT_TRUE(original.traced);
  EXPECT_NE(piece("f{3} f{2}", {true, true}).digest, original.digest);
  EXPECT_NE(piece("f{1} f{3}", {true, true}).digest, original.digest);
  EXPECT_FALSE(piece("f{1} f{2}", {true, false}).traced);
  EXPECT_FALSE(piece("f{1} f{2}", {false, true}).traced);
}

} // namespace
} // namespace cmutate
