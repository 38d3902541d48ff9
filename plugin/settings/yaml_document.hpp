#pragma once

#include "engine/support/files.hpp"

#include <yaml-cpp/yaml.h>

namespace cmutate {

/// The one document of a small YAML file; null for an empty file. Throws an `Error` with file and line for
/// bad syntax, tabs, duplicate keys and aliases, and for a file that is too large or too deep.
YAML::Node read_yaml_document(const Path& file);

/// "file:line".
std::string place_in(const Path& file, const YAML::Mark& mark);

} // namespace cmutate
