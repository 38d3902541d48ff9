#include "engine/run/advice.hpp"

#include "engine/report/outcome.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cmutate {
namespace {

constexpr std::size_t most_files_guessed = 10;
constexpr std::size_t most_tests_guessed = 3;

struct Trouble {
  Verdict verdict;
  std::string_view cause;
};
constexpr std::array<Trouble, 4> troubles = {{
    {Verdict::unresolved,
     "No test's text mentions them: name their tests under `tests.mappings`, or use --targeting reach."},
    {Verdict::neutral, "Only tests that fail or are flaky run them: fix those tests first."},
    {Verdict::compile_error, "Their edits do not build: `cmutate show ID` has the compiler's message."},
    {Verdict::runtime_error, "CMutate could not run them: `cmutate show ID` has the reason."},
}};

std::string guesses_for(const Results& results, const Inventory& inventory, LexicalChooser& chooser,
                        Verdict verdict) {
  std::string text = " A guess at their tests:";
  std::size_t guessed = 0;
  std::size_t first_of_file = 0;
  for (const FileResults& file : results.files) {
    const SourceFile& source = inventory.file_of(inventory.in_scope[first_of_file]);
    first_of_file += file.mutants.size();
    const auto has_verdict = [&](const MutantResult& mutant) { return mutant.status.verdict == verdict; };
    if (std::ranges::none_of(file.mutants, has_verdict) || ++guessed > most_files_guessed) continue;
    std::vector<std::string> names = chooser.best_guess(source);
    names.resize(std::min(names.size(), most_tests_guessed));
    text += fmt::format("\n  {}: {}", file.path, names.empty() ? "none found" : join(names, ", "));
  }
  return text;
}

} // namespace

std::optional<ScoreWarning> score_warning_for(const Results& results) {
  const Score score = score_of(results);
  const std::size_t tested = score.total() - score.count(Verdict::ignored) -
                             score.count(Verdict::equivalent) - score.count(Verdict::pending);
  std::size_t troubled = 0;
  for (const Trouble& trouble : troubles) troubled += score.count(trouble.verdict);

  if (4 * troubled > tested) {
    const Trouble& worst = *std::ranges::max_element(
        troubles, {}, [&](const Trouble& each) { return score.count(each.verdict); });
    return ScoreWarning{
        worst.verdict,
        fmt::format("{} of {} are unresolved, neutral or errors, so the scores say little; most are `{}`. {}",
                    troubled, counted(tested, "mutant"), name_of(worst.verdict), worst.cause)};
  }
  if (!score.ms() && score.count(Verdict::no_coverage) > 0 && score.count(Verdict::pending) == 0)
    return ScoreWarning{Verdict::no_coverage,
                        "no test reaches any mutant. Check that the chosen tests run this code, and not an "
                        "installed copy of it."};
  return std::nullopt;
}

void warn_of_weak_results(const Results& results, const Inventory& inventory, LexicalChooser& chooser,
                          Observer& observer) {
  if (const std::optional<ScoreWarning> weakness = results.shard ? std::nullopt : score_warning_for(results))
    observer.warn(weakness->warning + guesses_for(results, inventory, chooser, weakness->verdict));
}

} // namespace cmutate
