#pragma once

#include "engine/mutants/operators/syntax.hpp"

// What the name of a function, macro or class says about its purpose.
namespace cmutate {

bool is_assertion_macro(std::string_view name);
bool is_assertion_function(const Entity& function);
bool is_logging_macro(std::string_view name);
bool is_logging_function(const Entity& function);

/// Whether the function only changes a container's capacity.
bool is_capacity_hint(const Entity& function);

/// Whether the function is `free`, or a project's wrapper of it such as `json_free`.
bool is_free_function(const Entity& function);
bool is_comparing_function(const Entity& function);

/// Whether the function records or prints an error, as `set_error` and `perror` do.
bool reports_error(const Entity& function);

bool is_list_of_names(const Entity& variable);

/// Whether a class, given its qualified name, is one that gets thrown.
bool is_exception_class(std::string_view name);

/// Whether a constant or function, given its qualified name, holds or makes the text of an error.
bool is_error_text(std::string_view name);

} // namespace cmutate
