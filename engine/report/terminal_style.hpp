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

} // namespace cmutate
