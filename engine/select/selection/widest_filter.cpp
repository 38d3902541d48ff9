#include "engine/select/selection/widest_filter.hpp"

#include <algorithm>

namespace cmutate {

TestFilter widest_filter(std::span<const TestFilter> filters) {
  TestFilter widest = filters.front();
  for (const TestFilter& filter : filters) {
    if (filter.names.empty()) widest.names.clear();
    for (const std::string& name : filter.names)
      if (!widest.names.empty() && std::ranges::count(widest.names, name) == 0) widest.names.push_back(name);
    std::erase_if(widest.excluded_names,
                  [&](auto& name) { return std::ranges::count(filter.excluded_names, name) == 0; });
    std::erase_if(widest.excluded_labels,
                  [&](auto& name) { return std::ranges::count(filter.excluded_labels, name) == 0; });
  }
  return widest;
}

} // namespace cmutate
