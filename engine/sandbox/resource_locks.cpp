#include "engine/sandbox/resource_locks.hpp"

#include <algorithm>

namespace cmutate {

ResourceLocks::Grant::Grant(ResourceLocks& resource_locks, Claim claim)
    : resource_locks_(resource_locks), claim_(std::move(claim)),
      weight_(claim_.alone ? resource_locks.capacity_
                           : std::clamp(claim_.processors, 1U, resource_locks.capacity_)) {
  // Claims of one processor give way to a waiting larger one, which could otherwise wait for ever.
  const unsigned heavy = weight_ > 1 ? 1 : 0;
  std::unique_lock lock(resource_locks_.mutex_);
  resource_locks_.heavy_waiting_ += heavy;
  resource_locks_.released_.wait(lock, [&] {
    return resource_locks_.free_ >= weight_ && (heavy > 0 || resource_locks_.heavy_waiting_ == 0) &&
           std::ranges::none_of(claim_.locks,
                                [&](const auto& name) { return resource_locks_.held_.contains(name); });
  });
  resource_locks_.heavy_waiting_ -= heavy;
  resource_locks_.free_ -= weight_;
  resource_locks_.held_.insert(claim_.locks.begin(), claim_.locks.end());
  if (heavy > 0) resource_locks_.released_.notify_all();
}

ResourceLocks::Grant::~Grant() {
  const std::scoped_lock lock(resource_locks_.mutex_);
  resource_locks_.free_ += weight_;
  for (const std::string& name : claim_.locks) resource_locks_.held_.erase(name);
  resource_locks_.released_.notify_all();
}

} // namespace cmutate
