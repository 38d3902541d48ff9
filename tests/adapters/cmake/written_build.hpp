#pragma once

#include "adapters/cmake/copy/plan.hpp"
#include "engine/support/text.hpp"
#include "tests/adapters/cmake/sample.hpp"

#include <cstdlib>

namespace cmutate::test {

using Words = std::vector<std::string>;

/// Files and a cache that are written by the test, with no run of CMake. Paths are relative to a folder of
/// its own, for which `@` stands in texts.
class WrittenBuild : public testing::Test {
protected:
  WrittenBuild() {
    setenv("XDG_CACHE_HOME", at("cache").c_str(), 1);
    write("top/source/CMakeLists.txt");
  }

  Path at(const Path& path) const { return normal_path(path, folder_.path()); }
  std::string spelled(std::string_view text) const { return replace_all(text, "@", folder_.path().native()); }
  void write(const Path& file, std::string_view text = {}) const { write_file(at(file), spelled(text)); }

  /// The entries come last in the cache, and so win.
  cmake::UserBuild build_with(const std::string& entries = {}, const std::string& configuration = {}) const {
    write(location.build_root / "CMakeCache.txt",
          "CMAKE_COMMAND:INTERNAL=cmake\nCMAKE_GENERATOR:INTERNAL=Ninja\nCMAKE_MAKE_PROGRAM:FILEPATH=ninja\n"
          "CMAKE_CACHE_MAJOR_VERSION:INTERNAL=3\nCMAKE_CACHE_MINOR_VERSION:INTERNAL=20\n"
          "CMAKE_CACHE_PATCH_VERSION:INTERNAL=1\n" +
              entries);
    return {location, configuration};
  }

  template <typename Paths>
  Words names_of(const Paths& paths) const {
    Words names;
    for (const Path& path : paths)
      if (is_within(path, folder_.path())) names.push_back(path.lexically_relative(folder_.path()));
    return names;
  }

private:
  TemporaryFolder folder_;

protected:
  BuildLocation location{at("top/source"), at("build")};
};

} // namespace cmutate::test
