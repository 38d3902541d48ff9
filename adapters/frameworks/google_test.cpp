#include "adapters/frameworks/arguments.hpp"
#include "adapters/frameworks/framework_list.hpp"
#include "adapters/frameworks/output.hpp"
#include "engine/support/text.hpp"

#include <llvm/ADT/StringRef.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace cmutate {
namespace {

FrameworkTraits google_test_traits() {
  return {
      .name = "GoogleTest",
      // GoogleTest is linked in wherever another framework's tests use its mocks.
      .signature = {"gtest_list_tests", "_ZN7testing8internal23MakeAndRegisterTestInfo", "*"},
      // The skeleton has a suite of its own, since the nearest test's suite may need a fixture.
      .skeleton = {"GoogleTest", "TEST({Name}Mutant, Kills_{id})", R"(FAIL() << "not written yet";)"},
      .checks = {.is_true = "EXPECT_TRUE({actual})",
                 .is_false = "EXPECT_FALSE({actual})",
                 .require = "ASSERT_TRUE({actual})",
                 .equal = "EXPECT_EQ({actual}, {expected})",
                 .equal_real = "EXPECT_DOUBLE_EQ({actual}, {expected})",
                 .equal_text = "EXPECT_STREQ({actual}, {expected})",
                 .throws = "EXPECT_THROW({actual}, {expected})",
                 .fail = "FAIL() << {message}",
                 .trace = "SCOPED_TRACE({actual})"},
      .case_macros = {{"TEST", "(GTEST_)?(TEST|TEST_F|TEST_P|TYPED_TEST|TYPED_TEST_P)",
                       CaseNaming::two_words}},
      .headers = {"gtest.h", "gmock.h"},
      .source_path_queries = {"info()->file(", "info->file(", "info.file("},
      .bundled_folders = {"googletest", "googlemock", "gtest", "gmock"},
      .file_globs = {"**/include/gtest", "**/include/gmock", "**/src/gtest*", "**/src/gmock*"},
      .path_words = {"gtest", "googletest", "gmock"},
      .self_starting_files = {"gtest*"}, // for death tests
  };
}

class GoogleTest final : public TestFramework {
public:
  GoogleTest() : TestFramework(google_test_traits()) {}

  /// A listing has "Prefix/Suite.Name/Parameter", "Suite/Type.Name" and "Prefix/Suite/Type.Name".
  std::optional<std::string> name_in_source(std::string_view listed) const override {
    const std::size_t dot = listed.find('.');
    if (dot == std::string_view::npos) return std::nullopt;
    const std::size_t parameter = listed.find('/', dot);
    const std::vector<std::string_view> parts = split(listed.substr(0, dot), '/');
    const bool has_prefix = parts.size() > (parameter == std::string_view::npos ? 2 : 1);
    return std::string(parts[has_prefix ? 1 : 0]).append(listed.substr(dot, parameter - dot));
  }

  std::optional<std::string> single_case(const Command& test) const override {
    return literal_name(flag(test, "filter").value_or(""), filter_syntax);
  }

  std::optional<Command> list_command(const Command& test, const Path& list_file) const override {
    if (cannot_be_split(test)) return std::nullopt;
    return with_arguments(test, {"--gtest_list_tests", "--gtest_output=json:" + list_file.string()});
  }

  std::vector<TestCase> read_list(const ProcessResult& listing, std::string_view list_text) const override {
    if (!listing.succeeded()) return {};
    try {
      // A parameter's value is printed into the list as it is.
      const auto list = nlohmann::json::parse(to_valid_utf8(list_text));
      std::vector<TestCase> cases;
      for (const nlohmann::json& suite : list.at("testsuites")) add_cases(suite, cases);
      return without_repeats(std::move(cases));
    } catch (const nlohmann::json::exception&) {
      return {};
    }
  }

  Command select(const Command& test, CaseSpan cases) const override {
    std::string filter;
    for (const TestCase* chosen : cases) {
      if (!filter.empty()) filter += ':';
      // There are no escapes, but `?` matches any character.
      std::ranges::replace_copy_if(
          chosen->name, std::back_inserter(filter),
          [](char letter) { return filter_syntax.find(letter) != std::string_view::npos; }, '?');
    }
    Command command = with_arguments(test, {"--gtest_filter=" + filter, "--gtest_color=no"});
    if (flag(test, "output")) command.arguments.emplace_back("--gtest_output=");
    if (is_on(test, "brief")) command.arguments.emplace_back("--gtest_brief=0");
    // Versions before 1.11 ignore the variable, whereas the flag would make them run nothing.
    command.environment["GTEST_FAIL_FAST"] = "1";
    return command;
  }

