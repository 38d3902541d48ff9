#pragma once

#include <string>
#include <vector>

// The structure that most text formats share: brackets, double quotes, tags and lists with commas.
namespace cmutate::writer {

/// The text with what it lacks to open and close all its brackets, double quotes and tags.
std::string balanced(const std::string& text);

/// The position of the double quote that ends the one here, or `npos`.
std::size_t end_of_quote(const std::string& text, std::size_t at);
bool starts_with_hex_digits(const std::string& text, std::size_t count);
/// As "add" and "/a" are.
bool is_plain_word_or_path(const std::string& text);
/// The start and size of the first number from `INT32_MAX` on that fits 64 bits. Both are 0 for none.
std::pair<std::size_t, std::size_t> large_number_in(const std::string& text);

/// "[1,2,3]" for "[1,1,1]", and likewise for texts and elements that are all "a".
std::string with_distinct_items(std::string text);
/// For a list or markup with only one.
std::string with_second_item(std::string text);

bool is_in_brackets(const std::string& text);
/// Tabs and line breaks do not count.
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
