#include "engine/os/linux/tool.hpp"
#include "engine/run/try_edit.hpp"
#include "engine/store/result_store.hpp"
#include "engine/support/descriptor.hpp"
#include "engine/support/error.hpp"
#include "engine/support/printable.hpp"
#include "plugin/cli/open_project.hpp"
#include "plugin/cli/stored_report.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace cmutate {
namespace {

int print_tried(Invocation& invocation, const std::vector<TriedTest>& tried) {
  const bool noticed = !std::ranges::all_of(tried, &TriedTest::passed);
  auto list = nlohmann::ordered_json::array();
  std::string text;
  for (const TriedTest& test : tried) {
    list.push_back(
        {{"name", test.name}, {"passed", test.passed}, {"summary", test.summary}, {"output", test.output}});
    if (!test.passed || invocation.observer().verbosity() == Verbosity::verbose)
      text += printable_lines(test.output) + "\n";
    text += fmt::format("{} {}\n", printable(test.name),
                        test.passed ? "passes" : "fails: it " + printable(test.summary));
  }
  if (invocation.json())
    invocation.print_json({{"noticed", noticed}, {"tests", list}});
  else
    invocation.print(text + (noticed ? "The tests notice this edit.\n" : "No test notices this edit.\n"));
  return noticed ? 1 : 0;
}

/// While this exists, what a child writes to standard output goes to the error stream.
class OutputDiverted {
public:
  OutputDiverted() { checked(dup2(STDERR_FILENO, STDOUT_FILENO), "cannot divert standard output"); }
  ~OutputDiverted() { dup2(original_.get(), STDOUT_FILENO); }
  OutputDiverted(const OutputDiverted&) = delete;
  OutputDiverted& operator=(const OutputDiverted&) = delete;

private:
  Descriptor original_{checked(dup(STDOUT_FILENO), "cannot divert standard output")};
};

int try_given_command(Invocation& invocation, const Request& request, const Tools& tools,
                      const TriedEdit& edit, const std::vector<std::string>& words) {
  std::optional<OutputDiverted> diverted;
  if (invocation.json()) diverted.emplace();
  const ProcessResult result = try_with(edit, request, tools, invocation.observer(), words);
  diverted.reset();
  if (result.ending == Ending::not_started)
    throw Error(fmt::format("{} {}", words.front(), describe_ending(result)));
  const int exit_code = result.ending == Ending::exited ? result.code : 128 + result.code;
  if (invocation.json())
    invocation.print_json(
        {{"command", words}, {"summary", describe_ending(result)}, {"exitCode", exit_code}});
  return exit_code;
}

int try_action(Invocation& invocation) {
  const OpenProject project(invocation, {}, OpenProject::Writes::work_files);
  const Results report = load_results(project.settings().reports_dir);
  const auto [file, mutant] = find_reported(report, invocation.operands().front());
  const Path source_root = project.tools().project().source_root;
  require_up_to_date(*file, source_root);
  const TriedEdit edit{mutant->id, normal_path(file->path, source_root), file->mutated_text(*mutant)};
  Request request = project.request();
  if (request.settings.tests == TestFilter()) request.settings.tests = report.test_filter;

  const std::vector<std::string> words(invocation.operands().begin() + 1, invocation.operands().end());
  if (words.empty()) {
    std::set<std::string> names;
    for (const UnitIndex unit : mutant->status.covered_by) names.insert(report.tests.at(unit).test);
    return print_tried(invocation, try_tests(edit, request, project.tools(), invocation.observer(), names));
  }
  return try_given_command(invocation, request, project.tools(), edit, words);
}

} // namespace

CliCommand try_command() {
  return {.name = "try",
          .summary = "Make one mutant's edit in a copy, and run its tests or any command there",
          .operands = {"ID [-- COMMAND...]", 1, Operands::unlimited},
          .option_groups = {project_options(), run_options({"--tests", "--exclude-tests", "--timeout",
                                                            "--jobs", "--wait", "--disposable-machine"})},
          .action = try_action,
          .examples = {"cmutate try 3fa9c1",
                       "cmutate try 3fa9c1 -- gdb --args build/cart_test --gtest_filter='Cart.*'"}};
}

} // namespace cmutate
