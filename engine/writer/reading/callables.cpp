#include "engine/writer/reading/callables.hpp"

#include "engine/support/text.hpp"
#include "engine/writer/calls/messages.hpp"
#include "engine/writer/reading/allocator_hooks.hpp"
#include "engine/writer/reading/seeds.hpp"

#include <algorithm>

namespace cmutate::writer {
namespace {

constexpr int deepest_field = 2;

bool has_default(CXCursor parameter) {
  return clang_Cursor_isNull(clang_Cursor_getVarDeclInitializer(parameter)) == 0;
}

/// How many arguments a function can take.
struct Arity {
  std::size_t least = 0;
  std::size_t most = SIZE_MAX;
  bool accepts(std::size_t count) const { return least <= count && count <= most; }
};

Arity arity_of(CXCursor function) {
  const int count = clang_Cursor_getNumArguments(function);
  if (count < 0 || clang_Cursor_isVariadic(function) != 0) return {};
  Arity arity{.most = static_cast<std::size_t>(count)};
  while (arity.least < arity.most && !has_default(clang_Cursor_getArgument(function, arity.least)))
    ++arity.least;
  return arity;
}

bool is_usable_operator(std::string_view name, std::size_t operands) {
  return name == "()" ||
         (operands == 2 && is_among(name, {"[]", "<<", ">>", "==", "!=", "<", "<=", ">", ">=", "+", "-", "*",
                                           "/", "%", "+=", "-=", "*=", "/=", "="}));
}

/// Of a class with two overloads that differ only in `const`, an object that is not `const` gets the other.
bool has_mutable_twin(CXCursor method) {
  const std::string name = to_string(clang_getCursorDisplayName(method));
  return clang_CXXMethod_isConst(method) != 0 &&
         std::ranges::any_of(children_of(clang_getCursorSemanticParent(method)), [&](CXCursor other) {
           return kind_of(other) == CXCursor_CXXMethod && clang_CXXMethod_isConst(other) == 0 &&
                  to_string(clang_getCursorDisplayName(other)) == name;
         });
}

class CallableReader {
public:
  explicit CallableReader(const CallableRules& rules)
      : rules_(rules), types_(rules.is_own_header, rules.has_initialiser_lists) {}

  Api read(CXCursor translation_unit) {
    read_scope(translation_unit);
    for (const auto& [key, holders] : holders_)
      if (holders.size() > 1) drop_if_helper(key);
    for (Callable& callable : api_.callables) {
      const std::size_t given = callable.parameters.size() - (callable.form == CallForm::method ? 1 : 0);
      const auto takes_as_many = [&](const auto& overload) { return overload.second.accepts(given); };
      callable.is_overloaded = std::ranges::count_if(declarations_[callable.name], takes_as_many) > 1 ||
                               !callable.operator_symbol().empty();
    }
    api_.is_cxx = rules_.is_cxx;
    api_.classes = types_.classes();
    return api_;
  }

private:
  bool is_internal(const std::string& name) const {
    return (name.starts_with('_') || is_among(name, {"detail", "details", "internal", "impl"})) &&
           !rules_.words_of_test.contains(name);
  }

  /// A class that several others hold, and that neither they nor the tests mention, is part of their insides.
  void drop_if_helper(const std::string& key) {
    const auto has_it = [&](const Callable& it) {
      return it.result.class_key == key || std::ranges::count(it.parameters, key, &Operand::class_key) > 0;
    };
    const auto is_its_own = [&](const Callable& it) {
      return it.name.starts_with(key + "::") || it.key.starts_with(key + ".") || it.key == key + "{}";
    };
    if (!rules_.words_of_test.contains(last_part(key)) &&
        std::ranges::none_of(api_.callables,
                             [&](const Callable& it) { return has_it(it) && !is_its_own(it); }))
      std::erase_if(api_.callables, is_its_own);
  }

  void read_scope(CXCursor scope) {
    for (const CXCursor child : children_of(scope)) {
      if (is_in_system_header(child) || !rules_.is_own_header(file_of(child))) continue;
      const CXCursorKind kind = kind_of(child);
      if (is_function(kind))
        declarations_[qualified_name_of(child)].emplace(to_string(clang_getCursorUSR(child)),
                                                        arity_of(child));
      if (kind != CXCursor_FriendDecl && (!is_accessible(child) || is_internal(spelling_of(child)) ||
                                          clang_getCursorAvailability(child) != CXAvailability_Available))
        continue;
      if (kind == CXCursor_Namespace || kind == CXCursor_LinkageSpec || kind == CXCursor_FriendDecl)
        read_scope(child);
      else if (kind == CXCursor_FunctionDecl || kind == CXCursor_CXXMethod || kind == CXCursor_Constructor)
        read_function(child);
      else if (kind == CXCursor_VarDecl)
        read_variable(child);
      else if (kind == CXCursor_StructDecl || kind == CXCursor_ClassDecl)
        read_class(child);
      else if (kind == CXCursor_TypedefDecl)
        types_.class_key(clang_getCursorType(child));
    }
  }

