#include "adapters/cmake/tools/configure.hpp"

#include "adapters/cmake/copy/placement.hpp"
#include "adapters/cmake/presets/choice.hpp"
#include "adapters/cmake/tools/test_commands.hpp"
#include "engine/os/linux/tool.hpp"
#include "engine/support/digest.hpp"
#include "engine/support/error.hpp"
#include "engine/support/installation.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>

namespace cmutate {
namespace embedded {
std::string_view copy_hook();
} // namespace embedded

namespace cmake {

void seed_build_folder(const PathMap& map, const UserBuild& build,
                       const std::map<std::string, std::string>& entries) {
  const Path folder = map.to_copy(build.build_root);
  std::string cache = map.text_to_seen(build.cache.text());
  for (const auto& [name, value] : entries)
    cache += fmt::format("{}:STRING={}\n", name, value); // the last wins
  write_file(folder / cache_name, cache);
  for (const auto& [file, text] : build.platform_files)
    write_file_if_changed(folder / file, map.text_to_seen(text));
}

void discard_if_outdated(const Placement& placement, const UserBuild& build, std::string_view options) {
  Key key("copy/2");
  key.add("purpose", options).add("cmutate", version()).add("hook", embedded::copy_hook());
  key.add("sources", build.source_root.native())
      .add("build", build.build_root.native())
      .add("root", placement.root.native());
  key.add("base", placement.base.native()).add("mounted", placement.mounted ? "yes" : "no");
  key.add("cmake", build.cmake.native()).add("generator", build.cache.value("CMAKE_GENERATOR"));
  key.add("environment", environment_key(build.presets.configure_environment));
  for (const std::string& command : build.test_commands) key.add("test", command);
  for (const auto& [file, text] : build.platform_files) key.add(file.native(), text);

  const Path stamp = copy_key_file(placement.root);
  if (read_or_empty(stamp) == key.finish()) return;
  empty_copy(placement.root);
  write_file(stamp, key.finish());
}

void configure_copy(TreeCopy& copy, const UserBuild& build, std::map<std::string, std::string> entries) {
  const PathMap& map = copy.map();
  const Path hook = control_folder(map.root()) / "hook.cmake";
  write_file_if_changed(hook, embedded::copy_hook());
  if (!build.test_commands.empty())
    write_file_if_changed(hook.parent_path() / "test-commands.cmake",
                          map.text_to_seen(code_for_test_commands(build)));
  fs::remove(header_libraries_file(map.root()));

  entries["CMUTATE_USER_INCLUDE_BEFORE"] =
      map.text_to_seen(build.cache.value("CMAKE_PROJECT_INCLUDE_BEFORE"));
  entries["CMAKE_PROJECT_INCLUDE_BEFORE"] = hook;
  for (const auto& [name, folder] : fetched_sources(build)) entries[name] = map.to_seen(folder);
  seed_build_folder(map, build, entries);

  const Path folder = map.to_seen(build.build_root);
  const ProcessResult result =
      run_tool({.arguments = {build.cmake, "-Wno-dev", "-S", map.to_seen(build.source_root), "-B", folder},
                .directory = folder,
                .environment =
                    with_preset_environment(copy_environment(map), build.presets.configure_environment, map)},
               {.mounts = copy.mounts().all()});
  copy.keep_configured_files();
  if (!result.succeeded())
    throw Error(fmt::format("CMake cannot configure a copy of the project:\n{}",
                            map.to_user(last_lines(result.output, 30))),
                fmt::format("Check that `cmake {}` works in this shell. If it does, the project reads a file "
                            "that was not copied to {}: name that file by an absolute path.",
                            build.build_root.string(), map.root().string()));
  if (!fs::exists(header_libraries_file(map.root())))
    throw Error("the project overrides CMAKE_PROJECT_INCLUDE_BEFORE, which CMutate needs to set up its copy",
                "Set that variable in the cache (-D or a preset), or include() the file before project().");
}

Path header_libraries_file(const Path& root) {
  return control_folder(root) / "header-libraries";
}

Path default_targets_file(const Path& root) {
  return control_folder(root) / "default-targets";
}

Path test_launchers_file(const Path& root) {
  return control_folder(root) / "test-launchers";
}

} // namespace cmake
} // namespace cmutate
