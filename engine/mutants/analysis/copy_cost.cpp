#include "engine/mutants/analysis/copy_cost.hpp"

#include <unordered_map>

namespace cmutate {
namespace {

/// In bytes.
constexpr std::size_t long_region = 400;
/// How often the switches of nested macros may repeat an argument.
constexpr double many_repeats = 4;
constexpr double too_many_repeats = 64;
/// The copies in a file may have this many times its size, and some more bytes.
constexpr std::size_t most_growth = 32;
constexpr std::size_t spare_bytes = 50'000;

class Repeats {
public:
  Repeats(const Node& root, std::span<const ExpandedSwitch> switches) {
    for (const ExpandedSwitch& each : switches)
      copies_[each.node] += each.copies_arguments && !each.recipe->is_in_place() ? 1 : 0;
    descend(root, 1);
  }

  /// How often the most repeated code at or below the node is repeated.
  double below(const Node* node) const { return repeats_.contains(node) ? repeats_.at(node) : 1; }

private:
  double descend(const Node& node, double repeats) {
    const auto copies = copies_.find(&node);
    if (copies != copies_.end()) repeats *= 1 + copies->second;
    double most = repeats;
    for (const Node* child : node.children) most = std::max(most, descend(*child, repeats));
    if (copies != copies_.end()) repeats_[&node] = most;
    return most;
  }

  std::unordered_map<const Node*, unsigned> copies_;
  std::unordered_map<const Node*, double> repeats_;
};

std::size_t copied_bytes(const Site& site) {
  return site.recipe && !site.recipe->is_in_place() ? site.recipe->mutated.size() : 0;
}

void leave_to_real_edit(Site& site) {
  site.recipe.reset();
  site.mutant.evaluation = Evaluation::compile_time;
}

} // namespace

void rate_length(Switch& recipe) {
  if (recipe.differs.size() > long_region) recipe.differs.clear();
  if (recipe.mutated.size() > long_region) recipe.copy_cost = CopyCost::high;
}

void rate_nesting(const Node& root, std::span<const ExpandedSwitch> switches) {
  for (const auto& [limit, cost] :
       {std::pair(many_repeats, CopyCost::high), std::pair(too_many_repeats, CopyCost::too_high)}) {
    const Repeats repeats(root, switches);
    for (const ExpandedSwitch& each : switches)
      if (repeats.below(each.node) > limit && (cost == CopyCost::high || each.copies_arguments))
        each.recipe->copy_cost = std::max(each.recipe->copy_cost, cost);
  }
}

void drop_costly_switches(std::vector<Site>& sites, std::size_t file_size) {
  std::vector<Site*> by_size;
  by_size.reserve(sites.size());
  for (Site& site : sites) {
    if (site.recipe && !site.recipe->change && site.recipe->copy_cost == CopyCost::too_high)
      leave_to_real_edit(site);
    by_size.push_back(&site);
  }
  std::ranges::stable_sort(by_size, {}, [](const Site* site) { return copied_bytes(*site); });
  std::size_t bytes = 0;
  for (Site* site : by_size) {
    bytes += copied_bytes(*site);
    if (bytes > (most_growth * file_size) + spare_bytes) leave_to_real_edit(*site);
  }
}

} // namespace cmutate
