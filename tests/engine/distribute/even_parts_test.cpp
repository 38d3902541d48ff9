#include "engine/distribute/even_parts.hpp"

#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <algorithm>

namespace cmutate {
namespace {

using testing::ElementsAre;

std::vector<WorkPiece> row_of(std::size_t count, const std::map<std::size_t, Boundary>& boundaries = {}) {
  std::vector<WorkPiece> pieces(count, {.cost = 1});
  for (const auto& [at, boundary] : boundaries) pieces.at(at).boundary = boundary;
  return pieces;
}

std::uint64_t cost_of(std::span<const WorkPiece> pieces) {
  std::uint64_t cost = 0;
  for (const WorkPiece& piece : pieces) cost += piece.cost;
  return cost;
}

TEST(Partition, PartsAreDisjointCompleteAndOfSimilarCost) {
  EXPECT_TRUE(rc::check([] {
    const auto pieces = *rc::gen::scale(
        5, rc::gen::container<std::vector<WorkPiece>>(rc::gen::build<WorkPiece>(
               rc::gen::set(&WorkPiece::cost, rc::gen::element<std::uint64_t>(0, 1, 1, 1, 1, 10, 30)),
               rc::gen::set(&WorkPiece::boundary,
                            rc::gen::element(Boundary::none, Boundary::none, Boundary::function,
                                             Boundary::file, Boundary::target)))));
    const unsigned count = *rc::gen::inRange(1U, 40U);
    const std::vector<std::size_t> cuts = cut_into_parts(pieces, count);
    RC_ASSERT(cuts.size() == count + 1);
    RC_ASSERT(cuts.front() == 0U && cuts.back() == pieces.size());
    RC_ASSERT(std::ranges::is_sorted(cuts));

    const double share = static_cast<double>(cost_of(pieces)) / count;
    const auto heaviest =
        static_cast<double>(pieces.empty() ? 0 : std::ranges::max(pieces, {}, &WorkPiece::cost).cost);
    for (unsigned part = 0; part < count; ++part) {
      const auto cost =
          static_cast<double>(cost_of(std::span(pieces).first(cuts[part + 1]).subspan(cuts[part])));
      RC_ASSERT(std::abs(cost - share) <= std::max(2 * share / cut_slack_divisor, heaviest) + 1e-6);
    }
  }));
}

TEST(Partition, CutsAtTheWidestBoundaryNearTheEvenPlace) {
  EXPECT_THAT(cut_into_parts(row_of(100), 2), ElementsAre(0, 50, 100));
  EXPECT_THAT(cut_into_parts(row_of(100, {{49, Boundary::function}, {53, Boundary::file}}), 2),
              ElementsAre(0, 53, 100));
  EXPECT_THAT(cut_into_parts(row_of(100, {{45, Boundary::target}, {50, Boundary::file}}), 2),
              ElementsAre(0, 45, 100));
}

TEST(Partition, SplitsAFileWhereBalanceDemandsIt) {
  EXPECT_THAT(cut_into_parts(row_of(100, {{20, Boundary::target}, {80, Boundary::file}}), 2),
              ElementsAre(0, 50, 100));
}

TEST(Partition, GivesFewerPiecesToAPartWithCostlyOnes) {
  std::vector<WorkPiece> pieces = row_of(31);
  pieces.front().cost = 30;
  EXPECT_THAT(cut_into_parts(pieces, 2), ElementsAre(0, 1, 31));
}

} // namespace
} // namespace cmutate
