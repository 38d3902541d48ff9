#include "adapters/cmake/user_build.hpp"

#include "engine/os/linux/tool.hpp"
#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

namespace cmutate::cmake {
namespace {

void require_recent_cmake(const Cache& cache) {
  const auto part = [&](const std::string& name) {
    return std::strtol(cache.value(name).c_str(), nullptr, 10);
  };
  if (std::pair(part("CMAKE_CACHE_MAJOR_VERSION"), part("CMAKE_CACHE_MINOR_VERSION")) < std::pair(3L, 20L))
    throw Error(fmt::format("the build folder was configured by CMake {}", cache.cmake_version()),
                "Configure it with CMake 3.20 or later.");
}

Generator generator_of(const Cache& cache) {
  const std::string name = cache.value("CMAKE_GENERATOR");
  if (name == "Ninja" || name == "Ninja Multi-Config") return Generator::ninja;
  if (name == "Unix Makefiles") return Generator::make;
  throw Error(fmt::format("the generator \"{}\" is not supported", name),
              "Configure another build folder with -G Ninja or -G \"Unix Makefiles\".");
}

Path program_from_cache(const Cache& cache, const std::string& entry) {
  const std::string name = cache.value(entry);
  const auto program = name.empty() ? std::nullopt : find_program(name);
  if (program && fs::exists(*program)) return *program;
  throw Error(fmt::format("{}, the build folder's {}, does not exist", name, entry),
              "Install it, or configure a new build folder.");
}

std::string choose_configuration(const Cache& cache, const std::string& wanted) {
  const std::string list = cache.value("CMAKE_CONFIGURATION_TYPES");
  const std::vector<std::string_view> offered = split(list, ';');
  const std::string sought = wanted.empty() ? "debug" : to_lower(wanted);
  if (const auto found = std::ranges::find(offered, sought, to_lower); found != offered.end())
    return std::string(*found);
  if (wanted.empty()) return std::string(offered.front());
  throw Error(fmt::format("the build folder has no configuration \"{}\"", wanted),
              fmt::format("Give --config one of {}.", list));
}

std::map<Path, std::string> read_platform_files(const Path& build_root, const Cache& cache) {
  std::map<Path, std::string> files;
  std::error_code missing;
  for (const auto& folder : fs::directory_iterator(build_root / "CMakeFiles", missing)) {
    if (!folder.path().filename().string().starts_with(cache.cmake_version())) continue; // "4.1.0-rc2" too
    for (const auto& file : fs::directory_iterator(folder, missing))
      if (file.path().extension() == ".cmake")
        files[file.path().lexically_relative(build_root)] = read_file(file);
  }
  return files;
}

} // namespace

UserBuild::UserBuild(const BuildLocation& location, const std::string& wanted_configuration,
                     ChosenPresets chosen, std::vector<std::string> commands)
    : source_root(location.source_root), build_root(location.build_root), cache(build_root),
      presets(std::move(chosen)), cmake(program_from_cache(cache, "CMAKE_COMMAND")),
      generator(generator_of(cache)), build_tool(program_from_cache(cache, "CMAKE_MAKE_PROGRAM")),
      multi_config(cache.is_multi_config()),
      configuration(multi_config
                        ? choose_configuration(cache, wanted_configuration.empty() ? presets.configuration
                                                                                   : wanted_configuration)
                        : cache.value("CMAKE_BUILD_TYPE")),
      platform_files(read_platform_files(build_root, cache)), test_commands(std::move(commands)) {
  // As with `ctest -C`, a named configuration also chooses tests in a single-config build.
  if (!multi_config && presets.tests.configuration.empty())
    presets.tests.configuration = wanted_configuration;
  require_recent_cmake(cache);
}

} // namespace cmutate::cmake
