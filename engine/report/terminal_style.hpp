#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace cmutate {

/// Text colours and attributes. The values are ANSI SGR codes.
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
  /// True on a terminal, where a line can be overwritten.
  bool interactive = false;
  bool colour = false;
  std::size_t width = 80;

  /// The style for the stream behind this descriptor. Respects NO_COLOR and CLICOLOR_FORCE.
  static TerminalStyle of(int descriptor);

  std::string paint(Ink ink, std::string_view text) const;
};

} // namespace cmutate
