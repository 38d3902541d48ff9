#include "engine/sandbox/resource_locks.hpp"

#include <gmock/gmock.h>

#include <future>
#include <optional>

namespace cmutate::test {
namespace {

/// Whether the second claim gets its turn while the first holds one. One that has to wait never does, however
/// long it is given; one that need not is given all the time that it takes.
bool may_overlap(const Claim& first, const Claim& second, bool expected) {
  ResourceLocks resource_locks(3);
  std::optional<ResourceLocks::Grant> held(std::in_place, resource_locks, first);
  const std::future<void> other =
      std::async(std::launch::async, [&] { const ResourceLocks::Grant turn(resource_locks, second); });
  const bool overlapped =
      other.wait_for(std::chrono::milliseconds(expected ? 60'000 : 5)) == std::future_status::ready;
  held.reset();
  return overlapped;
}

TEST(ResourceLocks, LetsClaimsOverlapOnlyIfTheyFitAndShareNoLock) {
  EXPECT_TRUE(may_overlap({}, {.processors = 2}, true));
  EXPECT_TRUE(may_overlap({.processors = 2}, {}, true));
  EXPECT_TRUE(may_overlap({.locks = {"a"}}, {.locks = {"b"}}, true));
  EXPECT_FALSE(may_overlap({.locks = {"a"}}, {.locks = {"b", "a"}}, false));
  EXPECT_FALSE(may_overlap({.processors = 2}, {.processors = 2}, false));
  EXPECT_FALSE(may_overlap({.alone = true}, {}, false));
  EXPECT_FALSE(may_overlap({}, {.processors = 9}, false));
}

TEST(ResourceLocks, TellsATurnWhetherItIsAlone) {
  ResourceLocks resource_locks(2);
  EXPECT_FALSE(ResourceLocks::Grant(resource_locks, {}).alone());
  EXPECT_TRUE(ResourceLocks::Grant(resource_locks, {.processors = 2}).alone());
}

TEST(ResourceLocks, LightClaimsGiveWayToAWaitingHeavyOne) {
  ResourceLocks resource_locks(2);
  const auto claim = [&](bool alone) {
    return std::async(std::launch::async,
                      [&resource_locks, alone] { const ResourceLocks::Grant turn(resource_locks, {alone}); });
  };
  std::optional<ResourceLocks::Grant> held(std::in_place, resource_locks, Claim());
  const std::future<void> heavy = claim(true);
  // Light ones pass until the heavy one's thread has begun to wait.
  std::future<void> light;
  bool gave_way = false;
  for (int attempt = 0; attempt < 20'000 && !gave_way; ++attempt) {
    light = claim(false);
    gave_way = light.wait_for(std::chrono::milliseconds(50)) == std::future_status::timeout;
  }
  held.reset();
  EXPECT_TRUE(gave_way);
  EXPECT_EQ(heavy.wait_for(std::chrono::minutes(1)), std::future_status::ready);
}

} // namespace
} // namespace cmutate::test
