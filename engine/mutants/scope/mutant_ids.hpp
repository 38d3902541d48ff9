#pragma once

#include <string>
#include <vector>

namespace cmutate {

/// The ids of many mutants, sorted once so that any number of them can be looked up.
class MutantIds {
public:
  explicit MutantIds(std::vector<std::string> ids);

  bool contains(const std::string& id) const;
  /// The only id that starts with `prefix`. Throws if there is none, or several. `cure` says where to find
  /// ids.
  std::string complete(const std::string& prefix, const std::string& cure) const;

private:
  std::vector<std::string> ids_;
};

} // namespace cmutate
