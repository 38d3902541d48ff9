#include "engine/report/markdown_text.hpp"

#include "engine/support/printable.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cmutate::markdown {
namespace {

/// More backticks than `content` has in a row.
std::string fence_for(std::string_view content, std::size_t shortest) {
  std::size_t run = 0;
  for (const char character : content) {
    run = character == '`' ? run + 1 : 0;
    shortest = std::max(shortest, run + 1);
  }
  return std::string(shortest, '`');
}

} // namespace

std::string text(std::string_view line) {
  constexpr std::string_view markup = "\\`*_[]|&~$#";
  std::string escaped;
  for (const char character : spelled_out(line)) {
    const bool would_link =
        (character == '/' && escaped.ends_with(':')) || (character == '.' && escaped.ends_with("www"));
    if (would_link || markup.find(character) != std::string_view::npos) escaped += '\\';
    if (character == '<')
      escaped += "&lt;";
    else
      escaped += character;
  }
  return escaped;
}

std::string code(std::string_view line) {
  const std::string content = spelled_out(line);
  const std::string fence = fence_for(content, 1);
  return fmt::format("{0}{1}{2}{1}{0}", fence, fence.size() > 1 ? " " : "", content);
}

std::string code_block(std::string_view language, std::string_view lines) {
  return fmt::format("{0}{1}\n{2}{0}\n", fence_for(lines, 3), language, lines);
}

} // namespace cmutate::markdown
