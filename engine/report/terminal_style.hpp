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

/// Text as one line that cannot steer a terminal: control characters but the tab are spelled out, as `\x1b`.
std::string printable(std::string_view text);

/// The same for each line of a message.
std::string printable_lines(std::string_view text);

/// "40 ms", "3.2 s", "4m 05s", "1h 20m".
std::string duration_text(double seconds);

} // namespace cmutate
