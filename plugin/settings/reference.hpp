#pragma once

#include <string>

// Texts that are generated from the table of settings.
namespace cmutate {

/// The JSON Schema of the settings file, for editors.
std::string settings_schema();

/// A settings file that names every key in a comment, with its default.
std::string starter_settings_file();

} // namespace cmutate
