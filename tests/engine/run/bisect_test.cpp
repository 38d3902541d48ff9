#include "engine/build/single/bisect.hpp"

#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <numeric>
#include <set>

namespace cmutate {
namespace {

Suspects first_numbers(std::size_t count) {
  Suspects suspects(count);
  std::iota(suspects.begin(), suspects.end(), 0);
  return suspects;
}

bool holds(const Suspects& suspects, std::size_t suspect) {
  return std::ranges::count(suspects, suspect) > 0;
}

TEST(Bisect, AreExactlyThoseThatEachBreakIt) {
  EXPECT_TRUE(rc::check([] {
    const std::size_t count = *rc::gen::inRange<std::size_t>(1, 60);
    const auto guilty =
        *rc::gen::nonEmpty(rc::gen::container<Suspects>(rc::gen::inRange<std::size_t>(0, count)));
    const Suspects found = bisect(first_numbers(count), [&](const Suspects& removed) {
      return std::ranges::all_of(guilty,
                                 [&](std::size_t failed_case) { return holds(removed, failed_case); });
    });
    RC_ASSERT(std::ranges::equal(found, std::set(guilty.begin(), guilty.end())));
  }));
}

TEST(Bisect, OfTwoThatBreakItOnlyTogetherOneGoes) {
  const auto works_without = [](const Suspects& removed) { return holds(removed, 2) || holds(removed, 13); };
  EXPECT_THAT(bisect(first_numbers(16), works_without), testing::ElementsAre(testing::AnyOf(2, 13)));
}

TEST(Bisect, OneAmongAThousandTakesAtMostTwoTrialsForEachHalving) {
  unsigned trials = 0;
  const auto works_without = [&](const Suspects& removed) {
    ++trials;
    return holds(removed, 1023);
  };
  EXPECT_THAT(bisect(first_numbers(1024), works_without), testing::ElementsAre(1023));
  EXPECT_LE(trials, 20U);
}

} // namespace
} // namespace cmutate
