#include "engine/report/terminal_written_tests.hpp"

#include "engine/report/diff.hpp"
#include "engine/report/json_gaps.hpp"
#include "engine/report/outcome.hpp"
#include "engine/support/printable.hpp"

#include <fmt/core.h>

namespace cmutate {
namespace {

constexpr std::size_t most_gaps_without_test = 10;

std::string indented_code(std::string_view code) {
  std::string text;
  for (const std::string_view line : split_lines(trim(code)))
    text += (line.empty() ? "" : "    " + printable(line)) + "\n";
  return text;
}

std::string name_and_file(const WrittenTest& test) {
  return printable(fmt::format("{} ({})", test.name, test.file));
}

std::string state_text(const Gap& gap, const TestOffer& offer) {
  if (offer.state == GapState::no_test) return "no test";
  if (offer.state == GapState::closed) return "closed";
  return fmt::format("partly closed: {} of {}", offer.killed, counted(gap.mutants().size(), "mutant"));
}

std::string offered_gap_text(const Results& results, const Gap& gap, const TestOffer& offer, FileLines& lines,
                             const TerminalStyle& style) {
  const FileResults& file = *gap.lead().file;
  std::string text = fmt::format(
      "{} {} {} [{}] {}\n",
      terminal_place(results, file, editor_position(file, lines.of(file), gap.lead().offset), style),
      offer.tests.empty() ? style.paint(Ink::magenta, "warning:") : style.paint(Ink::green, "note:"),
      printable(gap.lead().title), state_text(gap, offer),
      style.paint(Ink::faint, printable(gap.lead_mutant().id)));
  for (const WrittenTest* test : offer.tests)
    text += fmt::format("{:7}{}\n", "", style.paint(Ink::green, "+ " + name_and_file(*test)));
  if (!offer.reason.empty())
    text += fmt::format("{:7}{} {}{}\n", "", style.paint(Ink::faint, ">"),
                        offer.tests.empty() ? "" : "for the rest: ", printable(offer.reason));
  return text;
}

std::string offered_gaps_text(const Results& results, const WritingOutcome& outcome, std::size_t most_without,
                              const TerminalStyle& style) {
  FileLines lines;
  std::string with;
  std::string without;
  std::size_t count = 0;
  for (const auto& [gap, offer] : outcome.gaps)
    if (!offer.tests.empty())
      with += offered_gap_text(results, *gap, offer, lines, style);
    else if (offer.state == GapState::no_test && ++count <= most_without)
      without += offered_gap_text(results, *gap, offer, lines, style);
  if (count > most_without)
    without += fmt::format("and {} with no test; -v lists all\n", counted(count - most_without, "more gap"));
  return with + (with.empty() ? "" : "\n") + without + (without.empty() ? "" : "\n");
}

std::string possible_bugs_text(const std::vector<PossibleBug>& bugs, const TerminalStyle& style) {
  std::string text;
  for (const PossibleBug& bug : bugs)
    text += fmt::format("{} `{}` fails with no mutant on ({}). The patch has no test for this:\n{}\n",
                        style.paint(Ink::red, "Possible bug:"), printable(bug.function),
                        printable(bug.failure), indented_code(bug.code));
  return text;
}

std::string gap_states_text(const WritingOutcome& outcome) {
  if (outcome.gaps.empty()) return "none, so there is no test to write";
  std::vector<std::string> counts;
  for (const auto& [state, words] :
       {std::pair(GapState::closed, "closed"), std::pair(GapState::partly_closed, "partly closed"),
        std::pair(GapState::no_test, "with no test"),
        std::pair(GapState::not_tried, "not yet worked on; the next call goes on from there")})
    if (const std::size_t count = outcome.count(state); count > 0)
      counts.push_back(fmt::format("{} {}", count, words));
  return join(counts, ", ");
}

std::string writing_summary(const WritingOutcome& outcome) {
  std::string text;
  const auto add = [&](std::string_view label, std::string_view value) {
    text += fmt::format("{:<9}{}\n", label, value);
  };
  const auto change = [&](std::optional<double> now, std::optional<double> then) {
    if (outcome.tests.empty()) return percent_text(now);
    return fmt::format("{} {}, {} with the patch", percent_text(now), outcome.is_applied ? "before" : "now",
                       percent_text(then));
  };
  const bool reaches_more = outcome.with_patch.uncovered() < outcome.now.uncovered();
  add("Gaps", gap_states_text(outcome));
  add("MS", change(outcome.now.ms(), outcome.with_patch.ms()) +
                (reaches_more && outcome.with_patch.uncovered() > 0
                     ? "; less if its tests reach uncovered mutants that they do not kill"
                     : ""));
  add("MSI", change(outcome.now.msi(), outcome.with_patch.msi()));
  if (outcome.tests.empty()) return text;
  add("Patch",
      fmt::format("{}, with {}", printable(outcome.patch.native()), counted(outcome.tests.size(), "test")));
  if (outcome.is_applied)
    add("Applied", "the tests are in their files; `cmutate run` brings the report up to date");
  else
    add("Apply", printable(outcome.apply_command));
  return fmt::format("{}\n{}\n", text, written_test_caution);
}

} // namespace

std::string terminal_writing(const Results& results, const WritingOutcome& outcome, bool in_full,
                             const TerminalStyle& style) {
  return offered_gaps_text(results, outcome, in_full ? SIZE_MAX : most_gaps_without_test, style) +
         possible_bugs_text(outcome.possible_bugs, style) + writing_summary(outcome);
}

std::string terminal_offer(const TestOffer& offer, const MutantResult& mutant, const TerminalStyle& style) {
  std::string text;
  const auto add = [&](std::string_view label, std::string_view value) {
    text += fmt::format("{}{}\n", style.paint(Ink::bold, fmt::format("{:<12}", label)), value);
  };
  const std::string command = printable(fmt::format("`cmutate write-tests {}`", mutant.id));
  for (const WrittenTest* test : offer.tests) {
    add("Test",
        name_and_file(*test) + (offer.killed > 0 ? "" : ", which kills only other mutants of this gap"));
    text += indented_code(test->code);
  }
  if (!offer.tests.empty()) add("Caution", written_test_caution);
  if (offer.killed > 0)
    add("To add it", command + " makes a patch of it");
  else if (offer.reason.empty())
    add("No test yet", command + " searches for one");
  else
    add("No test", printable(offer.reason));
  return text;
}

} // namespace cmutate
