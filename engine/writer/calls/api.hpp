#pragma once

#include "engine/os/linux/wire.hpp"

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// What a test may call, and with which kinds of values.
namespace cmutate::writer {

/// `text` is a C string, and `string` a `std::string` or a view of one.
enum class ScalarKind { boolean, character, integer, real, enumeration, text, string };

struct Enumerator {
  std::string name;
  std::int64_t value = 0;
};

struct Scalar {
  ScalarKind kind = ScalarKind::integer;
  /// As a test would declare it: "size_t".
  std::string spelling;
  /// Without typedefs: "unsigned long".
  std::string canonical;
  int bits = 0;
  bool is_signed = false;
  std::vector<Enumerator> enumerators;

  bool is_textual() const { return kind == ScalarKind::text || kind == ScalarKind::string; }
  bool is_byte() const { return bits == 8 && (kind == ScalarKind::character || kind == ScalarKind::integer); }
  /// True also for a typedef of `int` with "bool" in its name.
  bool is_truth_value() const;
  /// Null if it has none of this value.
  const Enumerator* enumerator(std::int64_t value) const;
  /// The value that this type makes of the number.
  std::int64_t narrowed(std::int64_t number) const;
  std::int64_t highest() const;
};

enum class Shape {
  /// `void`, or a result that cannot be looked at.
  nothing,
  scalar,
  /// A pointer or reference through which the callee can write a scalar.
  output,
  /// A pointer to several scalars.
  array,
  /// A standard container of scalars. A map has two, which take turns among its items.
  container,
  object,
  /// Any other pointer. Only null can be passed, and only that is seen of a result.
  pointer
};

enum class Passing { value, reference, pointer, smart_pointer };

/// A parameter or a result.
struct Operand {
  std::string name;
  Shape shape = Shape::nothing;
  Passing passing = Passing::value;
  /// Whether what is pointed or referred to is `const`.
  bool is_const = false;
  /// The type of a pointer, container or smart pointer as a whole.
  std::string spelling;
  std::vector<Scalar> scalars;
  /// The key of an object's class.
  std::string class_key;
  /// For a number that tells the length of another argument: that one's position. Else -1.
  int length_of = -1;
  bool has_length = false;
  /// True if only a `const` object selects this overload.
  bool needs_const = false;
  /// What the project's tests pass for it: null, and the results of the callables with these keys.
  bool gets_null = false;
  std::vector<std::string> usual_makers;

  bool holds_bytes() const { return shape == Shape::array && scalars.front().is_byte(); }
  /// True if its value is in `Value::text`.
  bool holds_text() const {
    return holds_bytes() || (shape == Shape::scalar && scalars.front().is_textual());
  }
  bool is_optional() const { return spelling.starts_with("std::optional"); }
  /// True if a 0 follows that text.
  bool is_terminated() const;
  /// True for memory of a given size that the callee fills.
  bool is_buffer() const { return is_written() && has_length; }
  bool is_written() const {
    return shape == Shape::output || (shape == Shape::array && !is_const) ||
           (shape == Shape::container && passing == Passing::reference);
  }
};

enum class CallForm {
  function,
  /// The object is the first parameter, as for the two forms of fields.
  method,
  constructor,
  /// Makes a struct that is all zeros.
  zeroed,
  field,
  field_assignment,
  variable,
  /// Sets the `AllocatorHooks`. It can only be the first call, and adds a check for leaks to the end.
  start_counting,
  /// After that: lets so many allocations succeed, and the next one fail.
  fail_allocation
};

struct Callable {
  /// The same in every file that sees the declaration.
  std::string key;
  CallForm form = CallForm::function;
  /// Qualified. A field's is its path from the object: "error.code".
  std::string name;
  std::vector<Operand> parameters;
  Operand result;
  /// True if the arguments must have the parameters' very types.
  bool is_overloaded = false;
  /// The file that declares it.
  std::string header;
  /// The words of its own name, and those of them that few other callables have.
  std::vector<std::string> words;
  std::vector<std::string> rare_words;
  /// How often the project's tests call it.
  int uses = 0;
  bool is_nodiscard = false;

