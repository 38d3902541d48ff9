#pragma once

#include "engine/writer/calls/api.hpp"

namespace cmutate::writer {

/// The expression that makes a call. For a member, the first argument is the object, or `*` and its pointer.
/// `name` is how the callable, or for a constructor its class, is spelled there.
std::string call_text(const Callable& callable, const std::string& name, std::vector<std::string> arguments);

/// The statement that frees the object to which a variable points, without its semicolon.
std::string release_text(const ObjectClass& type, const std::string& releaser, const std::string& variable);

} // namespace cmutate::writer
