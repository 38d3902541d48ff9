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
    {Verdict::compile_error, "Their edits do not build: `cmutate show ID` has the compiler's words."},
    {Verdict::runtime_error, "CMutate could not run them: `cmutate show ID` has the reason."},
}};

std::string guesses_for(const RunContext& context, const Inventory& inventory, RunResults& run_results,
                        Mentions& mentions, Verdict verdict) {
  std::set<std::uint32_t> files;
  for (std::size_t entry = 0; entry < inventory.entries.size() && files.size() < most_files_guessed; ++entry)
    if (run_results.status(entry).verdict == verdict) files.insert(inventory.entries[entry].file);
  std::string text = " A guess at their tests:";
  for (const std::uint32_t index : files) {
    const SourceFile& file = inventory.files[index].source;
    std::vector<std::string> names = mentions.best_guess(file);
    names.resize(std::min(names.size(), most_tests_guessed));
    text += fmt::format("\n  {}: {}", context.project().relative(file.path),
                        names.empty() ? "none found" : join(names, ", "));
  }
  return text;
}

} // namespace

std::optional<Weakness> weakness_of(const Results& results) {
  const Score score = score_of(results);
  const std::size_t judged = score.total() - score.count(Verdict::ignored) -
                             score.count(Verdict::equivalent) - score.count(Verdict::pending);
  std::size_t troubled = 0;
  for (const Trouble& trouble : troubles) troubled += score.count(trouble.verdict);

  if (4 * troubled > judged) {
    const Trouble& worst = *std::ranges::max_element(
        troubles, {}, [&](const Trouble& each) { return score.count(each.verdict); });
    return Weakness{
        worst.verdict,
        fmt::format("{} of {} are unresolved, neutral or errors, so the scores say little; most are `{}`. {}",
                    troubled, counted(judged, "mutant"), name_of(worst.verdict), worst.cause)};
  }
  if (!score.ms() && score.count(Verdict::no_coverage) > 0 && score.count(Verdict::pending) == 0)
    return Weakness{Verdict::no_coverage,
                    "no test reaches any mutant. Check that the chosen tests run this code, and not an "
                    "installed copy of it."};
  return std::nullopt;
}

void warn_of_weak_results(const RunContext& context, const Inventory& inventory, RunResults& run_results,
                          Mentions& mentions) {
  if (context.settings.scope.shard) return; // the merge judges the whole
  if (const std::optional<Weakness> weakness = weakness_of(run_results.results()))
    context.observer.warn(weakness->warning +
                          guesses_for(context, inventory, run_results, mentions, weakness->verdict));
}

} // namespace cmutate
