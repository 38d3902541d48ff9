#include "engine/reuse/input_names.hpp"

#include "engine/support/text.hpp"

#include <algorithm>

namespace cmutate {
namespace {

std::string part_below(const Path& path, const Path& folder) {
  return path.native().substr(folder.native().size());
}

} // namespace

InputNames::InputNames(const Project& project, const ShadowBuild& shadow, Path work_folder)
    : project_(project), shadow_(shadow), work_folder_(std::move(work_folder)),
      real_copy_(fs::weakly_canonical(shadow.root())),
      roots_{{project.source_root, "<source>"},
             {fs::weakly_canonical(project.source_root), "<source>"},
             {project.build_root, "<build>"},
             {fs::weakly_canonical(project.build_root), "<build>"}} {
  std::ranges::stable_sort(roots_, std::greater(),
                           [](const auto& root) { return root.first.native().size(); });
  for (const Target& target : project.targets)
    for (const Path& artifact : target.artifacts) {
      const Path file = shadow.to_shadow(artifact);
      targets_by_file_[file] = &target;
      for (const Path& name : {artifact.filename(), file.filename()}) {
        const auto [known, is_new] = targets_by_file_name_.try_emplace(name, &target);
        if (known->second != &target) known->second = nullptr;
      }
    }
}

std::optional<std::string> InputNames::name_of(const Path& seen) const {
  Path path =
      is_within(seen, real_copy_) ? Path(shadow_.root().native() + part_below(seen, real_copy_)) : seen;
  if (path == shadow_.root()) return std::nullopt;
  if (is_within(path, shadow_.root()))
    path = shadow_.to_user(path.native());
  else if (is_within(path, work_folder_))
    return std::nullopt;
  for (const auto& [root, name] : roots_)
    if (is_within(path, root)) return name + part_below(path, root);
  const bool is_copied = is_within(shadow_.to_shadow(path), shadow_.root());
  return is_copied && !contains(path.native(), "/..") ? project_.relative(path) : path.native();
}

Path InputNames::path_of(std::string_view name) const {
  if (!name.starts_with('<'))
    return name.starts_with('/') ? Path(name) : normal_path(name, project_.source_root);
  const Path& root = name.starts_with("<build>") ? project_.build_root : project_.source_root;
  return root.native() + std::string(name.substr(name.find('>') + 1));
}

bool InputNames::is_above_project(const Path& user_path) const {
  const Path folder = normal_path(user_path, "/");
  return is_within(work_folder_, folder) || is_within(real_copy_, folder) ||
         std::ranges::any_of(roots_, [&](const auto& root) { return is_within(root.first, folder); });
}

const Target* InputNames::target_of(const Path& file) const {
  if (const auto built = targets_by_file_.find(file); built != targets_by_file_.end()) return built->second;
  const auto named = targets_by_file_name_.find(file.filename());
  if (named == targets_by_file_name_.end() || named->second == nullptr || !is_within(file, shadow_.root()) ||
      kind_of_file(file) == FileKind::other)
    return nullptr;
  const auto is_original = [&](const Path& artifact) {
    const Path original = shadow_.to_shadow(artifact);
    return kind_of_file(original) != FileKind::other && read_file(original) == read_file(file);
  };
  return std::ranges::any_of(named->second->artifacts, is_original) ? named->second : nullptr;
}

} // namespace cmutate
