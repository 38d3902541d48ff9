#pragma once

#include "engine/diff/statements.hpp"

namespace cmutate {

/// True if, by the tokens around it, the statement declares the name at `index`.
bool is_declared_at(const Tokens& tokens, const CodeStatement& statement, TokenIndex index);

} // namespace cmutate
