#pragma once

#include "engine/writer/calls/api.hpp"

// The words in the project's names.
namespace cmutate::writer {

/// In lower case. A single letter before capitals belongs to them: "cJSON" is one word.
std::vector<std::string> identifier_words(std::string name);

/// "item" for `cbor_item_t`.
std::string class_noun(const ObjectClass& type);

/// What its name says after its verb and before any preposition: "null" for `add_null_to_object`.
std::string noun_in_name(const Callable& callable);

inline constexpr std::int64_t largest_in_a_name = 999'999;

/// The pieces that are not empty, with this between them.
std::string phrase(std::vector<std::string> pieces, std::string_view between = " ");

/// "two", or digits from 10 on.
std::string number_word(std::int64_t number);

} // namespace cmutate::writer
