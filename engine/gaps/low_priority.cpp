#include "engine/gaps/low_priority.hpp"

#include "engine/gaps/memory_code.hpp"
#include "engine/mutants/scope/role_signs.hpp"
#include "engine/support/text.hpp"

#include <algorithm>
#include <utility>

namespace cmutate {
namespace {

/// How far before a check its allocation may stand, and how much of a condition is read.
constexpr TokenIndex most_tokens_searched = 80;

bool is_in_vendored_folder(const Path& file) {
  const Path folder = file.parent_path();
  return std::ranges::any_of(folder, [&](const Path& name) {
    return role_of_folder_name(name.native(), name == *folder.begin()) == CodeRole::third_party;
  });
}

/// Whether the last value that the name got, shortly before `token`, came from an allocation.
bool was_allocated(const Tokens& tokens, TokenIndex token) {
  for (TokenIndex earlier = token; earlier-- > token - std::min(token, most_tokens_searched);) {
    if (tokens[earlier] != tokens[token] || tokens[earlier + 1] != "=") continue;
    for (TokenIndex part = earlier + 2; part < token && tokens[part] != ";"; ++part)
      if (allocates(tokens, part)) return true;
    return false;
  }
  return false;
}

/// The value that the test around `pointer` has for null. Empty if it is not tested for null.
std::optional<bool> value_if_null(const Tokens& tokens, TokenRange pointer, TokenRange condition) {
  const auto is_null = [&](TokenIndex token) { return tokens.is(token, {"NULL", "nullptr", "0"}); };
  const auto [first, last] = pointer;
  if (tokens.is(last + 1, {"==", "!="}) && is_null(last + 2)) return tokens[last + 1] == "==";
  if (tokens.is(first - 1, {"==", "!="}) && is_null(first - 2)) return tokens[first - 1] == "==";
  const bool is_argument = tokens[first - 1] == "(" && first > condition.first && tokens.is_word(first - 2);
  if (tokens.is(first - 1, {"!", "(", "&&", "||"}) && tokens.is(last + 1, {")", "&&", "||"}) && !is_argument)
    return tokens[first - 1] == "!";
  return std::nullopt;
}

/// The value that the condition has if an allocation fails. Empty if it tests no such thing.
std::optional<bool> value_after_failed_allocation(const Tokens& tokens, TokenRange condition) {
  for (TokenIndex token = condition.first; token <= condition.last; ++token) {
    const bool is_call = allocates(tokens, token);
    if (!is_call && (!tokens.is_word(token) || !was_allocated(tokens, token))) continue;
    TokenIndex first = token;
    TokenIndex last = is_call && tokens[token + 1] == "(" ? tokens.partner(token + 1) : token;
    if (last == no_token) continue;
    while (first > condition.first + 1 && tokens.is(first - 1, {".", "->", "::"})) first -= 2;
    if (tokens[first - 1] == "=" && tokens[last + 1] == ")") first = tokens.partner(++last);
    if (const std::optional<bool> value = value_if_null(tokens, {first, last}, condition)) return value;
  }
  return std::nullopt;
}

/// Such as `would_overflow`, `safe_to_add` and `checkedMul`.
bool is_named_for_overflow(std::string_view name) {
  const std::vector<std::string> words = words_of_name(name);
  const auto has = [&](std::initializer_list<std::string_view> wanted) {
    return std::ranges::any_of(words, [&](const std::string& word) { return is_among(word, wanted); });
  };
  return contains(to_lower(name), "overflow") ||
         (has({"safe", "checked"}) && has({"add", "sub", "mul", "multiply"}));
}

bool guards_against_overflow(const Tokens& tokens, TokenRange condition) {
  for (TokenIndex token = condition.first; token <= condition.last; ++token) {
    const std::string_view name = tokens[token];
    const std::vector<std::string> words = words_of_name(name);
    const bool is_limit = name.ends_with("_MAX") || name.ends_with("_MIN");
    if (is_limit && words.size() == 2 &&
        is_among(words.front(), {"int", "uint", "long", "ulong", "llong", "ullong", "size", "ssize",
                                 "ptrdiff", "intmax", "uintmax"}))
      return true;
    if (name == "numeric_limits" || name == "max_size" || is_named_for_overflow(name)) return true;
  }
  return false;
}

/// `{ assert(false);`
bool asserts_false(const Tokens& tokens, TokenIndex first) {
  if (tokens[first] == "{") ++first;
  return contains(to_lower(tokens[first]), "assert") && tokens[first + 1] == "(" &&
         tokens.is(first + 2, {"false", "0"}) && tokens.is(first + 3, {")", "&&"});
}

/// Whether the `if` of this condition follows an assertion of the opposite: `assert(p); if (!p)`.
bool follows_opposite_assertion(const Tokens& tokens, TokenRange condition) {
  const TokenIndex closing = condition.first - 4;
  const TokenIndex opening = tokens.partner(closing);
  if (tokens[closing + 1] != ";" || tokens[closing] != ")" || opening == no_token ||
      !contains(to_lower(tokens[opening - 1]), "assert"))
    return false;
  const auto text_of = [&](TokenRange range) {
    std::string text;
    for (TokenIndex token = range.first; token <= range.last; ++token) text += tokens[token];
    return text;
  };
  const std::string asserted = text_of({opening + 1, closing - 1});
  const std::string tested = text_of(condition);
  if (contains(tested, "&&") || contains(tested, "||")) return false;
  return asserted == "!" + tested || tested == "!" + asserted ||
         (asserted != tested && replace_all(asserted, "!=", "==") == replace_all(tested, "!=", "=="));
}

std::vector<Span> united(std::vector<Span> spans) {
  std::ranges::sort(spans);
  std::vector<Span> apart;
  for (const Span span : spans) {
    if (apart.empty() || apart.back().end < span.begin) apart.push_back(span);
    apart.back().end = std::max(apart.back().end, span.end);
  }
  return apart;
}

} // namespace

LowPriorityCode::LowPriorityCode(const FileResults& file, const Tokens& tokens,
                                 const std::vector<Branch>& branches)
    : is_vendored_(is_in_vendored_folder(file.path)) {
  for (const Branch& branch : branches) {
    TokenRange condition = tokens.within(branch.condition);
    if (!condition.is_valid()) continue;
    condition.last = std::min(condition.last, condition.first + most_tokens_searched);
    if (branch.kind == Branch::Kind::handler && contains(branch.condition.in(file.text), "bad_alloc"))
      mark(branch.body, Reason::allocation);
    if (branch.kind > Branch::Kind::if_false) continue;
    const bool runs_if = branch.kind == Branch::Kind::if_true;
    if (runs_if && (asserts_false(tokens, tokens.from(branch.body.begin)) ||
                    follows_opposite_assertion(tokens, condition))) {
      mark(branch.condition, Reason::impossible);
      mark(branch.body, Reason::impossible);
    } else if (const std::optional<bool> on_failure = value_after_failed_allocation(tokens, condition)) {
      mark(branch.condition, Reason::allocation);
      if (*on_failure == runs_if) mark(branch.body, Reason::allocation);
    } else if (runs_if && guards_against_overflow(tokens, condition)) {
      mark(branch.condition, Reason::overflow);
      mark(branch.body, Reason::overflow);
    }
  }
  mark_asserted_ends(tokens);
  mark_excluded_lines(tokens);
  for (auto& [reason, spans] : spans_) spans = united(std::move(spans));
}

void LowPriorityCode::mark(Span span, Reason reason) {
  spans_[reason].push_back(span);
}

LowPriorityCode::Reason LowPriorityCode::reason_at(std::uint32_t offset) const {
  for (const auto& [reason, spans] : spans_)
    if (const auto span = std::ranges::upper_bound(spans, offset, {}, &Span::end);
        span != spans.end() && span->begin <= offset)
      return reason;
  return Reason::none;
}

// What follows an `assert(false);`, up to the next label or the end of its block.
void LowPriorityCode::mark_asserted_ends(const Tokens& tokens) {
  for (TokenIndex token = 0; token < tokens.size(); ++token) {
    if (!tokens.is(token - 1, {";", "{", "}", ":"}) || !tokens.is_word(token) ||
        !asserts_false(tokens, token))
      continue;
    const TokenIndex first = token;
    while (token + 1 < tokens.size() && !tokens.is(token + 1, {"case", "default", "}", "#"})) ++token;
    mark(tokens.span({first, token}), Reason::impossible);
  }
}

void LowPriorityCode::mark_excluded_lines(const Tokens& tokens) {
  const std::string_view text = tokens.text();
  const auto size = static_cast<std::uint32_t>(text.size());
  const LineIndex lines(text);
  std::optional<std::uint32_t> start;
  for (const Span comment : tokens.comments()) {
    const auto says = [&](const std::string& word) {
      return contains(comment.in(text), "LCOV_EXCL_" + word) ||
             contains(comment.in(text), "GCOVR_EXCL_" + word);
    };
    if (!says("")) continue;
    const std::uint32_t next = lines.position(comment.end).line + 1;
    const Span line{lines.line_start(lines.position(comment.begin).line),
                    next <= lines.line_count() ? lines.line_start(next) : size};
    if (says("LINE") || says("BR_LINE")) mark(line, Reason::excluded);
    if (!start && (says("START") || says("BR_START"))) start = line.begin;
    if (start && (says("STOP") || says("BR_STOP")))
      mark({*std::exchange(start, {}), line.end}, Reason::excluded);
  }
  if (start) mark({*start, size}, Reason::excluded);
}

std::string_view LowPriorityCode::reason_for(const MutantResult& mutant) const {
  if (is_vendored_) return "vendored code";
  Reason reason = reason_at(mutant.span.begin);
  if (reason == Reason::none && is_named_for_overflow(mutant.function)) reason = Reason::overflow;
  if (reason == Reason::excluded) return "excluded from coverage";
  if (mutant.is_ruled_out) return ruled_out_reason;
  const Explanation& why = mutant.status.explanation;
  if (why.action.starts_with(own_sanitizers_action)) return sanitized_reason;
  // Tests that get another result or a leak from a guard do exercise it.
  if (reason == Reason::none || why.spread >= Spread::result || why.missing == Missing::sanitizer) return {};
  if (reason == Reason::impossible) return asserted_reason;
  return reason == Reason::allocation ? allocation_reason : "overflow guard";
}

} // namespace cmutate
