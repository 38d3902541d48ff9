#pragma once

#include "engine/support/paths.hpp"

// Permissions and owners in a copy.
namespace cmutate::cmake {

/// Makes a read-only file or folder writable for the lifetime of this object. The path need not exist.
class TemporarilyWritable {
public:
  explicit TemporarilyWritable(Path path);
  ~TemporarilyWritable();
  TemporarilyWritable(const TemporarilyWritable&) = delete;
  TemporarilyWritable& operator=(const TemporarilyWritable&) = delete;

private:
  Path path_;
  bool was_read_only_ = false;
};

/// The path, or else the innermost folder around it that exists.
Path nearest_existing(Path path);

enum class Owner { same, own };

/// Gives the copy the original's mode, and with `Owner::same` also its owner if CMutate runs as root. The
/// copy stays readable to CMutate, and is not touched if nothing differs.
void copy_mode(const Path& original, const Path& copy, Owner owner = Owner::same);

/// For an ancestor of the copied folders: other users may enter and read it as they may the original, but not
/// write to it.
void copy_access(const Path& original, const Path& copy, Owner owner);

} // namespace cmutate::cmake
