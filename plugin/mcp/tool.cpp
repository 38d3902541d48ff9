#include "plugin/mcp/tool.hpp"

#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace cmutate::mcp {
namespace {

Json text_schema() {
  return {{"type", "string"}, {"minLength", 1}};
}

Parameter described(std::string name, Json schema, const std::string& description, std::string option) {
  schema["description"] = description;
  return {std::move(name), std::move(schema), std::move(option)};
}

bool fits(const Json& schema, const Json& value) {
  const Json& type = schema.at("type");
  if (schema.contains("enum")) return std::ranges::count(schema["enum"], value) > 0;
  if (type == "boolean") return value.is_boolean();
  if (type == "array")
    return value.is_array() &&
           std::ranges::all_of(value, [&](const Json& item) { return fits(schema["items"], item); });
  if (type == "string") {
    const std::string_view word = value.is_string() ? value.get<std::string_view>() : "";
    return !word.empty() && word.find('\0') == std::string_view::npos; // a command line would end it there
  }
  if (!value.is_number()) return false;
  const auto amount = value.get<double>();
  return amount >= schema["minimum"].get<double>() && amount <= schema["maximum"].get<double>() &&
         (type == "number" || amount == std::floor(amount));
}

std::string allowed_values(const Json& schema) {
  const Json& type = schema.at("type");
  if (schema.contains("enum")) return "one of " + schema["enum"].dump();
  if (type == "boolean") return "true or false";
  if (type == "array") return "a list, with each item " + allowed_values(schema["items"]);
  if (type == "string") return "a text that is not empty and holds no NUL";
  return fmt::format("a {}number from {} to {}", type == "integer" ? "whole " : "",
                     schema["minimum"].get<double>(), schema["maximum"].get<double>());
}

Error unknown_argument(const std::vector<Parameter>& parameters, const std::string& name) {
  std::vector<std::string> names(parameters.size());
  std::ranges::transform(parameters, names.begin(), &Parameter::name);
  return Error(fmt::format("there is no argument `{}`", name),
               names.empty() ? "This tool takes none."
                             : fmt::format("This tool takes {}.", join(names, ", ")));
}

} // namespace

Parameter text(std::string name, const std::string& description, std::string option) {
  return described(std::move(name), text_schema(), description, std::move(option));
}

Parameter texts(std::string name, const std::string& description, std::string option) {
  return described(std::move(name), {{"type", "array"}, {"items", text_schema()}}, description,
                   std::move(option));
}

Parameter flag(std::string name, const std::string& description, std::string option) {
  return described(std::move(name), {{"type", "boolean"}, {"default", false}}, description,
                   std::move(option));
}

Parameter one_of(std::string name, const std::vector<std::string>& words, const std::string& description,
                 std::string option) {
  return described(std::move(name), {{"type", "string"}, {"enum", words}}, description, std::move(option));
}

Parameter number(std::string name, double least, double most, const std::string& description,
                 std::string option) {
  return described(std::move(name), {{"type", "number"}, {"minimum", least}, {"maximum", most}}, description,
                   std::move(option));
}

Parameter integer(std::string name, std::int64_t least, std::int64_t most, const std::string& description,
                  std::string option) {
  return described(std::move(name), {{"type", "integer"}, {"minimum", least}, {"maximum", most}}, description,
                   std::move(option));
}

Parameter required(Parameter parameter) {
  parameter.required = true;
  return parameter;
}

Parameter with_default(Parameter parameter, const Json& value) {
  parameter.schema["default"] = value;
  return parameter;
}

Json input_schema(const std::vector<Parameter>& parameters) {
  Json schema = {{"type", "object"}, {"properties", Json::object()}, {"additionalProperties", false}};
  for (const Parameter& parameter : parameters) {
    schema["properties"][parameter.name] = parameter.schema;
    if (parameter.required) schema["required"].push_back(parameter.name);
  }
  return schema;
}

Json checked_arguments(const std::vector<Parameter>& parameters, const Json& given) {
  for (const auto& item : given.items())
    if (std::ranges::count(parameters, item.key(), &Parameter::name) == 0)
      throw unknown_argument(parameters, item.key());
  Json arguments = Json::object();
  for (const auto& [name, schema, option, is_required] : parameters) {
    const Json value = given.value(name, Json());
    if (value.is_null() && !is_required) {
      if (schema.contains("default")) arguments[name] = schema["default"];
    } else if (fits(schema, value)) {
      arguments[name] = schema["type"] == "integer" ? Json(value.get<std::int64_t>()) : value;
    } else {
      throw Error(fmt::format("`{}` {}", name, value.is_null() ? "is missing" : "cannot be " + value.dump()),
                  fmt::format("It must be {}.", allowed_values(schema)));
    }
  }
  return arguments;
}

std::vector<std::string> options_from(const std::vector<Parameter>& parameters, const Json& arguments) {
  std::vector<std::string> words;
  for (const Parameter& parameter : parameters) {
    if (parameter.option.empty() || !arguments.contains(parameter.name)) continue;
    for (const Json& value : arguments[parameter.name]) { // a single value iterates as a list of one
      if (value == true) words.push_back(parameter.option);
      if (!value.is_boolean())
        words.push_back(parameter.option + "=" +
                        (value.is_string() ? value.get<std::string>() : value.dump()));
    }
  }
  return words;
}

} // namespace cmutate::mcp
