#include "engine/mutants/analysis/source_patches.hpp"

#include "engine/support/text.hpp"
#include "engine/tokens/modules.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cmutate {
namespace {

bool identifies_compiler(const Tokens& tokens, TokenIndex index) {
  return tokens[index].starts_with("__clang") ||
         tokens.is(index, {"__llvm__", "__GNUC__", "__GNUG__", "__GNUC_MINOR__", "__GNUC_PATCHLEVEL__"});
}

/// A name of the same length, so that no offset changes.
std::string alias_of(std::string_view name) {
  return "_Z" + std::string(name.substr(2));
}

bool is_system_pragma(const Tokens& tokens, TokenRange directive) {
  return tokens.directive_name(directive) == "pragma" && tokens[directive.last] == "system_header";
}

void blank_out(std::string& text, Span span) {
  for (std::uint32_t offset = span.begin; offset < span.end; ++offset)
    if (text[offset] != '\n') text[offset] = ' ';
}

/// If the token is a `switch` with an initialiser, the `;` after that. A macro's body is left alone.
TokenIndex end_of_switch_initializer(const Tokens& tokens, TokenIndex keyword) {
  if (tokens[keyword] != "switch" || tokens[keyword + 1] != "(" ||
      tokens.directive_around(keyword).is_valid())
    return no_token;
  const std::vector<TokenRange> parts = tokens.pieces(keyword + 1, ";");
  return parts.size() == 2 && parts[0].is_valid() ? parts[0].last + 1 : no_token;
}

} // namespace

std::string apply_decisions(std::string_view text, const BranchDecisions& decisions) {
  std::string result(text);
  for (const auto* spans : {&decisions.inactive, &decisions.directives})
    for (const Span span : *spans) blank_out(result, span);
  return result;
}

std::string without_code_in(std::string_view text, const std::vector<Span>& spans) {
  const Tokens tokens(text);
  std::string result(text);
  for (const Span span : spans)
    for (TokenIndex index = tokens.from(span.begin); index < tokens.from(span.end); ++index)
      if (!tokens.directive_around(index).is_valid()) blank_out(result, tokens.span(index));
  return result;
}

std::string without_module_lines(std::string_view text) {
  return without_code_in(text, module_lines_in(Tokens(text)).lines);
}

std::vector<std::uint32_t> expose_switch_initializers(std::string& text) {
  const std::string original = text;
  const Tokens tokens(original);
  std::vector<std::uint32_t> offsets;
  for (TokenIndex index = 0; index < tokens.size(); ++index)
    if (const TokenIndex end = end_of_switch_initializer(tokens, index); end != no_token) {
      text.replace(tokens.span(index).begin, tokens[index].size(), "for   ");
      offsets.push_back(tokens.span(end).end);
    }
  std::ranges::sort(offsets);
  for (std::size_t index = offsets.size(); index > 0; --index)
    text.insert(offsets[index - 1], switch_insertion);
  return offsets;
}

bool needs_patch(const Tokens& tokens) {
  for (TokenIndex index = 0; index < tokens.size(); ++index)
    if (end_of_switch_initializer(tokens, index) != no_token) return true;
  for (const TokenRange directive : tokens.directives()) {
    if (is_system_pragma(tokens, directive)) return true;
    for (TokenIndex index = directive.first; index <= directive.last; ++index)
      if (identifies_compiler(tokens, index)) return true;
  }
  return false;
}

std::string patch_directives(std::string_view text, bool as_gcc) {
  const Tokens tokens(text);
  std::string result(text);
  for (const TokenRange directive : tokens.directives()) {
    if (is_system_pragma(tokens, directive)) blank_out(result, tokens.span(directive));
    for (TokenIndex index = directive.first; as_gcc && index <= directive.last; ++index)
      if (identifies_compiler(tokens, index))
        result.replace(tokens.span(index).begin, tokens[index].size(), alias_of(tokens[index]));
  }
  return result;
}

std::vector<std::string> gcc_version_defines(const Compiler& compiler) {
  const std::vector<std::string_view> version = split(compiler.version, '.');
  const auto define = [&](std::string_view name, std::size_t part) {
    return fmt::format("-D{}={}", alias_of(name),
                       part < version.size() && !version[part].empty() ? version[part] : "0");
  };
  return {define("__GNUC__", 0), define("__GNUG__", 0), define("__GNUC_MINOR__", 1),
          define("__GNUC_PATCHLEVEL__", 2)};
}

std::string cut_after_includes(std::string_view text) {
  const Tokens tokens(text);
  std::string result(text);
  TokenIndex first = 0;
  for (const TokenRange directive : tokens.directives()) {
    if (tokens.directive_name(directive) != "include") continue;
    first = directive.last + 1;
    const std::string_view name = tokens[directive.last];
    if (name.starts_with("\"/") && !fs::exists(name.substr(1, name.size() - 2)))
      blank_out(result, tokens.span(directive));
  }
  for (TokenIndex index = first; index < tokens.size(); ++index)
    if (!tokens.directive_around(index).is_valid()) blank_out(result, tokens.span(index));
  return result;
}

} // namespace cmutate
