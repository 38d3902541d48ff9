#include "engine/writer/text/own_checks.hpp"

#include "engine/support/text.hpp"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <array>
#include <functional>
#include <map>

namespace cmutate::writer {
namespace {

bool may_check(std::string_view name) {
  const std::string lower = to_lower(name);
  return lower != "static_assert" &&
         (is_among(lower, {"ok", "ensure"}) ||
          std::ranges::any_of(std::array{"check", "assert", "expect", "test", "verify", "require"},
                              [&](const char* word) { return contains(lower, word); }));
}

bool is_comparison(const Tokens& tokens, TokenRange argument) {
  for (TokenIndex at = argument.first; at <= argument.last; at = tokens.after(at))
    if (tokens.is(at, {"==", "!=", "<=", ">=", "&&"}) || (at == argument.first && tokens[at] == "!"))
      return true;
  return false;
}

/// The call as a form, with `{expected}` for a literal that `is_expected` accepts. Empty if it does not fit.
std::string form_of(const Tokens& tokens, TokenIndex name,
                    const std::function<bool(TokenIndex)>& is_expected) {
  const std::vector<TokenRange> arguments = tokens.pieces(name + 1, ",");
  std::vector<std::string> parts;
  const auto has = [&](const char* part) { return std::ranges::count(parts, part) > 0; };
  for (const TokenRange argument : arguments) {
    if (!argument.is_valid()) return "";
    const bool is_one_token = argument.first == argument.last;
    const bool may_be_message = is_one_token && tokens.is_string(argument.first) && !has("{message}");
    if (may_be_message && arguments.size() > (is_expected ? 2U : 1U))
      parts.emplace_back("{message}");
    else if (is_expected && is_one_token && is_expected(argument.first) && !has("{expected}"))
      parts.emplace_back("{expected}");
    else if (!has("{actual}") && (is_expected || is_comparison(tokens, argument)))
      parts.emplace_back("{actual}");
    else
      return "";
  }
  if (!has("{actual}") || (is_expected && !has("{expected}"))) return "";
  return std::string(tokens[name]) + "(" + join(parts, ", ") + ")";
}

std::string most_used(const Tokens& tokens, const std::vector<TokenIndex>& calls,
                      const std::function<bool(TokenIndex)>& is_expected) {
  std::map<std::string, int> uses;
  for (const TokenIndex call : calls) ++uses[form_of(tokens, call, is_expected)];
  uses.erase("");
  const auto most = std::ranges::max_element(uses, {}, [](const auto& use) { return use.second; });
  return most == uses.end() ? "" : most->first;
}

} // namespace

OwnChecks own_checks_in(const Tokens& tokens) {
  std::vector<TokenIndex> calls;
  for (TokenIndex at = 1; at < tokens.size(); ++at)
    if (tokens[at + 1] == "(" && tokens.is_word(at) && tokens.is(at - 1, {";", "{", "}", ")"}) &&
        may_check(tokens[at]) && tokens[tokens.partner(at + 1) + 1] == ";" &&
        !tokens.directive_around(at).is_valid())
      calls.push_back(at);
  OwnChecks own{.forms = {.is_true = most_used(tokens, calls, {}), .needs_equal_types = true}};
  Checks& forms = own.forms;
  if (forms.is_true.empty()) {
    const std::string of_truth =
        most_used(tokens, calls, [&](TokenIndex at) { return tokens.is(at, {"true", "false"}); });
    forms.is_true = replace_all(of_truth, "{expected}", "true");
    forms.is_false = replace_all(of_truth, "{expected}", "false");
  }
  if (forms.is_true.empty()) return {};
  own.name = forms.is_true.substr(0, forms.is_true.find('('));
  // Only the same name is sure to be a general check, and not one for a single function.
  std::erase_if(calls, [&](TokenIndex call) { return tokens[call] != own.name; });
  forms.equal = most_used(tokens, calls, [&](TokenIndex at) {
    return std::isdigit(static_cast<unsigned char>(tokens[at].front())) != 0;
  });
  forms.equal_text = most_used(tokens, calls, [&](TokenIndex at) { return tokens.is_string(at); });
  forms.compares_enumerators = !most_used(tokens, calls, [&](TokenIndex at) {
                                  return tokens.is_word(at) && contains(tokens[at], "_") &&
                                         std::ranges::none_of(tokens[at], llvm::isLower);
                                }).empty();
  if (forms.is_false.empty()) forms.equal = forms.equal_text = "";
  return own;
}

} // namespace cmutate::writer
