#include "adapters/cmake/project/earlier_build.hpp"

#include "adapters/cmake/tools/configure.hpp"
#include "engine/support/error.hpp"

#include <fmt/core.h>

namespace cmutate::cmake {
namespace {

/// A copy does not know of the files that are put back into it, so it is made anew if they are others.
std::string restored_files_key(const ChangedFiles& changes) {
  std::string key = changes.commit;
  for (const std::string& name : changes.names)
    if (!fs::is_regular_file(changes.source_root / name)) key += "\n" + name;
  return key;
}

void undo_changes(const ChangedFiles& changes, const PathMap& map) {
  const auto for_each_copy = [&](const auto& act) {
    for (const std::string& name : changes.names)
      // A link on the way may lead to the user's own files.
      if (const Path file = map.to_copy(normal_path(name, changes.source_root));
          is_within(real_path(file.parent_path()), map.root()))
        act(file, changes.earlier_version(name));
  };
  // All go before any comes back, since a folder may have taken a file's place.
  for_each_copy([](const Path& file, const Path& /*earlier*/) { remove_tree(file); });
  for_each_copy([](const Path& file, const Path& earlier) {
    const fs::file_status status = fs::symlink_status(earlier);
    if (!fs::is_regular_file(status) && !fs::is_symlink(status)) return;
    fs::create_directories(file.parent_path());
    fs::copy(earlier, file, fs::copy_options::copy_symlinks);
  });
}

} // namespace

UserBuild make_earlier_build(const UserBuild& build, const CopyPlan& plan, const ChangedFiles& changes,
                             const Path& root) {
  if (!plan.hard_coded.empty())
    throw Error(fmt::format("the project names {} by its absolute path, which leads to today's files",
                            plan.hard_coded.begin()->string()),
                "Write ${PROJECT_SOURCE_DIR} or ${PROJECT_BINARY_DIR} in its place.");
  discard_if_outdated({root}, build, restored_files_key(changes));
  TreeCopy copy(build, {root}, plan);
  copy.update(list_files(build, plan));
  const PathMap& map = copy.map();
  undo_changes(changes, map);
  seed_build_folder(map, build, {});

  ChosenPresets presets = build.presets;
  presets.configure_environment = with_preset_environment({}, presets.configure_environment, map);
  presets.build_environment = with_preset_environment({}, presets.build_environment, map);
  presets.tests = test_preset_in_copy(presets.tests, map);
  std::vector<std::string> test_commands = build.test_commands;
  for (std::string& command : test_commands) command = map.text_to_seen(command);
  return {{map.to_copy(build.source_root), map.to_copy(build.build_root)},
          build.multi_config ? build.configuration : "",
          std::move(presets),
          std::move(test_commands)};
}

} // namespace cmutate::cmake
