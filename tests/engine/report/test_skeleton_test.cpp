#include "adapters/frameworks/frameworks.hpp"
#include "engine/os/linux/tool.hpp"
#include "engine/report/suggestions.hpp"
#include "engine/support/text.hpp"
#include "tests/engine/report/sample_results.hpp"
#include "tests/support/scratch.hpp"

#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

struct SkeletonHost {
  std::string name;
  TestUnit test;
  std::string framework;
  std::string opening;
  std::vector<std::string> compiler = {"g++", "-std=c++14"};

  friend std::ostream& operator<<(std::ostream& stream, const SkeletonHost& host) {
    return stream << host.name;
  }
};

/// For functions whose names are no identifiers, or give the same one; with text that could end a comment.
std::string awkward_skeletons(const SkeletonHost& host) {
  FileResults file{"src/3d-ü.c", "a = b /* \"c\" */ + \\\r\n d; // \xFF\n"};
  std::string code;
  for (const char* function :
       {"", "main", "int", "ns::Cart::operator[]", "ns::Cart::operator()", "ns::Cart::~Cart",
        "ns::Cart::Cart", "größe", "计算", "_1", "__x__", "(anonymous namespace)::f",
        "Box<std::pair<int, int>>::get", "operator\"\"_km", "DISABLED_f", "a{b}"}) {
    MutantResult& mutant = add_mutant(file, file.text, "*/ /*/ \\");
    mutant.function = function;
    const TestSkeleton skeleton =
        test_skeleton(file, mutant, file.mutants.size() % 2 == 0 ? "one\ntwo *//* \\" : "?\?/", host.test,
                      known_frameworks());
    EXPECT_EQ(skeleton.framework, host.framework);
    code += skeleton.code;
  }
  return code;
}

class SkeletonsOf : public testing::TestWithParam<SkeletonHost> {};

TEST_P(SkeletonsOf, CompileTogetherWithoutAWarning) {
  const SkeletonHost& host = GetParam();
  const TemporaryFolder folder;
  write_file(folder.path() / host.test.file, host.opening + "\n" + awkward_skeletons(host));
  Command command{host.compiler, folder.path()};
  command.arguments.insert(command.arguments.end(),
                           {"-fsyntax-only", "-Wall", "-Wextra", "-Werror", "-pedantic", host.test.file});
  const ProcessResult result = run_tool(command);
  EXPECT_TRUE(result.succeeded()) << result.output;
}

constexpr const char* catch2_header =
    "#if __has_include(<catch2/catch.hpp>)\n#include <catch2/catch.hpp>\n#else\n#include "
    "<catch2/catch_test_macros.hpp>\n#endif";

INSTANTIATE_TEST_SUITE_P(
    Each, SkeletonsOf,
    testing::Values(
        SkeletonHost{"GoogleTest",
                     {.framework = "GoogleTest", .file = "t.cpp"},
                     "GoogleTest",
                     "#include <gtest/gtest.h>",
                     {"g++", "-std=c++17"}},
        SkeletonHost{"Catch2", {.framework = "Catch2 2", .file = "t.cpp"}, "Catch2", catch2_header},
        SkeletonHost{
            "doctest", {.framework = "doctest", .file = "t.cpp"}, "doctest", "#include <doctest/doctest.h>"},
        SkeletonHost{"Boost",
                     {.framework = "Boost.Test", .file = "t.cpp"},
                     "Boost.Test",
                     "#include <boost/test/unit_test.hpp>"},
        SkeletonHost{"Cxx", {.file = "t.cc"}, "C++"},
        SkeletonHost{"C", {.file = "t.c"}, "C", "", {"gcc", "-std=c89"}}),
    [](const auto& each) { return each.param.name; });

TEST(TestSkeleton, BesideAScriptIsAProgramThatFailsUntilItIsWritten) {
  FileResults file{"src/age.c", "age >= 18"};
  const TestSkeleton skeleton =
      test_skeleton(file, add_mutant(file, ">=", ">"), "Try 18.", {.file = "run.sh"}, {});
  EXPECT_THAT(skeleton.code, testing::HasSubstr("Must fail if `>=` in shop::adult becomes `>`."));
  const TemporaryFolder folder;
  write_file(folder.path() / "t.c", skeleton.code);
  must_run({"gcc", "t.c", "-o", "t"}, folder.path());
  EXPECT_EQ(run_tool({{folder.path() / "t"}}).code, 1);
}

TEST(TestSkeleton, SplitsNamesIntoWords) {
  EXPECT_THAT(name_words("XMLCart::add_item<int>"),
              testing::ElementsAre("xml", "cart", "add", "item", "int"));
}

TEST(TestSkeleton, IsInTheLanguageOfTheTestBesideItOrElseOfTheCode) {
  const auto opening = [](const char* code, const char* test) {
    FileResults file{code, "age >= 18"};
    const TestSkeleton skeleton = test_skeleton(file, add_mutant(file, ">=", ">"), "", {.file = test}, {});
    return skeleton.framework + ": " + skeleton.code.substr(0, skeleton.code.find(" Must"));
  };
  EXPECT_EQ(opening("a.cpp", "t.c"), "C: int test_shop_adult_id9x0(void) {\n  /*");
  EXPECT_EQ(opening("a.c", "t.cpp"), "C++: int test_shop_adult_id9x0() {\n  //");
  for (const char* code : {"a.cc", "a.cxx", "a.c++", "a.C", "a.hpp", "a.hh", "a.hxx"})
    EXPECT_EQ(opening(code, "t.sh"), "C++: int main() {\n  //") << code;
  EXPECT_EQ(opening("a.h", "t.sh"), "C: int main(void) {\n  /*");
}

TEST(TestSkeleton, IsNamedForTheFileOutsideAFunctionAndQuotesLittle) {
  FileResults file{"src/3d_view.cpp", "a\n  + " + std::string(70, 'b')};
  MutantResult& mutant = add_mutant(file, file.text, "");
  mutant.function.clear();
  EXPECT_EQ(
      test_skeleton(file, mutant, "Mind C:\\", {.framework = "GoogleTest"}, known_frameworks()).code,
      "TEST(Code3dViewMutant, Kills_id76x0) {\n  // Must fail if `a + " + std::string(56, 'b') +
          "...` in src/3d_view.cpp becomes nothing.\n  // Mind C:\\.\n  FAIL() << \"not written yet\";\n}\n");
  EXPECT_THAT(test_skeleton(file, mutant, "*/ /*", {.file = "t.c"}, {}).code,
              testing::HasSubstr("/* * / / * */"));
}

} // namespace
} // namespace cmutate::test
