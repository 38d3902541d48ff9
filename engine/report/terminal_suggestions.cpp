#include "engine/report/terminal_suggestions.hpp"

#include "engine/report/outcome.hpp"
#include "engine/support/printable.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cmutate {
namespace {

constexpr std::size_t most_tests_listed = 15;

std::string test_with_place(const TestUnit& test, const Path& root) {
  if (test.file.empty()) return printable(test.id);
  const std::string file = (root / test.file).lexically_normal();
  return printable(test.line == 0 ? fmt::format("{} ({})", test.id, file)
                                  : fmt::format("{} ({}:{})", test.id, file, test.line));
}

std::string kills_row(auto kills, auto covered, auto survivors, std::string_view test) {
  return fmt::format("{:>7} {:>8} {:>9}  {}", kills, covered, survivors, test);
}

std::string kills_rows(std::span<const TestKills> rows, std::string_view kind) {
  std::string text;
  for (const TestKills& row : rows.first(std::min(rows.size(), most_tests_listed)))
    text += kills_row(row.kills, row.covered, row.survivors, test_with_place(*row.test, {})) + "\n";
  if (rows.size() > most_tests_listed)
    text += kills_row(
        "", "", "",
        fmt::format("and {} more {}; --format json lists all\n", rows.size() - most_tests_listed, kind));
  return text;
}

} // namespace

std::string suggestion_text(const TestSuggestion& suggestion, const Path& root, const TerminalStyle& style) {
  const auto labelled = [&](std::string_view label, std::string_view value) {
    return fmt::format("{}{}\n", style.paint(Ink::bold, fmt::format("{:<12}", label)), value);
  };
  std::string text = labelled("To kill it", printable(suggestion.hint));
  if (suggestion.nearest_test)
    text += labelled("Start from",
                     test_with_place(*suggestion.nearest_test, root) +
                         (suggestion.nearest_test_covers ? "" : ", which runs other code of this file"));
  if (suggestion.skeleton.empty()) return text;
  text += labelled("Skeleton", suggestion.framework);
  for (const std::string_view line : split_lines(trim(suggestion.skeleton)))
    text += fmt::format("    {}\n", line);
  return text;
}

std::string test_kills_table(const Results& results, const TerminalStyle& style) {
  const std::vector<TestKills> rows = tests_by_kills(results);
  if (rows.empty()) return "";
  const auto first_without_kills = std::ranges::find(rows, 0U, &TestKills::kills);
  const std::span<const TestKills> without_kills(first_without_kills, rows.end());
  std::string text = style.paint(Ink::bold, kills_row("kills", "covered", "survived", "Test")) + "\n" +
                     kills_rows({rows.begin(), first_without_kills}, "with kills") +
                     kills_rows(without_kills, "with none");
  if (!without_kills.empty())
    text +=
        fmt::format("No kill is credited to {} of {}. A mutant's run stops at its first killer, so such a "
                    "test may still be able to kill.\n",
                    without_kills.size(), counted(rows.size(), "test"));
  return text + "\n";
}

} // namespace cmutate
