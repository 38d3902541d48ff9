#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace cmutate {

/// What lies between a piece of work and the one before it. The wider it is, the less a cut there wastes.
enum class Seam { none, function, file, target };

struct WorkPiece {
  std::uint64_t cost = 0;
  Seam seam = Seam::none;
};

/// A cut moves this far from its even place, as a fraction of one part, to fall on a wider seam.
inline constexpr std::uint64_t cut_slack_divisor = 8;

/// Cuts a row of work into `count` stretches of similar cost. Part k, from 0, is the pieces from `cuts[k]` up
/// to `cuts[k + 1]`. Stretches keep neighbours together, and a small edit moves few pieces to another part.
/// It computes in whole numbers, so that all machines agree.
std::vector<std::size_t> cut_into_parts(std::span<const WorkPiece> pieces, unsigned count);

} // namespace cmutate
