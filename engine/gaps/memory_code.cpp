#include "engine/gaps/memory_code.hpp"

#include "engine/support/text.hpp"

#include <algorithm>
#include <set>

namespace cmutate {
namespace {

constexpr TokenIndex most_tokens_if_short = 40;

bool any_word(const Tokens& tokens, Span code, const auto& matches) {
  return any_token(tokens, code, [&](TokenIndex token) { return tokens.is_word(token) && matches(token); });
}

bool is_named_for_freeing(std::string_view name) {
  const std::size_t separator = name.rfind(':');
  if (separator != std::string_view::npos) name.remove_prefix(separator + 1);
  const std::vector<std::string> words = words_of_name(name);
  // `list_delete` frees a list, but `delete_row` changes a table.
  return name.starts_with('~') || (!words.empty() && is_among(words.back(), {"delete", "destroy"})) ||
         std::ranges::any_of(words, [](const std::string& word) {
           return word.starts_with("dealloc") || is_among(word, {"free", "decref", "unref"});
         });
}

bool frees(const Tokens& tokens, Span code) {
  return any_word(tokens, code, [&](TokenIndex token) {
    return tokens[token] == "delete" || (tokens[token + 1] == "(" && is_named_for_freeing(tokens[token]));
  });
}

/// The second statement of `free(p); p = NULL;`.
bool clears_freed_pointer(const Tokens& tokens, TokenRange code) {
  if (!code.is_valid() || tokens[code.last - 1] != "=" || !tokens.is(code.last, {"NULL", "nullptr", "0"}) ||
      tokens[code.first - 1] != ";")
    return false;
  TokenIndex first = code.first - 1;
  while (first > 0 && !tokens.is(first - 1, {";", "{", "}"})) --first;
  const Span before = tokens.span({first, code.first - 1});
  return frees(tokens, before) &&
         any_word(tokens, before, [&](TokenIndex token) { return tokens[token] == tokens[code.last - 2]; });
}

} // namespace

bool allocates(const Tokens& tokens, TokenIndex token) {
  if (tokens[token] == "new" || tokens[token] == "nothrow") return true;
  if (!tokens.is_word(token) || tokens[token + 1] != "(") return false;
  return std::ranges::any_of(words_of_name(tokens[token]), [](const std::string& word) {
    return (contains(word, "alloc") && !word.starts_with("de")) || word.ends_with("dup") ||
           is_among(word, {"new", "create", "duplicate", "clone"});
  });
}

bool only_frees(const Tokens& tokens, const std::vector<Branch>& branches, Span code) {
  const Branch* branch = branch_decided_by(branches, code);
  if (branch == nullptr) return frees(tokens, code) || clears_freed_pointer(tokens, tokens.within(code));
  const TokenRange body = tokens.within(branch->body);
  return body.last - body.first < most_tokens_if_short && frees(tokens, branch->body) &&
         !any_word(
             tokens, branch->body,
             [&](TokenIndex token) { return tokens.is(token, {"return", "goto", "throw"}); });
}

bool handles_raw_memory(const Tokens& tokens, Span code) {
  std::set<std::string_view> dereferenced;
  std::set<std::string_view> stepped;
  return any_word(tokens, code, [&](TokenIndex token) {
    const std::string_view name = tokens[token];
    if (tokens[token - 1] == "*" &&
        tokens.is(token - 2, {"(", "=", "==", "!=", "&&", "||", "!", ";", "{", "}", ",", "return"}))
      dereferenced.insert(name);
    if (tokens.is(token - 1, {"++", "--"}) || tokens.is(token + 1, {"++", "--", "+="})) stepped.insert(name);
    return (dereferenced.contains(name) && stepped.contains(name)) || allocates(tokens, token) ||
           is_named_for_freeing(name) ||
           tokens.is(token, {"sizeof", "memcpy", "memmove", "memset", "memcmp", "strcpy", "strncpy", "strcat",
                             "sprintf"});
  });
}

} // namespace cmutate
