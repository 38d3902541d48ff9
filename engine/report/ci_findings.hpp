#pragma once

#include "engine/gaps/gaps.hpp"
#include "engine/support/paths.hpp"
#include "engine/support/text.hpp"

#include <string>

// What the CI formats (GitHub, GitLab, JUnit, Markdown and SARIF) share. The text returned here is UTF-8 of
// bounded length, with no control characters except tabs and the documented line ends.
namespace cmutate {

/// Names files as a code host does: from the top of the repository, with symlinks resolved.
class RepositoryPaths {
public:
  /// The top is the nearest folder with a `.git`, or else CI's checkout folder, or else the source root.
  explicit RepositoryPaths(const Path& source_root);

  /// `file` is relative to the source root.
  std::string of(const std::string& file) const;

private:
  Path source_root_;
  Path top_;
};

/// A mutant that survived, or that no test runs.
struct LiveMutant {
  const FileResults* file = nullptr;
  const MutantResult* mutant = nullptr;
  /// Relative to the top of the repository.
  std::string path;
  /// Columns count UTF-16 code units, without a byte order mark; the end is exclusive.
  Position start;
  Position end;
  const Gap* gap = nullptr;

  bool leads_gap() const { return mutant == &gap->lead_mutant(); }
  bool survived() const { return mutant->status.verdict == Verdict::survived; }
};

/// Leaves the gaps and steps that hold a new mutant, with those mutants alone.
void keep_new_mutants(std::vector<Gap>& gaps);

/// The gaps to show to reviewers: for a change, only the new ones.
std::vector<Gap> gaps_to_review(const Results& results);

/// Sorted for CI systems that show only the first few: one mutant of each gap, and then the others. They
/// point into the gaps.
std::vector<LiveMutant> live_mutants(const Results& results, const std::vector<Gap>& gaps);

/// The gap's steps, each with its line, and a last sentence for those that are left out.
std::vector<std::string> step_sentences(const Gap& gap);

/// The text on one line, cut with "…" after about `most_bytes`.
std::string excerpt_of(std::string_view text, std::size_t most_bytes = 200);

/// "Mutant survived in shop::total", or "No test reaches this mutant in shop::total".
std::string headline_of(const MutantResult& mutant);

/// The changed lines before and after the edit. Each starts with "- " or "+ " and ends with a newline.
std::string short_diff(const FileResults& file, const MutantResult& mutant);

/// A sentence with the mutant's hint, and one that names the tests that missed it.
std::vector<std::string> advice_for(const Results& results, const MutantResult& mutant);

/// For the mutant that leads a gap: lines with the gap's steps, the diff and the command that tells more.
std::string explanation_of(const Results& results, const Gap& gap);

/// Lines with the advice, the diff and the command that tells more.
std::string explanation_of(const Results& results, const FileResults& file, const MutantResult& mutant);

} // namespace cmutate
