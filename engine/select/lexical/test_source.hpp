#pragma once

#include "engine/ports/test_framework.hpp"
#include "engine/select/lexical/lexemes.hpp"

#include <map>
#include <set>

namespace cmutate {

/// The text of one test case, from the name of its macro to its closing brace.
struct CaseBlock {
  /// The name in the framework's listing, without parameters and types: "Cart.Total", "adds up",
  /// "cart/total".
  std::string name;
  Span span;
};

/// The cases in a test source file, found by the frameworks' macros. A case that the project's own macro
/// defines is not found. The frameworks must outlive this.
class TestSource {
public:
  TestSource(std::string_view text, const TestFrameworks& frameworks);

  /// In order of position.
  const std::vector<CaseBlock>& cases() const { return cases_; }

  /// The indices of the blocks that a listed case, such as "Small/Cart.Total/2", may come from. There are
  /// several if the branches of an `#if` each define it.
  std::vector<std::size_t> blocks_of(std::string_view listed_name) const;

private:
  const TestFrameworks* frameworks_;
  std::vector<CaseBlock> cases_;
  std::map<std::string, std::vector<std::size_t>, std::less<>> by_name_;
};

/// Finds the sources that define a case, without searching each. Sources are numbered from 0 as they are
/// added.
class CaseIndex {
public:
  explicit CaseIndex(const TestFrameworks& frameworks) : frameworks_(&frameworks) {}

  void add(const TestSource& source);
  /// The sources for which `blocks_of(listed_name)` is not empty.
  std::set<std::size_t> sources_of(std::string_view listed_name) const;

private:
  const TestFrameworks* frameworks_;
  std::size_t count_ = 0;
  std::multimap<std::string, std::size_t> by_name_;
};

} // namespace cmutate
