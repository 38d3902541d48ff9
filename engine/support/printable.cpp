#include "engine/support/printable.hpp"

#include "engine/support/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace cmutate {
namespace {

/// GitHub's runner commands are recognised by name, so that `::close(file)` is printed as it is.
bool starts_with_runner_command(std::string_view text) {
  static constexpr std::array commands = {
      "add-mask", "add-matcher",    "add-path",   "debug",   "echo",       "endgroup",      "error",  "group",
      "notice",   "remove-matcher", "save-state", "set-env", "set-output", "stop-commands", "warning"};
  if (!text.starts_with("::")) return false;
  const std::string name = to_lower(text.substr(2, text.find_first_of(": ", 2) - 2));
  return std::ranges::count(commands, name) > 0;
}

} // namespace

std::string spelled_out(std::string_view text) {
  std::string result;
  for (const char character : to_valid_utf8(text)) {
    const auto byte = static_cast<unsigned char>(character);
    const bool ends_c1_control = byte < 0xA0 && result.ends_with('\xC2');
    if (ends_c1_control) result.pop_back();
    if (ends_c1_control || byte == 0x7F || (byte < 0x20 && byte != '\t'))
      result += fmt::format("\\x{:02x}", byte);
    else
      result += character;
  }
  return replace_all(replace_all(result, "\uFFFE", "\uFFFD"), "\uFFFF", "\uFFFD"); // these are no characters
}

std::string printable(std::string_view text) {
  std::string line = replace_all(spelled_out(text), "##[", "##\\x5b"); // obeyed anywhere in a line
  // The runner skips every kind of space, also those beyond ASCII.
  const auto first = std::ranges::find_if(line, [](unsigned char byte) { return byte > ' ' && byte < 0x80; });
  if (starts_with_runner_command({first, line.end()})) line.replace(first, first + 1, "\\x3a");
  return line;
}

std::string printable_lines(std::string_view text) {
  std::vector<std::string> lines;
  for (const std::string_view line : split_lines(text)) lines.push_back(printable(line));
  return join(lines, "\n");
}

std::string printable_json(std::string_view json) {
  return replace_all(json, "##[", "##\\u005b");
}

} // namespace cmutate
