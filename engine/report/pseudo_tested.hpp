#pragma once

#include "engine/model/results.hpp"

namespace cmutate {

/// A function that tests run, and whose whole body can go without any of them noticing.
struct PseudoTested {
  std::string file;
  std::uint32_t line = 0;
  std::string function;
};

/// Those whose body survives every replacement that was tried, in order of file and line.
std::vector<PseudoTested> pseudo_tested_functions(const Results& results);

} // namespace cmutate
