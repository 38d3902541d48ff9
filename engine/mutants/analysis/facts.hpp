#pragma once

#include "engine/mutants/analysis/libclang.hpp"
#include "engine/mutants/operators/syntax.hpp"

#include <unordered_map>

namespace cmutate {

/// Describes the types and declarations of one translation unit, each once. It owns what it returns.
class Facts {
public:
  explicit Facts(Dialect dialect) : dialect_(dialect) {}

  const Type& type(CXType type);
  /// Null for what is no declaration.
  const Entity* entity(CXCursor declaration);

private:
  struct DeclaredOperator {
    std::string symbol;
    std::string signature;
  };

  void describe_record(Type& facts, CXType canonical);
  bool has_empty_value(CXType record);
  bool is_copyable(const Type& facts, CXType record);
  bool may_be_built_by_compiler(CXCursor record);
  void describe_function(Entity& facts, CXCursor function);
  bool has_rivals(CXCursor function);
  std::string next_enumerator(CXCursor enumerator);
  std::vector<std::string> sibling_operators(CXCursor function);

  /// By name: how many different functions have it.
  using NameCounts = std::unordered_map<std::string, int>;

  Dialect dialect_;
  std::unordered_map<const void*, Type> types_;
  std::unordered_map<CXCursor, Entity, CursorHash, CursorEquality> entities_;
  std::unordered_map<CXCursor, bool, CursorHash, CursorEquality> built_by_compiler_;
  std::unordered_map<CXCursor, std::vector<DeclaredOperator>, CursorHash, CursorEquality> operators_by_scope_;
  /// For each class, and for all namespaces of the unit together.
  std::unordered_map<CXCursor, NameCounts, CursorHash, CursorEquality> functions_by_scope_;
  std::unordered_map<CXCursor, std::string, CursorHash, CursorEquality> next_enumerators_;
};

/// The symbol in a name such as "operator+=", or nothing for any other name.
std::string_view operator_symbol(std::string_view function_name);

/// Whether it is `auto` or `decltype(auto)`, or points or refers to such a type.
bool is_deduced(CXType type);

} // namespace cmutate
