#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace cmutate {

/// The values are the terminal's own codes.
enum class Ink : std::uint8_t {
  bold = 1,
  faint = 2,
  reversed = 7,
  red = 31,
  green = 32,
  yellow = 33,
  magenta = 35
};

struct TerminalStyle {
  /// Whether a line can be drawn over.
  bool interactive = false;
  bool colour = false;
  std::size_t width = 80;

  /// For the stream behind this descriptor. It heeds NO_COLOR and CLICOLOR_FORCE.
  static TerminalStyle of(int descriptor);

  std::string paint(Ink ink, std::string_view text) const;
};

/// Text as one line of UTF-8: control characters but the tab are spelled out, as `\x1b`.
std::string spelled_out(std::string_view text);

/// The same, and it cannot steer a terminal's reader either: a character is also spelled out where GitHub's
/// runner would take the text for a command.
std::string printable(std::string_view text);

/// The same for each line of a message.
std::string printable_lines(std::string_view text);

/// JSON of the same meaning, in which GitHub's runner finds no command.
std::string printable_json(std::string_view json);

/// "40 ms", "3.2 s", "4m 05s", "1h 20m".
std::string duration_text(double seconds);

} // namespace cmutate
