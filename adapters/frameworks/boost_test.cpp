#include "adapters/frameworks/arguments.hpp"
#include "adapters/frameworks/case_log.hpp"
#include "adapters/frameworks/frameworks.hpp"
#include "engine/support/text.hpp"

#include <algorithm>

namespace cmutate {
namespace {

class BoostTest final : public TestFramework {
public:
  std::string_view name() const override { return "Boost.Test"; }

  /// A path in `--run_test` does not tell whether it names a case or a suite.
  std::optional<std::string> single_case(const Command& /*test*/) const override { return std::nullopt; }

  /// The list takes no notice of filters, so a test that has one stays whole.
  std::optional<Command> list_command(const Command& test, const Path& /*list_file*/) const override {
    const SortedArguments sorted = sort_arguments(test, options);
    if (!sorted.understood || !sorted.operands.empty() || variable_of(test, "BOOST_TEST_RUN_FILTERS") ||
        variable_of(test, "BOOST_TEST_RANDOM").value_or("0") != "0")
      return std::nullopt;
    return rewritten(test, {"--list_content=DOT", "--report_sink=stderr"});
  }

  /// The list is a graph. A node `tu2[shape=Mrecord,…,color=green,label="name|file(line)|…"];` is followed by
  /// its edges, and for a suite by its members in braces. Enabled units are green.
  std::vector<TestCase> read_list(const ProcessResult& listing,
                                  std::string_view /*list_text*/) const override {
    if (!listing.succeeded() || listing.truncated) return {};
    const std::string graph = listing.output + listing.errors;
    const std::vector<std::string_view> lines = split_lines(graph);
    std::vector<TestCase> cases;
    std::vector<std::string> suites;
    for (auto line = lines.begin(); line != lines.end(); ++line) {
      if (*line == "}" && !suites.empty()) suites.pop_back();
      if (line->find("[shape=Mrecord") == std::string_view::npos) continue;
      const std::vector<std::string_view> fields = split(between(*line, "label=\"", "\"];"), '|');
      const auto after_edges = std::find_if_not(line + 1, lines.end(), is_edge);
      if (after_edges != lines.end() && *after_edges == "{")
        suites.emplace_back(fields.front());
      else if (line->find(",color=green,") != std::string_view::npos)
        cases.push_back(listed_case(suites, fields));
    }
    return without_repeats(std::move(cases));
  }

  /// Boost.Test cannot stop at the first failure.
  Command select(const Command& test, CaseSpan cases) const override {
    std::vector<std::string> added = {"--log_level=test_suite", "--log_format=HRF", "--log_sink=stdout",
                                      "--color_output=no"};
    for (const TestCase* chosen : cases) added.push_back("--run_test=" + chosen->name);
    return rewritten(test, added);
  }

  CaseProgress read_progress(const ProcessResult& run, CaseSpan cases) const override {
    CaseLog log(cases);
    std::vector<std::string> suites;
    for (const std::string_view line : split_lines(run.output)) {
      const auto says = [&](std::string_view words) { return line.find(words) != std::string_view::npos; };
      if (says("Entering test suite \"")) {
        suites.emplace_back(between(line, "Entering test suite \"", "\""));
      } else if (says("Leaving test suite \"")) {
        if (!suites.empty()) suites.pop_back();
      } else if (says("Entering test case \"")) {
        log.start(path_of(suites, between(line, "Entering test case \"", "\"")));
      } else if (says("Leaving test case \"")) {
        log.end();
      } else if (says("error: in \"")) {
        log.fail();
      } else if (says("\" is skipped because") && says("Test case \"") &&
                 !line.ends_with("because disabled")) {
        log.start(between(line, "Test case \"", "\" is skipped because"));
        log.end();
      } else if (says("Leaving test module \"")) {
        log.finish();
      }
    }
    return log.progress(run);
  }

private:
  static constexpr KnownOptions options = {
      .kept_flags =
          "--catch_system_errors --no_catch_system_errors --detect_fp_exceptions --detect_memory_leaks "
          "--result_code --no_result_code --use_alt_stack --no_use_alt_stack",
      .dropped_flags = "-x --color_output --no_color_output -p --show_progress -i --build_info",
      .dropped_with_value = "-l --log_level -f --log_format -k --log_sink --logger -o --output_format "
                            "-r --report_level -m --report_format -e --report_sink"};

  /// What follows `--` is the test's own, and stays last.
  static Command rewritten(const Command& test, const std::vector<std::string>& added) {
    Command command = sort_arguments(test, options).command;
    std::vector<std::string>& arguments = command.arguments;
    arguments.insert(arguments.end(), added.begin(), added.end());
    arguments.insert(arguments.end(), std::ranges::find(test.arguments, "--"), test.arguments.end());
    for (const char* overriding :
         {"BOOST_TEST_LOGGER", "BOOST_TEST_OUTPUT_FORMAT", "BOOST_TEST_SHOW_PROGRESS"})
      if (variable_of(test, overriding)) command.environment[overriding] = std::nullopt;
    return command;
  }

  static bool is_edge(std::string_view line) { return line.find(" -> tu") != std::string_view::npos; }

  /// From the first `opening` to the last `closing`.
  static std::string_view between(std::string_view line, std::string_view opening, std::string_view closing) {
    const std::size_t start = line.find(opening);
    if (start == std::string_view::npos) return {};
    line.remove_prefix(start + opening.size());
    return line.substr(0, line.rfind(closing));
  }

  static std::string path_of(const std::vector<std::string>& suites, std::string_view unit) {
    return join(suites, "/").append(suites.empty() ? "" : "/").append(unit);
  }

  static TestCase listed_case(const std::vector<std::string>& suites,
                              const std::vector<std::string_view>& fields) {
    const std::string_view place = fields.size() > 1 ? fields[1] : std::string_view();
    const std::size_t bracket = place.rfind('(');
    return {path_of(suites, fields.front()), place.substr(0, bracket),
            line_number(place.substr(bracket + 1))};
  }
};

} // namespace

const TestFramework& boost_test_framework() {
  static const BoostTest framework;
  return framework;
}

} // namespace cmutate
