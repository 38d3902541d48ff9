#pragma once

#include "engine/support/file_version.hpp"
#include "engine/support/files.hpp"

#include <functional>
#include <mutex>
#include <optional>
#include <unordered_map>
#include <vector>

namespace cmutate {

/// Which version of a file was read.
struct FileAsRead {
  Path path;
  FileVersion version;
  std::string digest;

  /// Whether the file has been left alone since.
  bool is_current() const;
};

struct StoredSource {
  /// The real path or, if the file is wanted only under another name, that name.
  Path path;
  std::string text;
  /// Empty if the file cannot be read.
  std::string digest;
  bool is_wanted = false;
  FileVersion version;

  FileAsRead as_read() const { return {path, version, digest}; }
};

/// For a file that is an exact copy of a source, that source.
using OriginalOf = std::function<std::optional<Path>(const Path&)>;

/// Reads each file once, so that a whole analysis sees one version of it. Thread-safe.
class SourceStore {
public:
  explicit SourceStore(std::function<bool(const Path&)> wanted, OriginalOf original_of = {})
      : wanted_(std::move(wanted)), original_of_(std::move(original_of)) {}

  /// `path` is absolute. All names of a wanted file, and its copies, give the same object, which lives as
  /// long as the store.
  const StoredSource& get(const Path& path);
  /// All the files read so far.
  std::vector<FileAsRead> files_read();
  /// The copies of a file that have been asked for.
  std::vector<Path> copies_of(const StoredSource& source);

private:
  const StoredSource& read(const Path& path);

  std::function<bool(const Path&)> wanted_;
  OriginalOf original_of_;
  std::unordered_map<const StoredSource*, std::vector<Path>> copies_;
  std::mutex mutex_;
  std::unordered_map<std::string, const StoredSource*> by_any_name_;
  std::unordered_map<std::string, StoredSource> by_real_path_;
};

} // namespace cmutate
