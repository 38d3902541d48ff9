#include "tests/adapters/ctest/scripted_tests.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <array>

namespace cmutate::test {
namespace {

/// With the `ctest` of the system, and of CMake 4.
class RealCTest : public testing::TestWithParam<std::string> {
protected:
  void SetUp() override {
    if (!fs::exists(ctest_)) GTEST_SKIP() << "CMUTATE_CONDA_PREFIX is not set";
  }

  /// Runs each test by itself, and expects the outcome that `ctest` reports for it.
  void expect_same_outcomes(const std::string& tests, std::size_t count) const {
    ScriptedTests scripted("enable_testing()\n" + tests);
    scripted.project.test_driver = ctest_;
    const std::string report = scripted.run_ctest().output;
    const Names failed = read_ctest_failures(report).failed;

    const auto list = scripted.list();
    ASSERT_EQ(list->tests().size(), count);
    for (std::size_t index = 0; index < count; ++index) {
      const cmutate::Test& test = list->tests()[index];
      Outcome expected = std::ranges::count(failed, test.name) > 0 ? Outcome::failed : Outcome::passed;
      if (report.find(" - " + test.name + " (Skipped)") != std::string::npos) expected = Outcome::skipped;
      const ProcessResult result = test.command.arguments.empty() ? ProcessResult() : run_tool(test.command);
      EXPECT_EQ(list->outcome(index, result), expected) << test.definition;
    }
  }

  Path ctest_ =
      GetParam() == "system" ? find_program("ctest").value_or("") : Path(CMUTATE_CONDA_PREFIX "/bin/ctest");
};

TEST_P(RealCTest, AgreesOnEveryCombinationOfRules) {
  constexpr std::array rules = {"WILL_FAIL ON", "PASS_REGULAR_EXPRESSION \"never;good\"",
                                "FAIL_REGULAR_EXPRESSION bad",
                                "SKIP_REGULAR_EXPRESSION skip SKIP_RETURN_CODE 7"};
  constexpr std::array scripts = {"true",
                                  "exit 1",
                                  "exit 7",
                                  "echo good && exit 1",
                                  "echo good && echo bad >&2",
                                  "echo bad skip && exit 1",
                                  "echo good skip && kill -9 $$"};
  std::string tests;
  std::size_t count = 0;
  for (unsigned mask = 0; mask < 1U << rules.size(); ++mask) {
    std::string properties;
    for (std::size_t rule = 0; rule < rules.size(); ++rule)
      if ((mask >> rule & 1U) != 0) properties.append(" ").append(rules.at(rule));
    for (const char* script : scripts)
      tests += fmt::format(
          "add_test(NAME t{0} COMMAND sh -c [[{1}]])\nset_tests_properties(t{0} PROPERTIES LABELS any{2})\n",
          ++count, script, properties);
  }
  expect_same_outcomes(tests, count);
}

TEST_P(RealCTest, AgreesOnHowOutputIsRead) {
  std::string tests;
  std::size_t count = 0;
  for (const char* output : {"", "a", R"(a\r\nb)", R"(a\r\r\nb\n)", R"(a\0b)", R"(a\rb)", R"(a\r)"})
    for (const char* pattern : {"^$", "^a$", R"(^a\n$)", R"(^a\nb\n$)", R"(\r)", "a+?"})
      tests += fmt::format("add_test(NAME t{0} COMMAND sh -c [[printf '{1}']])\n"
                           "set_tests_properties(t{0} PROPERTIES PASS_REGULAR_EXPRESSION \"{2}\")\n",
                           ++count, output, pattern);
  expect_same_outcomes(tests, count);
}

TEST_P(RealCTest, AgreesOnTheEnvironment) {
  ScriptedTests scripted(R"(
enable_testing()
set(CTEST_RESOURCE_SPEC_FILE "${CMAKE_BINARY_DIR}/resources.json")
file(WRITE "${CTEST_RESOURCE_SPEC_FILE}" [[{"version": {"major": 1, "minor": 0}, "local": [{"gpus": [{"id": "g", "slots": 5}]}]}]])
add_test(NAME env COMMAND sh -c [[env | grep -E '^(CTEST_|V_|PATH=)' | sort >seen]])
set_tests_properties(env PROPERTIES RESOURCE_GROUPS "gpus:1,gpus:1;gpus:2"
  ENVIRONMENT "V_KEPT=a b=c;V_EMPTY=;V_RESET=1;V_GONE=1;V_LIST=x;V_TEXT=m"
  ENVIRONMENT_MODIFICATION "V_RESET=set:2;V_RESET=reset:;V_GONE=unset:;V_LIST=cmake_list_prepend:w;V_LIST=cmake_list_append:y;\
V_TEXT=string_prepend:<;V_TEXT=string_append:>;V_NEW=path_list_append:n;V_NEW=path_list_prepend:m;PATH=path_list_append:/last")
)");
  scripted.project.test_driver = ctest_;
  ASSERT_TRUE(scripted.run_ctest().succeeded());
  const Path seen = scripted.scratch.build() / "seen";
  const std::string expected = read_file(seen);
  ASSERT_THAT(expected, testing::HasSubstr("CTEST_RESOURCE_GROUP_1_GPUS=id:g,slots:2"));
  fs::remove(seen);
  tool_output(scripted.list()->tests().front().command);
  EXPECT_EQ(read_file(seen), expected);
}

TEST_P(RealCTest, AgreesOnTestsThatCannotStart) {
  expect_same_outcomes(R"(
add_test(NAME no_program COMMAND /missing/program)
add_test(NAME no_folder COMMAND false WORKING_DIRECTORY /missing/folder)
set_tests_properties(no_program no_folder PROPERTIES WILL_FAIL ON)
add_test(NAME bad_operation COMMAND true)
set_tests_properties(bad_operation PROPERTIES ENVIRONMENT_MODIFICATION A=shuffle:b)
)",
                       3);
}

TEST_P(RealCTest, AgreesOnTheOrder) {
  ScriptedTests scripted(R"(
enable_testing()
foreach(name drop late plain user costly early make)
  add_test(NAME ${name} COMMAND sh -c "echo ${name} >>order")
endforeach()
set_tests_properties(late PROPERTIES DEPENDS early)
set_tests_properties(costly PROPERTIES COST 5)
set_tests_properties(make PROPERTIES FIXTURES_SETUP data)
set_tests_properties(user PROPERTIES FIXTURES_REQUIRED data)
set_tests_properties(drop PROPERTIES FIXTURES_CLEANUP data)
)");
  scripted.project.test_driver = ctest_;
  const auto list = scripted.list();
  std::string order;
  for (const cmutate::Test& test : list->tests()) order += test.name + "\n";
  scripted.run_ctest();
  EXPECT_EQ(order, read_file(scripted.scratch.build() / "order"));
}

INSTANTIATE_TEST_SUITE_P(Versions, RealCTest, testing::Values("system", "newest"),
                         [](const auto& tested) { return tested.param; });

} // namespace
} // namespace cmutate::test
