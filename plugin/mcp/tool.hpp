#pragma once

#include <nlohmann/json.hpp>

#include <functional>
#include <stop_token>
#include <string>
#include <vector>

namespace cmutate::mcp {

using Json = nlohmann::json;

/// One argument of a tool. `parameters.hpp` makes them.
struct Parameter {
  std::string name;
  /// JSON Schema, with the description, and the default if there is one.
  Json schema;
  /// The option of `cmutate` that takes its value; empty if the tool deals with it.
  std::string option;
  bool required = false;
};

struct ToolCall {
  /// They fit the tool's parameters, and the defaults are filled in.
  Json arguments;
  /// Those that have an option, each value in one word with it, so that no value can be read as an option.
  std::vector<std::string> options;
  /// Requested when the client cancels the call, or leaves.
  std::stop_token stop;
  /// Tells the client of progress, if it asked for that. `count` must rise from call to call.
  std::function<void(std::size_t count, const std::string& message)> tell_progress;
};

struct Tool {
  std::string name;
  std::string description;
  std::vector<Parameter> parameters;
  /// Whether it neither builds nor runs anything of the project's.
  bool only_reads = false;
  /// Runs on a thread of its own. It returns an object, which has `error` if it failed, or throws.
  std::function<Json(const ToolCall&)> action;
};

} // namespace cmutate::mcp
