#pragma once

#include <condition_variable>
#include <mutex>
#include <set>
#include <string>
#include <vector>

namespace cmutate {

/// What a piece of work must have to itself.
struct Claim {
  /// Nothing else may run meanwhile.
  bool alone = false;
  unsigned processors = 1;
  std::vector<std::string> locks;
};

/// Lets workers run side by side as far as their claims allow.
class ResourceLocks {
public:
  explicit ResourceLocks(unsigned capacity) : capacity_(capacity), free_(capacity) {}

  /// The constructor waits until the claim can be granted, and the destructor releases it.
  class Grant {
  public:
    Grant(ResourceLocks& resource_locks, Claim claim);
    ~Grant();
    Grant(const Grant&) = delete;
    Grant& operator=(const Grant&) = delete;

    bool alone() const { return weight_ == resource_locks_.capacity_; }

  private:
    ResourceLocks& resource_locks_;
    Claim claim_;
    unsigned weight_;
  };

private:
  unsigned capacity_;
  unsigned free_;
  unsigned heavy_waiting_ = 0;
  std::set<std::string> held_;
  std::mutex mutex_;
  std::condition_variable released_;
};

} // namespace cmutate
