#include "engine/sandbox/turnstile.hpp"

#include <algorithm>

namespace cmutate {

Turnstile::Turn::Turn(Turnstile& turnstile, Claim claim)
    : turnstile_(turnstile), claim_(std::move(claim)),
      weight_(claim_.alone ? turnstile.capacity_ : std::clamp(claim_.processors, 1U, turnstile.capacity_)) {
  // Light claims give way to a waiting heavy one, which would otherwise never find the place empty.
  const unsigned heavy = weight_ > 1 ? 1 : 0;
  std::unique_lock lock(turnstile_.mutex_);
  turnstile_.heavy_waiting_ += heavy;
  turnstile_.released_.wait(lock, [&] {
    return turnstile_.free_ >= weight_ && (heavy > 0 || turnstile_.heavy_waiting_ == 0) &&
           std::ranges::none_of(claim_.locks,
                                [&](const auto& name) { return turnstile_.held_.contains(name); });
  });
  turnstile_.heavy_waiting_ -= heavy;
  turnstile_.free_ -= weight_;
  turnstile_.held_.insert(claim_.locks.begin(), claim_.locks.end());
  if (heavy > 0) turnstile_.released_.notify_all();
}

Turnstile::Turn::~Turn() {
  const std::scoped_lock lock(turnstile_.mutex_);
  turnstile_.free_ += weight_;
  for (const std::string& name : claim_.locks) turnstile_.held_.erase(name);
  turnstile_.released_.notify_all();
}

} // namespace cmutate
