#include "engine/mutants/analysis/macros.hpp"

#include <algorithm>

namespace cmutate {
namespace {

void add_hazards(MacroHazards& sum, MacroHazards more) {
  sum.is_quoted = sum.is_quoted || more.is_quoted;
  sum.is_bare = sum.is_bare || more.is_bare;
}

} // namespace

std::optional<MacroDefinition> MacroDefinition::read(UnitFile& file, TokenRange directive) {
  const Tokens& tokens = file.tokens();
  const TokenIndex name = directive.first + 2;
  if (!directive.is_valid() || !directive.contains(name) || tokens[name - 1] != "define") return std::nullopt;
  MacroDefinition macro{
      .file = &file, .name = tokens[name], .whole = directive, .body = {name + 1, directive.last}};
  macro.is_function_like = name < directive.last && tokens[name + 1] == "(" &&
                           tokens.span(name).end == tokens.span(name + 1).begin;
  if (!macro.is_function_like) return macro;
  macro.body.first = tokens.after(name + 1);
  for (const TokenRange parameter : tokens.pieces(name + 1, ",")) {
    if (!parameter.is_valid()) continue;
    macro.is_variadic = tokens[parameter.last] == "...";
    macro.parameters.push_back(tokens[parameter.first] == "..." ? "__VA_ARGS__" : tokens[parameter.first]);
  }
  return macro;
}

const std::vector<MacroDefinition>& Macros::definitions(std::string_view name) {
  const auto [entry, is_new] = definitions_.try_emplace(name);
  if (!is_new) return entry->second;
  if (const auto found = cursors_.find(std::string(name)); found != cursors_.end())
    for (const CXCursor cursor : found->second) {
      const Place place = files_.spelled(clang_getCursorLocation(cursor));
      if (place.file == nullptr) continue;
      if (auto macro =
              MacroDefinition::read(*place.file, place.file->tokens().directive_around(place.token())))
        entry->second.push_back(std::move(*macro));
    }
  return entry->second;
}

bool Macros::is_system(std::string_view name) const {
  const auto found = cursors_.find(std::string(name));
  return found != cursors_.end() && std::ranges::all_of(found->second, is_in_system_header);
}

MacroSurroundings Macros::surroundings(const Tokens& tokens, TokenRange range) {
  MacroSurroundings found;
  const TokenRange directive = tokens.directive_around(range.first);
  const TokenIndex innermost = tokens.enclosing(range.first);
  for (TokenIndex opening = innermost; opening != no_token; opening = tokens.enclosing(opening)) {
    const std::string_view name = tokens[opening - 1];
    const bool is_defined_here = directive.is_valid() && opening == directive.first + 3;
    if (tokens[opening] != "(" || is_defined_here || !tokens.is_word(opening - 1) ||
        definitions(name).empty())
      continue;
    // Only parentheses keep a comma from separating arguments.
    std::size_t position = 0;
    for (TokenIndex index = opening + 1; index < range.first;
         index = tokens[index] == "(" ? tokens.after(index) : index + 1)
      if (tokens[index] == ",") ++position;
    MacroHazards hazards = argument_hazards(name, position);
    hazards.is_bare = hazards.is_bare && opening == innermost;
    add_hazards(found.hazards, hazards);
    found.names.push_back(name);
  }
  return found;
}

MacroHazards Macros::argument_hazards(std::string_view macro, std::size_t position) {
  // The entry is made first, which ends the recursion in macros that name each other.
  const auto [entry, is_new] = hazards_.try_emplace({macro, position});
  if (!is_new) return entry->second;
  MacroHazards hazards;
  for (const MacroDefinition& definition : definitions(macro)) {
    if (!definition.body.is_valid()) continue;
    if (!definition.is_function_like) {
      add_hazards(hazards, argument_hazards(definition.file->tokens()[definition.body.last], position));
    } else if (position < definition.parameters.size() || definition.is_variadic) {
      const std::size_t index = std::min(position, definition.parameters.size() - 1);
      add_hazards(hazards, parameter_hazards(definition, definition.parameters[index]));
    }
  }
  return entry->second = hazards;
}

MacroHazards Macros::parameter_hazards(const MacroDefinition& macro, std::string_view parameter) {
  const Tokens& tokens = macro.file->tokens();
  MacroHazards hazards;
  for (TokenIndex use = macro.body.first; use <= macro.body.last; ++use) {
    if (tokens[use] != parameter) continue;
    const bool is_first = use == macro.body.first;
    const bool is_last = use == macro.body.last;
    // `, ##__VA_ARGS__` pastes nothing.
    const bool swallows_comma = tokens[use - 1] == "##" && tokens[use - 2] == ",";
    if ((tokens.is(use - 1, {"#", "##"}) && !swallows_comma) || (!is_last && tokens[use + 1] == "##"))
      hazards.is_quoted = true;
    const bool opens =
        !is_first && (swallows_comma || tokens.is(use - 1, {"(", "[", "{", "}", ",", ";", "=", "return"}));
    const bool closes = !is_last && tokens.is(use + 1, {")", "]", "}", ",", ";"});
    if (!opens || !closes) hazards.is_bare = true;
    add_hazards(hazards, surroundings(tokens, {use, use}).hazards);
  }
  return hazards;
}

bool Macros::mentions(const Tokens& tokens, TokenRange range, std::string_view builtin) {
  for (TokenIndex index = range.first; index <= range.last; ++index) {
    if (!tokens.is_word(index)) continue;
    if (tokens[index] == builtin) return true;
    const auto [entry, is_new] = mentions_.try_emplace({tokens[index], builtin}, false);
    if (is_new)
      entry->second = std::ranges::any_of(definitions(tokens[index]), [&](const MacroDefinition& macro) {
        return macro.body.is_valid() && mentions(macro.file->tokens(), macro.body, builtin);
      });
    if (entry->second) return true;
  }
  return false;
}

} // namespace cmutate
