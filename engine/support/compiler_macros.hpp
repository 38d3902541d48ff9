#pragma once

#include <string>
#include <string_view>

// The macros that the launcher defines in the single build. All is inline, because it links no library.
namespace cmutate {

/// An environment variable of a build, which becomes a macro. It lets the compiler evaluate every switch, and
/// names the one that is on, or 0.
inline constexpr const char* compile_time_switch_variable = "CMUTATE_COMPILE_TIME_SWITCH";

/// With a slot after it, this is in the error of a compiler that was not allowed to evaluate that switch.
inline constexpr std::string_view refused_evaluation = "cmutate_is_no_constant(";

/// The macro that is defined while a C source of this name is compiled. Several names may share one.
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
