#include "engine/writer/text/scenario_text.hpp"

#include "engine/support/text.hpp"
#include "engine/writer/text/call_text.hpp"
#include "engine/writer/text/check_text.hpp"
#include "engine/writer/text/counting_allocator.hpp"
#include "engine/writer/text/test_name.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cmutate::writer {
namespace {

bool is_unfit_for_a_name(const std::string& word) {
  return word.size() < 3 || std::isdigit(static_cast<unsigned char>(word.front())) != 0 ||
         is_among(word,
                  {"int",      "bool",  "char",   "long",     "short",    "float",    "double", "true",
                   "false",    "null",  "new",    "delete",   "default",  "class",    "struct", "union",
                   "enum",     "void",  "case",   "for",      "and",      "not",      "this",   "signed",
                   "unsigned", "const", "static", "template", "operator", "register", "string", "index",
                   "create",   "make",  "build",  "raw",      "undef",    "reference"});
}

/// What to call the object that a call gives, the best first.
std::vector<std::string> names_for_result(const Scenario& calls, int call, const Api& api) {
  const Callable& callable = api.callables[calls[call].callable];
  if (callable.result.shape != Shape::object) return {callable.result.holds_text() ? "text" : "memory"};
  std::vector<std::string> names;
  const std::vector<std::string> words = identifier_words(callable.own_name());
  const auto ends_in_noun = [](const std::string& word) {
    return is_among(word, {"create", "new", "make", "build", "generate", "first", "last", "root"});
  };
  if (callable.form == CallForm::field || (std::ranges::any_of(words, ends_in_noun) &&
                                           words.back().find_first_of("0123456789") == std::string::npos))
    names.push_back(words.back());
  if (!api.is_cxx && std::ranges::count(callable.parameters, Shape::object, &Operand::shape) > 0)
    names.emplace_back("result");
  const std::string noun = class_noun(api.class_of(callable.result.class_key));
  if (api.is_cxx) names.push_back(noun);
  for (const ScenarioCall& user : calls)
    for (std::size_t at = 0; at < user.arguments.size(); ++at)
      if (user.arguments[at].variable == call)
        names.push_back(api.callables[user.callable].parameters[at].name);
  names.push_back(noun);
  return names;
}

class ScenarioWriter {
public:
  ScenarioWriter(const RecordedScenario& recorded, const Api& api, const CodeStyle& style)
      : recorded_(recorded), api_(api), style_(style), literals_(style), variables_(recorded.calls.size()) {}

  ScenarioText write() {
    for (call_ = 0; std::cmp_less(call_, recorded_.calls.size()); ++call_) write_call();
    for (const int call : recorded_.releases) {
      const Operand& result = callable_of(call).result;
      const ObjectClass& type = api_.class_of(result.class_key);
      const std::string releaser = type.releaser == "free" ? literals_.library_function("free", "stdlib.h")
                                                           : literals_.name(type.releaser);
      add(release_text(type, releaser, (result.passing == Passing::value ? "&" : "") + variables_[call]));
    }
    if (counts_allocations(recorded_.calls, api_) && !recorded_.observations.empty()) {
      literals_.need("stdlib.h");
      add(CheckWriter(style_, literals_, "no leak")
              .scalar(std::string(stop_counting_name) + "()", {},
                      {ScalarKind::integer, "int", "int", 32, true}));
    }
    declarations_.insert(declarations_.end(), statements_.begin(), statements_.end());
    return {declarations_, !names_.empty(), literals_.headers()};
  }

private:
  const Callable& callable_of(int call) const { return api_.callables[recorded_.calls[call].callable]; }
  CheckWriter checks() { return {style_, literals_, callable_of(call_).own_name()}; }
  void add(const std::string& statement) { statements_.push_back(statement + ";"); }

  const Value* observed(int source) const {
    for (const Observation& seen : recorded_.observations)
      if (seen.call == call_ && seen.source == source) return &seen.value;
    return nullptr;
  }

  bool is_declared(const std::string& name) const {
    return std::ranges::count(api_.classes, name, &ObjectClass::spelling) > 0 ||
           std::ranges::any_of(api_.callables, [&](const Callable& it) {
             return it.form == CallForm::function && it.own_name() == name;
           });
  }

  std::string new_name(std::vector<std::string> wishes) {
    for (std::string& wish : wishes)
      wish.erase(wish.find_last_not_of('_') + 1).erase(0, wish.find_first_not_of('_'));
    std::erase_if(wishes, is_unfit_for_a_name);
    if (wishes.empty()) wishes = {"value"};
    for (int number = 1;; ++number)
      for (const std::string& wish : wishes)
        if (std::string name = number == 1 ? wish : wish + std::to_string(number);
            !style_.taken_names.contains(name) && !is_declared(name) && names_.insert(name).second)
          return name;
  }

  /// `initialiser` starts with " = " or "(". Only one that calls something has to stay in its place.
  void declare(const std::string& type, const std::string& name, const std::string& initialiser,
               bool calls = false) {
    const bool moves_up = style_.declares_first && !statements_.empty();
    const bool is_split = moves_up && calls;
    (style_.declares_first ? declarations_ : statements_)
        .push_back(literals_.declaration(type, name) + (is_split ? "" : initialiser) + ";");
    if (is_split) add(name + initialiser);
  }

