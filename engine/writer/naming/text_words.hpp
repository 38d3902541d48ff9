#pragma once

#include <string>
#include <vector>

namespace cmutate::writer {

/// What stands out about a shrunk text, as in "unclosed quote". Empty for a plain one. The words are only
/// letters and digits, so they can stand in a name or a comment.
std::string text_words(const std::string& text);

/// Whether what code does with the text, other than refuse it, is more often an accident than a promise.
bool is_quirky(const std::string& text);

inline constexpr const char* number_with_letter = "number followed by a letter";
/// The names of the punctuation marks that a text has.
std::vector<std::string> marks_in(const std::string& text);

/// For a text with nothing of that kind: the marks or spaces in it.
std::string punctuation_words(const std::string& text);

/// What has become of an input in the output: "quote", "escape". Empty if that cannot be said.
std::string verb_between(const std::string& input, const std::string& output);

/// The part of an error message that says what is wrong, in the same kind of words. Empty if it is too long.
std::string message_words(const std::string& message);

} // namespace cmutate::writer
