#pragma once

#include "engine/model/mutant.hpp"

#include <algorithm>

// The code as operators see it: a tree of plain values, without what the compiler adds by itself. Implicit
// conversions are facts about the node that they convert, and overloaded operators are operators, not calls.
namespace cmutate {

struct Dialect {
  bool is_cxx = true;
  /// The year of the standard: 1989, 2011, 2020.
  int year = 2017;

  bool is_cxx_since(int standard) const { return is_cxx && year >= standard; }
};

enum class TypeKind {
  other,
  void_type,
  boolean,
  signed_integer,
  unsigned_integer,
  floating,
  enumeration,
  pointer,
  array,
  record,
  /// Known only when a template is instantiated. A pointer to such a type is still a pointer.
  dependent,
};

struct Enumerator {
  /// The qualified name.
  std::string name;
  std::int64_t value = 0;
};

/// For a reference, the type that it refers to, with `is_reference` set.
struct Type {
  TypeKind kind = TypeKind::other;
  /// As written, with aliases.
  std::string spelling;
  /// Without aliases, qualifiers or template arguments: "char", "std::vector".
  std::string name;
  /// Equal for two types that differ at most in aliases, outer qualifiers and being references.
  const void* identity = nullptr;
  /// Whether the type is written as `auto`.
  bool is_deduced = false;
  bool is_const = false;
  bool is_volatile = false;
  bool is_reference = false;
  /// What a pointer points to or an array holds, or the first argument of a class template.
  const Type* element = nullptr;
  /// A class template's type arguments.
  std::vector<const Type*> arguments;
  std::vector<Enumerator> enumerators;
  /// Whether `{}` is sure to make a value of this type.
  bool has_empty_value = false;
  /// Whether the project's own code runs when a value is copied, moved or destroyed.
  bool has_own_copy = false;
  /// Whether the type is, or has as a member, an array of characters.
  bool contains_char_array = false;
  /// Whether the type is, or contains, a standard string or container, which the compiler cannot make as a
  /// constant.
  bool allocates = false;
  /// Whether the type is plain data, as in C.
  bool is_plain = false;
  /// False where in doubt.
  bool is_copyable = false;

  bool is_integer() const { return kind == TypeKind::signed_integer || kind == TypeKind::unsigned_integer; }
  bool is_arithmetic() const {
    return is_integer() || kind == TypeKind::boolean || kind == TypeKind::floating;
  }
  bool is_same(const Type& other) const {
    return identity != nullptr && identity == other.identity && kind != TypeKind::dependent;
  }
  bool is_standard() const { return name.starts_with("std::"); }
  bool is_string() const { return name == "std::basic_string" || name == "std::basic_string_view"; }
  /// A string of any kind, C's included.
  bool is_text() const {
    const bool points = kind == TypeKind::pointer || kind == TypeKind::array;
    return is_string() || (points && element != nullptr && element->name.ends_with("char"));
  }
  bool is_scalar() const {
    return is_arithmetic() || kind == TypeKind::enumeration || kind == TypeKind::pointer;
  }
};

/// The type of nodes and entities that have none.
const Type& no_type();

enum class EntityKind {
  other,
  function,
  constructor,
  variable,
  parameter,
  field,
  enumerator,
  template_parameter
};

/// Something that has been declared.
struct Entity {
  EntityKind kind = EntityKind::other;
  std::string name;
  /// Without inline and anonymous namespaces or template arguments: "std::vector::size".
  std::string qualified_name;
  /// For a function, its result.
  const Type* type = &no_type();
  std::vector<const Type*> parameters;
  /// One for each of the last parameters that have a default: its value, if that is a whole number.
  std::vector<std::optional<std::int64_t>> defaults;
  bool is_variadic = false;
  /// Whether other arguments may select another function. True for templates and constructors too.
  bool is_overloaded = false;
  bool is_virtual = false;
  bool is_const_member = false;
  /// Whether a system header declares the entity.
  bool is_system = false;
  /// True for a bit-field and a `register` variable.
  bool has_no_address = false;
  /// Whether a variable or field is declared with a value.
  bool has_initializer = false;
  /// For an enumerator: the name of the next one with another value, wrapping round after the last.
  std::string next_enumerator;
  /// For a field: whether the compiler can make an object of its class.
  bool is_constexpr = false;
  bool is_consteval = false;
  bool is_noreturn = false;
  /// Whether a variable outlives every call, and whether it is declared in a function.
  bool is_static = false;
  bool is_local = false;
  /// For an overloaded operator: the operators declared beside it with the same signature, such as "-" and
  /// "<=".
  std::vector<std::string> sibling_operators;
};

enum class NodeKind {
  other_expression,
  integer_literal,
  float_literal,
  char_literal,
  string_literal,
  boolean_literal,
  null_literal,
  name,
  member,
  this_pointer,
  parentheses,
  prefix,
  postfix,
  /// Assignments and the comma too.
  binary,
  conditional,
  subscript,
  call,
  construction,
  cast,
  initializer_list,
  lambda,
  throw_expression,
  /// `sizeof`, `alignof`, `noexcept`, `typeid`, `requires`.
  type_query,

