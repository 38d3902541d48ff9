#pragma once

#include "engine/writer/calls/api.hpp"

// The generated parts of drivers. They follow the project's headers, in the language of its tests.
namespace cmutate::writer {

/// The name of the file in the compiler's messages on a generated function. Its line is the function's index
/// plus one.
inline constexpr std::string_view generated_function_file = "cmutate-function";

/// A function for each callable, which takes its arguments from the driver and tells it what came of them.
std::string calls_text(const Api& api);

/// The macro with which the bodies below check a condition.
inline constexpr std::string_view trial_check = "CMUTATE_CHECK({actual})";

/// A function for each of these bodies of tests.
std::string trials_text(const std::vector<std::string>& bodies, const Api& api);

} // namespace cmutate::writer
