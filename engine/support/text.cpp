#include "engine/support/text.hpp"

#include <fmt/core.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/JSON.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>

namespace cmutate {

std::string to_valid_utf8(std::string_view bytes) {
  return llvm::json::isUTF8(bytes) ? std::string(bytes) : llvm::json::fixUTF8(bytes);
}

std::string_view trim(std::string_view text) {
  return llvm::StringRef(text).trim();
}

std::string to_lower(std::string_view text) {
  return llvm::StringRef(text).lower();
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  llvm::SmallVector<llvm::StringRef> pieces;
  llvm::StringRef(text).split(pieces, separator);
  return {pieces.begin(), pieces.end()};
}

std::vector<std::string_view> split_lines(std::string_view text) {
  std::vector<std::string_view> lines = split(text, '\n');
  if (lines.back().empty()) lines.pop_back();
  for (std::string_view& line : lines)
    if (line.ends_with('\r')) line.remove_suffix(1);
  return lines;
}

std::string_view last_lines(std::string_view text, std::size_t count) {
  text = llvm::StringRef(text).rtrim();
  std::size_t start = text.size();
  for (; count > 0 && start > 0; --count) {
    start = text.rfind('\n', start - 1);
    if (start == std::string_view::npos) return text;
  }
  return text.substr(std::min(start + 1, text.size()));
}

std::string join(std::span<const std::string> pieces, std::string_view separator) {
  return llvm::join(pieces.begin(), pieces.end(), separator);
}

std::string replace_all(std::string_view text, std::string_view before, std::string_view after) {
  std::string result;
  for (std::size_t at = text.find(before); at != std::string_view::npos; at = text.find(before)) {
    result.append(text.substr(0, at)).append(after);
    text.remove_prefix(at + before.size());
  }
  return result.append(text);
}

std::string escaped(std::string_view text, std::string_view special) {
  std::string result;
  for (const char letter : text) {
    if (special.find(letter) != std::string_view::npos) result += '\\';
    result += letter;
  }
  return result;
}

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

std::vector<std::string> words_of_name(std::string_view name) {
  const std::string snake_case = llvm::convertToSnakeFromCamelCase(name);
  llvm::SmallVector<llvm::StringRef> words;
  llvm::SplitString(snake_case, words, "_-.+ /:0123456789");
  return {words.begin(), words.end()};
}

std::vector<std::string> name_words(std::string_view name) {
  std::string plain(name);
  std::ranges::replace_if(plain, std::not_fn(llvm::isAlnum), '_');
  const std::string snake_case = llvm::convertToSnakeFromCamelCase(plain);
  llvm::SmallVector<llvm::StringRef> words;
  llvm::SplitString(snake_case, words, "_");
  return {words.begin(), words.end()};
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::optional<double> duration_seconds(std::string_view text) {
  constexpr std::array<double, 5> seconds_in_unit = {1, 60, 3600, 86'400, 604'800};
  const std::size_t unit =
      text.empty() ? std::string_view::npos : std::string_view("smhdw").find(text.back());
  if (unit != std::string_view::npos) text.remove_suffix(1);
  double number = 0;
  if (text.empty() || !llvm::to_float(text, number) || !std::isfinite(number) || number < 0)
    return std::nullopt;
  return unit == std::string_view::npos ? number : number * seconds_in_unit.at(unit);
}

std::string duration_text(double seconds) {
  if (seconds < 0.9995) return fmt::format("{:.0f} ms", seconds * 1000);
  if (seconds < 59.95) return fmt::format("{:.1f} s", seconds);
  const auto whole = std::llround(seconds);
  if (whole < 3600) return fmt::format("{}m {:02}s", whole / 60, whole % 60);
  return fmt::format("{}h {:02}m", whole / 3600, whole % 3600 / 60);
}

std::vector<std::string> near_matches(std::string_view word, std::span<const std::string> candidates,
                                      std::size_t most) {
  const auto allowed = static_cast<unsigned>(std::max<std::size_t>(2, word.size() / 3));
  std::vector<std::pair<unsigned, std::string>> ranked;
  for (const std::string& candidate : candidates) {
    const llvm::StringRef text = candidate;
    const unsigned distance = text.edit_distance_insensitive(word, /*AllowReplacements=*/true, allowed);
    if (distance <= allowed || (word.size() > 2 && text.contains_insensitive(word)))
      ranked.emplace_back(distance, candidate);
  }
  std::ranges::sort(ranked);
  std::vector<std::string> matches;
  for (auto& [distance, candidate] : ranked)
    if (matches.size() < most && (matches.empty() || matches.back() != candidate))
      matches.push_back(std::move(candidate));
  return matches;
}

std::string suggesting(std::span<const std::string> matches, std::string_view otherwise,
                       std::string_view quote) {
  if (matches.empty()) return std::string(otherwise);
  return fmt::format("Did you mean {0}{1}{0}?", quote, join(matches, fmt::format("{0} or {0}", quote)));
}

LineIndex::LineIndex(std::string_view text) : text_(text), starts_{0} {
  for (std::size_t at = text.find('\n'); at != std::string_view::npos; at = text.find('\n', at + 1))
    starts_.push_back(static_cast<std::uint32_t>(at + 1));
}

Position LineIndex::position(std::uint32_t offset) const {
  const auto line = static_cast<std::uint32_t>(std::ranges::upper_bound(starts_, offset) - starts_.begin());
  return {line, offset - line_start(line) + 1};
}

std::string_view LineIndex::line_text(std::uint32_t line) const {
  std::string_view text = text_.substr(line_start(line));
  text = text.substr(0, text.find('\n'));
  if (text.ends_with('\r')) text.remove_suffix(1);
  return text;
}

} // namespace cmutate
