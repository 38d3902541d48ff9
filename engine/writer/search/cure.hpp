#pragma once

#include "engine/writer/search/value_maker.hpp"

namespace cmutate::writer {

/// How many flaws a scenario has. Empty if it does not kill the mutant.
using FlawCount = std::function<std::optional<std::size_t>(const Scenario&)>;

/// The search often passes an object that is at hand where a person would make a new one. This gives calls
/// objects of their own, wherever that leaves fewer flaws.
Scenario with_own_objects(Scenario scenario, const Api& api, ValueMaker& values, const FlawCount& flaws_in);

} // namespace cmutate::writer