  other_statement,
  block,
  declaration_statement,
  if_statement,
  switch_statement,
  case_label,
  default_label,
  while_loop,
  do_loop,
  for_loop,
  range_loop,
  return_statement,
  break_statement,
  continue_statement,
  goto_statement,
  label,
  try_block,
  catch_handler,
  assembly,

  other_declaration,
  function,
  variable,
  local_type,
};

/// What a node is to its parent.
enum class Role {
  none,
  operand,
  callee,
  argument,
  /// Tested for truth by `if`, a loop or `?:`.
  condition,
  /// In a block, or after a label.
  statement,
  /// The body of a function, lambda or loop, or the first branch of an `if`.
  body,
  otherwise,
  /// The first and last part of a `for` loop's head, and the statement before the condition of an `if` or
  /// `switch`.
  step,
  /// The value of a variable, parameter, member or enumerator.
  initializer,
  /// Part of a type or label, or otherwise required to stay as it is.
  fixed,
  unevaluated,
};

/// When code is evaluated, from the most to the least open to mutation.
enum class Context { run_time, run_or_compile_time, compile_time, fixed, unevaluated };

struct Node {
  NodeKind kind = NodeKind::other_expression;
  Role role = Role::none;
  Context context = Context::run_time;
  Node* parent = nullptr;
  /// In the order of the text.
  std::vector<Node*> children;

  /// The text of the file that the spans refer to.
  std::string_view source;
  /// The text that stands for exactly this node, if there is any; for a statement, without a final `;`.
  std::optional<Span> span;
  /// Whether the node's own tokens are in that text, and not hidden in a macro. Operators are offered only
  /// such nodes.
  bool is_written = false;
  /// An operator in its usual spelling ("&&" also for `and`), and where it is written.
  std::string symbol;
  Span symbol_span;
  /// The operator of a fold expression. If it is written twice, `symbol_span` reaches from one to the other.
  std::string_view fold_symbol;
  /// The macro, if any, with which the node's text begins.
  std::string_view leading_macro;
  /// Whether the node's text is one use of a macro that only system headers define.
  bool is_system_macro = false;

  /// For a `return`, the function's declared result, unless that is deduced.
  const Type* type = &no_type();
  /// After all implicit conversions.
  const Type* converted_type = &no_type();
  /// The pointer type to which an array decays.
  const Type* decayed_type = nullptr;
  /// Whether an implicit conversion calls a constructor or a conversion function.
  bool converts_by_call = false;
  /// What the node names, calls or declares. Null for built-in operators and for dependent names.
  const Entity* entity = nullptr;
  /// For a dependent name, the first function that it may stand for.
  const Entity* first_overload = nullptr;
  /// The field that the node initialises, in a constructor's list or as `.field = value`.
  const Entity* initialises = nullptr;
  /// For an element of a structure's braces that has no designator, the type of the field that it fills.
  const Type* field_type = nullptr;
  /// Whether C++20 derives this comparison from `==` or `<=>`.
  bool is_rewritten = false;

  bool is_constant = false;
  /// The value, if the node is a constant whole number.
  std::optional<std::int64_t> value;

  bool is_expression() const { return kind < NodeKind::other_statement; }
  bool is_statement() const { return !is_expression() && kind < NodeKind::other_declaration; }
  bool is_loop() const { return kind >= NodeKind::while_loop && kind <= NodeKind::range_loop; }
  bool is_binary(std::initializer_list<std::string_view> symbols) const;
  /// The first child with that role, or null.
  const Node* child(Role wanted) const;
  const Node& left() const { return *children.front(); }
  const Node& right() const { return *children.back(); }
  /// Empty without a span.
  std::string_view text() const { return span ? span->in(source) : std::string_view(); }
};

const Node& without_parentheses(const Node& node);

/// Whether the node or any of its descendants passes the test.
template <class Test>
bool any_node(const Node& node, const Test& test) {
  return test(node) ||
         std::ranges::any_of(node.children, [&](const Node* child) { return any_node(*child, test); });
}

/// The deepest node, from this one down, whose text contains the span.
const Node& innermost_around(const Node& node, Span span);

/// The arguments of a call or construction, without default arguments.
std::vector<const Node*> arguments_of(const Node& call);

/// The object on which a member function is called. Null for `this`, and for any other call.
const Node* receiver_of(const Node& call);

bool is_comparison(const Node& node);

/// Whether the node is `++` or `--`, before or after its operand.
bool is_increment(const Node& node);

/// Whether the expression contains a call, `++` or `--`.
bool has_call_or_increment(const Node& node);

/// Whether the node is `=`, `+=` or the like.
bool is_assignment(const Node& node);

/// Whether the node is a built-in operator in every instantiation.
bool is_built_in(const Node& node);

/// Whether only the expression's truth matters, as in a condition.
bool is_used_as_bool(const Node& node);

/// Whether the expression is evaluated only for its side effects.
bool is_discarded(const Node& node);

/// Whether the node is a constant zero, `false` or a null pointer.
bool is_zero(const Node& node);

/// Whether an operand's type depends on a template parameter.
bool has_dependent_operand(const Node& node);

/// Whether the compiler would take `symbol` in place of this node's operator, as far as overloads decide it.
bool accepts_operator(const Node& node, std::string_view symbol);

} // namespace cmutate
