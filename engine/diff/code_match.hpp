#pragma once

#include "engine/diff/statements.hpp"

#include <set>

namespace cmutate {

/// A piece of code in the earlier version. In a file that has changed, the span is of whole tokens.
struct EarlierPlace {
  std::string_view file;
  Span span;
  auto operator<=>(const EarlierPlace&) const = default;
};

/// Finds today's code in an earlier version, although it was reformatted, moved to another place or file, or
/// had its functions and variables renamed. Both sets of texts must outlive this.
class CodeMatch {
public:
  CodeMatch(const FileTexts& before, const FileTexts& now);

  /// Where the span was. Empty if it is new, or a token of its clause has changed. There are several places
  /// if edited statements of its function had the same clause.
  std::vector<EarlierPlace> find(std::string_view file, Span span) const;
  /// A span of the earlier version, as `find` gives it.
  EarlierPlace earlier_place(std::string_view file, Span span) const;
  /// True if the two pieces of code differ at most in layout and by the renames.
  bool is_same(std::string_view before, std::string_view now) const;

private:
  void find_renames();
  void find_edited_statements();
  bool is_same(const Tokens& before, TokenIndex first, const Tokens& now, TokenRange range) const;
  std::optional<EarlierPlace> find_in_pairs(const StatementList::File& file, TokenRange range) const;
  std::vector<EarlierPlace> find_clause(const CodeStatement& statement, TokenRange range) const;

  std::set<std::string_view> unchanged_files_;
  StatementList before_;
  StatementList now_;
  std::map<std::string_view, const StatementList::File*> earlier_files_;
  std::map<std::string_view, const StatementList::File*> current_files_;
  /// For each of today's statements, the earlier one with the same tokens.
  std::vector<std::uint32_t> was_;
  /// The earlier name of a declaration, and today's.
  std::set<std::pair<std::string_view, std::string_view>> renames_;
  /// The earlier function of each of today's, and the statements of an earlier one that are gone or edited.
  std::map<std::uint32_t, std::uint32_t> earlier_functions_;
  std::map<std::uint32_t, std::vector<const CodeStatement*>> edited_statements_;
};

} // namespace cmutate
