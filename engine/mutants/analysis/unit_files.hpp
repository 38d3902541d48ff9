#pragma once

#include "engine/mutants/analysis/libclang.hpp"
#include "engine/mutants/analysis/source_store.hpp"
#include "engine/tokens/tokens.hpp"

#include <map>

namespace cmutate {

/// A file as one translation unit read it.
class UnitFile {
public:
  explicit UnitFile(const StoredSource& source) : source_(source) {}

  const StoredSource& source() const { return source_; }
  const Tokens& tokens();

  void add_macro_use(Span use) { use_spans_.push_back(use); }
  /// The use of a macro, from its name to its last `)`, that begins (or ends) with this token. Not valid if
  /// there is none.
  TokenRange use_from(TokenIndex first);
  TokenRange use_until(TokenIndex last);

  /// The innermost argument of a macro that holds a token.
  struct Argument {
    TokenRange use;
    /// The `(` or `,` before it.
    TokenIndex start = no_token;
    bool operator==(const Argument&) const = default;
  };
  /// Outside any macro argument, `start` is `no_token`.
  Argument argument_around(TokenIndex token);

private:
  void index_uses();

  const StoredSource& source_;
  std::optional<Tokens> tokens_;
  std::vector<Span> use_spans_;
  std::map<TokenIndex, TokenRange> uses_by_first_;
  std::map<TokenIndex, TokenRange> uses_by_last_;
  std::vector<Argument> arguments_;
};

/// Where a token is written. `file` is null for one that the preprocessor made up.
struct Place {
  UnitFile* file = nullptr;
  std::uint32_t offset = 0;

  TokenIndex token() const { return file->tokens().from(offset); }
  bool operator==(const Place&) const = default;
};

/// For each file, where `expose_switch_initializers` has inserted text.
using Insertions = std::map<const StoredSource*, std::vector<std::uint32_t>>;

class UnitFiles {
public:
  UnitFiles(SourceStore& store, Path directory, Insertions insertions)
      : store_(store), directory_(std::move(directory)), insertions_(std::move(insertions)) {}

  /// Null for no file.
  UnitFile* get(CXFile file);

  /// For a token of a macro's body, in that body.
  Place spelled(CXSourceLocation location);
  /// For a token of a macro's body, where the macro is used; for one of an argument, in that argument.
  Place used(CXSourceLocation location);

private:
  Place original_place(CXFile file, std::uint32_t offset);

  SourceStore& store_;
  Path directory_;
  Insertions insertions_;
  std::unordered_map<CXFile, UnitFile*> by_handle_;
  std::unordered_map<const StoredSource*, UnitFile> files_;
};

} // namespace cmutate
