#include "engine/mutants/analysis/source_patches.hpp"

#include "engine/support/text.hpp"

#include <fmt/core.h>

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

} // namespace

bool needs_patch(const Tokens& tokens) {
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