  std::string array_variable(const Value& value, const Operand& parameter) {
    const Scalar& type = parameter.scalars.front();
    std::string name = new_name({parameter.name, parameter.is_const ? "data" : "buffer"});
    const std::string item =
        (parameter.is_const && type.kind != ScalarKind::text ? "const " : "") + type.spelling;
    if (!parameter.is_const && !value.text.empty() && value.text.find_first_not_of('\0') == std::string::npos)
      declare(item, fmt::format("{}[{}]", name, value.text.size()), " = {0}");
    else
      declare(item, name + "[]",
              " = " + (parameter.holds_bytes() && parameter.is_terminated()
                           ? string_literal(value.text)
                           : literals_.list(value, parameter)));
    return name;
  }

  std::string object_argument(const Value& value, const Operand& parameter) const {
    const std::string& name = variables_[value.variable];
    const Passing held = callable_of(value.variable).result.passing;
    const bool is_pointer =
        held == Passing::pointer || held == Passing::smart_pointer || !style_.dialect.is_cxx;
    if (held == Passing::value || !is_pointer)
      return parameter.passing == Passing::pointer ? "&" + name : name;
    if (parameter.passing != Passing::pointer) return "*" + name;
    return held == Passing::smart_pointer ? name + ".get()" : name;
  }

  /// `variable` gets the name of one that is declared for it.
  std::string argument(const Value& value, const Operand& parameter, bool is_exact, std::string& variable) {
    if (value.is_null) {
      const std::string type = parameter.shape == Shape::object
                                   ? (parameter.is_const ? "const " : "") + parameter.class_key + "*"
                                   : parameter.spelling;
      return is_exact ? literals_.cast(replace_all(type, " *", "*"), literals_.null()) : literals_.null();
    }
    if (parameter.shape == Shape::object) return object_argument(value, parameter);
    if (parameter.shape == Shape::array) return variable = array_variable(value, parameter);
    const Scalar& type = parameter.scalars.front();
    if (parameter.shape == Shape::scalar) return literals_.scalar(value, type, is_exact);
    if (!parameter.is_written()) return parameter.spelling + literals_.list(value, parameter);
    variable = new_name({parameter.name});
    if (parameter.shape == Shape::container)
      declare(parameter.spelling, variable, literals_.list(value, parameter));
    else
      declare(type.spelling, variable,
              type.kind == ScalarKind::string
                  ? ""
                  : " = " +
                        literals_.scalar({value.number, value.real, {}, {}, -1, type.is_textual()}, type));
    return parameter.passing == Passing::pointer ? "&" + variable : variable;
  }

  void check_value(const std::string& actual, const Value& expected, const Operand& operand) {
    if (operand.shape == Shape::container) return add(checks().container(actual, expected, operand));
    if (operand.shape == Shape::object || operand.shape == Shape::pointer)
      return add(checks().nullness(actual, expected.is_null));
    add(checks().scalar(actual, expected, operand.scalars.front()));
  }

  void check_array(const std::string& variable, const Value& expected, const Value& given,
                   const Operand& parameter) {
    const Scalar& type = parameter.scalars.front();
    if (type.kind == ScalarKind::character &&
        (parameter.is_terminated() || expected.text.size() < given.text.size()))
      return add(checks().scalar(variable, expected, {ScalarKind::text}));
    for (std::size_t at = 0; at < expected.items.size(); ++at)
      add(checks().scalar(fmt::format("{}[{}]", variable, at), expected.items[at], type));
    if (expected.text.empty()) return;
    const std::string name = new_name({"expected"});
    declare("const " + type.spelling, name + "[]", " = " + literals_.list(expected, parameter));
    add(checks().memory(variable, name));
  }

  void check_exception(const std::string& statement, const std::string& type) {
    if (!style_.checks.throws.empty()) return add(checks().throws(statement, type));
    const std::string flag = new_name({"has_thrown"});
    declare("bool", flag, " = false");
    statements_.insert(statements_.end(), {"try {", style_.indent + statement + ";",
                                           fmt::format("}} catch (const {}&) {{", literals_.name(type)),
                                           style_.indent + flag + " = true;", "}"});
    add(checks().truth(flag, true));
  }

  bool is_result_needed() const {
    return std::ranges::count(recorded_.releases, call_) > 0 ||
           std::ranges::any_of(recorded_.calls, [&](const ScenarioCall& call) {
             return std::ranges::count(call.arguments, call_, &Value::variable) > 0;
           });
  }

