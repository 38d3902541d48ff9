#include "engine/writer/text/scenario_text.hpp"

#include "engine/support/text.hpp"
#include "engine/writer/calls/loop.hpp"
#include "engine/writer/calls/messages.hpp"
#include "engine/writer/calls/roles.hpp"
#include "engine/writer/text/call_text.hpp"
#include "engine/writer/text/check_text.hpp"
#include "engine/writer/text/counting_allocator.hpp"
#include "engine/writer/text/exception_text.hpp"
#include "engine/writer/text/variable_names.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cmutate::writer {
namespace {

class ScenarioWriter {
public:
  ScenarioWriter(const RecordedScenario& recorded, const Api& api, const CodeStyle& style, std::string title)
      : recorded_(recorded), api_(api), style_(style), title_(std::move(title)), literals_(style),
        names_(api, style), variables_(recorded.calls.size()),
        counter_(recorded.rounds > 0 ? loop_counter(recorded.calls, api) : std::nullopt) {}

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
    if (counter_ && counter_->buffer < 0) make_loop(0, "int");
    declarations_.insert(declarations_.end(), statements_.begin(), statements_.end());
    return {declarations_, !names_.is_empty(), literals_.headers()};
  }

private:
  const Callable& callable_of(int call) const { return api_.callables[recorded_.calls[call].callable]; }
  std::string check_title() const {
    const Observation* last = recorded_.observations.empty() ? nullptr : &recorded_.observations.back();
    const Value* result = observed(call_, Observation::result);
    // That a call fails says more than what it leaves in its outputs.
    const bool has_failed = result != nullptr && is_failure(*result, callable_of(call_));
    const bool has_title = !title_.empty() && last != nullptr && last->call == call_ &&
                           source_ == (has_failed ? Observation::result : last->source);
    return has_title ? title_ : callable_of(call_).own_name();
  }
  CheckWriter checks() { return {style_, literals_, check_title()}; }
  void add(const std::string& statement) { statements_.push_back(statement + ";"); }

