#pragma once

#include <set>
#include <string>
#include <string_view>

// A script or a foreign program does not say which environment variables it asks for. It is taken to ask for
// those that its files name.
namespace cmutate {

/// Those of `names` that occur in a text, or in the data of a compiled program or library.
std::set<std::string> variables_named_in(std::string_view bytes, const std::set<std::string>& names);

} // namespace cmutate
