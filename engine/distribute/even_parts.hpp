#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace cmutate {

/// The boundary between a piece of work and the one before it. A cut at a wider boundary duplicates less
/// work.
enum class Boundary { none, function, file, target };

struct WorkPiece {
  std::uint64_t cost = 0;
  Boundary boundary = Boundary::none;
};

/// A cut moves this far from its even place, as a fraction of one part, to fall on a wider boundary.
inline constexpr std::uint64_t cut_slack_divisor = 8;

/// Cuts a sequence of work into `count` contiguous parts of similar cost. Part k, from 0, is the pieces from
/// `cuts[k]` up to `cuts[k + 1]`. Neighbours stay together, and a small edit moves few pieces to another
/// part. Only integers are used, so that all machines agree.
std::vector<std::size_t> cut_into_parts(std::span<const WorkPiece> pieces, unsigned count);

} // namespace cmutate
