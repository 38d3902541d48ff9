#include "engine/select/lexical/test_source.hpp"

#include "engine/support/text.hpp"
#include "engine/tokens/tokens.hpp"

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Regex.h>

#include <algorithm>

namespace cmutate {
namespace {

/// The value of a string literal, as far as test names need: escapes other than `\"` and `\\` are kept.
std::string string_value(std::string_view literal) {
  const std::size_t quote = literal.find('"');
  const std::string_view inner = literal.substr(quote + 1, literal.size() - quote - 2);
  if (literal.substr(0, quote).ends_with('R')) {
    const std::size_t open = inner.find('(') + 1;
    return std::string(inner.substr(open, inner.size() - 2 * open));
  }
  std::string value;
  for (std::size_t at = 0; at < inner.size(); ++at) {
    if (inner.substr(at).starts_with("\\\"") || inner.substr(at).starts_with("\\\\")) ++at;
    value += inner[at];
  }
  return value;
}

class CaseFinder {
public:
  CaseFinder(std::string_view text, const TestFrameworks& frameworks)
      : tokens_(text), frameworks_(frameworks) {}

  std::vector<CaseBlock> find() {
    std::vector<CaseBlock> cases;
    for (TokenIndex at = in_code(0); at < tokens_.size(); at = next(at)) {
      const TokenIndex open = next(at);
      const CaseMacro* macro = tokens_[open] == "(" ? macro_named(tokens_[at]) : nullptr;
      const TokenIndex close = tokens_.partner(open);
      if (macro == nullptr || tokens_[close] != ")") continue;
      if (macro->naming == CaseNaming::suite_begin) suites_.emplace_back(tokens_[next(open)]);
      if (macro->naming == CaseNaming::suite_end && !suites_.empty()) suites_.pop_back();
      const std::string name = name_in(*macro, next(open), close);
      const TokenIndex end = tokens_.partner(next(close));
      if (name.empty() || tokens_[next(close)] != "{" || tokens_[end] != "}") continue;
      cases.push_back({name, tokens_.span(TokenRange{at, end})});
      at = end;
    }
    return cases;
  }

private:
  /// Null if no framework has such a macro.
  const CaseMacro* macro_named(llvm::StringRef name) {
    for (const TestFramework* framework : frameworks_.all())
      for (const CaseMacro& macro : framework->traits().case_macros) {
        if (!name.contains(macro.keyword)) continue;
        const auto [pattern, is_new] = patterns_.try_emplace(&macro);
        if (is_new) pattern->second = llvm::Regex(std::string("^(").append(macro.pattern).append(")$"));
        if (pattern->second.match(name)) return &macro;
      }
    return nullptr;
  }

  /// The first token at or after `at` that is outside preprocessor directives.
  TokenIndex in_code(TokenIndex at) const {
    while (tokens_.directive_around(at).is_valid()) ++at;
    return at;
  }

  TokenIndex next(TokenIndex at) const { return in_code(at + 1); }

  /// The first string between the two tokens. Adjacent literals are joined.
  std::string first_string(TokenIndex at, TokenIndex end) const {
    while (at < end && !tokens_.is_string(at)) at = next(at);
    std::string value;
    for (; at < end && tokens_.is_string(at); at = next(at))
      value += string_value(tokens_[at].substr(0, tokens_[at].rfind('"') + 1));
    return std::string(trim(value));
  }

  std::string in_suites(std::string_view name) const {
    return join(suites_, "/").append(suites_.empty() ? "" : "/").append(name);
  }

  std::string name_in(const CaseMacro& macro, TokenIndex first, TokenIndex end) const {
    switch (macro.naming) {
    case CaseNaming::two_words:
      return end == first + 3 ? std::string(tokens_[first]).append(".").append(tokens_[first + 2]) : "";
    case CaseNaming::first_string:
      return std::string(macro.name_prefix) + first_string(first, end);
    case CaseNaming::first_word:
      return in_suites(tokens_[first]);
    case CaseNaming::second_word:
      while (first < end && tokens_[first] != ",") first = next(first);
      return in_suites(tokens_[next(first)]);
    default:
      return {};
    }
  }

  Tokens tokens_;
  const TestFrameworks& frameworks_;
  /// A pattern is compiled when a name first holds its keyword.
  std::map<const CaseMacro*, llvm::Regex> patterns_;
  std::vector<std::string> suites_;
};

/// The names that a listed case may have in source code, likeliest first.
std::vector<std::string> block_names(std::string_view listed, const TestFrameworks& frameworks) {
  std::vector<std::string> names = {std::string(listed)};
  for (std::size_t at = listed.size(); at-- > 0;) {
    const auto starts_here = [&](std::string_view mark) { return listed.substr(at).starts_with(mark); };
    if (frameworks.any_of(&FrameworkTraits::parameter_marks, starts_here))
      names.emplace_back(trim(listed.substr(0, at)));
  }
  for (const TestFramework* framework : frameworks.all())
    if (std::optional<std::string> name = framework->name_in_source(listed))
      names.push_back(std::move(*name));
  return names;
}

} // namespace

TestSource::TestSource(std::string_view text, const TestFrameworks& frameworks)
    : frameworks_(&frameworks), cases_(CaseFinder(text, frameworks).find()) {
  for (std::size_t index = 0; index < cases_.size(); ++index) by_name_[cases_[index].name].push_back(index);
}

std::vector<std::size_t> TestSource::blocks_of(std::string_view listed_name) const {
  for (const std::string& name : block_names(trim(listed_name), *frameworks_))
    if (const auto found = by_name_.find(name); found != by_name_.end()) return found->second;
  return {};
}

void CaseIndex::add(const TestSource& source) {
  for (const CaseBlock& block : source.cases()) by_name_.emplace(block.name, count_);
  ++count_;
}

std::set<std::size_t> CaseIndex::sources_of(std::string_view listed_name) const {
  std::set<std::size_t> sources;
  for (const std::string& name : block_names(trim(listed_name), *frameworks_))
    for (auto [entry, end] = by_name_.equal_range(name); entry != end; ++entry) sources.insert(entry->second);
  return sources;
}

} // namespace cmutate
