#pragma once

#include "engine/gaps/branches.hpp"

// Code whose faults may show only as a leak or a memory error. It is recognised by names.
namespace cmutate {

/// Whether the token is `new`, or begins a call that allocates.
bool allocates(const Tokens& tokens, TokenIndex token);

/// Whether the code is a call that frees memory, clears the pointer after it, or decides a short branch that
/// frees and goes on.
bool only_frees(const Tokens& tokens, const std::vector<Branch>& branches, Span code);

/// Whether the code allocates, frees or copies memory, or steps a pointer through it.
bool handles_raw_memory(const Tokens& tokens, Span code);

} // namespace cmutate
