#pragma once

#include "engine/writer/calls/scenario.hpp"

// What a call is for, as far as its name and its declaration tell.
namespace cmutate::writer {

enum class Verb { other, read, write, make, copy, store, add, remove, compare };

/// That of the first word of its name which is a known verb.
Verb verb_of(const Callable& callable);
bool is_verb(std::string_view word);

std::ptrdiff_t objects_taken_by(const Callable& callable);
/// Whether it gives its object as text or bytes, as `to_string` and `serialize` do.
bool shows_object(const Callable& callable);
/// Whether it tells something about its object, and leaves that as it is.
bool only_looks(const Callable& callable);
/// Whether it writes text or bytes into a buffer, which may be too small.
bool fills_buffer(const Callable& callable);
/// Whether the parameter only says how much memory to start with for a text that the call returns.
bool is_initial_size(const Operand& parameter, const Callable& callable);
/// Whether the parameter takes one of a few words.
bool takes_keyword(const Operand& parameter);
/// A size at which a test's buffer is clearly not the point.
inline constexpr std::size_t ample_buffer = 32;
/// Writers often ask for a few bytes more than they use.
inline constexpr std::size_t least_spare_room = 5;
/// Whether it makes an object with nothing in it, and at most with room for so many items.
bool makes_empty_object(const Callable& callable);
/// Whether it ends the life of the object that it is given, or of that one's parts.
bool discards(const Callable& callable);
/// Whether it says which error its object has met.
bool tells_error(const Callable& callable);
/// For a function such as `good` or `has_error`: what it returns once its object has met an error.
std::optional<bool> result_after_error(const Callable& callable);
/// "array" for `is_array`. Empty for a function that asks no such question.
std::string kind_tested_by(const Callable& callable);

/// Whether it returns 0 for success, as a function that applies a patch to an object mostly does.
bool returns_status(const Callable& callable);
/// The call that makes an object for the parameter from a text alone.
std::optional<std::uint32_t> reader_for(const Operand& parameter, const Api& api);

/// Whether the result says that the call has failed, as null, false and an error code do.
bool is_failure(const Value& result, const Callable& callable);

/// The call that ends what this one begins, as `close_element` does for `open_element`.
std::optional<ScenarioCall> closer_of(const ScenarioCall& call, const Api& api);
/// Whether the call is that closer, with any further arguments.
bool closes(const ScenarioCall& call, const ScenarioCall& closer, const Api& api);

/// Whether an error message speaks of beginning something, which the call that has caused it does not.
bool blames_other_step(const std::string& message, const ScenarioCall& call, const Api& api);

/// The last call that does more than look at an object, or close what an earlier one has begun.
int last_action(const Scenario& scenario, const Api& api);

} // namespace cmutate::writer
