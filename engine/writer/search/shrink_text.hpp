#pragma once

#include "engine/writer/calls/scenario.hpp"

#include <functional>

namespace cmutate::writer {

/// Simplifies the texts of a scenario by edits that keep their structure, and that change several texts
/// alike: a key that is stored and looked up, or two documents that are compared, can change only together.
/// `take` makes a candidate the new `scenario` if it serves.
void simplify_texts(const Scenario& scenario, const Api& api, const std::function<bool(Scenario)>& take);

} // namespace cmutate::writer
