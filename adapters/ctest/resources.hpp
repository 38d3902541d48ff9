#pragma once

#include "adapters/ctest/listing.hpp"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace cmutate {

/// What a project's resource specification file offers to tests with RESOURCE_GROUPS.
class Resources {
public:
  /// With no file, CTest hands out nothing and runs the tests all the same.
  explicit Resources(const std::optional<Path>& specification);

  /// The variables that tell a test its share while no other test holds these resources. Empty if there are
  /// too few, for which CTest fails the test unrun.
  std::optional<EnvironmentChanges> allocate(const std::vector<ResourceGroup>& groups) const;

private:
  struct Resource {
    std::string id;
    unsigned slots = 1;
  };

  std::optional<std::map<std::string, std::vector<Resource>>> by_type_;
};

} // namespace cmutate
