#include "engine/explain/test_output.hpp"

#include "engine/support/clipped.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Regex.h>

#include <algorithm>
#include <set>

namespace cmutate {
namespace {

bool is_word_of_failure(llvm::StringRef word) {
  return is_among(word.rtrim('.'), {"fail", "fails", "failed", "failure", "failures"});
}

/// A line that speaks of a failure, without the numbers that vary from run to run. Empty for any other line.
/// A name such as `Parse.Failure` is one word, and so is no report.
std::string failure_report(std::string_view line) {
  const std::string lower = to_lower(trim(line));
  const bool is_tap_failure = lower.starts_with("not ok");
  if (!is_tap_failure && !contains(lower, "fail")) return {};
  llvm::SmallVector<llvm::StringRef> words;
  llvm::SplitString(lower, words, " \t[]():,;!*=|");
  if (!is_tap_failure && std::ranges::none_of(words, is_word_of_failure)) return {};
  std::string report;
  for (std::size_t index = 0; index < words.size(); ++index) {
    const bool counts_failures = (index > 0 && is_word_of_failure(words[index - 1])) ||
                                 (index + 1 < words.size() && is_word_of_failure(words[index + 1]));
    if (counts_failures && words[index].rtrim('.') == "0") report += "none ";
    if (std::ranges::none_of(words[index], llvm::isDigit)) report += words[index].str() + " ";
  }
  return report;
}

/// Test frameworks print how long a case took.
std::string without_durations(std::string_view line) {
  static const llvm::Regex duration("[0-9][0-9.]* ?(ns|us|ms|s|secs?|seconds)([^[:alnum:]]|$)");
  std::string text(line);
  for (std::string shorter; (shorter = duration.sub("", text)) != text;) text = std::move(shorter);
  return text;
}

bool is_same_line(std::string_view one, std::string_view other) {
  constexpr std::size_t longest_line_with_times = 1000;
  return one == other || (std::max(one.size(), other.size()) <= longest_line_with_times &&
                          without_durations(one) == without_durations(other));
}

} // namespace

std::optional<std::string_view> new_failure_in(std::string_view usual, std::string_view mutated) {
  if (usual == mutated) return std::nullopt;
  std::set<std::string> known = {""};
  for (const std::string_view line : split_lines(usual)) known.insert(failure_report(line));
  constexpr std::size_t short_line = 60;
  std::optional<std::string_view> first;
  for (const std::string_view line : split_lines(mutated)) {
    if (known.contains(failure_report(line))) continue;
    if (line.size() <= short_line) return trim(line);
    if (!first) first = trim(line);
  }
  return first;
}

std::string other_output_text(std::string_view usual, std::string_view mutated) {
  const std::vector<std::string_view> before = split_lines(usual);
  const std::vector<std::string_view> now = split_lines(mutated);
  const auto [old_line, new_line] = std::ranges::mismatch(before, now, is_same_line);
  if (new_line == now.end()) return old_line == before.end() ? "" : "did not print " + quoted_code(*old_line);
  if (contains(*new_line, "0x")) return {};
  if (old_line == before.end()) return "also printed " + quoted_code(*new_line);
  const std::string one = quoted_code(*new_line);
  const std::string other = quoted_code(*old_line);
  return one == other ? "printed another form of " + one : fmt::format("printed {}, not {}", one, other);
}

} // namespace cmutate
