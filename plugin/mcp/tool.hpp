#pragma once

#include <nlohmann/json.hpp>

#include <cstdint>
#include <functional>
#include <stop_token>
#include <string>
#include <vector>

// A tool and its parameters. A parameter's schema both describes it to the client and checks the arguments.
namespace cmutate::mcp {

using Json = nlohmann::json;

/// One parameter of a tool.
struct Parameter {
  std::string name;
  /// JSON Schema, with the description, and the default if there is one.
  Json schema;
  /// The option of `cmutate` that takes its value; empty if the tool handles the value itself.
  std::string option;
  bool required = false;
};

struct ToolCall {
  /// Checked against the tool's parameters, with defaults filled in.
  Json arguments;
  /// The arguments that map to options, as `--option=value`, so that no value can be read as an option.
  std::vector<std::string> options;
  /// Requested when the client cancels the call, or leaves.
  std::stop_token stop;
  /// Sends a progress notification, if the client asked for them. `count` must rise from call to call.
  std::function<void(std::size_t count, const std::string& message)> report_progress;
};

struct Tool {
  std::string name;
  std::string description;
  std::vector<Parameter> parameters;
  /// True if the tool neither builds nor runs the project's code.
  bool only_reads = false;
  /// Runs on a thread of its own. It returns an object, which has `error` if it failed, or throws.
  std::function<Json(const ToolCall&)> action;
};

Parameter text(std::string name, const std::string& description, std::string option = {});
Parameter texts(std::string name, const std::string& description, std::string option = {});
Parameter flag(std::string name, const std::string& description, std::string option = {});
Parameter one_of(std::string name, const std::vector<std::string>& words, const std::string& description,
                 std::string option = {});
Parameter number(std::string name, double least, double most, const std::string& description,
                 std::string option = {});
Parameter integer(std::string name, std::int64_t least, std::int64_t most, const std::string& description,
                  std::string option = {});

Parameter required(Parameter parameter);
Parameter with_default(Parameter parameter, const Json& value);

Json input_schema(const std::vector<Parameter>& parameters);

/// The arguments with defaults filled in. Throws an `Error` for an invalid argument; null counts as not
/// given.
Json checked_arguments(const std::vector<Parameter>& parameters, const Json& given);

/// For `ToolCall::options`, from checked arguments.
std::vector<std::string> options_from(const std::vector<Parameter>& parameters, const Json& arguments);

} // namespace cmutate::mcp
