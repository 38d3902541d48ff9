#pragma once

#include "engine/mutants/inventory/inventory.hpp"

// Accounts for the compiled files that get no mutants.
namespace cmutate {

/// Fills the inventory's `left_out`, and tells the observer: by folder in a note, and by file in details.
void name_what_is_left_out(Inventory& inventory, const std::vector<ParseFailure>& failures,
                           const ScopeFilter& scope, const Project& project, Observer& observer);

/// Throws, with the cause, if the whole project has no mutants. A scope that the user names may be empty.
void require_mutants(const Inventory& inventory, const ScopeFilter& filter, const Scope& scope,
                     const Project& project);

} // namespace cmutate
