#pragma once

#include <cstddef>
#include <functional>

namespace cmutate {

/// Calls `work(index, slot)` for each index below `count`, in rising order, on up to `jobs` threads. No two
/// calls hold the same slot (0 to jobs - 1) at once. The first exception stops new calls and is thrown again.
void parallel_for(std::size_t count, unsigned jobs,
                  const std::function<void(std::size_t index, unsigned slot)>& work);

} // namespace cmutate
