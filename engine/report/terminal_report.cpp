#include "engine/report/terminal_report.hpp"

#include "engine/report/ci_findings.hpp"
#include "engine/report/outcome.hpp"
#include "engine/report/terminal_findings.hpp"
#include "engine/report/terminal_gaps.hpp"
#include "engine/report/terminal_suggestions.hpp"
#include "engine/support/printable.hpp"
#include "engine/support/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace cmutate {
namespace {

Ink ink_of(std::optional<double> score, const Thresholds& thresholds) {
  if (!score) return Ink::faint;
  if (*score < thresholds.low) return Ink::red;
  return *score < thresholds.high ? Ink::yellow : Ink::green;
}

std::string painted_score(std::optional<double> score, const Thresholds& thresholds,
                          const TerminalStyle& style, int width = 0) {
  return style.paint(ink_of(score, thresholds), fmt::format("{:>{}}", percent_text(score), width));
}

std::string score_table(std::string_view title, const std::vector<SubjectScore>& rows,
                        const TerminalStyle& style) {
  if (rows.empty()) return "";
  std::size_t width = title.size();
  for (const SubjectScore& row : rows) width = std::max(width, printable(row.name).size());
  const auto cells = [width](std::string_view name, auto killed, auto timeout, auto survived, auto uncovered,
                             auto other) {
    return fmt::format("{:<{}} {:>7} {:>8} {:>9} {:>10} {:>6}", name, width, killed, timeout, survived,
                       uncovered, other);
  };
  std::string text =
      style.paint(Ink::bold,
                  cells(title, "killed", "timeout", "survived", "uncovered", "other") + "      MS     MSI") +
      "\n";
  for (const auto& [name, thresholds, score, newly_alive] : rows) {
    text += cells(printable(name), score.count(Verdict::killed), score.count(Verdict::timeout),
                  score.count(Verdict::survived), score.uncovered(), score.unscored());
    text += painted_score(score.ms(), thresholds, style, 8) +
            painted_score(score.msi(), thresholds, style, 8) + "\n";
  }
  return text + "\n";
}

std::string pseudo_tested_lines(const Results& results, const TerminalStyle& style) {
  const std::vector<PseudoTested> functions = pseudo_tested_functions(results);
  if (functions.empty()) return "";
  std::string text =
      style.paint(Ink::bold, "Pseudo-tested: tests run these, and pass without their bodies") + "\n";
  for (const auto& [file, line, function] : functions)
    text += fmt::format("  {}:{}: {}\n", printable(file), line, printable(function));
  return text + "\n";
}

std::string labelled_line(std::string_view label, std::string_view text) {
  return fmt::format("{:<9}{}\n", label, text);
}

std::string time_text(const WorkDone& work) {
  double total = 0;
  std::vector<std::string> phases;
  for (const PhaseTime& phase : work.phases) {
    total += phase.wall_seconds;
    phases.push_back(fmt::format("{} {}", printable(phase.name), duration_text(phase.wall_seconds)));
  }
  return fmt::format("{} on {}: {}", duration_text(total), counted(work.jobs, "job"), join(phases, ", "));
}

std::string work_lines(const Results& results) {
  const WorkDone& work = results.work;
  std::vector<std::string> lanes;
  for (const auto& [lane, count] : lane_counts(results))
    lanes.push_back(fmt::format("{} {}", count, name_of(lane)));
  std::string runs = fmt::format("{}; {}", join(lanes, ", "), counted(work.test_runs, "test run"));
  if (work.retried_mutants > 0) runs += fmt::format(", {} retried", counted(work.retried_mutants, "mutant"));
  if (work.hang_seconds > 0) runs += fmt::format(", {} in hangs", duration_text(work.hang_seconds));

  std::string text = work.phases.empty() ? "" : labelled_line("Time", time_text(work));
  text += labelled_line("Lanes", runs);
  if (work.peak_memory > 0)
    text += labelled_line("Memory", fmt::format("{} MiB at most", work.peak_memory >> 20));
  return text;
}

std::string verdict_counts(const Score& score) {
  std::vector<std::string> counts;
  for (std::size_t index = 0; index < verdict_count; ++index)
    if (const auto verdict = static_cast<Verdict>(index); score.count(verdict) > 0)
      counts.push_back(fmt::format("{} {}", score.count(verdict), name_of(verdict)));
  return fmt::format("{}: {}", score.total(), join(counts, ", "));
}

std::string reuse_lines(const Results& results, const TerminalStyle& style) {
  const Score reused = score_of(results, /*from_cache=*/true);
  if (reused.total() == 0) return {};
  const Score executed = score_of(results, /*from_cache=*/false);
  const std::size_t timeouts = reused.count(Verdict::timeout);
  return fmt::format("{} of {} verdicts reused from history ({} killed, {}{} survived)\n", reused.total(),
                     reused.total() + executed.total() - executed.count(Verdict::pending),
                     reused.count(Verdict::killed),
                     timeouts == 0 ? "" : fmt::format("{} timeout, ", timeouts),
                     reused.count(Verdict::survived)) +
         labelled_line("Executed", fmt::format("MS {}, MSI {} of those not reused",
                                               painted_score(executed.ms(), results.thresholds, style),
                                               painted_score(executed.msi(), results.thresholds, style)));
}

std::string comparison_line(const Results& results) {
  std::size_t alive = 0;
  std::size_t killed = 0;
  for (const FileResults& file : results.files) {
    alive += std::ranges::count(file.mutants, true, &MutantResult::is_new);
    killed += std::ranges::count(file.mutants, true, &MutantResult::is_newly_killed);
  }
  return labelled_line("New", fmt::format("{} alive that {} not in {}{}", alive, alive == 1 ? "was" : "were",
                                          printable(results.compared_to),
                                          killed == 0 ? "" : fmt::format("; {} newly killed", killed)));
}

/// In a comparison, only the steps that hold a new mutant.
std::string first_gaps(const Results& results, const TerminalOptions& options) {
  constexpr std::size_t most_gaps = 10;
  constexpr std::size_t most_steps = 3;
  std::vector<Gap> gaps = find_gaps(results);
  const std::string count = gap_count_text(gaps);
  if (gaps.empty()) return "";
  if (!results.compared_to.empty()) keep_new_mutants(gaps);
  gaps.resize(std::min(gaps.size(), most_gaps));
  const bool hides_survivors = !options.verbose && score_of(results).count(Verdict::survived) > 0;
  return terminal_gaps(results, gaps, most_steps, options.style) +
         labelled_line("Gaps", count + "; `cmutate gaps` lists them all" +
                                   (hides_survivors ? ", and -v why each mutant survived" : ""));
}

std::string final_scores(const Score& score, const Thresholds& thresholds, const TerminalStyle& style) {
  const std::size_t tested = score.detected() + score.count(Verdict::survived);
  return labelled_line("MS",
                       fmt::format("{} ({} detected of {} that tests reach)",
                                   painted_score(score.ms(), thresholds, style), score.detected(), tested)) +
         labelled_line("MSI", fmt::format("{} ({} of {}, with the uncovered ones)",
                                          painted_score(score.msi(), thresholds, style), score.detected(),
                                          tested + score.uncovered()));
}

std::string score_ranges(const Score& score, const Thresholds& thresholds, const TerminalStyle& style) {
  const auto line = [&](std::string_view label, ScoreRange range, std::optional<double> so_far) {
    return labelled_line(
        label, fmt::format("{} ({} so far)", range_text(range), painted_score(so_far, thresholds, style)));
  };
  std::string text = line("MS", *score.ms_range(), score.ms()) + line("MSI", *score.msi_range(), score.msi());
  if (score.passed_so_far() > 0)
    text += labelled_line("Pending", fmt::format("{} of them passed tests so far, and count as survivors",
                                                 score.passed_so_far()));
  if (const EarlierKills& kills = score.earlier_kills(); kills.pending > 0 && kills.tested > 0)
    text +=
        labelled_line("Pending", fmt::format("{} of them were killed before, and count at the rate at which "
                                             "such kills recurred: {} of {}",
                                             kills.pending, kills.killed_again, kills.tested));
  return text;
}

std::string score_lines(const Results& results, const TerminalStyle& style) {
  const Score score = score_of(results);
  std::string text = reuse_lines(results, style) + labelled_line("Mutants", verdict_counts(score));
  text += (score.ms_range() ? score_ranges : final_scores)(score, results.thresholds, style);
  if (const SanitizerKills kills = sanitizer_kills(results); kills.tried > 0)
    text += labelled_line(
        "Apart", fmt::format("sanitizers kill {} of {}", kills.killed, counted(kills.tried, "survivor")));
  if (!results.compared_to.empty()) text += comparison_line(results);
  for (const std::string& miss : missed_thresholds(results))
    text += style.paint(Ink::red, printable(miss)) + "\n";
  return text;
}

} // namespace

std::string terminal_report(const Results& results, const TerminalOptions& options) {
  if (score_of(results).total() == 0) return nothing_to_report(results) + "\n";
  const TerminalStyle& style = options.style;
  if (options.quiet) return score_lines(results, style);
  std::string text = "\n" + terminal_findings(results, options);
  if (options.suggest_tests) text += test_kills_table(results, style);
  if (results.compared_to.empty() || options.verbose)
    text += pseudo_tested_lines(results, style) + score_table("File", file_scores(results), style) +
            score_table("Subject", subject_scores(results), style);
  text += work_lines(results);
  for (const Path& report : options.reports) text += labelled_line("Report", printable(report.string()));
  return text + "\n" + first_gaps(results, options) + score_lines(results, style);
}

} // namespace cmutate
