#include "adapters/ctest/ctest_run.hpp"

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

/// `choice` is the value of `-I`.
Command command_for(const Project& project, const CTestRun& run, const std::string& choice) {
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

/// The tests under a heading of CTest's summary, each with its status.
std::vector<std::pair<std::string, std::string_view>> listed_under(std::string_view heading,
                                                                   std::string_view output) {
  std::vector<std::pair<std::string, std::string_view>> tests;
  const std::size_t start = output.rfind(heading);
  if (start == std::string_view::npos) return tests;
  // Each is on a line such as "\t  3 - name (Timeout)".
  for (const std::string_view line : split_lines(output.substr(start + heading.size()))) {
    constexpr std::string_view dash = " - ";
    const std::size_t before = line.find(dash);
    const std::size_t after = line.rfind(" (");
    if (!line.starts_with('\t')) break;
    if (before != std::string_view::npos && after != std::string_view::npos)
      tests.emplace_back(line.substr(0, after).substr(std::min(after, before + dash.size())),
                         line.substr(after + 1));
  }
  return tests;
}

} // namespace

Command ctest_command(const Project& project, const CTestRun& run, const std::vector<BindMount>& mounts) {
  const Path choice = run.build_folder / "Testing" / "cmutate-choice.txt";
  write_file(behind_mounts(choice, mounts), chosen_numbers(project, run, mounts) + "\n");
  return command_for(project, run, choice);
}

Command ctest_command_among(const Project& project, const CTestRun& run,
                            const std::vector<std::string>& all_names) {
  const std::set<std::string_view> only(run.only.begin(), run.only.end());
  std::vector<std::size_t> numbers;
  for (std::size_t index = 0; index < all_names.size(); ++index)
    if (only.contains(all_names[index])) numbers.push_back(index + 1);
  // The longest unbroken stretch is written as a range, since an argument holds only 128 KiB.
  std::size_t best = 0;
  std::size_t best_size = 0;
  for (std::size_t first = 0, end = 1; end <= numbers.size(); ++end) {
    if (end < numbers.size() && numbers[end] == numbers[end - 1] + 1) continue;
    if (end - first > best_size) std::tie(best, best_size) = std::pair(first, end - first);
    first = end;
  }
  std::string choice =
      numbers.empty() ? "0,0,0" : fmt::format("{},{},1", numbers[best], numbers[best + best_size - 1]);
  for (std::size_t index = 0; index < numbers.size(); ++index)
    if (index < best || index >= best + best_size) choice += fmt::format(",{}", numbers[index]);
  Command command = command_for(project, run, choice);
  command.environment.erase("CMUTATE_ACTIVE"); // the tests would see it
  return command;
}

CTestFailures read_ctest_failures(std::string_view output) {
  CTestFailures failures;
  for (auto& [name, status] : listed_under("\nThe following tests FAILED:\n", output))
    (status.starts_with("(Timeout)") ? failures.timed_out : failures.failed).push_back(std::move(name));
  for (auto& [name, status] : listed_under("\nThe following tests did not run:\n", output))
    failures.skipped.push_back(std::move(name));
  return failures;
}

} // namespace cmutate
