#include "engine/report/terminal_gaps.hpp"

#include "engine/report/diff.hpp"
#include "engine/report/json_gaps.hpp"
#include "engine/support/printable.hpp"

#include <fmt/core.h>

#include <ranges>

namespace cmutate {
namespace {

/// The step's line, with its path if it is in another file.
std::string line_label(const GapStep& step, const FileResults& file) {
  return (step.file == &file ? "" : step.file->path + ":") + std::to_string(step.line);
}

std::string terminal_gap(const Results& results, const Gap& gap, const LineIndex& lines,
                         std::size_t most_steps, const TerminalStyle& style) {
  const GapStep& lead = gap.lead();
  const FileResults& file = *lead.file;
  const std::string_view level = lead.low_priority.empty() ? "warning:" : "note:";
  std::string text =
      fmt::format("{} {} {}{} [{}{}] {}\n",
                  terminal_place(results, file, editor_position(file, lines, lead.offset), style),
                  style.paint(Ink::magenta, level), printable(lead.title),
                  gap.is_new() ? style.paint(Ink::bold, " (new)") : "", name_of(lead.kind),
                  lead.low_priority.empty() ? "" : ", " + lead.low_priority,
                  style.paint(Ink::faint, printable(gap.lead_mutant().id)));
  if (gap.lead_mutant().status.verdict == Verdict::survived)
    text += terminal_diff(file, lines, gap.lead_mutant(), style);
  for (const GapStep& step :
       gap.steps | std::views::take(static_cast<std::ptrdiff_t>(std::min(most_steps, gap.steps.size()))))
    text += fmt::format("{} {}{}\n",
                        style.paint(Ink::faint, fmt::format("{:>6} >", printable(line_label(step, file)))),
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
  for (const Gap& gap : gaps)
    text += terminal_gap(results, gap, lines.of(*gap.lead().file), most_steps, style);
  return text;
}

std::string gap_count_text(std::span<const Gap> gaps) {
  std::size_t mutants = 0;
  for (const Gap& gap : gaps) mutants += gap.mutants().size();
  return fmt::format("{} with {}", counted(gaps.size(), "gap"), counted(mutants, "undetected mutant"));
}

} // namespace cmutate
