#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace cmutate {

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

/// Replaces what is not UTF-8 with U+FFFD.
std::string to_valid_utf8(std::string_view bytes);

std::string_view trim(std::string_view text);
std::string to_lower(std::string_view text);

/// Keeps empty pieces.
std::vector<std::string_view> split(std::string_view text, char separator);

/// The lines without their LF or CRLF.
std::vector<std::string_view> split_lines(std::string_view text);

/// The last `count` lines, for quoting a log in a message.
std::string_view last_lines(std::string_view text, std::size_t count);

std::string join(std::span<const std::string> pieces, std::string_view separator);

/// `before` must not be empty.
std::string replace_all(std::string_view text, std::string_view before, std::string_view after);

/// With a backslash before each of the `special` characters.
std::string escaped(std::string_view text, std::string_view special);

inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

bool is_among(std::string_view word, std::initializer_list<std::string_view> words);

/// In lower case: "UnitTests" and "unit_tests" both give "unit" and "tests".
std::vector<std::string> words_of_name(std::string_view name);

/// The same with digits, and split at any other sign: "XMLCart::add_item2" has xml, cart, add and item2.
std::vector<std::string> name_words(std::string_view name);

/// "1 test", "2 tests".
std::string counted(std::size_t count, std::string_view noun);

/// Parses "90", "90s", "10m", "1.5h", "30d" or "2w".
std::optional<double> duration_seconds(std::string_view text);

/// "40 ms", "3.2 s", "4m 05s", "1h 20m".
std::string duration_text(double seconds);

/// The candidates for which `word` may be a typo, nearest first.
std::vector<std::string> near_matches(std::string_view word, std::span<const std::string> candidates,
                                      std::size_t most = 3);

/// A cure that offers the near matches, each between two `quote`s, or else says `otherwise`.
std::string suggesting(std::span<const std::string> matches, std::string_view otherwise = {},
                       std::string_view quote = {});

/// Lines and columns count from 1; a column counts bytes.
struct Position {
  std::uint32_t line = 1;
  std::uint32_t column = 1;
  auto operator<=>(const Position&) const = default;
};

/// Converts between byte offsets and lines. The text must outlive the index.
class LineIndex {
public:
  explicit LineIndex(std::string_view text);

  Position position(std::uint32_t offset) const;
  std::uint32_t line_start(std::uint32_t line) const { return starts_.at(line - 1); }
  std::uint32_t line_count() const { return static_cast<std::uint32_t>(starts_.size()); }
  /// Without its line ending.
  std::string_view line_text(std::uint32_t line) const;

private:
  std::string_view text_;
  std::vector<std::uint32_t> starts_;
};

} // namespace cmutate
