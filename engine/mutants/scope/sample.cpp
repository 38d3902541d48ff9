#include "engine/mutants/scope/sample.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace cmutate {

void keep_sample(std::vector<ChosenMutant>& chosen, const SourceFile& file, double share) {
  // Mutants that are switched off form a group of their own, or they could take all of a function's places.
  std::map<std::pair<std::optional<std::uint32_t>, bool>, std::vector<std::uint32_t>> groups;
  for (const ChosenMutant& entry : chosen) {
    const Mutant& mutant = file.mutants[entry.index];
    groups[{mutant.function, mutant.exemption.has_value()}].push_back(entry.index);
  }
  std::set<std::uint32_t> kept;
  for (auto& [function, members] : groups) {
    std::ranges::sort(members, {},
                      [&](std::uint32_t index) { return std::string_view(file.mutants[index].id); });
    constexpr double rounding_error = 1e-12; // 0.07 * 100 is a little over 7
    const double count = std::ceil(share * static_cast<double>(members.size()) * (1 - rounding_error));
    kept.insert(members.begin(), members.begin() + static_cast<std::ptrdiff_t>(count));
  }
  std::erase_if(chosen, [&](const ChosenMutant& entry) { return !kept.contains(entry.index); });
}

} // namespace cmutate
