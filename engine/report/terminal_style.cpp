#include "engine/report/terminal_style.hpp"

#include "engine/support/environment.hpp"

#include <fmt/core.h>

#include <sys/ioctl.h>
#include <unistd.h>

namespace cmutate {

TerminalStyle TerminalStyle::of(int descriptor) {
  TerminalStyle style;
  style.interactive = isatty(descriptor) == 1 && environment_variable("TERM") != "dumb";
  const std::string forced = environment_variable("CLICOLOR_FORCE");
  style.colour =
      environment_variable("NO_COLOR").empty() && (style.interactive || (!forced.empty() && forced != "0"));
  winsize size{};
  if (ioctl(descriptor, TIOCGWINSZ, &size) == 0 && size.ws_col > 0) style.width = size.ws_col;
  return style;
}

std::string TerminalStyle::paint(Ink ink, std::string_view text) const {
  if (!colour || text.empty()) return std::string(text);
  return fmt::format("\x1b[{}m{}\x1b[0m", static_cast<int>(ink), text);
}

} // namespace cmutate
