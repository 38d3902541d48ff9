#include "adapters/frameworks/arguments.hpp"
#include "adapters/frameworks/framework_list.hpp"
#include "adapters/frameworks/output.hpp"
#include "engine/support/text.hpp"

#include <algorithm>

namespace cmutate {
namespace {

FrameworkTraits boost_test_traits() {
  return {
      .name = "Boost.Test",
      .signature = {"BOOST_TEST_LIST_CONTENT", "_ZN5boost9unit_test9ut_detail24auto_test_unit_registrar"},
      .skeleton = {"Boost.Test", "BOOST_AUTO_TEST_CASE({name}_kills_{id})",
                   R"(BOOST_FAIL("not written yet");)"},
      .checks = {.is_true = "BOOST_CHECK({actual})",
                 .require = "BOOST_REQUIRE({actual})",
                 .throws = "BOOST_CHECK_THROW({actual}, {expected})",
                 .fail = "BOOST_ERROR({message})"},
      .case_macros = {{"TEST_CASE", "BOOST_(AUTO|FIXTURE|DATA)_TEST_CASE(_TEMPLATE)?",
                       CaseNaming::first_word},
                      {"TEST_CASE", "BOOST_DATA_TEST_CASE_F", CaseNaming::second_word},
                      {"TEST_SUITE", "BOOST_(AUTO|FIXTURE)_TEST_SUITE", CaseNaming::suite_begin},
                      {"TEST_SUITE", "BOOST_AUTO_TEST_SUITE_END", CaseNaming::suite_end}},
      .parameter_marks = {"<", "/_"},
      .headers = {"boost/test/"},
      .source_path_queries = {"p_file_name"},
      .file_globs = {"**/boost/test"},
      .path_words = {"boost/"},
  };
}

class BoostTest final : public TestFramework {
public:
  BoostTest() : TestFramework(boost_test_traits()) {}

  /// A path in `--run_test` does not tell whether it names a case or a suite.
  std::optional<std::string> single_case(const Command& /*test*/) const override { return std::nullopt; }

  /// `--list_content` takes no notice of filters, so the list is the log of a real run.
  std::optional<Command> list_command(const Command& test, const Path& list_file) const override {
    const SortedArguments sorted = sort_arguments(test, options);
    if (!sorted.understood || variable_of(test, "BOOST_TEST_RANDOM").value_or("0") != "0")
      return std::nullopt;
    return logged_run(test, sorted.filters, list_file);
  }

  std::vector<TestCase> read_list(const ProcessResult& listing, std::string_view list_text) const override {
    const Log log = read_log(list_text);
    if (listing.ending != Ending::exited || !log.finished) return {};
    std::vector<TestCase> cases;
    cases.reserve(log.cases.size());
    for (const LoggedCase& logged : log.cases) cases.push_back(logged.description);
    return without_repeats(std::move(cases));
  }

  /// Boost.Test cannot stop at the first failure.
  Command select(const Command& test, CaseSpan cases) const override {
    std::vector<std::string> filters;
    for (const TestCase* chosen : cases) filters.push_back("--run_test=" + chosen->name);
    return logged_run(test, filters, "stdout");
  }

  /// The log does not mark a failure as expected, so a failing run may be blamed on an earlier case whose
  /// failure was expected.
  CaseProgress read_progress(const ProcessResult& run, CaseSpan cases) const override {
    const Log log = read_log(run.output);
    CaseLog compared(cases);
    for (const LoggedCase& logged : log.cases) {
      if (!compared.start(logged.description.name)) compared.mark_unexpected();
      if (logged.failed) compared.fail();
      if (logged.ended) compared.end();
    }
    if (log.finished) compared.finish();
    return compared.progress(run);
  }

private:
  struct LoggedCase {
    TestCase description;
    bool ended = false;
    bool failed = false;
  };
  struct Log {
    std::vector<LoggedCase> cases;
    bool finished = false;
  };

  static constexpr KnownOptions options = {
      .kept_flags =
          "--catch_system_errors --no_catch_system_errors --detect_fp_exceptions --detect_memory_leaks "
          "--result_code --no_result_code --use_alt_stack --no_use_alt_stack",
      .dropped_flags = "-x --color_output --no_color_output -p --show_progress -i --build_info",
      .dropped_with_value = "-l --log_level -f --log_format -k --log_sink --logger -o --output_format "
                            "-r --report_level -m --report_format -e --report_sink",
      .filters_with_value = "-t --run_test"};

  static Command logged_run(const Command& test, const std::vector<std::string>& filters,
                            const std::string& sink) {
    Command command =
        with_arguments(sort_arguments(test, options).command, {"--log_level=test_suite", "--log_format=HRF",
                                                               "--log_sink=" + sink, "--color_output=no"});
    std::vector<std::string>& arguments = command.arguments;
    arguments.insert(arguments.end(), filters.begin(), filters.end());
    // What follows `--` is the test's own.
    arguments.insert(arguments.end(), std::ranges::find(test.arguments, "--"), test.arguments.end());
    for (const char* overriding :
         {"BOOST_TEST_LOGGER", "BOOST_TEST_OUTPUT_FORMAT", "BOOST_TEST_SHOW_PROGRESS"})
      if (variable_of(test, overriding)) command.environment[overriding] = std::nullopt;
    return command;
  }

  static Log read_log(std::string_view text) {
    Log log;
    std::vector<std::string> suites;
    for (const std::string_view line : split_lines(text)) {
      const auto says = [&](std::string_view words) { return line.find(words) != std::string_view::npos; };
      LoggedCase* running = log.cases.empty() || log.cases.back().ended ? nullptr : &log.cases.back();
      if (says(": Entering test suite \"")) {
        suites.push_back(quoted_name(line) + "/");
      } else if (says(": Leaving test suite \"") && !suites.empty()) {
        suites.pop_back();
      } else if (says(": Entering test case \"")) {
        log.cases.push_back({case_at(line, join(suites, "") + quoted_name(line))});
      } else if (says(": Leaving test case \"") && running != nullptr) {
        running->ended = true;
      } else if (says("error: in \"") && running != nullptr) {
        running->failed = true;
      } else if (says(": Test case \"") && says("\" is skipped") && !line.ends_with("because disabled")) {
        log.cases.push_back({case_at(line, quoted_name(line)), true});
      } else if (says("Leaving test module \"")) {
        log.finished = true;
      }
    }
    return log;
  }

  /// The name in a line such as `file(12): Entering test case "name"`.
  static std::string quoted_name(std::string_view line) {
    line.remove_prefix(line.find('"', line.find("): ")) + 1);
    return std::string(line.substr(0, line.rfind('"')));
  }

  static TestCase case_at(std::string_view line, std::string path) {
    const std::size_t bracket = line.rfind('(', line.find("): "));
    return {std::move(path), line.substr(0, bracket), line_number(line.substr(bracket + 1))};
  }
};

} // namespace

void add_boost_test(TestFrameworks::List& list) {
  static const BoostTest framework;
  list.push_back(&framework);
}

} // namespace cmutate
