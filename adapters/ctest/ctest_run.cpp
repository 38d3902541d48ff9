#include "adapters/ctest/ctest_run.hpp"

#include "adapters/ctest/listing.hpp"
#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace cmutate {
namespace {

/// The selected tests as numbers for `-I`. CTest would refuse a pattern with a thousand names.
std::string chosen_numbers(const Project& project, const CTestRun& run,
                           const std::vector<BindMount>& mounts) {
  const TestPreset unfiltered{.environment = run.preset.environment,
                              .configuration = run.preset.configuration};
  const std::vector<ListedTest> tests = list_tests(project, run.build_folder, mounts, unfiltered);
  std::set<std::string> only(run.only.begin(), run.only.end());
  if (only.empty())
    for (const ListedTest& test : list_tests(project, run.build_folder, mounts, run.preset))
      only.insert(test.name);
  const std::set<std::string> except(run.except.begin(), run.except.end());
  std::string numbers;
  for (std::size_t index = 0; index < tests.size(); ++index) {
    const ListedTest& test = tests[index];
    if (only.contains(test.name) && !except.contains(test.name) && !is_own_test(test))
      numbers += fmt::format(",{}", index + 1);
  }
  if (numbers.empty())
    throw Error(fmt::format("CTest finds none of the chosen tests in {}", run.build_folder.string()),
                "If tests were renamed or removed, run `cmutate run` again.");
  return "0,0,0" + numbers;
}

/// The preset's `ctest` options, except its test selection and its time limit.
std::vector<std::string> options_of(const TestPreset& preset) {
  std::vector<std::string> options = preset.fixture_filter;
  if (!preset.interactive) options.insert(options.end(), {"--interactive-debug-mode", "0"});
  if (!preset.resource_file.empty())
    options.insert(options.end(), {"--resource-spec-file", preset.resource_file});
  static const std::map<Repeat, std::string> modes = {{Repeat::until_fail, "until-fail"},
                                                      {Repeat::until_pass, "until-pass"},
                                                      {Repeat::after_timeout, "after-timeout"}};
  if (preset.most_runs > 1)
    options.insert(options.end(),
                   {"--repeat", fmt::format("{}:{}", modes.at(preset.repeat), preset.most_runs)});
  return options;
}

} // namespace

Command ctest_command(const Project& project, const CTestRun& run, const std::vector<BindMount>& mounts) {
  const Path choice = run.build_folder / "Testing" / "cmutate-choice.txt";
  write_file(behind_mounts(choice, mounts), chosen_numbers(project, run, mounts) + "\n");

  Command command = bare_ctest_command(project, run.build_folder, run.preset);
  std::vector<std::string>& arguments = command.arguments;
  arguments.insert(arguments.end(), {"-I", choice, "-j", "1", "--no-tests=error", "--output-on-failure"});
  if (run.stop_on_failure) arguments.emplace_back("--stop-on-failure");
  std::ranges::move(options_of(run.preset), std::back_inserter(arguments));
  std::optional<double> timeout = run.timeout;
  if (run.preset.timeout > 0 && (!timeout || run.preset.timeout < timeout)) timeout = run.preset.timeout;
  if (timeout) arguments.insert(arguments.end(), {"--timeout", fmt::format("{:f}", *timeout)});
  pass_arguments_to_tests(command, run.preset);
  command.environment["CLICOLOR_FORCE"] = std::nullopt;
  return command;
}

CTestFailures read_ctest_failures(std::string_view output) {
  CTestFailures failures;
  const std::size_t summary = output.rfind("\nThe following tests FAILED:\n");
  if (summary == std::string_view::npos) return failures;
  // Each is on a line such as "\t  3 - name (Timeout)".
  for (const std::string_view line : split_lines(output.substr(summary))) {
    constexpr std::string_view dash = " - ";
    const std::size_t before = line.find(dash);
    const std::size_t after = line.rfind(" (");
    if (!line.starts_with('\t') || before == std::string_view::npos || after == std::string_view::npos)
      continue;
    auto& names = line.substr(after).starts_with(" (Timeout)") ? failures.timed_out : failures.failed;
    names.emplace_back(line.substr(0, after).substr(std::min(after, before + dash.size())));
  }
  return failures;
}

} // namespace cmutate
