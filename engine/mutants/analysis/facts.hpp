#pragma once

#include "engine/mutants/analysis/libclang.hpp"
#include "engine/mutants/operators/syntax.hpp"

#include <unordered_map>

namespace cmutate {

/// Describes the types and declarations of one translation unit, each once, and owns the descriptions.
class Facts {
public:
  explicit Facts(Dialect dialect) : dialect_(dialect) {}

  const Type& type(CXType type);
  /// Null if the cursor is no declaration.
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
  bool is_overloaded(CXCursor function);
  std::string next_enumerator(CXCursor enumerator);
  std::vector<std::string> sibling_operators(CXCursor function);

  /// The number of different functions with each name.
  using NameCounts = std::unordered_map<std::string, int>;

  Dialect dialect_;
  std::unordered_map<const void*, Type> types_;
  CursorMap<Entity> entities_;
  CursorMap<bool> built_by_compiler_;
  CursorMap<std::vector<DeclaredOperator>> operators_by_scope_;
  /// For each class, and for all namespaces of the unit together.
  CursorMap<NameCounts> functions_by_scope_;
  CursorMap<std::string> next_enumerators_;
};

/// The symbol in a name such as "operator+=", or nothing for any other name.
std::string_view operator_symbol(std::string_view function_name);

/// Whether the type is `auto` or `decltype(auto)`, or points or refers to such a type.
bool is_deduced(CXType type);

} // namespace cmutate
