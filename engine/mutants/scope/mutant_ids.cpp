#include "engine/mutants/scope/mutant_ids.hpp"

#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cmutate {

MutantIds::MutantIds(std::vector<std::string> ids) : ids_(std::move(ids)) {
  std::ranges::sort(ids_);
  ids_.erase(std::ranges::unique(ids_).begin(), ids_.end());
}

bool MutantIds::contains(const std::string& id) const {
  return std::ranges::binary_search(ids_, id);
}

std::string MutantIds::complete(const std::string& prefix, const std::string& cure) const {
  const auto found = std::ranges::equal_range(
      ids_, std::string_view(prefix), {}, [&](std::string_view id) { return id.substr(0, prefix.size()); });
  if (found.empty())
    throw Error(fmt::format("no mutant has an id that starts with '{}'", prefix),
                suggesting(near_matches(prefix, ids_), cure));
  if (found.size() == 1 || *found.begin() == prefix) return *found.begin();
  throw Error(fmt::format("the ids of {} start with '{}', such as {} and {}", counted(found.size(), "mutant"),
                          prefix, *found.begin(), *std::prev(found.end())),
              "Give more of the id.");
}

} // namespace cmutate
