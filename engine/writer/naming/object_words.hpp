#pragma once

#include "engine/writer/naming/input_words.hpp"

namespace cmutate::writer {

/// For an argument of the scenario's subject. An object is known by how it was made, and what came after.
InputWords argument_words(const KillingScenario& scenario, std::size_t at, const Api& api);

/// For a call that reads a text or bytes, which give an object of this kind.
InputWords words_for_reading(const ScenarioCall& call, const std::string& kind, const Api& api);

/// The text that the call's argument stands for, which must be an object. Empty if that is not known.
std::string document_given(const Scenario& calls, int call, std::size_t at, const Api& api);

} // namespace cmutate::writer