  /// Whether the result is a value that is only handed to one other call, and so needs no name.
  bool can_be_inlined(const Callable& callable) const {
    if (!style_.dialect.is_cxx || callable.result.shape != Shape::object ||
        callable.result.passing != Passing::value || callable.form == CallForm::zeroed ||
        std::ranges::count(callable.parameters, Shape::object, &Operand::shape) > 0 ||
        std::ranges::any_of(callable.parameters, &Operand::is_written) ||
        std::ranges::count(recorded_.releases, call_) > 0)
      return false;
    int uses = 0;
    for (const ScenarioCall& user : recorded_.calls)
      for (std::size_t at = 0; at < user.arguments.size(); ++at) {
        if (user.arguments[at].variable != call_) continue;
        const Callable& callee = api_.callables[user.callable];
        const Operand& parameter = callee.parameters[at];
        const bool is_only_read = parameter.passing == Passing::value ||
                                  (parameter.passing == Passing::reference && parameter.is_const);
        // What the callee returns or constructs may go on referring to its argument.
        uses += is_only_read && callee.result.shape != Shape::object &&
                        (at > 0 || callee.form == CallForm::function)
                    ? 1
                    : 2;
      }
    return uses == 1;
  }

  std::string result_type(const Operand& result) const {
    if (result.shape != Shape::object)
      return result.shape == Shape::scalar ? result.scalars.front().spelling : result.spelling;
    if (result.passing == Passing::smart_pointer) return result.spelling;
    std::string type = (result.is_const ? "const " : "") + api_.class_of(result.class_key).spelling;
    if (result.passing == Passing::value) return type;
    return type + (result.passing == Passing::reference && style_.dialect.is_cxx ? "&" : "*");
  }

  /// Puts the result into a variable, and returns its name.
  std::string keep_result(const Callable& callable, const std::string& call,
                          const std::vector<std::string>& arguments) {
    const std::string type = result_type(callable.result);
    const std::string& name = variables_[call_] = new_name(names_for_result(recorded_.calls, call_, api_));
    if (callable.form == CallForm::zeroed && style_.dialect.is_cxx) {
      declare(type, name, style_.dialect.is_cxx_since(2011) ? "{}" : " = " + call);
    } else if (callable.form == CallForm::zeroed) {
      declare(type, name, "");
      if (api_.class_of(callable.result.class_key).initialisers.empty())
        add(fmt::format("{0}(&{1}, 0, sizeof({1}))", literals_.library_function("memset", "string.h"), name));
    } else if (callable.form == CallForm::constructor) {
      declare(type, name, arguments.empty() ? "" : "(" + join(arguments, ", ") + ")");
    } else {
      declare(type, name,
              (callable.result.passing == Passing::reference && !style_.dialect.is_cxx ? " = &" : " = ") +
                  call,
              true);
    }
    return name;
  }

  void write_result(const Callable& callable, const std::string& call,
                    const std::vector<std::string>& arguments) {
    const Operand& result = callable.result;
    const Value* value = observed(Observation::result);
    const bool is_infix = !is_among(callable.operator_symbol(), {"", "[]", "()"});
    if (const Value* exception = observed(Observation::exception))
      return check_exception(callable.constructs() ? literals_.cast("void", call) : call, exception->text);
    if (can_be_inlined(callable)) {
      variables_[call_] = call;
    } else if (is_result_needed() || callable.constructs()) {
      const std::string name = keep_result(callable, call, arguments);
      if (value != nullptr) check_value(name, *value, result);
    } else if (value != nullptr) {
      check_value(is_infix ? "(" + call + ")" : call, *value, result);
    } else {
      add(result.shape == Shape::nothing || (result.shape == Shape::object && !is_infix)
              ? call
              : literals_.cast("void", call));
    }
  }

  void write_call() {
    const ScenarioCall& call = recorded_.calls[call_];
    const Callable& callable = callable_of(call_);
    std::vector<std::string> arguments;
    std::vector<std::string> variables(call.arguments.size());
    for (std::size_t at = 0; at < call.arguments.size(); ++at) {
      const Operand& parameter = callable.parameters[at];
      const Value value =
          parameter.length_of < 0 ? call.arguments[at] : Value{.number = length_in(call, callable, at)};
      arguments.push_back(argument(value, parameter, callable.is_overloaded, variables[at]));
    }
    write_result(callable,
                 call_text(callable,
                           literals_.name(callable.constructs() ? callable.result.class_key : callable.name),
                           arguments),
                 arguments);
    for (std::size_t at = 0; at < variables.size(); ++at) {
      const Operand& parameter = callable.parameters[at];
      const Value* written = observed(static_cast<int>(at));
      if (written != nullptr && parameter.shape == Shape::array)
        check_array(variables[at], *written, call.arguments[at], parameter);
      else if (written != nullptr)
        check_value(variables[at], *written, parameter);
    }
  }

  const RecordedScenario& recorded_;
  const Api& api_;
  const CodeStyle& style_;
  LiteralWriter literals_;
  /// The call that is being written.
  int call_ = 0;
  /// For each call, the variable that holds its result.
  std::vector<std::string> variables_;
  std::set<std::string> names_;
  std::vector<std::string> declarations_;
  std::vector<std::string> statements_;
};

} // namespace

ScenarioText scenario_text(const RecordedScenario& recorded, const Api& api, const CodeStyle& style) {
  return ScenarioWriter(recorded, api, style).write();
}

} // namespace cmutate::writer