  CaseProgress read_progress(const ProcessResult& run, CaseSpan cases) const override {
    CaseLog log(cases);
    std::string_view current;
    for (const std::string_view line : split_lines(run.output)) {
      if (const auto started = after(line, "[ RUN      ] ")) {
        // The cases after a failure are announced as well, but do not run.
        if (log.has_failure()) break;
        current = *started;
        if (!log.start(current)) log.mark_unexpected();
      } else if (const auto failed = after(line, "[  FAILED  ] ")) {
        if (failed->starts_with(current)) log.fail();
        log.end();
      } else if (after(line, "[       OK ] ") || after(line, "[  SKIPPED ] ")) {
        log.end();
      } else if (after(line, "[==========] ") && line.find(" ran.") != std::string_view::npos) {
        log.finish();
      }
    }
    CaseProgress progress = log.progress(run);
    if (!progress.failed_case && !run.succeeded())
      progress.failed_case = first_of_failed_suite(run.output, cases);
    return progress;
  }

private:
  static constexpr std::string_view filter_syntax = "*?:-";

  /// The last value on the command line. A bare flag is "1".
  static std::optional<std::string> given_flag(const Command& test, const std::string& flag_name) {
    const std::string option = "--gtest_" + flag_name;
    std::optional<std::string> value;
    for (const std::string& argument : arguments_of(test)) {
      if (argument == option) value = "1";
      if (argument.starts_with(option + "=")) value = argument.substr(option.size() + 1);
    }
    return value;
  }

  /// The value on the command line, or else that of the flag's environment variable.
  static std::optional<std::string> flag(const Command& test, const std::string& flag_name) {
    const std::optional<std::string> given = given_flag(test, flag_name);
    return given ? given : variable_of(test, "GTEST_" + llvm::StringRef(flag_name).upper());
  }

  /// GoogleTest reads an argument by its first letter, whereas a variable is off only if it is "0".
  static bool is_on(const Command& test, const std::string& flag_name) {
    if (const auto given = given_flag(test, flag_name)) return given->find_first_of("0fF") != 0;
    return flag(test, flag_name).value_or("0") != "0";
  }

  /// True if the listing would differ from what runs, or the order or number of runs is part of the test.
  static bool cannot_be_split(const Command& test) {
    return is_on(test, "shuffle") || is_on(test, "list_tests") || is_on(test, "also_run_disabled_tests") ||
           flag(test, "repeat").value_or("1") != "1" || flag(test, "flagfile") || flag(test, "total_shards");
  }

  static void add_cases(const nlohmann::json& suite, std::vector<TestCase>& cases) {
    const auto disabled = [](const std::string& part) {
      return part.starts_with("DISABLED_") || part.find("/DISABLED_") != std::string::npos;
    };
    const auto suite_name = suite.at("name").get<std::string>();
    if (disabled(suite_name)) return;
    for (const nlohmann::json& listed : suite.at("testsuite")) {
      const auto case_name = listed.at("name").get<std::string>();
      if (disabled(case_name)) continue;
      cases.push_back({std::string(suite_name).append(".").append(case_name), listed.value("file", ""),
                       listed.value("line", 0U)});
    }
  }

  /// A marker need not start its line, since a test's own output may lack the last newline.
  static std::optional<std::string_view> after(std::string_view line, std::string_view marker) {
    const std::size_t at = line.find(marker);
    return at == std::string_view::npos ? std::nullopt : std::optional(line.substr(at + marker.size()));
  }

  static std::optional<std::size_t> first_of_failed_suite(std::string_view output, CaseSpan cases) {
    const std::size_t end = output.find(": SetUpTestSuite or TearDownTestSuite");
    if (end == std::string_view::npos) return std::nullopt;
    const std::size_t start = output.rfind(' ', end) + 1;
    const std::string prefix = std::string(output.substr(start, end - start)) + ".";
    for (std::size_t position = 0; position < cases.size(); ++position)
      if (cases[position]->name.starts_with(prefix)) return position;
    return std::nullopt;
  }
};

} // namespace

void add_google_test(TestFrameworks::List& list) {
  static const GoogleTest framework;
  list.push_back(&framework);
}

} // namespace cmutate
