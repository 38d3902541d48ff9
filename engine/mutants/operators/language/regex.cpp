#include "engine/mutants/operators/language/language.hpp"
#include "engine/mutants/operators/string_switch.hpp"

namespace cmutate::operators {
namespace {

bool is_pattern(const Node& literal) {
  if (literal.converted_type->name == "std::basic_regex") return true;
  const Node& taker = *literal.parent;
  if (taker.kind == NodeKind::construction) return taker.type->name == "std::basic_regex";
  return literal.role == Role::argument && taker.entity != nullptr && taker.entity->is_system &&
         taker.entity->name == "regcomp";
}

/// Every pattern that differs from this one in one place. `backslash` is how the literal spells that.
std::vector<std::string> variants_of(std::string_view pattern, std::string_view backslash) {
  std::vector<std::string> variants;
  const auto change = [&](std::size_t at, std::string_view text) {
    variants.push_back(std::string(pattern).replace(at, 1, text));
  };
  bool is_in_set = false;
  for (std::size_t at = 0; at < pattern.size(); ++at) {
    const char sign = pattern[at];
    if (pattern.substr(at).starts_with(backslash) && at + backslash.size() < pattern.size()) {
      at += backslash.size();
      if (const std::size_t kind = std::string_view("dswDSW").find(pattern[at]);
          kind != std::string_view::npos)
        change(at, std::string_view("DSWdsw").substr(kind, 1));
      if (pattern[at] == '\\') at += backslash.size() - 1;
    } else if (sign == '[' || sign == ']') {
      is_in_set = sign == '[';
    } else if (!is_in_set && (sign == '^' || sign == '$' || sign == '+')) {
      change(at, sign == '+' ? "*" : "");
    }
  }
  // Nothing can come before the start.
  variants.emplace_back("x^");
  return variants;
}

/// Takes a literal of one piece that is given to `std::regex` or `regcomp`.
void propose_regex(const Node& node, Edits& edits) {
  if (node.kind != NodeKind::string_literal || !is_pattern(node)) return;
  const std::string_view text = node.text();
  const std::size_t quote = text.find('"');
  const bool is_raw = text.substr(0, quote).ends_with('R');
  if (is_raw && edits.options().skip_raw_strings) return;
  const std::size_t begin = (is_raw ? text.find('(') : quote) + 1;
  const std::size_t end = text.rfind(is_raw ? ')' : '"');
  const std::string_view pattern = text.substr(begin, end - begin);
  if (pattern.find('"') != std::string_view::npos && pattern.find('\n') != std::string_view::npos) return;
  for (const std::string& variant : variants_of(pattern, is_raw ? "\\" : "\\\\"))
    edits.replace(*node.span, std::string(text).replace(begin, pattern.size(), variant),
                  switched_for_literal(node, edits.dialect()));
}

} // namespace

const Operator regex{
    .name = "regex",
    .set = OperatorSet::full,
    .summary =
        "Drops an anchor of a regular expression, loosens it, negates a class, or makes it match nothing",
    .before = R"("^a+$")",
    .after = R"("a+$")",
    .hint = "Test with text that nearly matches, and with text that only just does.",
    .propose = propose_regex,
    .limits = {.avoids_macro_bodies = true}};

} // namespace cmutate::operators
