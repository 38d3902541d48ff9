#pragma once

#include <filesystem>

// Needs nothing but the standard library, so the helper programs can use it.
namespace cmutate {

namespace fs = std::filesystem;
using Path = fs::path;

/// Whether `path` is `folder` or lies below it, by spelling alone.
bool is_within(const Path& path, const Path& folder);

/// Absolute against `base`, without `.`, `..` or a trailing slash. Symlinks stay.
Path normal_path(const Path& path, const Path& base = fs::current_path());

/// Like `fs::remove_all`, but also removes what lies in folders without write permission.
std::error_code try_remove_tree(const Path& folder);

} // namespace cmutate
