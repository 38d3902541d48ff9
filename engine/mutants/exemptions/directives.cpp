#include "engine/mutants/exemptions/directives.hpp"

#include "engine/mutants/operators/catalogue.hpp"
#include "engine/support/error.hpp"
#include "engine/support/glob.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <map>

namespace cmutate {
namespace {

constexpr std::string_view own_prefix = "cmutate:";
constexpr std::size_t longest_directive = 1000;

/// What follows a directive's word: `operator, operator: reason` or `operator -- reason`.
struct DirectiveTail {
  std::vector<std::string> names;
  std::string_view reason;
};

DirectiveTail read_tail(std::string_view text) {
  const std::size_t mark = std::min(text.find(':'), text.find("--"));
  DirectiveTail tail;
  if (mark != std::string_view::npos) tail.reason = trim(text.substr(mark + (text[mark] == ':' ? 1 : 2)));
  for (const std::string_view listed : split(text.substr(0, mark), ','))
    if (!trim(listed).empty()) tail.names.emplace_back(trim(listed));
  return tail;
}

/// Splits off the letters and hyphens with which the text begins.
std::string_view take_word(std::string_view& text) {
  const std::size_t end = std::min(text.find_first_not_of("abcdefghijklmnopqrstuvwxyz-"), text.find("--"));
  const std::string_view word = text.substr(0, end);
  text.remove_prefix(word.size());
  return word;
}

Exemption exemption_by(const Directive& directive, std::string_view reason) {
  const bool marks = directive.word == "cmutate:equivalent";
  return {marks ? Verdict::equivalent : Verdict::ignored,
          fmt::format("{} by {}{}{}", marks ? "marked" : "switched off", directive.word,
                      reason.empty() ? "" : ": ", reason)};
}

std::optional<Directive> read_own_directive(std::string_view text) {
  using enum Directive::Kind;
  static const std::map<std::string_view, Directive::Kind> kinds = {
      {"disable", here}, {"equivalent", here}, {"disable-start", region_start}, {"disable-end", region_end}};
  // `cmutate::name` is code, and `cmutate: a tool` is prose.
  const bool looks_like_directive =
      !text.empty() && std::isalpha(static_cast<unsigned char>(text.front())) != 0;
  text = trim(text);
  const std::string_view verb = take_word(text);
  const auto kind = kinds.find(verb);
  if (kind == kinds.end() && !looks_like_directive) return std::nullopt;
  if (kind == kinds.end())
    throw Error(
        fmt::format("there is no directive {}{}{}", own_prefix, verb,
                    text.substr(0, text.find_first_of(" \t:"))),
        "There are cmutate:disable, cmutate:disable-start, cmutate:disable-end and cmutate:equivalent.");
  Directive directive{.kind = kind->second, .word = std::string(own_prefix).append(verb)};
  if (directive.kind == region_end) return directive;
  const DirectiveTail tail = read_tail(text);
  try {
    directive.operators = expand_operators(tail.names);
  } catch (const Error& error) {
    throw Error(error.what(), error.cure() + " A reason goes after a colon.");
  }
  directive.exemption = exemption_by(directive, tail.reason);
  return directive;
}

std::optional<Directive> read_mull_directive(std::string_view text) {
  using enum Directive::Kind;
  static const std::map<std::string_view, Directive::Kind> kinds = {{"mull-ignore", here},
                                                                    {"mull-ignore-next", next_line},
                                                                    {"mull-off", region_start},
                                                                    {"mull-on", region_end}};
  const auto kind = kinds.find(take_word(text));
  if (kind == kinds.end()) return std::nullopt;
  Directive directive{.kind = kind->second, .word = std::string(kind->first)};
  directive.exemption = exemption_by(directive, "");
  if (!trim(text).starts_with(':')) return directive;
  for (const std::string& mutator : read_tail(trim(text).substr(1)).names) {
    const std::vector<std::string> operators = operators_for_mull(split(mutator, ' ').front());
    // An unknown mutator switches off all operators.
    if (operators.empty())
      return Directive{.kind = directive.kind, .word = directive.word, .exemption = directive.exemption};
    directive.operators.insert(directive.operators.end(), operators.begin(), operators.end());
  }
  return directive;
}

std::optional<Directive> directive_at(std::string_view text) {
  return text.starts_with(own_prefix) ? read_own_directive(text.substr(own_prefix.size()))
                                      : read_mull_directive(text);
}

/// A directive normally begins a line of a comment. After other words it counts only if it is valid, since
/// the words may be prose.
std::optional<Directive> directive_in(std::string_view line) {
  line.remove_prefix(std::min(line.find_first_not_of("/*!< \t"), line.size()));
  if (std::optional<Directive> found = directive_at(line)) return found;
  for (std::size_t at = line.find_first_of(" \t/;"); at != std::string_view::npos;
       at = line.find_first_of(" \t/;", at + 1)) {
    try {
      if (std::optional<Directive> found = directive_at(line.substr(at + 1, longest_directive))) return found;
    } catch (const Error&) {
      if (trim(line.substr(0, at + 1)).ends_with("//")) throw;
    }
  }
  return std::nullopt;
}

/// The comment without a closing `*/`.
std::string_view comment_text(std::string_view comment) {
  if (!comment.starts_with("/*")) return comment;
  return comment.substr(0, comment.find_last_not_of("*/") + 1);
}

} // namespace

std::vector<std::string> operators_for_mull(std::string_view mutator) {
  // The first pattern that matches decides.
  static const std::vector<std::pair<std::string_view, std::vector<std::string>>> table = {
      {"cxx_*_assign_to_*", {"compound-assignment"}},
      {"cxx_*_assignment", {"compound-assignment"}},
      {"cxx_*assign*", {"assignment-value"}},
      {"cxx_init_const", {"assignment-value"}},
      {"cxx_*_to_noop", {"unary-removal"}},
      {"cxx_p*_to_p*", {"increment"}},
      {"cxx_??crement", {"increment"}},
      {"cxx_logical*", {"logical", "negation-removal"}},
      {"cxx_remove_negation", {"negation-removal"}},
      {"cxx_remove_void_call", {"void-call-removal"}},
      {"cxx_replace_scalar_call", {"call-result"}},
      {"cxx_calls", {"void-call-removal", "call-result"}},
      {"cxx_?shift_to_*", {"shift"}},
      {"cxx_*or_to_*", {"bitwise"}},
      {"cxx_and_to_or", {"bitwise"}},
      {"cxx_bitwise", {"bitwise", "shift", "unary-removal"}},
      {"cxx_l?_to_l?", {"relational-boundary"}},
      {"cxx_g?_to_g?", {"relational-boundary"}},
      {"cxx_boundary", {"relational-boundary"}},
      {"cxx_eq_to_ne", {"equality"}},
      {"cxx_ne_to_eq", {"equality"}},
      {"cxx_??_to_??", {"relational-negation"}},
      {"cxx_comparison", {"equality", "relational-negation"}},
      {"cxx_???_to_???", {"arithmetic"}},
      {"cxx_arithmetic", {"arithmetic", "unary-removal"}},
      {"negate_mutator", {"condition-negation"}},
      {"scalar_value_mutator", {"integer-literal", "float-literal"}},
  };
  for (const auto& [pattern, operators] : table)
    if (name_matches(pattern, mutator)) return operators;
  return {};
}

std::vector<Directive> read_directives(const Tokens& tokens, std::string_view file_name) {
  const LineIndex lines(tokens.text());
  std::vector<Directive> directives;
  for (const Span comment : tokens.comments()) {
    std::uint32_t number = lines.position(comment.begin).line;
    for (const std::string_view line : split_lines(comment_text(comment.in(tokens.text())))) {
      try {
        if (std::optional<Directive> directive = directive_in(line)) {
          directive->line = number;
          directive->comment = comment;
          directives.push_back(std::move(*directive));
        }
      } catch (const Error& error) {
        throw Error(fmt::format("{}:{}: {}", file_name, number, error.what()), error.cure());
      }
      ++number;
    }
  }
  return directives;
}

} // namespace cmutate
