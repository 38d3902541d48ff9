#include "engine/select/lexical/test_source.hpp"

#include "engine/support/text.hpp"
#include "engine/tokens/tokens.hpp"

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Regex.h>

#include <algorithm>
#include <array>

namespace cmutate {
namespace {

/// Where a macro has the name of its case.
enum class Naming {
  none,
  two_words,
  first_string,
  scenario,
  first_word,
  second_word,
  suite_begin,
  suite_end
};

Naming naming_of(std::string_view macro) {
  static const std::array<std::pair<llvm::Regex, Naming>, 7> table = {{
      {llvm::Regex("^(GTEST_)?(TEST|TEST_F|TEST_P|TYPED_TEST|TYPED_TEST_P)$"), Naming::two_words},
      {llvm::Regex("^(CATCH_|DOCTEST_)?(TEMPLATE_(PRODUCT_|LIST_)?)?TEST_CASE"
                   "(_METHOD|_FIXTURE|_PERSISTENT_FIXTURE|_CLASS|_TEMPLATE|_TEMPLATE_DEFINE)?(_SIG)?$"),
       Naming::first_string},
      {llvm::Regex("^(CATCH_|DOCTEST_)?SCENARIO(_METHOD|_CLASS|_TEMPLATE|_TEMPLATE_DEFINE)?$"),
       Naming::scenario},
      {llvm::Regex("^BOOST_(AUTO|FIXTURE|DATA)_TEST_CASE(_TEMPLATE)?$"), Naming::first_word},
      {llvm::Regex("^BOOST_DATA_TEST_CASE_F$"), Naming::second_word},
      {llvm::Regex("^BOOST_(AUTO|FIXTURE)_TEST_SUITE$"), Naming::suite_begin},
      {llvm::Regex("^BOOST_AUTO_TEST_SUITE_END$"), Naming::suite_end},
  }};
  if (macro.find("TEST") != std::string_view::npos || macro.find("SCENARIO") != std::string_view::npos)
    for (const auto& [pattern, naming] : table)
      if (pattern.match(macro)) return naming;
  return Naming::none;
}

class CaseFinder {
public:
  explicit CaseFinder(std::string_view text) : tokens_(text) {}

  std::vector<CaseBlock> find() {
    std::vector<CaseBlock> cases;
    for (TokenIndex at = in_code(0); at < tokens_.size(); at = next(at)) {
      const TokenIndex open = next(at);
      const Naming naming = tokens_[open] == "(" ? naming_of(tokens_[at]) : Naming::none;
      const TokenIndex close = tokens_.partner(open);
      if (naming == Naming::none || tokens_[close] != ")") continue;
      if (naming == Naming::suite_begin) suites_.emplace_back(tokens_[next(open)]);
      if (naming == Naming::suite_end && !suites_.empty()) suites_.pop_back();
      const std::string name = name_in(naming, next(open), close);
      const TokenIndex end = tokens_.partner(next(close));
      if (name.empty() || tokens_[next(close)] != "{" || tokens_[end] != "}") continue;
      cases.push_back({name, tokens_.span(TokenRange{at, end})});
      at = end;
    }
    return cases;
  }

private:
  /// The first token from here on that is in no directive.
  TokenIndex in_code(TokenIndex at) const {
    while (tokens_.directive_around(at).is_valid()) ++at;
    return at;
  }

  TokenIndex next(TokenIndex at) const { return in_code(at + 1); }

  /// Neighbouring literals are one string.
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

  std::string name_in(Naming naming, TokenIndex first, TokenIndex end) const {
    switch (naming) {
    case Naming::two_words:
      return end == first + 3 ? std::string(tokens_[first]).append(".").append(tokens_[first + 2]) : "";
    case Naming::first_string:
      return first_string(first, end);
    case Naming::scenario:
      return "Scenario: " + first_string(first, end);
    case Naming::first_word:
      return in_suites(tokens_[first]);
    case Naming::second_word:
      while (first < end && tokens_[first] != ",") first = next(first);
      return in_suites(tokens_[next(first)]);
    default:
      return {};
    }
  }

  Tokens tokens_;
  std::vector<std::string> suites_;
};

/// What the block of a listed case may be called, likeliest first.
std::vector<std::string> block_names(std::string_view listed) {
  std::vector<std::string> names = {std::string(listed)};
  // A type or a sample follows the name: "name - int", "name<int>", "name/_0".
  for (std::size_t at = listed.size(); at-- > 0;)
    if (listed[at] == '<' || listed.substr(at).starts_with(" - ") || listed.substr(at).starts_with("/_"))
      names.emplace_back(trim(listed.substr(0, at)));
  // GoogleTest has "Prefix/Suite.Name/Parameter", "Suite/Type.Name" and "Prefix/Suite/Type.Name".
  if (const std::size_t dot = listed.find('.'); dot != std::string_view::npos) {
    const std::size_t parameter = listed.find('/', dot);
    const std::vector<std::string_view> parts = split(listed.substr(0, dot), '/');
    const bool has_prefix = parts.size() > (parameter == std::string_view::npos ? 2 : 1);
    names.push_back(std::string(parts[has_prefix ? 1 : 0]).append(listed.substr(dot, parameter - dot)));
  }
  return names;
}

} // namespace

TestSource::TestSource(std::string_view text) : cases_(CaseFinder(text).find()) {
  for (std::size_t index = 0; index < cases_.size(); ++index) by_name_[cases_[index].name].push_back(index);
}

std::vector<std::size_t> TestSource::blocks_of(std::string_view listed_name) const {
  for (const std::string& name : block_names(trim(listed_name)))
    if (const auto found = by_name_.find(name); found != by_name_.end()) return found->second;
  return {};
}

void CaseIndex::add(const TestSource& source) {
  for (const CaseBlock& block : source.cases()) by_name_.emplace(block.name, count_);
  ++count_;
}

std::set<std::size_t> CaseIndex::sources_of(std::string_view listed_name) const {
  std::set<std::size_t> sources;
  for (const std::string& name : block_names(trim(listed_name)))
    for (auto [entry, end] = by_name_.equal_range(name); entry != end; ++entry) sources.insert(entry->second);
  return sources;
}

} // namespace cmutate
