#pragma once

#include <algorithm>
#include <functional>
#include <span>
#include <vector>

namespace cmutate {

using Suspects = std::vector<std::size_t>;

/// For something that fails with the suspects and works without them: finds, by halving, a smallest set of
/// suspects to remove. `removed` are left out of every attempt.
inline Suspects bisect(std::span<const std::size_t> suspects,
                       const std::function<bool(const Suspects&)>& works_without,
                       const Suspects& removed = {}) {
  if (suspects.size() <= 1) return {suspects.begin(), suspects.end()};
  const auto joined = [](Suspects first, std::span<const std::size_t> second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
  };
  const std::span left = suspects.first(suspects.size() / 2);
  const std::span right = suspects.subspan(left.size());
  for (const std::span half : {left, right})
    if (works_without(joined(removed, half))) return bisect(half, works_without, removed);
  const Suspects in_left = bisect(left, works_without, joined(removed, right));
  return joined(in_left, bisect(right, works_without, joined(removed, in_left)));
}

} // namespace cmutate
