#include "engine/model/project.hpp"

#include <algorithm>

namespace cmutate {

const Target* Project::find_target(std::string_view target_name) const {
  const auto found = std::ranges::find(targets, target_name, &Target::name);
  return found == targets.end() ? nullptr : &*found;
}

std::set<std::string> Project::with_dependencies(const std::vector<std::string>& names) const {
  std::set<std::string> all;
  for (std::vector<std::string> open = names; !open.empty();) {
    const std::string next = std::move(open.back());
    open.pop_back();
    if (!all.insert(next).second) continue;
    if (const Target* target = find_target(next))
      open.insert(open.end(), target->dependencies.begin(), target->dependencies.end());
  }
  return all;
}

std::string Project::relative(const Path& file) const {
  return file.lexically_relative(source_root).generic_string();
}

} // namespace cmutate
