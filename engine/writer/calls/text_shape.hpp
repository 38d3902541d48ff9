#pragma once

#include <string>
#include <vector>

// The structure that most text formats share: brackets, double quotes, tags and lists with commas.
namespace cmutate::writer {

/// The text with what it lacks to open and close all its brackets, double quotes and tags.
std::string balanced(const std::string& text);

bool is_in_brackets(const std::string& text);
/// White space does not count.
bool has_control_character(const std::string& text);
bool has_empty_or_repeated_key(const std::string& text);

/// Whether most formats would forbid it, as for an unbalanced bracket, a broken escape or a repeated key.
bool is_malformed(const std::string& text);

/// The pieces whose removal leaves it as balanced as it is: items of lists, and the contents of brackets.
std::vector<std::string> removable_pieces(const std::string& text);

/// A key that is a word, in double quotes and before a colon.
struct Field {
  std::string key;
  /// Its value if that is in double quotes, and where that starts.
  std::string text;
  std::size_t offset = 0;
};

std::vector<Field> fields_in(const std::string& document);

/// What stands between each pair of double quotes.
std::vector<std::string> quoted_texts(const std::string& document);

/// What the second of its opening brackets or tags encloses, with that. The text itself if there is none.
std::string inner_document(const std::string& text);

} // namespace cmutate::writer
