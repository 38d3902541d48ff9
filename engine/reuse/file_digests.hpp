#pragma once

#include "engine/support/paths.hpp"

#include <cstdint>
#include <map>
#include <set>
#include <string>

namespace cmutate {

/// Digests of files, kept from run to run so that an unchanged compiler or library is not read again.
class FileDigests {
public:
  /// `variables` are the names that `variables_in` looks for.
  FileDigests(Path cache, std::set<std::string> variables);
  /// Saves the cache.
  ~FileDigests();
  FileDigests(const FileDigests&) = delete;
  FileDigests& operator=(const FileDigests&) = delete;

  struct Digest {
    /// Empty unless there is a readable file.
    std::string text;
    /// False if the file may have had other contents since this object was made.
    bool is_steady = true;
  };
  Digest of(const Path& file);
  /// `variables_named_in` for a file.
  std::set<std::string> variables_in(const Path& file);
  /// True if the file or folder has been made or changed since this object was.
  bool is_recent(const Path& file) const;

  struct Entry {
    /// Differs after any change to the file. Empty if a further change might not show in it.
    std::string stamp;
    std::string digest;
    /// A digest of the names that were looked for.
    std::string searched;
    std::set<std::string> variables;
  };

private:
  Entry& entry_of(const Path& file);

  Path cache_;
  std::set<std::string> variables_;
  std::string variables_digest_;
  std::int64_t made_at_;
  std::map<std::string, Entry> cached_;
  std::map<std::string, Entry> used_;
  bool has_changed_ = false;
};

} // namespace cmutate
