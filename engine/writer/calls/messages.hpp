#pragma once

#include "engine/writer/calls/scenario.hpp"

// The messages that a project has given names. A test can check one of these without pinning its wording.
namespace cmutate::writer {

/// Whether a constant with this text is likely a message, and not a key or a separator.
bool reads_as_message(std::string_view text);

/// The longest one that an exception's message contains, or that a call gives as its object's error. Null if
/// there is none.
const NamedMessage* named_message_of(const Observation& seen, const Scenario& calls, const Api& api);

/// The public fields in which an exception may hold its message, without the prefix that `what` adds.
std::vector<const Callable*> message_fields(const Api& api);

} // namespace cmutate::writer
