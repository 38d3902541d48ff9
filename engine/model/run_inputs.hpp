#pragma once

#include "engine/support/paths.hpp"

#include <set>
#include <string>

namespace cmutate {

/// What runs of tests have read, besides the code that they entered.
struct RunInputs {
  std::set<Path> files;
  std::set<std::string> variables;

  void add(const RunInputs& other) {
    files.insert(other.files.begin(), other.files.end());
    variables.insert(other.variables.begin(), other.variables.end());
  }
};

} // namespace cmutate
