#include "adapters/ctest/ctest_run.hpp"

#include "adapters/ctest/listing.hpp"
#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

#include <fmt/format.h>

#include <set>

namespace cmutate {
namespace {

/// The choice as `-I` takes it. A pattern would not do: CTest refuses one that holds a thousand names.
std::string chosen_numbers(const std::vector<ListedTest>& tests, const CTestRun& run) {
  const std::set<std::string> only(run.only.begin(), run.only.end());
  const std::set<std::string> except(run.except.begin(), run.except.end());
  std::string numbers;
  for (std::size_t index = 0; index < tests.size(); ++index) {
    const ListedTest& test = tests[index];
    if ((only.empty() || only.contains(test.name)) && !except.contains(test.name) && !is_own_test(test))
      numbers += fmt::format(",{}", index + 1);
  }
  if (numbers.empty())
    throw Error(fmt::format("CTest finds none of the chosen tests in {}", run.build_folder.string()),
                "If tests were renamed or removed, run `cmutate run` again.");
  return "0,0,0" + numbers;
}

} // namespace

Command ctest_command(const Project& project, const CTestRun& run, const std::vector<BindMount>& mounts) {
  const Path choice = run.build_folder / "Testing" / "cmutate-choice.txt";
  write_file(choice, chosen_numbers(list_tests(project, run.build_folder, mounts), run) + "\n");

  Command command = bare_ctest_command(project, run.build_folder);
  std::vector<std::string>& arguments = command.arguments;
  arguments.insert(arguments.end(), {"-I", choice, "-j", "1", "--no-tests=error", "--output-on-failure"});
  if (run.stop_on_failure) arguments.emplace_back("--stop-on-failure");
  if (run.timeout) arguments.insert(arguments.end(), {"--timeout", fmt::format("{:f}", *run.timeout)});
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
