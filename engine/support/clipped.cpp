#include "engine/support/clipped.hpp"

#include "engine/support/text.hpp"

namespace cmutate {
namespace {

/// The nearest offset at or before this one that does not split a UTF-8 character.
std::size_t character_start(std::string_view text, std::size_t offset) {
  for (int step = 0; step < 3 && offset > 0 && (static_cast<unsigned char>(text[offset]) & 0xC0U) == 0x80;
       ++step)
    --offset;
  return offset;
}

} // namespace

std::string clipped(std::string_view text, std::size_t most_bytes, std::string_view mark) {
  if (text.size() <= most_bytes) return std::string(text);
  return std::string(text.substr(0, character_start(text, most_bytes))).append(mark);
}

std::string clipped_at_start(std::string_view text, std::size_t most_bytes) {
  if (text.size() <= most_bytes) return std::string(text);
  return std::string("…").append(text.substr(character_start(text, text.size() - most_bytes)));
}

std::string quoted_code(std::string_view code) {
  constexpr std::size_t longest = 60;
  std::string line;
  for (const std::string_view piece : split_lines(code.substr(0, 20 * longest)))
    line.append(line.empty() ? "" : " ").append(trim(piece));
  return "`" + to_valid_utf8(clipped(line, longest, "...")) + "`";
}

std::string quoted_name(std::string_view name) {
  constexpr std::size_t longest = 100;
  return "`" + to_valid_utf8(clipped_at_start(name, longest)) + "`";
}

} // namespace cmutate
