#pragma once

#include "engine/model/results.hpp"
#include "engine/support/text.hpp"

// What the formats for CI say about the mutants that no test detects. Text that is returned here is UTF-8 of
// a bounded length, with no control characters but tabs and the line ends that are announced.
namespace cmutate {

/// A mutant that survived, or that no test runs.
struct LiveMutant {
  const FileResults* file = nullptr;
  const MutantResult* mutant = nullptr;
  /// From the top of the repository.
  std::string path;
  /// Columns count UTF-16 code units, without a byte order mark; the end is exclusive.
  Position start;
  Position end;
  /// How many of its function's mutants are alike in being survivors or not, and how many of those go before
  /// it.
  std::size_t alike = 0;
  std::size_t turn = 0;

  bool survived() const { return mutant->status.verdict == Verdict::survived; }
};

/// The most useful first, for readers that show only a few: survivors before uncovered mutants, and of each
/// kind the new ones first. Beyond that, functions take turns, and so do files.
std::vector<LiveMutant> live_mutants(const Results& results);

/// Text as one line, cut short with "…" after about that many bytes.
std::string excerpt_of(std::string_view text, std::size_t most_bytes = 200);

/// "Mutant survived in shop::total", or "No test reaches this mutant in shop::total".
std::string headline_of(const MutantResult& mutant);

/// The changed lines before and after, each with "- " or "+ " before it and a line end after it.
std::string short_diff(const FileResults& file, const MutantResult& mutant);

/// Its hint, and the tests that let it pass, a sentence each.
std::vector<std::string> advice_for(const Results& results, const MutantResult& mutant);

/// Lines with the advice, the diff and the command that tells more.
std::string explanation_of(const Results& results, const FileResults& file, const MutantResult& mutant);

} // namespace cmutate
