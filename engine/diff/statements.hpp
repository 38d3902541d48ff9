#pragma once

#include "engine/tokens/tokens.hpp"

#include <deque>
#include <map>

namespace cmutate {

/// Texts by their files' names.
using FileTexts = std::map<std::string, std::string, std::less<>>;

/// The unit in which two versions of code are compared: a statement, a brace, a directive, or the head of a
/// function, a branch or a loop. Layout and comments have no part in it.
struct CodeStatement {
  std::uint32_t file = 0;
  /// An index into `StatementList::functions`.
  std::uint32_t function = 0;
  TokenRange tokens;
  /// Hashes of its tokens, and of its tokens with all names taken as one.
  std::size_t text = 0;
  std::size_t shape = 0;
  bool is_in_body = false;

  std::uint32_t size() const { return tokens.last - tokens.first + 1; }
};

/// The statements of some files, in order. The texts must outlive this.
struct StatementList {
  struct File {
    std::string_view name;
    Tokens tokens;
    /// For each token, the index of its statement.
    std::vector<std::uint32_t> statement_of;
  };
  /// A function's definition. With no name, all of a file's code outside its functions.
  struct Definition {
    std::string_view name;
    std::size_t shape = 0;
  };

  std::deque<File> files;
  std::vector<Definition> functions;
  std::vector<CodeStatement> statements;

  void add_file(std::string_view name, std::string_view text);
  const Tokens& tokens_of(const CodeStatement& statement) const { return files[statement.file].tokens; }
};

std::size_t combined_hash(std::size_t first, std::size_t second);

/// True for an identifier. Words that steer control or stand for a value are not names.
bool is_name(const Tokens& tokens, TokenIndex index);

/// Widens the range to whole clauses or operands of a list, so that an operator gets its operands.
TokenRange clause_around(const Tokens& tokens, TokenRange range, TokenRange statement);

/// True if the texts differ at most in comments and layout.
bool is_same_code(std::string_view first, std::string_view second);

} // namespace cmutate
