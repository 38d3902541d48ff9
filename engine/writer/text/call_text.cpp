#include "engine/writer/text/call_text.hpp"

#include "engine/support/text.hpp"
#include "engine/writer/text/counting_allocator.hpp"

namespace cmutate::writer {

std::string call_text(const Callable& callable, const std::string& name, std::vector<std::string> arguments) {
  if (callable.form == CallForm::variable) return name;
  if (callable.form == CallForm::start_counting) return std::string(start_counting_name) + "()";
  if (callable.form == CallForm::fail_allocation) return failure_countdown_name + (" = " + arguments.front());
  const std::string symbol = callable.operator_symbol();
  const bool is_member = callable.form == CallForm::method || callable.form == CallForm::field ||
                         callable.form == CallForm::field_assignment;
  if (!is_member && symbol.empty()) return name + "(" + join(arguments, ", ") + ")";

  const std::string object = arguments.front();
  arguments.erase(arguments.begin());
  const std::string rest = join(arguments, ", ");
  const bool is_pointed_to = object.starts_with('*');
  if (symbol == "()" || symbol == "[]")
    return (is_pointed_to ? "(" + object + ")" : object) + symbol.front() + rest + symbol.back();
  if (!symbol.empty()) return object + " " + symbol + " " + rest;
  std::string member = (is_pointed_to ? object.substr(1) + "->" : object + ".") + callable.own_name();
  if (callable.form == CallForm::field) return member;
  return callable.form == CallForm::method ? member + "(" + rest + ")" : member + " = " + rest;
}

std::string release_text(const ObjectClass& type, const std::string& releaser, const std::string& variable) {
  if (type.releaser == "delete") return "delete " + variable;
  return releaser + (type.releases_by_address ? "(&" : "(") + variable + ")";
}

} // namespace cmutate::writer
