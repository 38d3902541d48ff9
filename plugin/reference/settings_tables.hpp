#pragma once

#include <string>

namespace cmutate {

/// The manual's tables of keys and options, in Markdown.
std::string settings_tables();

} // namespace cmutate
