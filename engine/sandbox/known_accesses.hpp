#pragma once

#include "engine/support/files.hpp"
#include "engine/support/text.hpp"

#include <mutex>
#include <set>
#include <string>
#include <vector>

namespace cmutate {

/// What unmutated tests were allowed to do outside their run, as the texts of their `OutsideAccess`s. Mutants
/// may do the same, and no more. Safe on any thread.
class KnownAccesses {
public:
  void add(const std::string& text) {
    const std::scoped_lock lock(mutex_);
    texts_.insert(text);
  }

  std::vector<std::string> all() const {
    const std::scoped_lock lock(mutex_);
    return {texts_.begin(), texts_.end()};
  }

  /// A run saves the acts in its work folder for `cmutate try`, which measures no baseline of its own.
  void save(const Path& work_folder) const { replace_file(work_folder / file_name, join(all(), "\n")); }

  void load(const Path& work_folder) {
    if (!fs::exists(work_folder / file_name)) return;
    const std::string text = read_file(work_folder / file_name);
    for (const std::string_view line : split_lines(text)) add(std::string(line));
  }

private:
  static constexpr const char* file_name = "outside-acts";

  mutable std::mutex mutex_;
  std::set<std::string> texts_;
};

} // namespace cmutate