  bool has_word(std::initializer_list<std::string_view> any) const;
  /// The name without its namespace and class.
  std::string own_name() const;
  /// "<<" for `operator<<`, and empty for any other function.
  std::string operator_symbol() const;
  /// Whether the call is spelled with the name of the class that it makes.
  bool constructs() const { return form == CallForm::constructor || form == CallForm::zeroed; }
};

/// A name without its namespaces and classes.
std::string last_part(std::string_view name);

struct ObjectClass {
  /// The type with no typedef. Memory of no class has an empty key.
  std::string key;
  std::string spelling;
  /// The keys of its public bases, direct or not.
  std::vector<std::string> bases;
  /// The function that frees such an object, "delete", or nothing.
  std::string releaser;
  /// True if the releaser takes the pointer's address.
  bool releases_by_address = false;
  /// The keys of the functions, one of which must be the first to get a zeroed struct.
  std::vector<std::string> initialisers;
};

/// A pointer's conversion from a class to one of its bases.
struct Conversion {
  std::string from;
  std::string to;
  bool operator==(const Conversion&) const = default;
};

/// A public function with a parameter for which no value can be made, or only null.
struct UnsupportedParameter {
  std::string function;
  std::string type;
};

/// A function by which a library takes its allocator from the user.
struct AllocatorHooks {
  std::string setter;
  /// The struct in which it takes them. Empty if they are its parameters.
  std::string table_type;
  /// "malloc", "realloc" and "free", in its order.
  std::vector<std::string> roles;
  /// True if the project's tests get its own allocator back by passing null.
  bool resets_by_null = false;
};

/// A public constant that holds a message.
struct NamedMessage {
  /// Qualified.
  std::string name;
  std::string text;
  std::string header;
};

struct Api {
  bool is_cxx = false;
  std::vector<Callable> callables;
  std::vector<ObjectClass> classes;
  std::vector<UnsupportedParameter> unsupported;
  std::optional<AllocatorHooks> hooks;
  std::vector<NamedMessage> messages;

  /// Throws if there is none.
  const ObjectClass& class_of(const std::string& key) const;
  std::vector<Conversion> conversions() const;
  /// Whether the result is an object that can be passed for the parameter.
  bool fits(const Operand& result, const Operand& parameter) const;
};

/// How well the names and the tests suggest that the maker's object is the kind that a parameter of the user
/// is for, as with `create_array` and `array_push`. From 0 to 3.
int affinity(const Callable& maker, const Callable& user, std::size_t parameter);

auto fields_of(Is<Enumerator> auto& it) {
  return std::tie(it.name, it.value);
}
auto fields_of(Is<Scalar> auto& it) {
  return std::tie(it.kind, it.spelling, it.canonical, it.bits, it.is_signed, it.enumerators);
}
auto fields_of(Is<Operand> auto& it) {
  return std::tie(it.name, it.shape, it.passing, it.is_const, it.spelling, it.scalars, it.class_key,
                  it.length_of, it.has_length, it.needs_const, it.gets_null, it.usual_makers);
}
auto fields_of(Is<Callable> auto& it) {
  return std::tie(it.key, it.form, it.name, it.parameters, it.result, it.is_overloaded, it.header, it.words,
                  it.rare_words, it.uses, it.is_nodiscard);
}
auto fields_of(Is<ObjectClass> auto& it) {
  return std::tie(it.key, it.spelling, it.bases, it.releaser, it.releases_by_address, it.initialisers);
}
auto fields_of(Is<UnsupportedParameter> auto& it) {
  return std::tie(it.function, it.type);
}
auto fields_of(Is<AllocatorHooks> auto& it) {
  return std::tie(it.setter, it.table_type, it.roles, it.resets_by_null);
}
auto fields_of(Is<NamedMessage> auto& it) {
  return std::tie(it.name, it.text, it.header);
}
auto fields_of(Is<Api> auto& it) {
  return std::tie(it.is_cxx, it.callables, it.classes, it.unsupported, it.hooks, it.messages);
}

} // namespace cmutate::writer
