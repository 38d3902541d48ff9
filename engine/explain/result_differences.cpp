#include "engine/explain/result_differences.hpp"

#include <ranges>
#include <set>
#include <tuple>

namespace cmutate {
namespace {

using CallSite = std::tuple<std::uint32_t, std::uint32_t, std::uint64_t>;

CallSite site_of(const TracedReturn& result) {
  return {result.function, result.program, result.caller};
}

} // namespace

// Each run records only the first calls from a place, so only as many are compared as both have.
std::vector<ResultDifference> result_differences(std::span<const TracedReturn> usual,
                                                 std::span<const TracedReturn> mutated) {
  std::map<CallSite, std::vector<const TracedReturn*>> waiting;
  for (const TracedReturn& result : std::views::reverse(usual)) waiting[site_of(result)].push_back(&result);
  std::vector<ResultDifference> differences;
  for (const TracedReturn& result : mutated) {
    std::vector<const TracedReturn*>& expected = waiting[site_of(result)];
    if (expected.empty()) continue;
    if (expected.back()->value == result.value) {
      expected.pop_back();
    } else {
      differences.push_back({*expected.back(), result});
      expected.clear();
    }
  }
  return differences;
}

void drop_misaligned(std::vector<ResultDifference>& differences, std::span<const TracedReturn> usual,
                     std::span<const TracedReturn> mutated) {
  std::map<CallSite, int> surplus;
  for (const TracedReturn& result : usual) ++surplus[site_of(result)];
  for (const TracedReturn& result : mutated) --surplus[site_of(result)];
  std::erase_if(differences, [&](const ResultDifference& each) { return surplus[site_of(each.usual)] != 0; });
}

void drop_unsteady(std::vector<ResultDifference>& differences, std::span<const TracedReturn> usual,
                   std::span<const TracedReturn> again) {
  std::set<CallSite> unsteady;
  for (const ResultDifference& difference : result_differences(usual, again))
    unsteady.insert(site_of(difference.usual));
  std::erase_if(differences,
                [&](const ResultDifference& each) { return unsteady.contains(site_of(each.usual)); });
}

} // namespace cmutate