  const Value* observed(int call, int source) const {
    for (const Observation& seen : recorded_.observations)
      if (seen.call == call && seen.source == source) return &seen.value;
    return nullptr;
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

  /// Repeats the statements from this one on.
  void make_loop(std::size_t first, const std::string& type) {
    if (style_.declares_first) declarations_.push_back(type + " " + counter_name_ + ";");
    const std::string head =
        fmt::format("for ({0}{1} = 0; {1} < {2}; {1}++)", style_.declares_first ? "" : type + " ",
                    counter_name_, recorded_.rounds);
    for (std::string& statement : std::span(statements_).subspan(first)) statement.insert(0, style_.indent);
    const std::string reason =
        style_.comment(counter_->buffer < 0
                           ? fmt::format("The call needs each of its first {} allocations.", recorded_.rounds)
                           : fmt::format("The output takes {} bytes.", recorded_.rounds));
    const auto start = statements_.begin() + static_cast<long>(first);
    if (style_.breaks_before_brace)
      statements_.insert(start, {reason, head, "{"});
    else
      statements_.insert(start, {reason, head + " {"});
    statements_.emplace_back("}");
  }

  std::string array_variable(const Value& value, const Operand& parameter) {
    const Scalar& type = parameter.scalars.front();
    std::string name = names_.take(
        {parameter.name, parameter.is_const ? "data" : "buffer", parameter.is_const ? "input" : "output"});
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
    variable = names_.take({parameter.name});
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
    if (const NamedMessage* message = named_message(expected))
      return add(checks().equal_to(actual, literals_.name(message->name), operand.scalars.front()));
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
    const std::string name = names_.take({"expected"});
    declare("const " + type.spelling, name + "[]", " = " + literals_.list(expected, parameter));
    add(checks().memory(variable, name));
  }

  /// For what is being checked of the call.
  const NamedMessage* named_message(const Value& value) const {
    return named_message_of({call_, source_, value}, recorded_.calls, api_);
  }

  void check_exception(const Callable& callable, const std::string& call, const Value& thrown) {
    const std::string statement =
        callable.constructs() || callable.is_nodiscard ? literals_.cast("void", call) : call;
    for (std::string& line : exception_lines(statement, {thrown, named_message(thrown)}, check_title(),
                                             style_, literals_, names_))
      statements_.push_back(std::move(line));
  }

  bool is_released(int call) const { return std::ranges::count(recorded_.releases, call) > 0; }

  /// The calls that take its result, each with the position at which it does.
  std::vector<std::pair<int, std::size_t>> uses_of(int call) const {
    std::vector<std::pair<int, std::size_t>> uses;
    for (int user = call + 1; user < std::ssize(recorded_.calls); ++user)
      for (std::size_t at = 0; at < recorded_.calls[user].arguments.size(); ++at)
        if (recorded_.calls[user].arguments[at].variable == call) uses.emplace_back(user, at);
    return uses;
  }

  bool is_result_needed(int call) const { return is_released(call) || !uses_of(call).empty(); }

  /// Whether the result is only handed to one other call, and so needs no name.
  bool can_be_inlined(int call) const {
    const Callable& callable = callable_of(call);
    const std::vector<std::pair<int, std::size_t>> uses = uses_of(call);
    if (uses.size() != 1 || is_released(call) || callable.form == CallForm::zeroed ||
        observed(call, Observation::result) != nullptr ||
        std::ranges::any_of(callable.parameters, &Operand::is_written))
      return false;
    const auto [user, at] = uses.front();
    const Callable& callee = callable_of(user);
    const Operand& parameter = callee.parameters[at];
    const bool takes_object = objects_taken_by(callable) > 0;
    const bool is_next = user == call + 1;
    // What a test is about reads best on a line of its own.
    if (callable.result.passing != Passing::value)
      return is_next && (takes_object ? only_looks(callable) : at > 0 && verb_of(callable) == Verb::make) &&
             observed(user, Observation::exception) == nullptr;
    // What the callee returns may go on referring to a temporary.
    int last = user;
    while (can_be_inlined(last)) last = uses_of(last).front().first;
    const bool may_wait = !takes_object && callable.constructs();
    if (!style_.dialect.is_cxx || (!is_next && !may_wait) || is_result_needed(last) ||
        callable_of(last).constructs())
      return false;
    if (at == 0 && callee.form != CallForm::function) return is_next && takes_object && only_looks(callee);
    // Before C++11, a reference to a temporary needs a copy constructor.
    return parameter.passing == Passing::value ||
           (parameter.passing == Passing::reference && parameter.is_const &&
            !(style_.avoids_nullptr && may_wait));
  }

  /// Such a function may as well free the object and give another, as `realloc` may, so its result must be
  /// kept.
  bool gives_object_back(const Callable& callable) const {
    if (callable.form != CallForm::function || verb_of(callable) != Verb::store ||
        std::ranges::count(recorded_.aliases, call_) == 0 || callable.parameters.empty())
      return false;
    // It may else be another argument that comes back.
    if (callable.parameters.front().passing != Passing::pointer ||
        std::ranges::any_of(std::span(callable.parameters).subspan(1),
                            [](const Operand& it) { return it.shape == Shape::object && !it.is_const; }))
      return false;
    const int object = recorded_.calls[call_].arguments.front().variable;
    return object >= 0 && is_released(object) && callable.result.passing == Passing::pointer &&
           result_type(callable.result) == result_type(callable_of(object).result);
  }

  /// The member of the fixture that can stand for the object which this call constructs, or null.
  const std::string* fixture_object(const Callable& callable) const {
    const auto member = style_.fixture.objects.find(last_part(callable.result.class_key));
    const bool can_stand = callable.form == CallForm::constructor && callable.parameters.empty() &&
                           member != style_.fixture.objects.end() &&
                           std::ranges::count(variables_, member->second) == 0;
    return can_stand ? &member->second : nullptr;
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
    const std::string& name = variables_[call_] = names_.take_for_result(recorded_.calls, call_);
    if (callable.form == CallForm::zeroed && style_.dialect.is_cxx) {
      declare(type, name, style_.dialect.is_cxx_since(2011) && !style_.avoids_nullptr ? "{}" : " = " + call);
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
    const Value* value = observed(call_, Observation::result);
    source_ = value == nullptr ? Observation::exception : Observation::result;
    const bool is_infix = !is_among(callable.operator_symbol(), {"", "[]", "()"});
    if (const Value* exception = observed(call_, Observation::exception))
      return check_exception(callable, call, *exception);
    if (const std::string* member = fixture_object(callable)) {
      variables_[call_] = *member;
    } else if (can_be_inlined(call_)) {
      variables_[call_] = is_infix ? "(" + call + ")" : call;
    } else if (is_result_needed(call_) || callable.constructs()) {
      const std::string name = keep_result(callable, call, arguments);
      if (value != nullptr) check_value(name, *value, result);
    } else if (gives_object_back(callable)) {
      const std::string& object = arguments.front();
      add(object + " = " + call);
      if (value != nullptr) check_value(object, *value, result);
    } else if (value != nullptr && returns_status(callable) && value->number != 0) {
      add(checks().truth(call + " != 0", true));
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
      if (counter_ && counter_->call == call_ && counter_->argument == at) {
        arguments.push_back(counter_name_ =
                                names_.take({counter_->buffer < 0 ? "successes" : parameter.name, "size"}));
        continue;
      }
      const bool is_whole_array = parameter.length_of >= 0 && std::cmp_less(parameter.length_of, at) &&
                                  call.arguments[at].number == 0 && !variables[parameter.length_of].empty() &&
                                  callable.parameters[parameter.length_of].holds_bytes() &&
                                  parameter.scalars.front().spelling.ends_with("size_t");
      if (is_whole_array) {
        arguments.push_back("sizeof(" + variables[parameter.length_of] + ")");
        continue;
      }
      const Value value =
          parameter.length_of < 0 ? call.arguments[at] : Value{.number = length_in(call, callable, at)};
      arguments.push_back(argument(value, parameter, callable.is_overloaded, variables[at]));
    }
    const std::size_t first_statement = statements_.size();
    write_result(callable,
                 call_text(callable,
                           literals_.name(callable.constructs() ? callable.result.class_key : callable.name),
                           arguments),
                 arguments);
    for (std::size_t at = 0; at < variables.size(); ++at) {
      const Operand& parameter = callable.parameters[at];
      const Value* written = observed(call_, source_ = static_cast<int>(at));
      if (written != nullptr && parameter.shape == Shape::array)
        check_array(variables[at], *written, call.arguments[at], parameter);
      else if (written != nullptr)
        check_value(variables[at], *written, parameter);
    }
    if (counter_ && counter_->call == call_ && counter_->buffer >= 0)
      make_loop(first_statement, callable.parameters[counter_->argument].scalars.front().spelling);
  }

  const RecordedScenario& recorded_;
  const Api& api_;
  const CodeStyle& style_;
  std::string title_;
  LiteralWriter literals_;
  VariableNames names_;
  /// The call that is being written.
  int call_ = 0;
  /// What is being checked of it.
  int source_ = Observation::result;
  /// For each call, the variable that holds its result.
  std::vector<std::string> variables_;
  std::optional<LoopCounter> counter_;
  std::string counter_name_;
  std::vector<std::string> declarations_;
  std::vector<std::string> statements_;
};

} // namespace

ScenarioText scenario_text(const RecordedScenario& recorded, const Api& api, const CodeStyle& style,
                           const std::string& title) {
  return ScenarioWriter(recorded, api, style, title).write();
}

} // namespace cmutate::writer
