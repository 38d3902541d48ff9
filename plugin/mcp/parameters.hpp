#pragma once

#include "plugin/mcp/tool.hpp"

#include <cstdint>

// The kinds of argument that tools take. One schema both tells the client and checks what it sends.
namespace cmutate::mcp {

Parameter text(std::string name, const std::string& description, std::string option = {});
Parameter texts(std::string name, const std::string& description, std::string option = {});
Parameter flag(std::string name, const std::string& description, std::string option = {});
Parameter one_of(std::string name, const std::vector<std::string>& words, const std::string& description,
                 std::string option = {});
Parameter number(std::string name, double least, double most, const std::string& description,
                 std::string option = {});
Parameter whole(std::string name, std::int64_t least, std::int64_t most, const std::string& description,
                std::string option = {});

Parameter required(Parameter parameter);
Parameter with_default(Parameter parameter, const Json& value);

Json input_schema(const std::vector<Parameter>& parameters);

/// With the defaults filled in. Throws an `Error` for what does not fit; null counts as not given.
Json checked_arguments(const std::vector<Parameter>& parameters, const Json& given);

/// For `ToolCall::options`, from checked arguments.
std::vector<std::string> options_from(const std::vector<Parameter>& parameters, const Json& arguments);

} // namespace cmutate::mcp
