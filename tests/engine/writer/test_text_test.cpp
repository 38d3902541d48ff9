#include "adapters/frameworks/frameworks.hpp"
#include "engine/support/text.hpp"
#include "engine/writer/text/literals.hpp"
#include "engine/writer/text/test_text.hpp"
#include "tests/support/scratch.hpp"

#include <gmock/gmock.h>

#include <random>

namespace cmutate::writer {
namespace {

/// The file with a test that `is_even(3)` is false.
std::string with_a_test(const std::string& text, const std::string& framework, Dialect dialect = {}) {
  const Operand number{
      .name = "number", .shape = Shape::scalar, .scalars = {{ScalarKind::integer, "int", "int", 32, true}}};
  const Operand truth{.shape = Shape::scalar, .scalars = {{ScalarKind::boolean, "bool", "bool", 8}}};
  const std::string function = dialect.is_cxx ? "math::is_even" : "is_even";
  const Api api{
      .is_cxx = dialect.is_cxx,
      .callables = {{.name = function, .parameters = {number}, .result = truth, .words = {"is", "even"}}}};
  const KillingScenario scenario{{.calls = {{0, {{.number = 3}}}}, .observations = {{}}}};
  const std::optional<TestLayout> layout = layout_of(text, known_frameworks().named(framework), dialect);
  if (!layout) return "no place";
  std::set<std::string> names;
  const WrittenTest test = test_text({{&scenario}}, api, *layout, text, names).test;
  return with_tests(text, {&test});
}

TEST(TestText, JoinsTheLargestSuiteWithinItsNamespace) {
  const std::string start =
      "namespace math {\nTEST_F(Maths, Two) {\n    two();\n}\nTEST_F(Maths, Four)\n{\n    four();\n}\n";
  const std::string end = "TEST(Odd, One) {}\n#if 0\nTEST_F(Maths, Six) {}\n#endif\n}\n";
  EXPECT_EQ(with_a_test(start + end, "GoogleTest"),
            start + "\nTEST_F(Maths, IsEvenReturnsFalseForNumber3)\n{\n    EXPECT_FALSE(is_even(3));\n}\n" +
                end);
}

TEST(TestText, JoinsTheSuiteThatIsNamedAfterItsSubject) {
  const std::string start = "TEST(EvenTest, two) {\n  two();\n}\n";
  const std::string end = "TEST(Odd, One) {}\nTEST(Odd, Three) {\n  three();\n}\n";
  EXPECT_EQ(
      with_a_test(start + end, "GoogleTest"),
      start +
          "\nTEST(EvenTest, is_even_returns_false_for_number_3) {\n  EXPECT_FALSE(math::is_even(3));\n}\n" +
          end);
}

TEST(TestText, UsesTheObjectAndTheCheckOfItsFixture) {
  const Operand writer{.shape = Shape::object, .passing = Passing::reference, .class_key = "Writer"};
  const Operand text{.shape = Shape::scalar, .scalars = {{ScalarKind::string, "std::string", "std::string"}}};
  const Api api{.is_cxx = true,
                .callables = {{.form = CallForm::constructor,
                               .name = "Writer::Writer",
                               .result = {.shape = Shape::object, .class_key = "Writer"}},
                              {.form = CallForm::method,
                               .name = "Writer::str",
                               .parameters = {writer},
                               .result = text,
                               .words = {"str"}}},
                .classes = {{"Writer", "Writer"}}};
  const KillingScenario scenario{.recorded = {{{0}, {1, {{.variable = 0}}}}, {{.call = 1}}}, .subject = 1};
  const auto code_with = [&](const std::string& more) {
    const std::string file = "struct WriterTest : testing::Test {\n  Writer out;\n" + more +
                             "  void Expect(const std::string& text) { EXPECT_EQ(text, out.str()); "
                             "}\n};\nTEST_F(WriterTest, One) {\n  one();\n}\n";
    std::set<std::string> names;
    return test_text({{&scenario}}, api, layout_of(file, known_frameworks().named("GoogleTest"), {}).value(),
                     file, names)
        .test.code;
  };
  EXPECT_EQ(code_with(""), "TEST_F(WriterTest, StrReturnsEmptyStringForNewWriter) {\n  Expect(\"\");\n}\n");
  EXPECT_THAT(code_with("  void SetUp() override { out.put(1); }\n"),
              testing::HasSubstr("Writer writer;\n  EXPECT_EQ(writer.str(), \"\");"));
}

TEST(TestText, RegistersAFunctionAsTheFileDoes) {
  const std::string start = "static void test_two(void) {\n  two();\n} /* a\n b */\n";
  const std::string run = "int main(void) {\n  RUN_TEST(test_two);\n";
  EXPECT_EQ(with_a_test(start + run + "}", "Unity", {false, 1989}),
            start +
                "\nstatic void test_is_even_returns_false_for_number_3(void) {\n  "
                "TEST_ASSERT_FALSE(is_even(3));\n}\n" +
                run + "  RUN_TEST(test_is_even_returns_false_for_number_3);\n}");
}

TEST(TestText, UsesAProgramsOwnCheckBeforeItsSummary) {
  const std::string start = "int main() {\n\tExpect(\"two\", true, two());\n";
  const std::string end = "\tprintf(\"%d failed\", failed);\n\treturn failed;\n}\n";
  EXPECT_EQ(with_a_test(start + end, ""),
            start +
                "\n\t// is_even returns false for number 3\n\t{\n"
                "\t\tExpect(\"is_even returns false for number 3\", false, math::is_even(3));\n\t}\n" +
                end);
  EXPECT_EQ(with_a_test("int helper() { return 1; }\n", ""), "no place");
}

TEST(StringLiteral, MeansItsBytesToACompiler) {
  std::mt19937 random(1);
  std::string bytes;
  for (int left = 3000; left > 0; --left)
    bytes +=
        random() % 2 == 0 ? static_cast<char>(random()) : std::string_view("?\?/\\\"0aF\0", 9)[random() % 9];
  const TemporaryFolder folder;
  write_file(folder.path() / "main.c",
             "#include <stdio.h>\nstatic const char text[] = " + string_literal(bytes) +
                 ";\nint main(void) { return !fwrite(text, sizeof text - 1, 1, fopen(\"out\", \"w\")); }\n");
  test::must_run({"sh", "-c", "gcc -std=c99 -Wall -Werror main.c && ./a.out"}, folder.path());
  EXPECT_EQ(read_file(folder.path() / "out"), bytes);
}

} // namespace
} // namespace cmutate::writer
