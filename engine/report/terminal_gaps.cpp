#include "engine/report/terminal_gaps.hpp"

#include "engine/report/diff.hpp"
#include "engine/report/json_gaps.hpp"
#include "engine/support/printable.hpp"

#include <fmt/core.h>

#include <ranges>

namespace cmutate {
namespace {

std::string terminal_gap(const Results& results, const Gap& gap, const LineIndex& lines,
                         std::size_t most_steps, const TerminalStyle& style) {
  const GapStep& lead = gap.lead();
  const Position position = editor_position(*gap.file, lines, lead.offset);
  // Absolute, as in the compiler's messages: an editor does not know CMutate's working directory.
  const std::string path = printable(normal_path(gap.file->path, results.source_root).string());
  const std::string_view level = lead.low_priority.empty() ? "warning:" : "note:";
  std::string text =
      fmt::format("{} {} {}{} [{}{}] {}\n",
                  style.paint(Ink::bold, fmt::format("{}:{}:{}:", path, position.line, position.column)),
                  style.paint(Ink::magenta, level), printable(lead.title),
                  gap.is_new() ? style.paint(Ink::bold, " (new)") : "", name_of(lead.kind),
                  lead.low_priority.empty() ? "" : ", " + lead.low_priority,
                  style.paint(Ink::faint, printable(gap.lead_mutant().id)));
  if (gap.lead_mutant().status.verdict == Verdict::survived)
    text += terminal_diff(*gap.file, lines, gap.lead_mutant(), style);
  for (const GapStep& step :
       gap.steps | std::views::take(static_cast<std::ptrdiff_t>(std::min(most_steps, gap.steps.size()))))
    text += fmt::format("{} {}{}\n", style.paint(Ink::faint, fmt::format("{:6} >", step.line)),
                        printable(step.text),
                        step.mutants.size() == 1
                            ? ""
                            : style.paint(Ink::faint, " (" + counted(step.mutants.size(), "mutant") + ")"));
  if (gap.steps.size() > most_steps)
    text += style.paint(Ink::faint,
                        fmt::format("{:8} and {}", "", counted(gap.steps.size() - most_steps, "more step"))) +
            "\n";
  return text + "\n";
}

} // namespace

std::string terminal_gaps(const Results& results, std::span<const Gap> gaps, std::size_t most_steps,
                          const TerminalStyle& style) {
  FileLines lines;
  std::string text;
  for (const Gap& gap : gaps) text += terminal_gap(results, gap, lines.of(*gap.file), most_steps, style);
  return text;
}

std::string gap_count_text(std::span<const Gap> gaps) {
  std::size_t mutants = 0;
  for (const Gap& gap : gaps) mutants += gap.mutants().size();
  return fmt::format("{} with {}", counted(gaps.size(), "gap"), counted(mutants, "undetected mutant"));
}

} // namespace cmutate
