#include "engine/store/run_log.hpp"
#include "plugin/cli/invocation.hpp"
#include "plugin/cli/record_output.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace cmutate {
namespace {

std::string score_change_line(std::string_view name, std::optional<double> before,
                              std::optional<double> after) {
  const std::string change = change_text(before, after);
  return fmt::format("{}: {} -> {}{}\n", name, percent_text(before), percent_text(after),
                     change.empty() ? "" : " (" + change + ")");
}

int compare_action(Invocation& invocation) {
  const auto load = [&](const std::string& reference) {
    return load_records(reference,
                        names_a_run(reference) ? invocation.reports_settings().reports_dir : Path());
  };
  const RunRecords before = load(invocation.operands()[0]);
  const RunRecords after = load(invocation.operands()[1]);
  const Comparison found = compare_runs(before, after);
  if (invocation.json())
    invocation.print_json({{"before", {{"name", before.name}, {"score", score_json(before.score())}}},
                           {"after", {{"name", after.name}, {"score", score_json(after.score())}}},
                           {"newlyKilled", records_json(found.newly_killed)},
                           {"newSurvivors", records_json(found.new_survivors)},
                           {"newUncovered", records_json(found.new_uncovered)},
                           {"stillAlive", records_json(found.still_alive)},
                           {"aliveAgain", records_json(found.alive_again)},
                           {"gone", records_json(found.gone)}});
  else
    invocation.print(records_text("Newly killed", found.newly_killed) +
                     records_text("New survivors", found.new_survivors) +
                     records_text("New and uncovered", found.new_uncovered) +
                     records_text("Still alive", found.still_alive) +
                     records_text("Alive again", found.alive_again) + records_text("Gone", found.gone) +
                     "\n" + score_change_line("MS", before.score().ms(), after.score().ms()) +
                     score_change_line("MSI", before.score().msi(), after.score().msi()));
  return 0;
}

} // namespace

CliCommand compare_command() {
  return {.name = "compare",
          .summary = "Show what changed between two stored runs or reports",
          .operands = {"BEFORE AFTER", 2, 2},
          .option_groups = {project_options()},
          .action = compare_action,
          .examples = {"cmutate compare previous last", "cmutate compare main/mutation-report.json 14"},
          .details = "Each of the two is a number from `cmutate history list`, `last`, `previous`, or the "
                     "path of a JSON report."};
}

} // namespace cmutate
