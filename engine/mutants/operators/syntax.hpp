#pragma once

#include "engine/model/mutant.hpp"

#include <algorithm>

// The code as operators see it: a tree of plain values, without what the compiler adds by itself. Implicit
// conversions are facts about the node that they convert, and overloaded operators are operators, not calls.
namespace cmutate {

struct Dialect {
  bool is_cxx = true;
  /// Of the standard: 1989, 2011, 2020.
  int year = 2017;

  bool is_cxx_since(int standard) const { return is_cxx && year >= standard; }
};

enum class TypeKind {
  other,
  nothing,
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
  /// Qualified.
  std::string name;
  std::int64_t value = 0;
};

/// For a reference, the type that it refers to, with `is_reference` set.
struct Type {
  TypeKind kind = TypeKind::other;
  /// As it was written, aliases and all.
  std::string spelling;
  /// Without aliases, qualifiers or template arguments: "char", "std::vector".
  std::string name;
  /// Equal for two types that differ at most in aliases, outer qualifiers and being references.
  const void* identity = nullptr;
  /// Whether it is written as `auto`.
  bool is_deduced = false;
  bool is_const = false;
  bool is_volatile = false;
  bool is_reference = false;
  /// What a pointer points to or an array holds, or the first argument of a class template.
  const Type* element = nullptr;
  /// Those arguments of a class template that are types.
  std::vector<const Type*> arguments;
  std::vector<Enumerator> enumerators;
  /// Whether `{}` is sure to make one.
  bool has_empty_value = false;
  /// Whether the project's own code runs when one is copied, moved or destroyed.
  bool has_own_copy = false;
  /// Whether it is, or directly holds, an array of characters.
  bool holds_characters = false;
  /// Whether it is, or holds, a standard string or container, which no compiler makes by itself.
  bool allocates = false;
  /// Whether it is plain data, as in C.
  bool is_plain = false;
  /// Whether it is sure to be.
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

/// The type of whatever has none.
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
  /// Whether a call with other arguments may reach another function: it is overloaded or a template.
  bool has_rivals = false;
  bool is_virtual = false;
  /// Whether a system header declares it.
  bool is_system = false;
  /// For a bit-field, and a `register` variable.
  bool has_no_address = false;
  /// Whether a variable or field is declared with a value.
  bool has_initializer = false;
  /// For an enumerator, the name of the next one with another value, or after the last, of the first.
  std::string next_enumerator;
  /// For a field: whether the compiler can make an object of its class.
  bool is_constexpr = false;
  bool is_consteval = false;
  bool is_noreturn = false;
  /// Whether a variable outlives every call, and whether it is declared in a function.
  bool is_static = false;
  bool is_local = false;
  /// For an overloaded operator, those beside it with the same signature: "-", "<=".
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
  /// Of a function, lambda or loop, or the first branch of an `if`.
  body,
  otherwise,
  /// The first and last part of a `for` loop's head, and the statement before an `if`'s condition.
  step,
  /// Of a variable, parameter, member or enumerator.
  initializer,
  /// Part of a type or label, or otherwise bound to stay constant.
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
  /// Whether its own tokens are in that text, and not behind a macro. Operators are offered only such nodes.
  bool is_written = false;
  /// An operator in its usual spelling ("&&" also for `and`), and where it is written.
  std::string symbol;
  Span symbol_span;
  /// The macro with whose use its text begins.
  std::string_view leading_macro;
  /// Whether its text is one use of a macro that only system headers define.
  bool is_system_macro = false;

  /// For a `return`, the function's declared result, unless that is deduced.
  const Type* type = &no_type();
  /// After all implicit conversions.
  const Type* converted_type = &no_type();
  /// The pointer that an array first turns into.
  const Type* decayed_type = nullptr;
  /// Whether an implicit conversion calls a constructor or a conversion function.
  bool converts_by_call = false;
  /// What it names, calls or declares; null for built-in operators, and where a template leaves it open.
  const Entity* entity = nullptr;
  /// For a name that a template leaves open, the first function that it may stand for.
  const Entity* first_overload = nullptr;
  /// The field that it gives a value, in a constructor's list or as `.field = value`.
  const Entity* initialises = nullptr;
  /// Whether C++20 makes this comparison from `==` or `<=>`.
  bool is_rewritten = false;

  bool is_constant = false;
  /// Of a constant that is a whole number.
  std::optional<std::int64_t> value;

  bool is_expression() const { return kind < NodeKind::other_statement; }
  bool is_statement() const { return !is_expression() && kind < NodeKind::other_declaration; }
  bool is_loop() const { return kind >= NodeKind::while_loop && kind <= NodeKind::range_loop; }
  bool is_binary(std::initializer_list<std::string_view> symbols) const;
  /// The first with that role, or null.
  const Node* child(Role wanted) const;
  const Node& left() const { return *children.front(); }
  const Node& right() const { return *children.back(); }
  /// Empty without a span.
  std::string_view text() const { return span ? span->in(source) : std::string_view(); }
};

const Node& without_parentheses(const Node& node);

/// Whether the node, or any below it, passes the test.
template <class Test>
bool holds(const Node& node, const Test& test) {
  return test(node) ||
         std::ranges::any_of(node.children, [&](const Node* child) { return holds(*child, test); });
}

/// The deepest node from this one down whose text holds the span.
const Node& innermost_around(const Node& node, Span span);

/// Those of a call or construction that are written.
std::vector<const Node*> arguments_of(const Node& call);

/// The object whose member function a call calls. Null for `this`, and for any other call.
const Node* receiver_of(const Node& call);

bool is_comparison(const Node& node);

/// With `=`, `+=` or the like.
bool is_assignment(const Node& node);

/// Whether it is an operator of the language itself, in every instantiation.
bool is_built_in(const Node& node);

/// Whether only its truth matters.
bool is_tested(const Node& node);

/// Whether it is evaluated only for its effects.
bool is_discarded(const Node& node);

/// Whether it is a constant zero, `false` or null pointer.
bool is_zero(const Node& node);

/// Whether an operand's type leaves it to instantiation which operator this is.
bool has_dependent_operand(const Node& node);

/// Whether the compiler would take `symbol` in place of this node's operator, as far as overloads decide it.
bool accepts_operator(const Node& node, std::string_view symbol);

} // namespace cmutate
