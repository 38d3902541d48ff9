#pragma once

#include "engine/support/text.hpp"

namespace cmutate {

/// A cure that offers the near matches, or else says `otherwise`.
inline std::string suggesting(const std::vector<std::string>& matches, const std::string& otherwise) {
  return matches.empty() ? otherwise : "Did you mean " + join(matches, " or ") + "?";
}

} // namespace cmutate
