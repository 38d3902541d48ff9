#include "engine/model/request.hpp"
#include "engine/os/linux/folder_lock.hpp"
#include "engine/report/diff.hpp"
#include "engine/store/result_store.hpp"
#include "engine/support/printable.hpp"
#include "plugin/cli/invocation.hpp"
#include "plugin/cli/stored_report.hpp"
#include "plugin/cli/verification/filters.hpp"
#include "plugin/cli/verification/verifier.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace cmutate {
namespace {

struct Checked {
  ReportedMutant reported;
  VerdictCheck finding;
};

std::string_view word_for(Agreement agreement) {
  if (agreement == Agreement::unchecked) return "unchecked";
  return agreement == Agreement::agrees ? "agrees" : "differs";
}

std::size_t count_of(const std::vector<Checked>& checks, Agreement agreement) {
  return static_cast<std::size_t>(std::ranges::count_if(
      checks, [&](const Checked& each) { return each.finding.agreement == agreement; }));
}

std::vector<ReportedMutant> mutants_to_verify(const Invocation& invocation, const Results& report) {
  const std::optional<std::size_t> sample = invocation.count("--sample");
  if (sample && !invocation.operands().empty())
    throw Error("both --sample and ids are given", "Give one of them.");
  std::vector<ReportedMutant> mutants = find_all_reported(report, invocation.operands());
  if (mutants.empty()) mutants = sample_to_verify(report, sample.value_or(SIZE_MAX));
  if (mutants.empty())
    throw Error("the report has no verdict that can be checked",
                "Let `cmutate run` test some mutants first.");
  return mutants;
}

void require_same_sources(const Results& report, const Path& source_root) {
  for (const FileResults& file : report.files)
    if (!is_up_to_date(file, source_root))
      throw Error(fmt::format("{} has changed since the report was written", file.path),
                  "Bring the report up to date with `cmutate run`.");
}

std::vector<Checked> check_all(Invocation& invocation, const Results& report,
                               const std::vector<ReportedMutant>& mutants, const Settings& settings) {
  Observer& observer = invocation.observer();
  BuildRequest request = invocation.build_request();
  std::unique_ptr<BuildSystem> build_system = open_cmake_project(request, observer);
  if (request.configuration.empty() && build_system->project().configuration != report.configuration) {
    request.configuration = report.configuration;
    build_system.reset();
    build_system = open_cmake_project(request, observer);
  }
  const FolderLock lock(build_system->work_folder(), settings.wait, observer);
  std::map<std::string, TestFilter> by_subject;
  for (const Subject& subject : build_system->project().subjects)
    by_subject[subject.name] = invocation.settings(build_system->project(), subject).tests;
  const auto filters = filters_of(mutants, report.test_filter, std::move(by_subject), settings);
  std::vector<TestFilter> widest(filters.size());
  std::ranges::transform(filters, widest.begin(), widest_filter);
  Verifier verifier(*build_system, report, widest_filter(widest), settings, observer);

  observer.begin("Editing, building and running ctest", mutants.size());
  std::vector<Checked> checks;
  for (const ReportedMutant& reported : mutants) {
    checks.push_back({reported, verifier.check(reported, filters[checks.size()])});
    observer.detail(fmt::format("{} {}: {}", reported.mutant->id, word_for(checks.back().finding.agreement),
                                checks.back().finding.seen));
    observer.step();
  }
  return checks;
}

nlohmann::ordered_json checks_as_json(const std::vector<Checked>& checks) {
  auto mutants = nlohmann::ordered_json::array();
  for (const auto& [reported, finding] : checks)
    mutants.push_back({{"id", reported.mutant->id},
                       {"file", reported.file->path},
                       {"line", LineIndex(reported.file->text).position(reported.mutant->span.begin).line},
                       {"verdict", name_of(reported.mutant->status.verdict)},
                       {"result", word_for(finding.agreement)},
                       {"expected", finding.expected},
                       {"seen", finding.seen}});
  return {{"agree", count_of(checks, Agreement::agrees)},
          {"differ", count_of(checks, Agreement::differs)},
          {"unchecked", count_of(checks, Agreement::unchecked)},
          {"mutants", mutants}};
}

std::string checks_as_text(const std::vector<Checked>& checks, const TerminalStyle& style) {
  std::string text;
  for (const auto& [reported, finding] : checks) {
    if (finding.agreement == Agreement::agrees) continue;
    const auto& [file, mutant] = reported;
    const LineIndex lines(file->text);
    const Position at = editor_position(*file, lines, *mutant);
    const std::string place = fmt::format("{}:{}:{}", printable(file->path), at.line, at.column);
    const std::string claim =
        fmt::format("{} is reported as {}", printable(mutant->id), name_of(mutant->status.verdict));
    if (finding.agreement == Agreement::unchecked)
      text +=
          fmt::format("{}: note: {}, which cannot be checked: {}\n", place, claim, printable(finding.seen));
    else
      text += fmt::format("{}: {} {}\n{}  expected: {}\n  seen:     {}\n", place,
                          style.paint(Ink::red, "error:"), claim, terminal_diff(*file, lines, *mutant, style),
                          finding.expected, printable(finding.seen));
  }
  return text + fmt::format("{}: {} confirmed, {} different, {} not checked.\n",
                            counted(checks.size(), "verdict"), count_of(checks, Agreement::agrees),
                            count_of(checks, Agreement::differs), count_of(checks, Agreement::unchecked));
}

int verify_report(Invocation& invocation) {
  const BuildLocation location = locate_build(invocation.build_request());
  const Settings settings = invocation.settings(location);
  const Results report = load_results(settings.reports_dir);
  const std::vector<ReportedMutant> mutants = mutants_to_verify(invocation, report);
  require_same_sources(report, location.source_root);

  const std::vector<Checked> checks = check_all(invocation, report, mutants, settings);
  if (invocation.json())
    invocation.print_json(checks_as_json(checks));
  else
    invocation.print(checks_as_text(checks, invocation.style()));
  return count_of(checks, Agreement::differs) == 0 ? 0 : 1;
}

} // namespace

CliCommand verify_command() {
  return {.name = "verify",
          .summary = "Check reported verdicts the slow way: edit a copy, build it and run ctest",
          .operands = {"[ID...]", 0, Operands::unlimited},
          .option_groups = {{{"--sample", "N", "Check this many verdicts, some of each kind, and not all"}},
                            project_options(),
                            run_options({"--jobs", "--wait", "--disposable-machine"})},
          .action = verify_report,
          .examples = {"cmutate verify --sample 30", "cmutate verify 3fa9c1"},
          .details = "It exits with 1 if any verdict differs."};
}

} // namespace cmutate
