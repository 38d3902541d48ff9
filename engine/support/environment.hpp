#pragma once

#include <cstdlib>
#include <string>

namespace cmutate {

/// Empty if the variable is not set.
inline std::string environment_variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

} // namespace cmutate
