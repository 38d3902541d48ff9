#pragma once

#include "engine/writer/search/review.hpp"
#include "engine/writer/search/value_maker.hpp"

// Better ways to come by the objects of a scenario.
namespace cmutate::writer {

/// How many flaws a scenario has. Empty if it does not kill the mutant.
using FlawCount = std::function<std::optional<std::size_t>(const Scenario&)>;

/// The search often passes an object that is at hand where a person would make a new one. This gives calls
/// objects of their own, wherever that leaves fewer flaws.
Scenario with_own_objects(Scenario scenario, const Api& api, ValueMaker& values, const FlawCount& flaws_in);

/// Where an object takes several calls to build, and the API can write it as a document in brackets and read
/// that back, the scenario reads the document instead. `holds` stays true for it.
Scenario with_documents(Scenario scenario, const Api& api, const Reviewer::Runner& run,
                        const std::function<bool(const Scenario&)>& holds);

} // namespace cmutate::writer
