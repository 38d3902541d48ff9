#include "engine/support/installation.hpp"

#include "engine/support/error.hpp"

#include <fmt/core.h>
#include <llvm/Support/FileSystem.h>

namespace cmutate {

std::string_view version() {
  return CMUTATE_VERSION;
}

Path own_program() {
  return llvm::sys::fs::getMainExecutable("cmutate", nullptr);
}

Path installation_prefix() {
  return own_program().parent_path().parent_path();
}

Path helper_program(std::string_view name) {
  Path program = installation_prefix() / "libexec/cmutate" / fmt::format("cmutate-{}", name);
  if (!fs::exists(program))
    throw Error(fmt::format("{} is missing", program.string()),
                "Install CMutate with `cmake --install`, and keep its bin and libexec folders together.");
  return program;
}

} // namespace cmutate
