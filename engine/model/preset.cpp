#include "engine/model/preset.hpp"

#include "engine/support/environment.hpp"

namespace cmutate {

std::string environment_key(const EnvironmentChanges& environment) {
  std::string key;
  for (const auto& [name, given] : environment) {
    std::string value = given.value_or("");
    const std::string inherited = name.ends_with("PATH") ? environment_variable(name.c_str()) : "";
    if (const std::size_t at = value.rfind(inherited); at != std::string::npos && value != inherited)
      value.erase(at, inherited.size());
    key.append(name).append(given ? "=" : "").append(value) += '\0';
  }
  return key;
}

} // namespace cmutate
