#include "engine/build/single/single_build.hpp"
#include "engine/plan/job_maker.hpp"
#include "engine/support/error.hpp"

#include <gmock/gmock.h>

namespace cmutate {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(Capacity, ABuildHoldsFourMillionProbesOfEachKind) {
  constexpr std::uint32_t most = 4'194'304;
  EXPECT_NO_THROW(require_room_in_build({most, most}));
  for (const ProbeCounts probes : {ProbeCounts{most + 1, 0}, ProbeCounts{0, most + 1}})
    EXPECT_THAT([&] { require_room_in_build(probes); }, ThrowsMessage<Error>(HasSubstr("can hold 4194304")));
}

TEST(Capacity, MorePairsOfMutantAndTestThanMemoryHoldsAreRefused) {
  constexpr std::uint64_t memory = std::uint64_t{8} << 30U;
  EXPECT_NO_THROW(require_room_for_pairs(100'000'000, memory));
  EXPECT_THAT([] { require_room_for_pairs(1'000'000'000, memory); },
              ThrowsMessage<Error>(HasSubstr("too many for 8192 MiB")));
}

} // namespace
} // namespace cmutate
