#pragma once

#include <nlohmann/json_fwd.hpp>

#include <string>
#include <string_view>

namespace cmutate {

/// Writes to standard output, and throws if that fails.
void write_standard_output(std::string_view text);

/// Indented, with a final newline. Bytes that are not UTF-8 become U+FFFD.
std::string json_text(const nlohmann::ordered_json& value);

} // namespace cmutate
