#include "engine/writer/text/exception_text.hpp"

#include "engine/support/text.hpp"
#include "engine/writer/calls/messages.hpp"
#include "engine/writer/text/check_text.hpp"

#include <fmt/core.h>

namespace cmutate::writer {
namespace {

std::string message_check(const std::string& variable, const ExpectedException& expected,
                          const CheckWriter& checks, LiteralWriter& literals) {
  const std::vector<Value>& parts = expected.thrown.items;
  const bool is_field = parts.size() > 1;
  const std::string actual = variable + "." + (is_field ? parts[1].text : "what()");
  const std::string name = literals.name(expected.message->name);
  if (parts.front().text == expected.message->text)
    return checks.equal_to(actual, name, {is_field ? ScalarKind::string : ScalarKind::text});
  literals.need("string");
  return checks.truth(fmt::format("{}.find({}) != std::string::npos",
                                  is_field ? actual : "std::string(" + actual + ")", name),
                      true);
}

/// The exception of a single call with a text that a literal can hold. Null for any other scenario.
const Observation* exception_for_text(const RecordedScenario& recorded, const Api& api) {
  if (recorded.calls.size() != 1 || recorded.observations.empty()) return nullptr;
  const Callable& callable = api.callables[recorded.calls.front().callable];
  if (callable.form != CallForm::function || !callable.operator_symbol().empty() ||
      callable.parameters.size() != 1 || callable.parameters.front().shape != Shape::scalar)
    return nullptr;
  const ScalarKind kind = callable.parameters.front().scalars.front().kind;
  const Value& input = recorded.calls.front().arguments.front();
  const bool takes_literal =
      kind == ScalarKind::text || (kind == ScalarKind::string && !callable.is_overloaded);
  return takes_literal && !input.is_null && input.text.find('\0') == std::string::npos &&
                 recorded.observations.back().source == Observation::exception
             ? &recorded.observations.back()
             : nullptr;
}

} // namespace

std::vector<std::string> exception_lines(const std::string& statement, const ExpectedException& expected,
                                         const std::string& title, const CodeStyle& style,
                                         LiteralWriter& literals, VariableNames& names) {
  const CheckWriter checks(style, literals, title);
  if (expected.thrown.text.starts_with("std::")) literals.need("stdexcept");
  if (expected.message == nullptr && !style.checks.throws.empty())
    return {checks.throws(statement, expected.thrown.text) + ";"};
  const std::string type = literals.name(expected.thrown.text);
  const std::string flag = style.checks.fail.empty() ? names.take({"has_thrown"}) : "";
  const std::string variable = expected.message == nullptr ? "" : names.take({"error", "thrown"});
  std::vector<std::string> lines;
  const auto add = [&](const std::string& inner) { lines.push_back(style.indent + inner + ";"); };
  if (!flag.empty()) lines.push_back("bool " + flag + " = false;");
  lines.emplace_back("try {");
  add(statement);
  if (flag.empty()) add(CheckWriter(style, literals, "Expected " + type).failure());
  lines.push_back(
      fmt::format("}} catch ({}) {{", trim(literals.declaration("const " + type + "&", variable))));
  if (!flag.empty()) add(flag + " = true");
  if (expected.message != nullptr) add(message_check(variable, expected, checks, literals));
  lines.emplace_back("}");
  if (!flag.empty()) lines.push_back(checks.truth(flag, true) + ";");
  return lines;
}

std::optional<ScenarioText> exception_loop(std::span<const RecordedScenario* const> cases, const Api& api,
                                           const CodeStyle& style, const std::string& title) {
  const RecordedScenario& first = *cases.front();
  const Observation* thrown = exception_for_text(first, api);
  const NamedMessage* message = thrown == nullptr ? nullptr : named_message_of(*thrown, first.calls, api);
  if (cases.size() < 2 || message == nullptr || !style.dialect.is_cxx_since(2011) || style.avoids_nullptr)
    return std::nullopt;
  std::vector<std::string> inputs;
  for (const RecordedScenario* each : cases) {
    const Observation* own = exception_for_text(*each, api);
    if (own == nullptr || each->calls.front().callable != first.calls.front().callable ||
        own->value.text != thrown->value.text || named_message_of(*own, each->calls, api) != message)
      return std::nullopt;
    // Where one message says more than the constant, all are checked only for that part.
    if (own->value.items.front().text != message->text) thrown = own;
    inputs.push_back(string_literal(each->calls.front().arguments.front().text));
  }
  LiteralWriter literals(style);
  VariableNames names(api, style);
  const std::string input = names.take({"input", "text"});
  const Callable& callable = api.callables[first.calls.front().callable];
  std::string call = literals.name(callable.name) + "(" + input + ")";
  if (callable.is_nodiscard) call = literals.cast("void", call);
  std::vector<std::string> lines{
      fmt::format("for ({} : {{{}}}) {{", literals.declaration("const char*", input), join(inputs, ", "))};
  if (!style.checks.trace.empty())
    lines.push_back(style.indent + CheckWriter(style, literals, title).trace(input) + ";");
  for (const std::string& line :
       exception_lines(call, {thrown->value, message}, title, style, literals, names))
    lines.push_back(style.indent + line);
  lines.emplace_back("}");
  literals.need("initializer_list");
  return ScenarioText{.lines = lines, .headers = literals.headers()};
}

} // namespace cmutate::writer
