#include "engine/distribute/even_parts.hpp"

#include <algorithm>

namespace cmutate {
namespace {

/// `before[i]` is the cost of all that comes before piece i.
std::size_t best_cut(std::span<const WorkPiece> pieces, const std::vector<std::uint64_t>& before,
                     std::uint64_t even, std::uint64_t slack) {
  const auto distance = [&](std::size_t cut) {
    return std::max(before[cut], even) - std::min(before[cut], even);
  };
  const auto seam_at = [&](std::size_t cut) {
    return cut == 0 || cut == pieces.size() ? Boundary::target : pieces[cut].boundary;
  };
  const auto first_from = [&](std::uint64_t cost) {
    return static_cast<std::size_t>(std::ranges::lower_bound(before, cost) - before.begin());
  };

  std::size_t best = first_from(even);
  if (best > 0 && distance(best - 1) < distance(best)) --best;
  const std::uint64_t reach = std::max(slack, distance(best));
  for (std::size_t cut = first_from(even - std::min(even, reach));
       cut < before.size() && before[cut] <= even + reach; ++cut)
    if (seam_at(cut) > seam_at(best) || (seam_at(cut) == seam_at(best) && distance(cut) < distance(best)))
      best = cut;
  return best;
}

} // namespace

std::vector<std::size_t> cut_into_parts(std::span<const WorkPiece> pieces, unsigned count) {
  std::vector<std::uint64_t> before = {0};
  for (const WorkPiece& piece : pieces) before.push_back(before.back() + (piece.cost * count));
  const std::uint64_t share = before.back() / count;

  std::vector<std::size_t> cuts = {0};
  for (unsigned part = 1; part < count; ++part)
    cuts.push_back(std::max(cuts.back(), best_cut(pieces, before, share * part, share / cut_slack_divisor)));
  cuts.push_back(pieces.size());
  return cuts;
}

} // namespace cmutate
