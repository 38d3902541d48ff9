#pragma once

#include "engine/model/project.hpp"
#include "engine/tokens/tokens.hpp"

// Texts that libclang is given in place of the project's. They keep every offset.
namespace cmutate {

bool needs_disguise(const Tokens& tokens);

/// The text without `#pragma GCC system_header`, which CMake puts before a precompiled header and which would
/// hide its functions. If `as_gcc`, it also asks other macros than Clang's own which compiler this is.
std::string disguised(std::string_view text, bool as_gcc);

/// Makes those macros answer as this GCC would. The system's headers must still know that they meet Clang.
std::vector<std::string> disguise_defines(const Compiler& compiler);

/// The text with nothing but directives after its last `#include`, which is enough to see its headers.
/// A member of a unity file that the build has yet to generate is left out.
std::string cut_after_includes(std::string_view text);

} // namespace cmutate
