#pragma once

#include "engine/model/mutant.hpp"
#include "engine/tokens/tokens.hpp"

#include <set>
#include <span>

// Which functions some code may call, judged by names alone.
namespace cmutate {

using Names = std::set<std::string, std::less<>>;

/// Adds the words that may call a function or take its address: those within braces, initialisers and macros.
/// That leaves out declarations. `skipped` is sorted.
void add_used_names(const Tokens& tokens, std::span<const Function> skipped, Names& names);

/// Adds the words in the bodies of the files' functions that are named, directly or in turn.
void add_names_of_callees(std::span<const SourceFile* const> files, Names& names);

/// The name by which code in its scope calls the function.
std::string_view short_name(const Function& function);

} // namespace cmutate
