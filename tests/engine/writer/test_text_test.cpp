#include "adapters/frameworks/frameworks.hpp"
#include "engine/support/text.hpp"
#include "engine/writer/text/literals.hpp"
#include "engine/writer/text/test_text.hpp"
#include "tests/engine/writer/small_api.hpp"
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

/// The code of a GoogleTest test with these cases.
std::string code_of(const std::vector<KillingScenario>& scenarios, const Api& api, const std::string& file) {
  TestDraft draft;
  for (const KillingScenario& each : scenarios) draft.scenarios.push_back(&each);
  std::set<std::string> names;
  return test_text(draft, api, layout_of(file, known_frameworks().named("GoogleTest"), {}).value(), file,
                   names)
      .test.code;
}

TEST(TestText, SharesTheObjectOfItsFixtureOnlyAfterRefusals) {
  Api api{.is_cxx = true,
          .callables =
              {{.form = CallForm::constructor,
                .name = "Writer::Writer",
                .result = {.shape = Shape::object, .class_key = "Writer"}},
               {.form = CallForm::method,
                .name = "Writer::set_indent",
                .parameters = {{.shape = Shape::object, .passing = Passing::reference, .class_key = "Writer"},
                               {.shape = Shape::scalar,
                                .scalars = {{ScalarKind::integer, "int", "int", 32, true}}}},
                .result = {.shape = Shape::scalar, .scalars = {{ScalarKind::boolean, "bool", "bool", 8}}},
                .words = {"set", "indent"}}},
          .classes = {{"Writer", "Writer"}}};
  const auto setting = [](int indent, bool is_accepted) {
    return KillingScenario{.recorded = {{{0}, {1, {{.variable = 0}, {.number = indent}}}},
                                        {{.call = 1, .value = {.number = is_accepted ? 1 : 0}}}},
                           .function = "Writer::set_indent",
                           .subject = 1};
  };
  const std::string file =
      "struct WriterTest : testing::Test {\n  Writer out;\n};\nTEST_F(WriterTest, One) {\n  one();\n}\n";
  EXPECT_THAT(code_of({setting(2, true), setting(9, false)}, api, file),
              testing::Not(testing::HasSubstr("out.")))
      << "nothing tells whether a refusal has left an error behind";
  Callable good = api.callables.back();
  good.parameters.pop_back();
  good.words = {"good"};
  api.callables.push_back(good);
  EXPECT_THAT(
      code_of({setting(2, true), setting(9, false)}, api, file),
      testing::EndsWith("{\n  EXPECT_FALSE(out.set_indent(9));\n  EXPECT_TRUE(out.set_indent(2));\n}\n"));
  EXPECT_THAT(code_of({setting(2, true), setting(3, true)}, api, file),
              testing::Not(testing::HasSubstr("out.")));
}

TEST(TestText, MakesObjectsOnceForCasesThatOnlyLookAtThem) {
  Api api = small_api::api();
  api.is_cxx = true;
  Callable& subject = api.callables[small_api::size];
  subject.parameters.front().is_const = true;
  subject.parameters.push_back(api.callables[small_api::insert].parameters[1]);
  const auto asking = [](const std::string& text, int index) {
    return KillingScenario{.recorded = {.calls = {{small_api::parse, {{.text = text}}},
                                                  {small_api::size, {{.variable = 0}, {.number = index}}}},
                                        .observations = {{.call = 1}},
                                        .releases = {0}},
                           .function = "list_size",
                           .subject = 1};
  };
  const auto parses_in = [&](const std::string& second_text) {
    const std::string code =
        code_of({asking("[]", 2), asking(second_text, 3)}, api, "TEST(List, One) {\n  one();\n}\n");
    EXPECT_THAT(code, testing::ContainsRegex(R"(, 2\), 0\);.*, 3\), 0\);\s*list_free)"));
    return std::ranges::count_if(split_lines(code),
                                 [](std::string_view it) { return contains(it, "list_parse("); });
  };
  EXPECT_EQ(parses_in("[]"), 1);
  EXPECT_EQ(parses_in("{}"), 2);
  subject.parameters.front().is_const = false;
  EXPECT_EQ(parses_in("[]"), 2) << "the first call may have changed the list";
}

TEST(TestText, LoopsOverTheTextsThatGetOneNamedMessage) {
  Api api{.is_cxx = true,
          .callables = {{.name = "load",
                         .parameters = {{.shape = Shape::scalar, .scalars = {{ScalarKind::text}}}},
                         .words = {"load"}}},
          .messages = {{"errors::kOpenList", "the list is open"},
                       {"errors::long_list", "the list is open too long"}}};
  const auto throwing = [](const std::string& text, const std::string& message) {
    const Value thrown{.text = "Error", .items = {{.text = message}}};
    return KillingScenario{.recorded = {{{0, {{.text = text}}}}, {{0, Observation::exception, thrown}}},
                           .function = "load"};
  };
  const std::vector cases{throwing("[", "the list is open"), throwing("[\"", "line 1: the list is open")};
  const std::string file = "TEST(Load, One) {\n  one();\n}\n";
  EXPECT_EQ(code_of(cases, api, file), R"code(TEST(Load, LoadThrowsOnOpenList) {
  for (const char* input : {"[", "[\""}) {
    SCOPED_TRACE(input);
    try {
      load(input);
      FAIL() << "Expected Error";
    } catch (const Error& error) {
      EXPECT_TRUE(std::string(error.what()).find(errors::kOpenList) != std::string::npos);
    }
  }
}
)code");
  EXPECT_THAT(code_of({throwing("[", "the list is open too long")}, api, file),
              testing::HasSubstr("EXPECT_STREQ(error.what(), errors::long_list);"));
  api.messages.clear();
  EXPECT_THAT(code_of(cases, api, file), testing::HasSubstr("  EXPECT_THROW(load(\"[\"), Error);\n"));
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
