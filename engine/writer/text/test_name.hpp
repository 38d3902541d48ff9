#pragma once

#include "engine/writer/calls/search_job.hpp"

namespace cmutate::writer {

/// In lower case. A single letter before capitals belongs to them: "cJSON" is one word.
std::vector<std::string> identifier_words(std::string name);

/// "item" for `cbor_item_t`.
std::string class_noun(const ObjectClass& type);

/// The words of a name that says what the scenarios check: "shipping fee returns 0 for zero subtotal".
/// `function` is the one whose mutants they kill, which they may reach through others.
std::vector<std::string> test_name_words(const std::vector<const KillingScenario*>& scenarios, const Api& api,
                                         const std::string& function);

} // namespace cmutate::writer
