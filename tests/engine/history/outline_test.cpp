#include "engine/history/outline.hpp"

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
  return outline_of_code("a.c", file, {true}, LineWords(std::vector{text, header}));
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
    return outline_of_tests("t.cpp", text, TestSource(text), LineWords({}));
  };
  const Outline before = outline("int a;\nTEST(S, One) { f(); }\nint b;\n");
  const Outline after = outline("int a;\nTEST(S, New) { g(); }\nTEST(S, One) { f(); }\nint b;\n");
  const Print one = print_of("S.One", "t.cpp");
  EXPECT_EQ(before.rest, after.rest);
  EXPECT_EQ(before.cases.at(one).digest, after.cases.at(one).digest);
  EXPECT_EQ(after.cases.size(), 2U);
}

} // namespace
} // namespace cmutate
