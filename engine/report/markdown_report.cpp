#include "engine/report/markdown_report.hpp"

#include "engine/report/ci_findings.hpp"
#include "engine/report/outcome.hpp"
#include "engine/support/printable.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cmutate {
namespace {

/// A run of backticks longer than any in `content`.
std::string fence_for(std::string_view content, std::size_t shortest) {
  std::size_t run = 0;
  for (const char character : content) {
    run = character == '`' ? run + 1 : 0;
    shortest = std::max(shortest, run + 1);
  }
  return std::string(shortest, '`');
}

/// Escapes text for the middle of a line or a table cell, so that GitHub shows it as it is.
std::string markdown_text(std::string_view line) {
  constexpr std::string_view markup = "\\`*_[]|&~$#";
  std::string escaped;
  for (const char character : spelled_out(line)) {
    const bool would_link =
        (character == '/' && escaped.ends_with(':')) || (character == '.' && escaped.ends_with("www"));
    if (would_link || markup.find(character) != std::string_view::npos) escaped += '\\';
    if (character == '<')
      escaped += "&lt;";
    else
      escaped += character;
  }
  return escaped;
}

/// Not for a table, where `|` would end the cell.
std::string markdown_code(std::string_view line) {
  const std::string content = spelled_out(line);
  const std::string fence = fence_for(content, 1);
  return fmt::format("{0}{1}{2}{1}{0}", fence, fence.size() > 1 ? " " : "", content);
}

/// `lines` must end with a newline.
std::string markdown_code_block(std::string_view language, std::string_view lines) {
  return fmt::format("{0}{1}\n{2}{0}\n", fence_for(lines, 3), language, lines);
}

constexpr std::string_view score_columns = " MS | MSI | Killed | Timeout | Survived | Uncovered | Other |\n";
constexpr std::string_view score_alignment = "--:|--:|--:|--:|--:|--:|--:|\n";

std::string score_cells(const Score& score) {
  return fmt::format(" {} | {} | {} | {} | {} | {} | {} |\n",
                     score.ms_range() ? range_text(*score.ms_range()) : percent_text(score.ms()),
                     score.msi_range() ? range_text(*score.msi_range()) : percent_text(score.msi()),
                     score.count(Verdict::killed), score.count(Verdict::timeout),
                     score.count(Verdict::survived), score.uncovered(), score.unscored());
}

class MarkdownPage {
public:
  MarkdownPage(std::string opening, std::size_t most_bytes)
      : text_(std::move(opening)), most_bytes_(most_bytes) {}

  /// A list takes at most half of the room that is left, so that later lists get some too.
  void add_list(std::string_view title, std::string_view lead, const auto& entries, auto render) {
    constexpr std::size_t longest_ending = 80;
    const std::size_t room = (most_bytes_ - std::min(most_bytes_, text_.size())) / 2;
    std::string list = fmt::format("\n### {} ({})\n\n{}", title, entries.size(), lead);
    if (entries.empty() || list.size() + longest_ending > room) return;
    std::size_t left_out = entries.size();
    for (const auto& entry : entries) {
      const std::string rendered = render(entry);
      if (list.size() + rendered.size() + longest_ending > room) break;
      list += rendered;
      --left_out;
    }
    text_ += list;
    if (left_out > 0) text_ += fmt::format("\n… and {} more, for which there is no room here.\n", left_out);
  }

  void add_scores(std::string_view title, std::string_view column, const std::vector<SubjectScore>& rows) {
    add_list(title, fmt::format("| {} |{}|---|{}", column, score_columns, score_alignment), rows,
             [](const SubjectScore& row) {
               return fmt::format("| {} |{}", markdown_text(row.name), score_cells(row.score));
             });
  }

