// Brings the CMake module into a project that does not call it.
#include "adapters/cmake/cache.hpp"
#include "adapters/cmake/cmake_project.hpp"
#include "adapters/cmake/preset_choice.hpp"
#include "engine/os/linux/tool.hpp"
#include "engine/support/error.hpp"
#include "engine/support/installation.hpp"

#include <fmt/core.h>

namespace cmutate {
namespace {

// It lies in the build folder, so that the build goes on working after CMutate is removed.
constexpr std::string_view enabling_script = R"(# Written by `cmutate enable`.
foreach(_cmutate_file IN LISTS CMUTATE_USER_PROJECT_INCLUDE)
  include("${_cmutate_file}")
endforeach()
if(CMAKE_CURRENT_SOURCE_DIR STREQUAL CMAKE_SOURCE_DIR AND EXISTS "${CMUTATE_ENABLED_PACKAGE}")
  include("${CMUTATE_ENABLED_PACKAGE}")
  set_property(GLOBAL PROPERTY CMUTATE_ALL_SUBJECTS_BY_DEFAULT ON)
endif()
)";

} // namespace

void enable_cmake_module(const BuildLocation& location, const BuildRequest& request) {
  const Path package = installation_prefix() / "lib/cmake/CMutate/CMutateConfig.cmake";
  if (!fs::exists(package))
    throw Error(fmt::format("{} is missing", package.string()),
                "Install CMutate with `cmake --install`, and keep its bin and lib folders together.");
  const Path script = location.build_root / "CMutateEnable.cmake";
  write_file_if_changed(script, enabling_script);

  const cmake::Cache cache(location.build_root);
  Command command{.arguments = {cache.value("CMAKE_COMMAND"), "-S", location.source_root, "-B",
                                location.build_root, "-DCMAKE_PROJECT_INCLUDE:STRING=" + script.string(),
                                "-DCMUTATE_ENABLED_PACKAGE:FILEPATH=" + package.string()}};
  if (const std::string own = cache.value("CMAKE_PROJECT_INCLUDE"); own != script)
    command.arguments.push_back("-DCMUTATE_USER_PROJECT_INCLUDE:STRING=" + own);
  Observer silent;
  command.environment = cmake::choose_presets(request, location, silent).configure_environment;
  tool_output(command, "Mend what CMake reports, and run `cmutate enable` again.");
}

} // namespace cmutate
