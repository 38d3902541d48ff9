#include "engine/lexical/test_source.hpp"

#include "engine/support/text.hpp"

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
  explicit CaseFinder(std::string_view text) : text_(text), tokens_(lex(text)) {
    std::erase_if(tokens_, [](const Lexeme& token) { return token.in_directive; });
    pair_brackets();
  }

  std::vector<CaseBlock> find() {
    std::vector<CaseBlock> cases;
    for (std::size_t at = 0; at < tokens_.size(); ++at) {
      const Naming naming = spelling(at + 1) == "(" ? naming_of(spelling(at)) : Naming::none;
      if (naming == Naming::none || closers_[at + 1] == 0) continue;
      const std::size_t close = closers_[at + 1];
      if (naming == Naming::suite_begin) suites_.emplace_back(spelling(at + 2));
      if (naming == Naming::suite_end && !suites_.empty()) suites_.pop_back();
      const std::string name = name_in(naming, at + 2, close);
      if (name.empty() || spelling(close + 1) != "{" || closers_[close + 1] == 0) continue;
      const std::size_t end = closers_[close + 1];
      cases.push_back({name, {tokens_[at].span.begin, tokens_[end].span.end}});
      at = end;
    }
    return cases;
  }

private:
  std::string_view spelling(std::size_t at) const {
    return at < tokens_.size() ? tokens_[at].span.in(text_) : "";
  }

  void pair_brackets() {
    closers_.resize(tokens_.size());
    for (const auto& [opener, closer] : {std::pair("(", ")"), std::pair("{", "}")}) {
      std::vector<std::size_t> open;
      for (std::size_t at = 0; at < tokens_.size(); ++at) {
        if (spelling(at) == opener) open.push_back(at);
        if (spelling(at) != closer || open.empty()) continue;
        closers_[open.back()] = at;
        open.pop_back();
      }
    }
  }

  /// Neighbouring literals are one string.
  std::string first_string(std::size_t at, std::size_t end) const {
    while (at < end && tokens_[at].kind != LexemeKind::string) ++at;
    std::string value;
    for (; at < end && tokens_[at].kind == LexemeKind::string; ++at) value += string_value(spelling(at));
    return std::string(trim(value));
  }

  std::string in_suites(std::string_view name) const {
    return join(suites_, "/").append(suites_.empty() ? "" : "/").append(name);
  }

  std::string name_in(Naming naming, std::size_t first, std::size_t end) const {
    switch (naming) {
    case Naming::two_words:
      return end == first + 3 ? std::string(spelling(first)).append(".").append(spelling(first + 2)) : "";
    case Naming::first_string:
      return first_string(first, end);
    case Naming::scenario:
      return "Scenario: " + first_string(first, end);
    case Naming::first_word:
      return in_suites(spelling(first));
    case Naming::second_word:
      while (first < end && spelling(first) != ",") ++first;
      return in_suites(spelling(first + 1));
    default:
      return {};
    }
  }

  std::string_view text_;
  std::vector<Lexeme> tokens_;
  /// For an opening bracket the index of its partner; otherwise, or if it has none, 0.
  std::vector<std::size_t> closers_;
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
  std::uint32_t end = 0;
  for (std::size_t index = 0; index < cases_.size(); ++index) {
    by_name_[cases_[index].name].push_back(index);
    rest_.push_back({end, cases_[index].span.begin});
    end = cases_[index].span.end;
  }
  rest_.push_back({end, static_cast<std::uint32_t>(text.size())});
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
