#include "engine/report/terminal_findings.hpp"

#include "engine/report/diff.hpp"
#include "engine/report/outcome.hpp"
#include "engine/report/terminal_suggestions.hpp"
#include "engine/support/clipped.hpp"
#include "engine/support/printable.hpp"

#include <fmt/core.h>

#include <map>

namespace cmutate {
namespace {

bool is_switched_off(Verdict verdict) {
  return verdict == Verdict::ignored || verdict == Verdict::equivalent;
}

std::string in_function(const MutantResult& mutant) {
  return mutant.function.empty() ? "" : " in " + printable(mutant.function);
}

/// Code on one short line.
std::string code_excerpt(std::string_view code) {
  const std::string start = clipped(code, 50);
  std::vector<std::string> lines;
  for (const std::string_view line : split_lines(start)) lines.emplace_back(trim(line));
  return fmt::format("`{}`", printable(join(lines, " ")));
}

class FileFindings {
public:
  FileFindings(const Results& results, const FileResults& file, const TerminalStyle& style)
      : results_(results), file_(file), lines_(file.text), style_(style) {}

  std::string survivor(const MutantResult& mutant, bool with_advice) const {
    return fmt::format(
        "{} {} mutant survived{}{} [{}] {}\n{}{}\n", place(mutant), style_.paint(Ink::magenta, "warning:"),
        in_function(mutant), mutant.is_new ? style_.paint(Ink::bold, " (new)") : "",
        printable(mutant.operator_name), id(mutant), terminal_diff(file_, lines_, mutant, style_),
        with_advice ? fmt::format("{:8} {}\n", "", printable(advice_of(mutant))) : "");
  }

  std::string on_one_line(const MutantResult& mutant, std::string_view what) const {
    return fmt::format("{} note: {} -> {} {}{} [{}] {}", place(mutant),
                       code_excerpt(mutant.span.in(file_.text)), code_excerpt(mutant.replacement), what,
                       in_function(mutant), printable(mutant.operator_name), id(mutant));
  }

  /// Empty unless the verdict has changed since the run that this one is compared to.
  std::string change(const MutantResult& mutant) const {
    if (!mutant.is_new && !mutant.is_newly_killed) return "";
    return on_one_line(mutant, mutant.is_new ? "is newly alive" : "is newly killed") + "\n";
  }

  std::string explained(const MutantResult& mutant) const {
    const MutantStatus& status = mutant.status;
    const std::string reason =
        status.reason.empty() ? "" : ": " + printable(split(status.reason, '\n').front());
    return fmt::format("{} note: {}{} [{}] {}\n", place(mutant), name_of(status.verdict), reason,
                       printable(mutant.operator_name), id(mutant));
  }

  std::string listed(const MutantResult& mutant) const {
    return fmt::format("{} {} -> {}{} [{}] {}\n", place(mutant),
                       style_.paint(Ink::red, code_excerpt(mutant.span.in(file_.text))),
                       style_.paint(Ink::green, code_excerpt(mutant.replacement)), in_function(mutant),
                       printable(mutant.operator_name), id(mutant));
  }

  /// A note for each function with uncovered mutants, placed at the first of them.
  std::string uncovered() const {
    std::map<std::string_view, std::size_t> counts;
    std::vector<const MutantResult*> firsts;
    for (const MutantResult& mutant : file_.mutants)
      if (is_uncovered(mutant.status.verdict) && counts[mutant.function]++ == 0) firsts.push_back(&mutant);
    std::string text;
    for (const MutantResult* first : firsts)
      text += fmt::format("{} note: no test {} {}{}\n", place(*first), uncovered_verb(first->status.verdict),
                          counted(counts[first->function], "mutant"), in_function(*first));
    return text;
  }

private:
  std::string place(const MutantResult& mutant) const {
    return terminal_place(results_, file_, editor_position(file_, lines_, mutant), style_);
  }

  std::string id(const MutantResult& mutant) const { return style_.paint(Ink::faint, printable(mutant.id)); }

  const Results& results_;
  const FileResults& file_;
  LineIndex lines_;
  const TerminalStyle& style_;
};

} // namespace

std::string terminal_findings(const Results& results, const TerminalOptions& options) {
  std::string survivors;
  std::string notes;
  const bool lists_all = options.verbose || options.suggest_tests;
  std::optional<TestSuggester> suggester;
  if (options.suggest_tests) suggester.emplace(results, options.frameworks);
  for (const FileResults& file : results.files) {
    const FileFindings findings(results, file, options.style);
    if (lists_all) notes += findings.uncovered();
    for (const MutantResult& mutant : file.mutants) {
      const Verdict verdict = mutant.status.verdict;
      if (verdict == Verdict::survived && lists_all) survivors += findings.survivor(mutant, !suggester);
      if (verdict != Verdict::survived || !lists_all) notes += findings.change(mutant);
      if (verdict == Verdict::survived && suggester)
        survivors +=
            suggestion_text(suggester->suggest(file, mutant), results.source_root, options.style) + "\n";
      if (verdict == Verdict::runtime_error || (options.show_disabled && is_switched_off(verdict)))
        notes += findings.explained(mutant);
    }
  }
  return survivors + notes + (notes.empty() ? "" : "\n");
}

std::string survivor_note(const Results& results, const FileResults& file, const MutantResult& mutant) {
  return FileFindings(results, file, {}).on_one_line(mutant, "survived");
}

std::string mutant_listing(const Results& results, const TerminalOptions& options) {
  std::string text;
  std::size_t files = 0;
  for (const FileResults& file : results.files) {
    const FileFindings findings(results, file, options.style);
    files += file.mutants.empty() ? 0 : 1;
    for (const MutantResult& mutant : file.mutants) {
      if (mutant.status.verdict == Verdict::pending)
        text += findings.listed(mutant);
      else if (options.show_disabled)
        text += findings.explained(mutant);
    }
  }
  const Score score = score_of(results);
  const std::size_t pending = score.count(Verdict::pending);
  text += fmt::format("{} in {} would run", counted(pending, "mutant"), counted(files, "file"));
  if (score.total() > pending)
    text += fmt::format("; {} more would not (--show-disabled says why)", score.total() - pending);
  return text + ".\n";
}

} // namespace cmutate
