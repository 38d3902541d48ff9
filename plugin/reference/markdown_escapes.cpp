#include "plugin/reference/markdown_escapes.hpp"

#include "engine/support/text.hpp"

namespace cmutate {

std::string markdown_prose(std::string_view text) {
  std::vector<std::string> pieces;
  for (const std::string_view piece : split(text, '`')) {
    const bool in_code = pieces.size() % 2 == 1;
    pieces.push_back(escaped(piece, in_code ? "" : "<*~"));
  }
  return join(pieces, "`");
}

std::string prose_cell(std::string_view text) {
  return escaped(markdown_prose(text), "|");
}

std::string code_cell(std::string_view code) {
  return code.empty() ? "" : "`" + escaped(code, "|") + "`";
}

} // namespace cmutate
