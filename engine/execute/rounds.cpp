#include "engine/execute/rounds.hpp"

#include <algorithm>

namespace cmutate {
namespace {

constexpr std::size_t first_round_size = 16;
constexpr double fastest_growth = 4;
/// A smaller round keeps its order. A larger is sorted, so that neighbours can share what kills them.
constexpr std::size_t smallest_sorted_round = 256;

} // namespace

std::size_t next_round_size(std::size_t size, double seconds, std::optional<double> seconds_left) {
  const double growth = seconds_left && seconds > 0 ? *seconds_left / 2 / seconds : fastest_growth;
  return std::max(first_round_size / 4, static_cast<std::size_t>(static_cast<double>(size) *
                                                                 std::clamp(growth, 0.0, fastest_growth)));
}

Executor in_rounds(Executor executor, const StopRule& stop_rule) {
  return [executor = std::move(executor), stop_rule](const JobIndices& chosen, const ResultSink& sink) {
    bool goes_on = true;
    const ResultSink watching_sink = [&](std::size_t job, JobResult result) {
      if (!sink(job, std::move(result))) goes_on = false;
      return goes_on;
    };
    std::span<const std::size_t> left = chosen;
    for (std::size_t size = first_round_size; goes_on && !left.empty();) {
      const std::span<const std::size_t> part = left.first(std::min(size, left.size()));
      left = left.subspan(part.size());
      JobIndices round(part.begin(), part.end());
      if (round.size() >= smallest_sorted_round && !stop_rule.most_survivors) std::ranges::sort(round);
      const auto start = std::chrono::steady_clock::now();
      executor(round, watching_sink);
      const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
      size = next_round_size(size, taken.count(), stop_rule.seconds_left());
    }
  };
}

} // namespace cmutate
