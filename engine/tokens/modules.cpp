#include "engine/tokens/modules.hpp"

namespace cmutate {
namespace {

/// The words are keywords only at the start of a line.
bool starts_line(const Tokens& tokens, TokenIndex token) {
  return token == 0 ||
         Span{tokens.span(token - 1).end, tokens.span(token).begin}.in(tokens.text()).find('\n') !=
             std::string_view::npos;
}

void add_module_line(ModuleLines& found, bool is_import, bool is_exported, const std::string& name,
                     Span line) {
  found.lines.push_back(line);
  if (is_import) {
    found.imports.push_back(name.starts_with(':') ? found.name.substr(0, found.name.find(':')) + name : name);
  } else if (name.empty()) {
    found.fragment = line;
  } else if (name != ":private") {
    found.name = name;
    found.is_importable = is_exported || name.find(':') != std::string::npos;
    if (!found.is_importable) found.imports.push_back(name);
  }
}

} // namespace

ModuleLines module_lines_in(const Tokens& tokens) {
  ModuleLines found;
  for (TokenIndex keyword = 0; keyword < tokens.size(); ++keyword) {
    if (!tokens.is(keyword, {"module", "import"}) || tokens.enclosing(keyword) != no_token) continue;
    const TokenIndex first = tokens[keyword - 1] == "export" ? keyword - 1 : keyword;
    if (!starts_line(tokens, first) || tokens.directive_around(keyword).is_valid()) continue;
    std::string name;
    TokenIndex end = keyword + 1;
    for (; tokens.is_word(end) || tokens.is(end, {".", ":"}); ++end) name += tokens[end];
    if (tokens[end] == "[") end = tokens.after(end);
    if (tokens[end] == ";")
      add_module_line(found, tokens[keyword] == "import", first != keyword, name,
                      tokens.span(TokenRange{first, end}));
  }
  return found;
}

} // namespace cmutate
