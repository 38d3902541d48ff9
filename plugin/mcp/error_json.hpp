#pragma once

#include "plugin/mcp/tool.hpp"

#include <exception>

namespace cmutate::mcp {

/// `{cause, cure}`, as commands print it.
Json error_json(const std::exception& failure);

} // namespace cmutate::mcp