  void add(Callable callable, CXCursor declaration) {
    callable.header = file_of(declaration);
    if (keys_.insert(callable.key).second) api_.callables.push_back(std::move(callable));
  }

  /// False for a member that cannot be called.
  bool set_form(Callable& callable, CXCursor function) {
    const CXCursor owner = clang_getCursorSemanticParent(function);
    if (kind_of(function) == CXCursor_FunctionDecl) return true;
    const std::string key = types_.class_key(clang_getCursorType(owner));
    if (key.empty()) return false;
    if (kind_of(function) == CXCursor_Constructor) {
      callable.form = CallForm::constructor;
      callable.result = {.shape = Shape::object, .class_key = key};
      return clang_CXXRecord_isAbstract(owner) == 0 && can_be_destroyed(owner);
    }
    if (clang_CXXMethod_isStatic(function) != 0) return true;
    callable.form = CallForm::method;
    callable.parameters = {{.shape = Shape::object,
                            .passing = Passing::reference,
                            .is_const = clang_CXXMethod_isConst(function) != 0,
                            .class_key = key,
                            .needs_const = has_mutable_twin(function)}};
    return true;
  }

  bool read_hooks(CXCursor function) {
    const std::optional<AllocatorHooks> hooks =
        kind_of(function) == CXCursor_FunctionDecl ? allocator_hooks_of(function) : std::nullopt;
    if (!hooks || api_.hooks) return hooks.has_value();
    api_.hooks = hooks;
    constexpr int bits_of_count = 4;
    const Operand count{.name = "allocations",
                        .shape = Shape::scalar,
                        .scalars = {{ScalarKind::integer, "int", "int", bits_of_count}}};
    add({"start-counting", CallForm::start_counting, hooks->setter}, function);
    add({"fail-allocation", CallForm::fail_allocation, "", {count}}, function);
    return true;
  }

  /// Adds a call with only the arguments that it needs, and one with all that can be given.
  void read_function(CXCursor function) {
    Callable callable{.name = qualified_name_of(function),
                      .result = types_.result(clang_getCursorResultType(function))};
    if (clang_Cursor_isVariadic(function) != 0 &&
        clang_getCursorType(function).kind != CXType_FunctionNoProto)
      return;
    if (!set_form(callable, function) || read_hooks(function)) return;
    callable.is_nodiscard =
        std::ranges::count(children_of(function), CXCursor_WarnUnusedResultAttr, &CXCursor::kind) > 0;
    const auto finish = [&](Callable made, int arguments) {
      if (const std::string symbol = made.operator_symbol();
          !symbol.empty() && !is_usable_operator(symbol, made.parameters.size()))
        return;
      // A reference that only serves to chain calls.
      if (made.result.passing == Passing::reference && !made.parameters.empty() &&
          made.parameters[0].class_key == made.result.class_key)
        made.result = {};
      pair_lengths(made.parameters);
      made.key = callable_key(function, arguments);
      add(std::move(made), function);
    };
    bool is_optional = false;
    int given = 0;
    for (; given < clang_Cursor_getNumArguments(function); ++given) {
      const CXCursor declaration = clang_Cursor_getArgument(function, given);
      if (!is_optional && has_default(declaration)) finish(callable, given);
      is_optional = has_default(declaration);
      Operand parameter = types_.parameter(clang_getCursorType(declaration));
      if (parameter.shape == Shape::nothing || parameter.shape == Shape::pointer)
        api_.unsupported.push_back(
            {callable.name, to_string(clang_getTypeSpelling(clang_getCursorType(declaration)))});
      if (parameter.shape == Shape::nothing && !is_optional) return;
      if (parameter.shape == Shape::nothing) break;
      parameter.name = spelling_of(declaration);
      callable.parameters.push_back(std::move(parameter));
    }
    finish(callable, given);
  }

  /// A member of a class may lack the definition that a check needs in order to refer to it.
  void read_message(CXCursor variable) {
    const CXType type = clang_getCanonicalType(clang_getCursorType(variable));
    const CXCursorKind scope = kind_of(clang_getCursorSemanticParent(variable));
    if ((type.kind != CXType_Pointer && type.kind != CXType_ConstantArray) ||
        clang_isConstQualifiedType(type) == 0 || scope == CXCursor_StructDecl || scope == CXCursor_ClassDecl)
      return;
    if (const std::optional<Value> constant = constant_of(variable);
        constant && reads_as_message(constant->text))
      api_.messages.push_back({qualified_name_of(variable), constant->text, file_of(variable)});
  }

