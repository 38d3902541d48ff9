#pragma once

#include <mutex>
#include <set>
#include <string>
#include <vector>

namespace cmutate {

/// What unmutated tests were allowed to do outside their run, as the texts of their `OutsideAct`s. Mutants
/// may do the same, and no more. Safe on any thread.
class KnownActs {
public:
  void add(const std::string& text) {
    const std::scoped_lock lock(mutex_);
    texts_.insert(text);
  }

  std::vector<std::string> all() const {
    const std::scoped_lock lock(mutex_);
    return {texts_.begin(), texts_.end()};
  }

private:
  mutable std::mutex mutex_;
  std::set<std::string> texts_;
};

} // namespace cmutate
