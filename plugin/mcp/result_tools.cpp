// The tools that read stored results. They take no lock, so they work while a run goes on.
#include "engine/store/result_store.hpp"
#include "plugin/mcp/answers.hpp"
#include "plugin/mcp/child.hpp"
#include "plugin/mcp/survivors.hpp"
#include "plugin/mcp/tool.hpp"
#include "plugin/mcp/toolbox.hpp"

#include <algorithm>

namespace cmutate::mcp {
namespace {

/// `answer` is `gaps_of` or `survivors_of`.
Json answer_from_store(const Toolbox& toolbox, const ToolCall& call, auto answer) {
  Words options = toolbox.project_options;
  options.insert(options.end(), call.options.begin(), call.options.end());
  const Path reports_dir = toolbox.locate_reports(options);
  const Results report = load_results(reports_dir);
  return answer(report, call.arguments, load_written_tests(reports_dir, report, report.source_root));
}

Tool list_gaps(const Toolbox& toolbox) {
  return {
      .name = "list_gaps",
      .description =
          "List the tests to write, best first, from the stored report. A gap holds the undetected mutants "
          "that one test would kill, and its `steps` say what that test must do, from measured values. "
          "`writtenTests` are those that write_tests found for it. Start here.",
      .parameters = joined({gap_parameters(), {build_parameter()}}),
      .only_reads = true,
      .action = [&](const ToolCall& call) { return answer_from_store(toolbox, call, gaps_of); }};
}

Tool list_survivors(const Toolbox& toolbox) {
  return {
      .name = "list_survivors",
      .description =
          "List the mutants that the tests missed, from the stored report, by file and line. Each is an edit "
          "of `original` to `replacement` that no test noticed. `score` counts all mutants that fit the "
          "filters. `stale` marks a mutant whose file has changed since.",
      .parameters = joined({survivor_parameters(), {build_parameter()}}),
      .only_reads = true,
      .action = [&](const ToolCall& call) { return answer_from_store(toolbox, call, survivors_of); }};
}

Tool show_mutant(const Toolbox& toolbox) {
  return {.name = "show_mutant",
          .description =
              "Show one mutant of the stored report: its patch, its verdict and the reason, the tests "
              "that cover it and that killed it, its log if one was kept, and for a survivor a "
              "suggested test, or the one that write_tests found.",
          .parameters = {id_parameter(), build_parameter()},
          .only_reads = true,
          .action = [&](const ToolCall& call) { return shown_mutant(toolbox, call.arguments, call.stop); }};
}

Json comparison_of(const Toolbox& toolbox, const ToolCall& call) {
  const Words sides = {call.arguments.at("before"), call.arguments.at("after")};
  Json comparison = run_child(toolbox.command_line({"compare"}, call.options, sides), call.stop);
  for (Json& part : comparison)
    if (part.is_array()) part = page_of(part, call.arguments, page_bytes / 4);
  return comparison;
}

Tool compare_runs(const Toolbox& toolbox) {
  const std::string side = "A run's number from list_runs, `last`, `previous`, or the path of a report";
  return {.name = "compare_runs",
          .description =
              "Compare two runs: their scores, and the mutants that are newlyKilled, newSurvivors, "
              "stillAlive, aliveAgain or gone. Each of these lists is paged. A retest counts as a run.",
          .parameters = joined({{with_default(text("before", side), "previous"),
                                 with_default(text("after", side), "last"), build_parameter()},
                                paging_parameters(10)}),
          .only_reads = true,
          .action = [&](const ToolCall& call) { return comparison_of(toolbox, call); }};
}

Tool list_runs(const Toolbox& toolbox) {
  return {.name = "list_runs",
          .description =
              "List the finished runs in the history, newest first, with number, commit, scope and scores.",
          .parameters = joined({{build_parameter()}, paging_parameters(10)}),
          .only_reads = true,
          .action = [&](const ToolCall& call) {
            Json runs =
                run_child(toolbox.command_line({"history", "list"}, call.options), call.stop).at("runs");
            std::ranges::reverse(runs.get_ref<Json::array_t&>());
            return Json{{"runs", page_of(runs, call.arguments)}};
          }};
}

} // namespace

std::vector<Tool> result_tools(Toolbox& toolbox) {
  return {list_gaps(toolbox), list_survivors(toolbox), show_mutant(toolbox), compare_runs(toolbox),
          list_runs(toolbox)};
}

} // namespace cmutate::mcp
