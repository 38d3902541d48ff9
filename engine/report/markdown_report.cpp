#include "engine/report/markdown_report.hpp"

#include "engine/report/live_mutants.hpp"
#include "engine/report/markdown_text.hpp"
#include "engine/report/outcome.hpp"
#include "engine/report/pseudo_tested.hpp"
#include "engine/report/repository_paths.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cmutate {
namespace {

constexpr std::string_view score_columns = " MS | MSI | Killed | Timeout | Survived | Uncovered | Other |\n";
constexpr std::string_view score_alignment = "--:|--:|--:|--:|--:|--:|--:|\n";

class MarkdownPage {
public:
  MarkdownPage(std::string opening, std::size_t most_bytes)
      : text_(std::move(opening)), most_bytes_(most_bytes) {}

  /// A list takes at most half of the room that is left, so that those after it get some too.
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

  void add_scores(std::string_view title, std::string_view column, const std::vector<SubjectScore>& rows);

  std::string text() && { return std::move(text_); }

private:
  std::string text_;
  std::size_t most_bytes_;
};

std::string score_cells(const Score& score) {
  return fmt::format(" {} | {} | {} | {} | {} | {} | {} |\n", percent_text(score.ms()),
                     percent_text(score.msi()), score.count(Verdict::killed), score.count(Verdict::timeout),
                     score.count(Verdict::survived), score.uncovered(), score.unscored());
}

void MarkdownPage::add_scores(std::string_view title, std::string_view column,
                              const std::vector<SubjectScore>& rows) {
  add_list(title, fmt::format("| {} |{}|---|{}", column, score_columns, score_alignment), rows,
           [](const SubjectScore& row) {
             return fmt::format("| {} |{}", markdown::text(row.name), score_cells(row.score));
           });
}

std::string markdown_opening(const Results& results) {
  std::string text =
      fmt::format("## Mutation testing of {}\n\n", markdown::text(excerpt_of(results.project)));
  const Score score = score_of(results);
  if (score.total() == 0) return text + "There is nothing to mutate.\n";
  text += fmt::format("|{}|{}|{}\n", score_columns, score_alignment, score_cells(score));
  text +=
      "MS is the share of detected mutants among those that tests run. MSI also counts the uncovered ones.";
  if (const std::size_t pending = score.count(Verdict::pending); pending > 0)
    text += fmt::format(" Not run yet: {}.", counted(pending, "mutant"));
  if (!results.compared_to.empty())
    text += fmt::format(" New means: not alive in {}.", markdown::text(excerpt_of(results.compared_to)));
  return text + "\n";
}

std::string warning_item(const std::string& warning) {
  constexpr std::size_t most_lines = 20;
  std::vector<std::string> lines;
  for (const std::string_view line : split_lines(warning))
    if (lines.size() < most_lines) lines.push_back(markdown::text(excerpt_of(line, 1000)));
  return fmt::format("- **Warning:** {}\n", join(lines, "<br>"));
}

std::string markdown_place(const std::string& path, std::uint32_t line, const std::string& function) {
  return markdown::code(fmt::format("{}:{}", path, line)) +
         (function.empty() ? "" : " in " + markdown::code(excerpt_of(function)));
}

std::string survivor_entry(const Results& results, const LiveMutant& live) {
  const MutantResult& mutant = *live.mutant;
  std::string text = fmt::format("{}: {} {}", markdown_place(live.path, live.start.line, mutant.function),
                                 markdown::text(mutant.operator_name), markdown::code(mutant.id));
  for (const std::string& sentence : advice_for(results, mutant)) text += "<br>" + markdown::text(sentence);
  return fmt::format("- {}\n\n{}\n", text, markdown::code_block("diff", short_diff(*live.file, mutant)));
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
  std::vector<LiveMutant> fresh;
  std::vector<LiveMutant> survivors;
  std::vector<LiveMutant> uncovered;
  for (LiveMutant& live : live_mutants(results)) {
    if (live.survived())
      (live.mutant->is_new ? fresh : survivors).push_back(std::move(live));
    else if (live.turn == 0)
      uncovered.push_back(std::move(live));
  }
  const RepositoryPaths paths(results.source_root);
  const auto as_survivor = [&](const LiveMutant& live) { return survivor_entry(results, live); };

  MarkdownPage page(markdown_opening(results), most_bytes);
  page.add_list("Missed thresholds", "", missed_thresholds(results),
                [](const std::string& miss) { return fmt::format("- {}\n", markdown::text(miss)); });
  page.add_list("Warnings", "", results.warnings, warning_item);
  page.add_scores("Subjects", "Subject", subject_scores(results));
  page.add_list("New survivors", "", fresh, as_survivor);
  page.add_list("Pseudo-tested functions", "Tests run these, and pass without their bodies.\n\n",
                pseudo_tested_functions(results), [&](const PseudoTested& each) {
                  return fmt::format("- {}\n", markdown_place(paths.of(each.file), each.line, each.function));
                });
  page.add_list(fresh.empty() ? "Survivors" : "Other survivors", "", survivors, as_survivor);
  page.add_list("Code that no test reaches", "", uncovered, [](const LiveMutant& live) {
    return fmt::format("- {}: {}{}\n", markdown_place(live.path, live.start.line, live.mutant->function),
                       counted(live.alike, "mutant"), live.mutant->is_new ? " (new)" : "");
  });
  page.add_scores("Files", "File", weakest_files(results, paths));
  return std::move(page).text();
}

} // namespace cmutate
