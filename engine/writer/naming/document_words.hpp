#pragma once

#include <string>

// Words for a shrunk text of brackets, keys and values.
namespace cmutate::writer {

inline constexpr const char* upper_case_key = " with upper case key";
inline constexpr const char* keys_of_mixed_case = "keys of mixed case";
inline constexpr const char* keys_in_another_case = "keys that differ only in case";
inline constexpr const char* word_of_mixed_case = "a word of mixed case";

/// A key with the word that is its value, such as "op add". Empty if there is none.
std::string tag_of_document(const std::string& document);

/// What stands out about one of the texts in double quotes. Empty if all are plain.
std::string oddity_in_document(const std::string& document);

/// For a text in brackets, which gives an object of this kind: "nested array". Empty for any other.
std::string document_words(const std::string& text, const std::string& kind);

/// How the second differs from the first: "added key". Empty unless that is one thing, or two.
std::string difference_words(const std::string& first, const std::string& second);

/// For two documents that code can take for the same: "keys that differ only in case". Empty for any others.
std::string special_difference(const std::string& first, const std::string& second);

} // namespace cmutate::writer
