// libFuzzer's entry for the parsers of text that comes from outside. CMUTATE_PARSER names the one to feed.
#include "adapters/ctest/cmake_regex.hpp"
#include "engine/diff/code_match.hpp"
#include "engine/mutants/exemptions/directives.hpp"
#include "engine/support/compiler_errors.hpp"
#include "engine/support/environment.hpp"
#include "engine/support/error.hpp"

#include <cstdlib>

namespace cmutate {
namespace {

void require(bool holds) {
  if (!holds) std::abort();
}

void feed_tokens(std::string_view text) {
  const Tokens tokens(text);
  std::uint32_t end = 0;
  for (TokenIndex token = 0; token < tokens.size(); ++token) {
    const Span span = tokens.span(token);
    require(end <= span.begin && span.begin < span.end && span.end <= text.size());
    end = span.end;
    require(tokens.partner(token) == no_token || tokens.partner(tokens.partner(token)) == token);
  }
  for (const TokenRange directive : tokens.directives()) include_in(tokens, directive);
}

/// The first line is the pattern, and the rest the text.
void feed_regex(std::string_view text) {
  const std::size_t end = std::min(text.find('\n'), text.size());
  if (const std::optional<CMakeRegex> pattern = CMakeRegex::compile(text.substr(0, end)))
    pattern->found_in(text.substr(end));
}

/// The halves of the text are two versions of a file.
void feed_diff(std::string_view text) {
  const FileTexts before = {{"a.c", std::string(text.substr(0, text.size() / 2))}};
  const FileTexts now = {{"a.c", std::string(text.substr(text.size() / 2))}};
  const CodeMatch match(before, now);
  for (std::uint32_t offset = 0; offset < text.size() / 2; ++offset)
    for (const EarlierPlace& place : match.find("a.c", {offset, offset + 1}))
      require(place.span.end <= text.size() / 2);
}

void feed_diagnostics(std::string_view text) {
  read_compiler_errors(text);
  require(lines_around_first_error(text).size() <= text.size());
}

void feed_directives(std::string_view text) try {
  for (const Directive& directive : read_directives(Tokens(text), "input"))
    require(directive.comment.end <= text.size());
} catch (const Error& refusal) {
  require(std::string_view(refusal.what()).find("input") != std::string_view::npos);
}

} // namespace
} // namespace cmutate

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  using namespace cmutate;
  static const std::map<std::string, void (*)(std::string_view)> parsers = {{"tokens", feed_tokens},
                                                                            {"regex", feed_regex},
                                                                            {"diff", feed_diff},
                                                                            {"diagnostics", feed_diagnostics},
                                                                            {"directives", feed_directives}};
  static const auto feed = parsers.at(environment_variable("CMUTATE_PARSER"));
  feed({reinterpret_cast<const char*>(bytes), size});
  return 0;
}
