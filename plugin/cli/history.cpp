#include "engine/os/linux/folder_lock.hpp"
#include "engine/store/history_file.hpp"
#include "engine/store/run_log.hpp"
#include "engine/support/printable.hpp"
#include "engine/support/text.hpp"
#include "plugin/cli/invocation.hpp"
#include "plugin/cli/record_output.hpp"

#include <fmt/chrono.h>
#include <nlohmann/json.hpp>

#include <ranges>

namespace cmutate {
namespace {

nlohmann::ordered_json logged_run_json(const LoggedRun& run) {
  return {{"run", run.number},      {"finished", fmt::format("{:%FT%TZ}", fmt::gmtime(run.finished))},
          {"commit", run.revision}, {"scope", run.scope},
          {"seconds", run.seconds}, {"score", score_json(run.score)}};
}

std::string runs_table(const std::vector<LoggedRun>& runs) {
  constexpr std::string_view layout = "{:>4}  {:<16}  {:<10} {:>8} {:>7} {:>6} {:>7}  {}\n";
  std::string text =
      fmt::format(layout, "Run", "Finished", "Commit", "Mutants", "MS", "Trend", "MSI", "Scope");
  for (const LoggedRun& run : runs) {
    const auto earlier = std::span(runs.data(), &run) | std::views::reverse;
    const auto like_it = std::ranges::find_if(earlier, std::bind_front(are_comparable, run));
    const std::optional<double> before = like_it == earlier.end() ? std::nullopt : like_it->score.ms();
    text += fmt::format(layout, run.number, fmt::format("{:%F %R}", fmt::localtime(run.finished)),
                        printable(run.revision.empty() ? "-" : run.revision.substr(0, 10)), run.score.total(),
                        percent_text(run.score.ms()), change_text(before, run.score.ms()),
                        percent_text(run.score.msi()), run.scope.empty() ? "all" : printable(run.scope));
  }
  return text;
}

int list_history(Invocation& invocation) {
  const Path reports_dir = invocation.reports_settings().reports_dir;
  std::vector<LoggedRun> runs;
  if (fs::exists(reports_dir / history_file_name)) runs = RunLog(open_existing_history(reports_dir)).runs();
  auto list = nlohmann::ordered_json::array();
  for (const LoggedRun& run : runs) list.push_back(logged_run_json(run));
  if (invocation.json())
    invocation.print_json({{"runs", list}});
  else
    invocation.print(runs.empty() ? "No run is stored yet.\n" : runs_table(runs));
  return 0;
}

int show_history(Invocation& invocation) {
  const Database history = open_existing_history(invocation.reports_settings().reports_dir);
  const RunLog log(history);
  const LoggedRun run = log.find(invocation.operands().empty() ? "last" : invocation.operands().front());
  std::vector<MutantRecord> mutants = log.records_of(run).mutants;
  if (invocation.json()) {
    nlohmann::ordered_json document = logged_run_json(run);
    document["mutants"] = records_json(mutants);
    invocation.print_json(document);
    return 0;
  }
  std::erase_if(mutants, [](const MutantRecord& mutant) { return mutant.verdict != Verdict::survived; });
  invocation.print(runs_table({run}) + "\n" + records_text("Survivors", mutants));
  return 0;
}

int collect_history(Invocation& invocation) {
  const std::string age = invocation.value("--older-than").value_or("30d");
  const std::optional<double> seconds = duration_seconds(age);
  if (!seconds) throw Error("--older-than cannot be " + age, "It must be a time such as 12h, 30d or 8w.");
  const Settings settings = invocation.reports_settings();
  const FolderLock lock(settings.reports_dir, settings.wait, invocation.observer());
  const auto limit =
      static_cast<std::time_t>(std::max(0.0, static_cast<double>(std::time(nullptr)) + 1 - *seconds));
  const std::size_t removed =
      RunLog(open_existing_history(settings.reports_dir)).remove_finished_before(limit);
  if (invocation.json())
    invocation.print_json({{"removed", removed}});
  else
    invocation.print(
        fmt::format("Removed {}. The verdicts of today's mutants are kept.\n", counted(removed, "run")));
  return 0;
}

} // namespace

CliCommand history_list_command() {
  return {.name = "history list",
          .summary = "List the stored runs, with their scores and the trend",
          .option_groups = {project_options()},
          .action = list_history,
          .examples = {"cmutate history list"}};
}

CliCommand history_show_command() {
  return {.name = "history show",
          .summary = "Show a stored run and its survivors",
          .operands = {"[RUN]", 0, 1},
          .option_groups = {project_options()},
          .action = show_history,
          .examples = {"cmutate history show 12", "cmutate history show previous"},
          .details = "RUN is a number from `cmutate history list`, `last` or `previous`."};
}

CliCommand history_gc_command() {
  return {
      .name = "history gc",
      .summary = "Remove old runs from the history",
      .option_groups = {{{"--older-than", "TIME", "Remove the runs that are older than this (default: 30d)"}},
                        project_options(),
                        run_options({"--wait"})},
      .action = collect_history,
      .examples = {"cmutate history gc --older-than 30d"}};
}

} // namespace cmutate
