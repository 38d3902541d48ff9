#pragma once

#include "engine/support/files.hpp"

#include <functional>
#include <mutex>
#include <unordered_map>

namespace cmutate {

struct StoredSource {
  /// Under which it is wanted, if it is.
  Path path;
  std::string text;
  /// Empty if it cannot be read.
  std::string digest;
  bool is_wanted = false;
};

/// Reads each file once, so that a whole analysis sees one version of it. Safe on any thread.
class SourceStore {
public:
  explicit SourceStore(std::function<bool(const Path&)> wanted) : wanted_(std::move(wanted)) {}

  /// `path` is absolute. All names of a wanted file give the same object, which lives as long as the store.
  const StoredSource& get(const Path& path);

private:
  std::function<bool(const Path&)> wanted_;
  std::mutex mutex_;
  std::unordered_map<std::string, const StoredSource*> by_any_name_;
  std::unordered_map<std::string, StoredSource> by_real_path_;
};

} // namespace cmutate
