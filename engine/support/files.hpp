#pragma once

#include "engine/support/paths.hpp"

#include <string>
#include <string_view>

namespace cmutate {

/// The file's bytes. Reading and writing throw an `Error` that names the file.
std::string read_file(const Path& file);

enum class FileKind { other, machine_code, archive };

/// Decided by the file's first bytes; `other` if it cannot be read.
FileKind kind_of_file(const Path& file);

/// Writes in place, keeping the file's permissions, and makes missing folders.
void write_file(const Path& file, std::string_view bytes);

/// Leaves an equal file and its time stamp alone, so that nothing rebuilds. Tells whether it wrote.
bool write_file_if_changed(const Path& file, std::string_view bytes);

/// Readers see the old bytes or the new, whenever the process dies or the disk fills.
void replace_file(const Path& file, std::string_view bytes);

/// Renames a damaged file to a name that nothing else has, so that it is neither used nor lost. Returns that
/// name.
Path set_aside(const Path& file);

/// Throws where `try_remove_tree` fails.
void remove_tree(const Path& folder);

/// A new folder that is removed with this object.
class TemporaryFolder {
public:
  explicit TemporaryFolder(const Path& parent = fs::temp_directory_path());
  ~TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;

  const Path& path() const { return path_; }

private:
  Path path_;
};

} // namespace cmutate
