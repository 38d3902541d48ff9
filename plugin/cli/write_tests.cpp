#include "engine/writer/write_tests.hpp"

#include "adapters/git/revision.hpp"
#include "engine/report/json_written_tests.hpp"
#include "engine/report/reporters.hpp"
#include "engine/report/terminal_written_tests.hpp"
#include "engine/report/tests_patch.hpp"
#include "engine/store/result_store.hpp"
#include "engine/store/run_log.hpp"
#include "engine/support/files.hpp"
#include "engine/support/shell.hpp"
#include "engine/support/text.hpp"
#include "plugin/cli/named_gaps.hpp"
#include "plugin/cli/open_project.hpp"
#include "plugin/cli/stored_report.hpp"

namespace cmutate {
namespace {

constexpr double usual_writing_seconds = 120;

/// A line for the shell that works in the current folder.
std::string git_apply_line(const Path& patch, const Path& source_root) {
  const bool is_at_root = fs::equivalent(fs::current_path(), source_root);
  std::vector<std::string> words = {"git"};
  if (!is_at_root) words.insert(words.end(), {"-C", source_root});
  words.emplace_back("apply");
  // Below the top of a repository git guesses how much of a path to strip, and errs for `shop/shop/test.c`.
  if (!git_answer(source_root, {"rev-parse", "--show-prefix"}).value_or("").empty())
    words.emplace_back("-p1");
  const std::string relative = patch.lexically_relative(source_root);
  words.push_back(is_at_root && is_within(patch, source_root) && !relative.starts_with('-') ? relative
                                                                                            : patch.native());
  return shell_join(words);
}

void save_patch(WritingOutcome& outcome, const Path& reports_dir, const Path& source_root) {
  const Path patch = normal_path(reports_dir / tests_patch_name);
  fs::remove(patch);
  if (outcome.tests.empty()) return;
  replace_file(patch, patch_of_tests(outcome.tests, source_root));
  outcome.patch = patch;
  outcome.apply_command = git_apply_line(patch, source_root);
}

WrittenTests search_for_tests(Invocation& invocation, const OpenProject& project, const Results& report,
                              const std::vector<Gap>& gaps) {
  std::set<const FileResults*> files;
  for (const Gap& gap : gaps)
    for (const GapStep& step : gap.steps)
      if (files.insert(step.file).second)
        require_up_to_date(*step.file, project.tools().project().source_root);
  Request request = project.request();
  if (request.settings.tests == TestFilter()) request.settings.tests = report.test_filter;
  request.settings.time_budget.reset(); // that one is for runs
  const double seconds =
      duration_seconds(invocation.value("--time-budget").value_or("")).value_or(usual_writing_seconds);
  return write_tests(report, gaps, seconds, request, project.tools(), invocation.observer());
}

int write_tests_action(Invocation& invocation) {
  const OpenProject project(invocation, {}, OpenProject::Writes::reports_too);
  const Path& reports_dir = project.settings().reports_dir;
  const Path source_root = project.tools().project().source_root;
  const Results report = load_results(reports_dir);
  const std::vector<Gap> gaps = gaps_named(invocation.operands(), report, source_root);
  const WrittenTests written = search_for_tests(invocation, project, report, gaps);

  WritingOutcome outcome = writing_outcome(report, gaps, written);
  save_patch(outcome, reports_dir, source_root);
  // Before the tests are applied, since the page leaves out those whose file has changed.
  if (project.settings().has_reporter("html"))
    write_reports(report, {"html"}, reports_dir, stored_trend(reports_dir, invocation.observer()));
  outcome.is_applied = invocation.has("--apply") && !outcome.tests.empty();
  if (outcome.is_applied) apply_tests(outcome.tests, source_root);
  if (invocation.json())
    invocation.print_json(writing_json(outcome));
  else
    invocation.print(terminal_writing(report, outcome, invocation.verbose(), invocation.style()));
  return 0;
}

std::vector<Option> writing_options() {
  Option budget = run_options({"--time-budget"}).front();
  budget.help = "Stop searching after this time; the next call goes on from there (default: 2m)";
  return {budget, {"--apply", "", "Also add the tests to the project's test files"}};
}

} // namespace

CliCommand write_tests_command() {
  return {
      .name = "write-tests",
      .summary = "Write tests that close the gaps, as a patch",
      .operands = {.usage = "[SCOPE|ID...]", .most = Operands::unlimited},
      .option_groups = {writing_options(), project_options(),
                        run_options(
                            {"--tests", "--exclude-tests", "--jobs", "--wait", "--disposable-machine"})},
      .action = write_tests_action,
      .examples = {"cmutate write-tests", "cmutate write-tests src/cart.cpp --time-budget 10m",
                   "cmutate write-tests 3fa9c1 --apply"},
      .details =
          "It works through the gaps of the stored results, best first, and writes `mutation-tests.patch` "
          "into the reports folder. SCOPE and ID choose gaps as for `cmutate gaps`. " +
          std::string(written_test_caution)};
}

} // namespace cmutate
