#pragma once

#include "engine/writer/calls/scenario.hpp"

// Misuse of an object that writes a document as it is given the parts, with calls that begin and end each
// list.
namespace cmutate::writer {

/// Whether a map gets an odd number of items before its end, or only the mark for a key.
bool leaves_key_without_value(const Scenario& scenario, const Api& api);

/// Whether `<<` writes two values outside any list. The calls after `error` do not count, unless that is -1.
bool writes_two_roots(const Scenario& scenario, int error, const Api& api);

} // namespace cmutate::writer
