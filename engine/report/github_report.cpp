#include "engine/report/github_report.hpp"

#include "engine/report/ci_findings.hpp"
#include "engine/report/markdown_report.hpp"
#include "engine/support/error.hpp"
#include "engine/support/printable.hpp"

#include <fmt/core.h>

#include <fstream>

namespace cmutate {
namespace {

/// GitHub drops a step summary that is larger than this.
constexpr std::size_t step_summary_limit = 1 << 20;
/// CMutate's share of the limit. Nobody reads more, and the step's other commands need room too.
constexpr std::size_t largest_own_summary = step_summary_limit / 4;

/// Escapes the message of a workflow command. It must not hold `##[` either: `ctest -V` puts a number before
/// each line, and the runner then searches the whole line for commands.
std::string command_data(std::string_view text) {
  return replace_all(replace_all(printable_lines(text), "%", "%25"), "\n", "%0A");
}

std::string command_property(std::string_view text) {
  return replace_all(replace_all(command_data(spelled_out(text)), ":", "%3A"), ",", "%2C");
}

std::string annotation(std::string_view level, const LiveMutant& live, const std::string& title,
                       const std::string& message) {
  std::string place =
      fmt::format("file={},line={},endLine={}", command_property(live.path), live.start.line, live.end.line);
  if (live.start.line == live.end.line)
    place += fmt::format(",col={},endColumn={}", live.start.column, live.end.column);
  return fmt::format("::{} {},title={}::{}\n", level, place, command_property(title), command_data(message));
}

} // namespace

std::string github_annotations(const Results& results) {
  std::string text;
  const std::vector<Gap> gaps = gaps_to_review(results);
  for (const LiveMutant& live : live_mutants(results, gaps)) {
    const MutantResult& mutant = *live.mutant;
    const std::string_view level = live.survived() ? "warning" : "notice";
    if (live.leads_gap())
      text += annotation(level, live,
                         fmt::format("{}{} [{}]", live.gap->is_new() ? "New: " : "",
                                     excerpt_of(live.gap->lead().title), name_of(live.gap->lead().kind)),
                         explanation_of(results, *live.gap));
    else if (live.survived())
      text += annotation(level, live, fmt::format("{} [{}]", headline_of(mutant), mutant.operator_name),
                         explanation_of(results, *live.file, mutant));
  }
  return text;
}

bool append_step_summary(const Results& results, const Path& summary) {
  const std::size_t used = (fs::is_regular_file(summary) ? fs::file_size(summary) : 0) + 1;
  const std::size_t room =
      std::min(largest_own_summary, step_summary_limit - std::min(used, step_summary_limit));
  const std::string markdown = markdown_report(results, room);
  if (markdown.size() > room) return false;
  if (!(std::ofstream(summary, std::ios::app) << '\n' << markdown << std::flush))
    throw Error(fmt::format("cannot write the step summary {}: {}", summary.string(),
                            std::generic_category().message(errno)),
                "Check GITHUB_STEP_SUMMARY, or unset it.");
  return true;
}

} // namespace cmutate
