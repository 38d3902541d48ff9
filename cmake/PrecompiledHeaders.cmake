# With these a file compiles in about a second, which is then the price of a real edit when CMutate mutates itself.
# The tests always have theirs.
option(CMUTATE_PRECOMPILE "Share a precompiled header among the components" OFF)

# cmutate_precompiled_headers(<name> [<further header>...]): the targets of this folder and below will share them.
function(cmutate_precompiled_headers name)
  file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/${name}.cpp" CONTENT "")
  add_library(${name} STATIC EXCLUDE_FROM_ALL "${PROJECT_BINARY_DIR}/${name}.cpp")
  target_precompile_headers(${name} PRIVATE <algorithm> <chrono> <filesystem> <functional> <map> <memory> <mutex>
                            <optional> <set> <span> <string> <thread> <unordered_map> <vector> ${ARGN})
  set(precompiled_headers ${name} PARENT_SCOPE)
endfunction()
