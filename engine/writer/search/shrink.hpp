#pragma once

#include "engine/writer/search/value_maker.hpp"

namespace cmutate::writer {

/// The scenario with the fewest calls and plainest values that can be found for which `holds` stays true.
Scenario shrunk(Scenario scenario, const Api& api, ValueMaker& values,
                const std::function<bool(const Scenario&)>& holds);

/// Only the first and quickest step of that.
Scenario with_fewest_calls(Scenario scenario, const Api& api, ValueMaker& values,
                           const std::function<bool(const Scenario&)>& holds);

} // namespace cmutate::writer