  std::string text() && { return std::move(text_); }

private:
  std::string text_;
  std::size_t most_bytes_;
};

std::string markdown_opening(const Results& results) {
  std::string text = fmt::format("## Mutation testing of {}\n\n", markdown_text(excerpt_of(results.project)));
  const Score score = score_of(results);
  if (score.total() == 0) return text + nothing_to_report(results) + "\n";
  text += fmt::format("|{}|{}|{}\n", score_columns, score_alignment, score_cells(score));
  text +=
      "MS is the share of detected mutants among those that tests run. MSI also counts the uncovered ones.";
  if (const std::size_t pending = score.count(Verdict::pending); pending > 0)
    text += fmt::format(" Not run yet: {}.", counted(pending, "mutant"));
  if (!results.compared_to.empty())
    text += fmt::format(" New means: not alive in {}.", markdown_text(excerpt_of(results.compared_to)));
  return text + "\n";
}

std::string warning_item(const std::string& warning) {
  constexpr std::size_t most_lines = 20;
  std::vector<std::string> lines;
  for (const std::string_view line : split_lines(warning))
    if (lines.size() < most_lines) lines.push_back(markdown_text(excerpt_of(line, 1000)));
  return fmt::format("- **Warning:** {}\n", join(lines, "<br>"));
}

std::string markdown_place(const std::string& path, std::uint32_t line, const std::string& function) {
  return markdown_code(fmt::format("{}:{}", path, line)) +
         (function.empty() ? "" : " in " + markdown_code(excerpt_of(function)));
}

std::string survivor_entry(const Results& results, const LiveMutant& live) {
  const MutantResult& mutant = *live.mutant;
  std::string text = fmt::format("{}: {} {}", markdown_place(live.path, live.start.line, mutant.function),
                                 markdown_text(mutant.operator_name), markdown_code(mutant.id));
  for (const std::string& sentence : advice_for(results, mutant)) text += "<br>" + markdown_text(sentence);
  return fmt::format("- {}\n\n{}\n", text, markdown_code_block("diff", short_diff(*live.file, mutant)));
}

/// `sentence` has its code in backticks. If they do not pair up, all of it is plain text.
std::string markdown_sentence(std::string_view sentence) {
  const std::vector<std::string_view> pieces = split(sentence, '`');
  if (pieces.size() % 2 == 0) return markdown_text(sentence);
  std::string text;
  for (std::size_t index = 0; index < pieces.size(); ++index)
    text +=
        index % 2 == 0 || pieces[index].empty() ? markdown_text(pieces[index]) : markdown_code(pieces[index]);
  return text;
}

std::string gap_entry(const LiveMutant& lead, bool in_full) {
  const Gap& gap = *lead.gap;
  const std::string& low_priority = gap.lead().low_priority;
  std::string text = fmt::format(
      "1. {}{} at {}: {}{}\n", gap.is_new() ? "**New:** " : "",
      markdown_sentence(excerpt_of(gap.lead().title, 500)), markdown_place(lead.path, gap.lead().line, ""),
      counted(gap.mutants().size(), "mutant"), low_priority.empty() ? "" : ", " + low_priority);
  for (const std::string& step : in_full ? step_sentences(gap) : std::vector<std::string>())
    text += fmt::format("   - {}\n", markdown_sentence(step));
  return text;
}

/// The files with the most survivors come first.
std::vector<SubjectScore> weakest_files(const Results& results, const RepositoryPaths& paths) {
  std::vector<SubjectScore> rows = file_scores(results);
  for (SubjectScore& row : rows) row.name = paths.of(row.name);
  std::ranges::sort(rows, [](const SubjectScore& one, const SubjectScore& other) {
    return std::pair(other.score.count(Verdict::survived), std::string_view(one.name)) <
           std::pair(one.score.count(Verdict::survived), std::string_view(other.name));
  });
  return rows;
}

} // namespace

std::string markdown_report(const Results& results, std::size_t most_bytes) {
  std::vector<LiveMutant> new_survivors;
  std::vector<LiveMutant> survivors;
  std::vector<LiveMutant> leads;
  const std::vector<Gap> gaps = gaps_to_review(results);
  for (const LiveMutant& live : live_mutants(results, gaps)) {
    if (live.leads_gap()) leads.push_back(live);
    if (live.survived()) (live.mutant->is_new ? new_survivors : survivors).push_back(live);
  }
  const RepositoryPaths paths(results.source_root);
  const auto as_survivor = [&](const LiveMutant& live) { return survivor_entry(results, live); };

  MarkdownPage page(markdown_opening(results), most_bytes);
  page.add_list("Missed thresholds", "", missed_thresholds(results),
                [](const std::string& miss) { return fmt::format("- {}\n", markdown_text(miss)); });
  page.add_list("Warnings", "", results.warnings, warning_item);
  constexpr std::ptrdiff_t gaps_in_full = 10;
  page.add_list("Gaps", "The tests to write, best first.\n\n", leads,
                [&](const LiveMutant& lead) { return gap_entry(lead, &lead - leads.data() < gaps_in_full); });
  page.add_scores("Subjects", "Subject", subject_scores(results));
  page.add_list("New survivors", "", new_survivors, as_survivor);
  if (is_about_a_change(results)) return std::move(page).text();
  page.add_list("Pseudo-tested functions", "Tests run these, and pass without their bodies.\n\n",
                pseudo_tested_functions(results), [&](const PseudoTested& each) {
                  return fmt::format("- {}\n", markdown_place(paths.of(each.file), each.line, each.function));
                });
  page.add_list(new_survivors.empty() ? "Survivors" : "Other survivors", "", survivors, as_survivor);
  page.add_scores("Files", "File", weakest_files(results, paths));
  return std::move(page).text();
}

} // namespace cmutate
