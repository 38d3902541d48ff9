#include "engine/mutants/scope/target_files.hpp"

#include <algorithm>

namespace cmutate {
namespace {

std::vector<Path> include_folders_of(const Compilation& compilation) {
  std::vector<Path> folders;
  const std::vector<std::string>& flags = compilation.flags;
  for (std::size_t at = 0; at < flags.size(); ++at)
    for (const std::string_view option : {"-I", "-isystem", "-iquote"}) {
      if (!flags[at].starts_with(option)) continue;
      const bool apart = flags[at] == option && at + 1 < flags.size();
      folders.push_back(
          normal_path(apart ? flags[at + 1] : flags[at].substr(option.size()), compilation.directory));
    }
  return folders;
}

/// A library that is built both static and shared has its headers in both.
std::set<const Target*> with_same_sources(const std::set<const Target*>& owners,
                                          std::set<const Target*> candidates) {
  std::erase_if(candidates, [&](const Target* candidate) {
    return std::ranges::none_of(owners, [&](const Target* owner) {
      return owner == candidate || (!owner->sources.empty() && owner->sources == candidate->sources);
    });
  });
  return candidates;
}

/// Keeps the targets that fit, unless none does.
template <class Fits>
void prefer(std::set<const Target*>& targets, const Fits& fits) {
  if (std::ranges::any_of(targets, fits))
    std::erase_if(targets, [&](const Target* target) { return !fits(target); });
}

} // namespace

TargetFiles::TargetFiles(const Project& project, const FileRoles& roles) : project_(project), roles_(roles) {
  std::map<std::string, const Target*> by_name;
  for (const Target& target : project.targets) {
    if (target.kind == TargetKind::custom) continue;
    by_name[target.name] = &target;
    for (const Path& folder : target.include_directories) candidates_by_folder_[folder].insert(&target);
    for (const Path& source : target.sources) {
      candidates_by_folder_[source.parent_path()].insert(&target);
      stems_[source.stem()].insert(&target);
    }
  }
  for (const Compilation& compilation : project.compilations)
    if (const auto target = by_name.find(compilation.target); target != by_name.end())
      for (const Path& folder : include_folders_of(compilation))
        candidates_by_folder_[folder].insert(target->second);
}

bool TargetFiles::belongs_to(const Path& file, const Target& target) const {
  const std::scoped_lock lock(mutex_);
  auto known = owners_.find(file);
  if (known == owners_.end()) known = owners_.emplace(file, find_owners(file)).first;
  return known->second.contains(&target);
}

TargetFiles::Targets TargetFiles::find_owners(const Path& file) const {
  const auto is_product = [&](const Target* target) { return roles_.is_product(*target); };
  const std::vector<const Target*>& listing = roles_.targets_listing(file);
  Targets owners(listing.begin(), listing.end());
  const bool is_own = roles_.of(file).role == CodeRole::own;
  if (!owners.empty() && (!is_own || std::ranges::any_of(owners, is_product))) return owners;

  // The nearest folder that some target uses decides. But a folder that only tests use does not hide a
  // product's folder further up.
  for (Path folder = file.parent_path(); folder != folder.root_path(); folder = folder.parent_path()) {
    const auto found = candidates_by_folder_.find(folder);
    if (found == candidates_by_folder_.end()) continue;
    if (!is_own || std::ranges::any_of(found->second, is_product)) {
      owners.merge(with_same_sources(likeliest(found->second, file), found->second));
      break;
    }
    owners.insert(found->second.begin(), found->second.end());
  }
  return owners;
}

TargetFiles::Targets TargetFiles::likeliest(Targets candidates, const Path& file) const {
  if (roles_.of(file).role == CodeRole::own)
    prefer(candidates, [&](const Target* target) { return roles_.is_product(*target); });
  if (const auto namesakes = stems_.find(file.stem()); namesakes != stems_.end())
    prefer(candidates, [&](const Target* target) { return namesakes->second.contains(target); });
  prefer(candidates, [&](const Target* target) { return target->kind != TargetKind::program; });
  // As in include/<target>/a.h. The project's name is in the path of every target's headers.
  const Path relative = file.lexically_relative(project_.source_root).replace_extension();
  prefer(candidates, [&](const Target* target) {
    return target->name != project_.name && std::ranges::count(relative, Path(target->name)) > 0;
  });
  // A target inherits the include folders of those that it uses.
  std::set<std::string> names;
  for (const Target* target : candidates) names.insert(target->name);
  prefer(candidates, [&](const Target* target) {
    return std::ranges::none_of(target->dependencies,
                                [&](const std::string& used) { return names.contains(used); });
  });
  return candidates;
}

} // namespace cmutate
