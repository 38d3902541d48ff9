#pragma once

#include <string>
#include <string_view>

namespace cmutate {

/// The macro that is defined while a C source of this name is compiled in the single build. Several names may
/// share one. It is inline because the launcher links no library.
inline std::string macro_of_source(std::string_view file_name) {
  std::string macro = "CMUTATE_SOURCE_";
  for (const char letter : file_name) {
    const bool is_plain = (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
                          (letter >= '0' && letter <= '9');
    macro += is_plain ? letter : '_';
  }
  return macro;
}

} // namespace cmutate
