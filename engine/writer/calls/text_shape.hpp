#pragma once

#include <string>
#include <vector>

// The structure that most text formats share: brackets, double quotes, tags and lists with commas.
namespace cmutate::writer {

/// The text with what it lacks to open and close all its brackets, double quotes and tags.
std::string balanced(const std::string& text);

/// Whether most formats would forbid it, as for an unbalanced bracket, a broken escape or a repeated key.
bool is_malformed(const std::string& text);

/// The pieces whose removal leaves it as balanced as it is: items of lists, and the contents of brackets.
std::vector<std::string> removable_pieces(const std::string& text);

/// What the second of its opening brackets or tags encloses, with that. The text itself if there is none.
std::string inner_document(const std::string& text);

} // namespace cmutate::writer
