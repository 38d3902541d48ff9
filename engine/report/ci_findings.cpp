#include "engine/report/ci_findings.hpp"

#include "engine/report/outcome.hpp"
#include "engine/report/utf16_positions.hpp"
#include "engine/support/clipped.hpp"
#include "engine/support/environment.hpp"
#include "engine/support/printable.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <ranges>

namespace cmutate {
namespace {

/// Keeps an unreadable path as it is, since a stored report may come from another machine.
Path without_symlinks(const Path& path) {
  std::error_code unreadable;
  const Path resolved = fs::weakly_canonical(path, unreadable);
  return normal_path(unreadable ? path : resolved);
}

Path repository_top(const Path& source_root) {
  std::error_code unreadable;
  for (Path folder = source_root; folder.has_relative_path(); folder = folder.parent_path())
    if (fs::exists(folder / ".git", unreadable)) return folder;
  // A CI job without git gets its checkout as an archive, with no `.git`.
  for (const char* name : {"GITHUB_WORKSPACE", "CI_PROJECT_DIR"}) {
    const Path checkout = environment_variable(name);
    if (!checkout.empty() && is_within(source_root, without_symlinks(checkout)))
      return without_symlinks(checkout);
  }
  return source_root;
}

constexpr std::size_t context_bytes = 100;
constexpr std::size_t most_diff_lines = 6;
constexpr std::size_t most_tests_named = 3;

constexpr std::size_t most_steps_told = 5;

Position ci_position(const FileResults& file, const PositionsByOffset& positions, std::uint32_t offset) {
  Position position = positions.at(offset);
  if (position.line == 1 && position.column > 1 && file.text.starts_with(byte_order_mark)) --position.column;
  return position;
}

/// The last line of `text`, clipped. Clipping comes before the search, since lines may be huge.
std::string line_before(std::string_view text) {
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  const std::string end = clipped_at_start(text, context_bytes);
  return end.substr(end.rfind('\n') + 1);
}

std::string line_after(std::string_view text) {
  const std::string start = clipped(text, context_bytes);
  return start.substr(0, start.find_first_of("\r\n"));
}

std::string side_of_diff(char mark, const std::string& code) {
  const std::vector<std::string_view> lines = split_lines(code);
  std::string text;
  for (std::size_t index = 0; index < std::min(lines.size(), most_diff_lines); ++index)
    text += fmt::format("{} {}\n", mark, excerpt_of(lines[index], 3 * context_bytes));
  if (lines.size() > most_diff_lines)
    text += fmt::format("{} … {}\n", mark, counted(lines.size() - most_diff_lines, "more line"));
  return text;
}

std::string passing_tests(const Results& results, const std::vector<UnitIndex>& units) {
  std::vector<std::string> names;
  for (std::size_t index = 0; index < std::min(units.size(), most_tests_named); ++index)
    names.push_back(excerpt_of(results.tests.at(units[index]).id));
  const std::size_t more = units.size() - names.size();
  return fmt::format("It passes {}{}.", join(names, ", "),
                     more > 0 ? " and " + counted(more, "more test") : "");
}

std::string with_diff(const std::vector<std::string>& sentences, const FileResults& file,
                      const MutantResult& mutant) {
  std::string text;
  for (const std::string& sentence : sentences) text += sentence + "\n";
  return text + short_diff(file, mutant) + "More: cmutate show " + excerpt_of(mutant.id);
}

} // namespace

RepositoryPaths::RepositoryPaths(const Path& source_root)
    : source_root_(without_symlinks(source_root)), top_(repository_top(source_root_)) {}

std::string RepositoryPaths::of(const std::string& file) const {
  const Path resolved = without_symlinks(source_root_ / file);
  return (is_within(resolved, top_) ? resolved : normal_path(file, source_root_)).lexically_relative(top_);
}

void keep_new_mutants(std::vector<Gap>& gaps) {
  for (Gap& gap : gaps) {
    for (GapStep& step : gap.steps) std::erase_if(step.mutants, std::not_fn(&MutantResult::is_new));
    std::erase_if(gap.steps, [](const GapStep& step) { return step.mutants.empty(); });
    if (!gap.steps.empty()) gap.file = gap.lead().file;
  }
  std::erase_if(gaps, [](const Gap& gap) { return gap.steps.empty(); });
}

std::vector<Gap> gaps_to_review(const Results& results) {
  std::vector<Gap> gaps = find_gaps(results);
  if (is_about_a_change(results)) keep_new_mutants(gaps);
  return gaps;
}

std::vector<LiveMutant> live_mutants(const Results& results, const std::vector<Gap>& gaps) {
  const RepositoryPaths paths(results.source_root);
  std::map<const FileResults*, std::pair<std::string, PositionsByOffset>> files;
  std::vector<LiveMutant> found;
  for (const Gap& gap : gaps)
    for (const GapStep& step : gap.steps) {
      const FileResults& file = *step.file;
      if (!files.contains(&file)) files[&file] = {paths.of(file.path), utf16_positions(file)};
      const auto& [path, positions] = files[&file];
      for (const MutantResult* mutant : step.mutants)
        found.push_back({&file, mutant, path, ci_position(file, positions, mutant->span.begin),
                         ci_position(file, positions, mutant->span.end), &gap});
    }
  std::ranges::stable_sort(found, {}, [](const LiveMutant& live) {
    return std::pair(!live.gap->lead().low_priority.empty(), !live.leads_gap());
  });
  return found;
}

std::vector<std::string> step_sentences(const Gap& gap) {
  std::vector<std::string> sentences;
  for (const GapStep& step : gap.steps | std::views::take(most_steps_told))
    sentences.push_back(fmt::format("Line {}{}: {}", step.line,
                                    step.file == gap.file ? "" : " of " + excerpt_of(step.file->path),
                                    excerpt_of(step.text, 500)));
  if (gap.steps.size() > most_steps_told)
    sentences.push_back(fmt::format("And {}.", counted(gap.steps.size() - most_steps_told, "more step")));
  return sentences;
}

std::string excerpt_of(std::string_view text, std::size_t most_bytes) {
  return spelled_out(clipped(text, most_bytes));
}

std::string headline_of(const MutantResult& mutant) {
  const std::string place = mutant.function.empty() ? "" : " in " + excerpt_of(mutant.function);
  const Verdict verdict = mutant.status.verdict;
  if (verdict == Verdict::survived)
    return (mutant.is_new ? "New mutant survived" : "Mutant survived") + place;
  return fmt::format("No test {} this mutant{}", uncovered_verb(verdict), place);
}

std::string short_diff(const FileResults& file, const MutantResult& mutant) {
  const std::string_view text = file.text;
  const std::string before = line_before(text.substr(0, mutant.span.begin));
  const std::string after = line_after(text.substr(mutant.span.end));
  return side_of_diff('-', fmt::format("{}{}{}", before, mutant.span.in(text), after)) +
         side_of_diff('+', before + mutant.replacement + after);
}

std::vector<std::string> advice_for(const Results& results, const MutantResult& mutant) {
  std::vector<std::string> sentences;
  if (const std::string advice = advice_of(mutant); !advice.empty())
    sentences.push_back(excerpt_of(advice, 500));
  if (mutant.status.verdict == Verdict::survived && !mutant.status.covered_by.empty())
    sentences.push_back(passing_tests(results, mutant.status.covered_by));
  return sentences;
}

std::string explanation_of(const Results& results, const Gap& gap) {
  const MutantResult& lead = gap.lead_mutant();
  std::vector<std::string> sentences = step_sentences(gap);
  if (lead.status.verdict == Verdict::survived && !lead.status.covered_by.empty())
    sentences.push_back(passing_tests(results, lead.status.covered_by));
  return with_diff(sentences, *gap.file, lead);
}

std::string explanation_of(const Results& results, const FileResults& file, const MutantResult& mutant) {
  return with_diff(advice_for(results, mutant), file, mutant);
}

} // namespace cmutate
