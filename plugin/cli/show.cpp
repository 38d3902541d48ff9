#include "adapters/frameworks/frameworks.hpp"
#include "engine/report/diff.hpp"
#include "engine/report/json_suggestions.hpp"
#include "engine/report/json_summary.hpp"
#include "engine/report/json_written_tests.hpp"
#include "engine/report/terminal_suggestions.hpp"
#include "engine/report/terminal_written_tests.hpp"
#include "engine/store/result_store.hpp"
#include "engine/support/printable.hpp"
#include "engine/support/text.hpp"
#include "plugin/cli/invocation.hpp"
#include "plugin/cli/stored_report.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace cmutate {
namespace {

/// With these, the text fits a screen.
constexpr std::size_t most_covering_tests_shown = 3;
constexpr std::size_t most_log_lines_shown = 15;

struct Shown {
  const FileResults& file;
  const MutantResult& mutant;
  std::vector<std::string> covered_by;
  std::vector<std::string> killed_by;
  /// Empty if there is none.
  Path log;
  std::optional<TestSuggestion> suggestion;
  TestOffer offer;
};

Shown gather_to_show(const Results& report, const ReportedMutant& reported, const Path& reports_dir,
                     const WrittenTests& written) {
  Shown shown{*reported.file, *reported.mutant};
  const MutantStatus& status = shown.mutant.status;
  for (const UnitIndex unit : status.covered_by) shown.covered_by.push_back(report.tests.at(unit).id);
  if (status.killed_by) shown.killed_by.push_back(report.tests.at(*status.killed_by).id);
  // A report may come from elsewhere, so never read a path that it names outside the logs folder.
  const Path log = normal_path(status.log, reports_dir);
  if (is_within(log, reports_dir) && fs::is_regular_file(log)) shown.log = log;
  if (!is_alive(status.verdict)) return shown;
  shown.suggestion = TestSuggester(report, known_frameworks()).suggest(shown.file, shown.mutant);
  shown.offer =
      offer_for_mutant(written, shown.mutant, written.tests.empty() ? std::vector<Gap>() : find_gaps(report));
  if (shown.offer.killed > 0) shown.suggestion->skeleton.clear();
  return shown;
}

std::string how_it_was_tested(const MutantStatus& status) {
  if (status.from_cache) return "reused from an earlier run";
  if (status.lane == Lane::none) return "without running a test";
  return fmt::format("in the {} lane, after {} and {}", name_of(status.lane),
                     counted(status.tests_completed, "test"), duration_text(status.seconds));
}

nlohmann::ordered_json shown_as_json(const Shown& shown) {
  const MutantResult& mutant = shown.mutant;
  const MutantStatus& status = mutant.status;
  ReportJson json = brief_mutant_json(shown.file, LineIndex(shown.file.text), mutant);
  json.update({{"reason", status.reason},
               {"patch", patch_of(shown.file, mutant)},
               {"lane", name_of(status.lane)},
               {"fromCache", status.from_cache},
               {"historyNote", status.history_note},
               {"chosenBy", status.chosen_by},
               {"coveredBy", shown.covered_by},
               {"killedBy", shown.killed_by},
               {"suggestion", shown.suggestion ? suggestion_json(*shown.suggestion) : ReportJson()},
               {"log", shown.log.empty() ? ReportJson() : ReportJson(read_file(shown.log))}});
  put_mutant_offer(json, shown.offer);
  return json;
}

std::string shown_as_text(const Shown& shown, const TerminalStyle& style, bool in_full) {
  const MutantResult& mutant = shown.mutant;
  const MutantStatus& status = mutant.status;
  const LineIndex lines(shown.file.text);
  const Position at = editor_position(shown.file, lines, mutant);
  std::string text =
      style.paint(Ink::bold, printable(fmt::format("{}:{}:{}: {} {}", shown.file.path, at.line, at.column,
                                                   mutant.operator_name, mutant.id))) +
      "\n" + terminal_diff_in_context(shown.file, lines, mutant, style) + "\n";
  const auto add = [&](std::string_view label, std::string_view value) {
    if (!value.empty()) text += fmt::format("{:<12}{}\n", label, printable(value));
  };
  add("Function", mutant.function);
  add("Subjects", join(mutant.subjects, ", "));
  add("Verdict", name_of(status.verdict));
  if (status.verdict == Verdict::survived) add("Missing", name_of(status.explanation.missing));
  add("Reason", status.reason);
  add("Tested", how_it_was_tested(status));
  add("History", status.history_note);
  add("Killed by", join(shown.killed_by, ", "));
  add("Chosen by", status.chosen_by);
  const std::size_t named =
      in_full ? shown.covered_by.size() : std::min(shown.covered_by.size(), most_covering_tests_shown);
  for (std::size_t index = 0; index < named; ++index)
    add(index == 0 ? "Covered by" : "", shown.covered_by[index]);
  if (named < shown.covered_by.size())
    add("", fmt::format("and {} more; -v lists all", shown.covered_by.size() - named));
  if (!shown.log.empty()) {
    add("Log", shown.log.native());
    const std::string log = read_file(shown.log);
    text += "\n" + printable_lines(in_full ? trim(log) : last_lines(trim(log), most_log_lines_shown)) + "\n";
  } else if (status.lane != Lane::none) {
    add("Log", fmt::format("none kept; `cmutate run --mutant {} --all-logs` keeps one", mutant.id));
  }
  if (shown.suggestion)
    text += "\n" + suggestion_text(*shown.suggestion, {}, style) + terminal_offer(shown.offer, mutant, style);
  return text;
}

int show_mutant(Invocation& invocation) {
  const BuildLocation location = invocation.reports_location();
  const Path reports_dir = invocation.settings(location).reports_dir;
  const Results report = load_results(reports_dir);
  const Path source_root = source_root_of(report, location);
  const WrittenTests written = load_written_tests(reports_dir, report, source_root);
  const Shown shown =
      gather_to_show(report, find_reported(report, invocation.operands().front()), reports_dir, written);
  if (!is_up_to_date(shown.file, source_root))
    invocation.observer().warn(shown.file.path + " has changed since the report was written");
  if (invocation.json())
    invocation.print_json(shown_as_json(shown));
  else if (invocation.has("--patch"))
    invocation.print(patch_of(shown.file, shown.mutant));
  else
    invocation.print(shown_as_text(shown, invocation.style(), invocation.verbose()));
  return 0;
}

} // namespace

CliCommand show_command() {
  return {
      .name = "show",
      .summary = "Show one mutant: its edit, verdict, tests and log, and how to kill it",
      .operands = {"ID", 1, 1},
      .option_groups = {{{"--patch", "", "Print only the edit, as `git apply` takes it"}}, project_options()},
      .action = show_mutant,
      .examples = {"cmutate show 3fa9c1", "cmutate show 3fa9c1 --patch | git apply"},
      .details = "ID is the id of a mutant in the report, or any unique prefix of it."};
}

} // namespace cmutate
