#pragma once

#include "engine/support/paths.hpp"

// Permissions and owners in a copy.
namespace cmutate::cmake {

/// Lets CMutate write a read-only file, or into a read-only folder, while this lives. It need not exist.
class WritableMeanwhile {
public:
  explicit WritableMeanwhile(Path path);
  ~WritableMeanwhile();
  WritableMeanwhile(const WritableMeanwhile&) = delete;
  WritableMeanwhile& operator=(const WritableMeanwhile&) = delete;

private:
  Path path_;
  bool was_read_only_ = false;
};

/// The path, or else the innermost folder around it that exists.
Path nearest_existing(Path path);

enum class Owner { same, own };

/// Gives the copy the original's mode, and if CMutate runs as root and `owner` says so, its owner. The copy
/// stays readable to CMutate. What is already so is left untouched.
void copy_mode(const Path& original, const Path& copy, Owner owner = Owner::same);

/// For a folder on the way to copied ones: others may pass or read it as they may the original, but not
/// write.
void copy_access(const Path& original, const Path& copy, Owner owner);

} // namespace cmutate::cmake
