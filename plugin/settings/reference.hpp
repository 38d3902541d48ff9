#pragma once

#include <string>

// Texts that are generated from the table of settings.
namespace cmutate {

/// The JSON Schema of the settings file, for editors.
std::string settings_schema();

/// A settings file that names every key in a comment, with its default.
std::string starter_settings_file();

/// The manual's tables of keys and options, in Markdown.
std::string settings_reference();

} // namespace cmutate
