#include "adapters/cmake/superbuild.hpp"

#include "adapters/cmake/cache.hpp"
#include "engine/support/shell.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

namespace cmutate::cmake {
namespace {

Path inner_build_note(const Path& outer) {
  return outer / "cmutate/inner-build";
}

std::vector<BuildLocation> builds_within(const Path& folder) {
  std::vector<BuildLocation> builds;
  for (fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied), end;
       entry != end; ++entry) {
    const Path& path = entry->path();
    const bool is_own = path == folder / "cmutate" || path.filename() == "CMakeFiles";
    const bool is_build = !is_own && entry->is_directory() && fs::exists(path / cache_name);
    if (is_own || is_build) entry.disable_recursion_pending();
    // FetchContent downloads by a build of its own.
    if (is_build && !path.filename().native().ends_with("-subbuild"))
      builds.push_back({Cache(path).value("CMAKE_HOME_DIRECTORY"), path});
  }
  std::ranges::sort(builds, {}, &BuildLocation::build_root);
  return builds;
}

/// Keeps the builds that match, if any does.
void prefer_builds(std::vector<BuildLocation>& builds, const auto& matches) {
  if (std::ranges::any_of(builds, matches)) std::erase_if(builds, std::not_fn(matches));
}

} // namespace

Path find_inner_build(const BuildLocation& outer) {
  const std::string folder = outer.build_root;
  std::vector<BuildLocation> builds = builds_within(outer.build_root);
  if (builds.empty())
    throw Error(
        fmt::format("{} is a superbuild, and holds no configured inner project", folder),
        fmt::format("Build it once with `{}`. If the inner build folder lies elsewhere, give it to -B.",
                    shell_join(std::vector<std::string>{"cmake", "--build", folder})));
  // Sources within the build folder were downloaded.
  prefer_builds(builds, [&](const BuildLocation& build) { return !is_within(build.source_root, folder); });
  prefer_builds(builds, [](const BuildLocation& build) {
    return fs::exists(build.build_root / "CTestTestfile.cmake");
  });
  if (builds.size() == 1) return builds.front().build_root;
  std::string list;
  for (const BuildLocation& build : builds)
    list += fmt::format("\n  {}  (of {})", shell_join(std::vector<std::string>{"-B", build.build_root}),
                        build.source_root.string());
  throw Error(fmt::format("{} is a superbuild of several projects:{}", folder, list), "Choose one with -B.");
}

void note_inner_build(const Path& outer, const Path& inner) {
  if (inner.empty())
    fs::remove(inner_build_note(outer));
  else
    write_file_if_changed(inner_build_note(outer), inner.native());
}

Path noted_inner_build(const Path& outer) {
  const Path inner = fs::exists(inner_build_note(outer)) ? read_file(inner_build_note(outer)) : "";
  return is_within(inner, outer) && fs::exists(inner / cache_name) ? inner : outer;
}

} // namespace cmutate::cmake