  void read_variable(CXCursor variable) {
    read_message(variable);
    Operand value = types_.result(clang_getCursorType(variable));
    if (value.shape != Shape::object || value.passing != Passing::value ||
        clang_isConstQualifiedType(clang_getCursorType(variable)) == 0)
      return;
    value.passing = Passing::reference;
    value.is_const = true;
    add({.key = callable_key(variable, 0),
         .form = CallForm::variable,
         .name = qualified_name_of(variable),
         .result = value},
        variable);
  }

  /// Returns whether all fields are public numbers and strings, so that any values make a valid object.
  bool read_fields(CXCursor record, const Operand& object, const std::string& path,
                   std::vector<Callable>& found) {
    bool is_plain = true;
    for (const CXCursor field : children_of(record)) {
      if (kind_of(field) != CXCursor_FieldDecl) continue;
      const std::string name = path + spelling_of(field);
      const CXType type = clang_getCursorType(field);
      const CXCursor inner =
          clang_getCursorDefinition(clang_getTypeDeclaration(clang_getCanonicalType(type)));
      Operand value = types_.result(type);
      const bool is_open = is_accessible(field) && !is_internal(spelling_of(field)) && !name.ends_with('_');
      if (is_open && value.shape == Shape::object && value.passing == Passing::value &&
          kind_of(inner) == CXCursor_StructDecl && std::ranges::count(name, '.') < deepest_field) {
        is_plain &= read_fields(inner, object, name + ".", found);
        continue;
      }
      if (!is_accessible(field) && value.shape == Shape::object && value.passing == Passing::value &&
          file_of(inner) == file_of(record))
        holders_[value.class_key].insert(object.class_key);
      const bool is_value = value.shape == Shape::scalar || value.shape == Shape::container;
      const bool can_be_set = is_open && is_value && (value.passing == Passing::value || value.is_const) &&
                              clang_isConstQualifiedType(type) == 0;
      is_plain &= can_be_set;
      if (!is_open || (!is_value && (value.shape != Shape::object || value.passing != Passing::pointer)))
        continue;
      Operand read_object = object;
      read_object.is_const = true;
      if (can_be_set)
        found.push_back(
            {object.class_key + "." + name + "=", CallForm::field_assignment, name, {object, value}});
      if (value.holds_text()) value.is_const = true;
      found.push_back({object.class_key + "." + name, CallForm::field, name, {read_object}, value});
    }
    return is_plain;
  }

  void read_class(CXCursor record) {
    const std::string key = types_.class_key(clang_getCursorType(record));
    if (key.empty() || clang_isCursorDefinition(record) == 0) return;
    std::vector<Callable> fields;
    const bool is_plain = read_fields(
        record, {.shape = Shape::object, .passing = Passing::reference, .class_key = key}, "", fields);
    for (Callable& field : fields)
      if (is_plain || field.form == CallForm::field) add(std::move(field), record);
    const bool has_constructor =
        std::ranges::any_of(children_of(record), [](CXCursor member) { return is_constructor(member); });
    // An object with nothing in it but virtual functions needs no zeros.
    const bool has_no_data =
        std::ranges::any_of(children_of(record),
                            [](CXCursor it) { return clang_CXXMethod_isVirtual(it) != 0; }) &&
        std::ranges::none_of(children_of(record), [](CXCursor it) {
          return kind_of(it) == CXCursor_FieldDecl || kind_of(it) == CXCursor_CXXBaseSpecifier;
        });
    if (!has_constructor && clang_CXXRecord_isAbstract(record) == 0 && can_be_destroyed(record))
      add({.key = key + "{}",
           .form = has_no_data ? CallForm::constructor : CallForm::zeroed,
           .name = key,
           .result = {.shape = Shape::object, .class_key = key}},
          record);
    read_scope(record);
  }

  const CallableRules& rules_;
  TypeReader types_;
  Api api_;
  std::set<std::string> keys_;
  /// By the key of a class, those in its header that hold it in a private field.
  std::map<std::string, std::set<std::string>> holders_;
  /// By name, and then by USR, the functions that have it.
  std::map<std::string, std::map<std::string, Arity>> declarations_;
};

} // namespace

std::string callable_key(CXCursor function, std::size_t arguments) {
  return to_string(clang_getCursorUSR(function)) + "/" + std::to_string(arguments);
}

Api read_callables(CXCursor translation_unit, const CallableRules& rules) {
  return CallableReader(rules).read(translation_unit);
}

} // namespace cmutate::writer
