#include "engine/model/project.hpp"

#include "engine/support/text.hpp"

#include <algorithm>
#include <unordered_map>

namespace cmutate {

const Target* Project::find_target(std::string_view target_name) const {
  const auto found = std::ranges::find(targets, target_name, &Target::name);
  return found == targets.end() ? nullptr : &*found;
}

std::set<std::string> Project::with_dependencies(const std::vector<std::string>& names) const {
  std::unordered_map<std::string_view, const Target*> by_name(targets.size());
  for (const Target& target : targets) by_name.emplace(target.name, &target);
  std::set<std::string> all;
  for (std::vector<std::string> open = names; !open.empty();) {
    const std::string next = std::move(open.back());
    open.pop_back();
    if (!all.insert(next).second) continue;
    if (const auto found = by_name.find(next); found != by_name.end())
      open.insert(open.end(), found->second->dependencies.begin(), found->second->dependencies.end());
  }
  return all;
}

std::string Project::relative(const Path& file) const {
  return file.lexically_relative(source_root).generic_string();
}

std::string Project::without_roots(std::string text) const {
  std::vector<std::pair<std::string, std::string>> roots = {{build_root, "<build>"},
                                                            {source_root, "<source>"}};
  if (roots[0].first.size() < roots[1].first.size()) std::swap(roots[0], roots[1]);
  for (const auto& [root, word] : roots)
    if (!root.empty()) text = replace_all(text, root, word);
  return text;
}

} // namespace cmutate
