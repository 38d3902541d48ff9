#pragma once

#include <filesystem>

namespace cmutate {

/// Whether the extension is one that only C and C++ sources and headers have.
bool is_c_or_cxx_file(const std::filesystem::path& file);

/// Also true for an extension that other languages share, such as `.inc`, and for none at all.
bool may_be_c_or_cxx_file(const std::filesystem::path& file);

} // namespace cmutate
