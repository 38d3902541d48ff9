#pragma once

#include <algorithm>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

// All is inline, because the launcher uses it and links no library.
namespace cmutate {

/// Of a compiler's arguments, those that choose the processor, its ABI and the system's files.
inline std::vector<std::string> machine_flags(const std::vector<std::string>& arguments) {
  const auto is_machine_flag = [](std::string_view flag) {
    using Texts = std::initializer_list<std::string_view>;
    return std::ranges::any_of(Texts{"-m32", "-m64", "-mx32", "-marm", "-mthumb", "-mbig-endian",
                                     "-mlittle-endian", "-msoft-float", "-mhard-float"},
                               [&](std::string_view whole) { return flag == whole; }) ||
           std::ranges::any_of(Texts{"-march=", "-mcpu=", "-mmcu=", "-mfpu=", "-mfloat-abi=", "-mabi=",
                                     "--sysroot=", "--target=", "--gcc-toolchain="},
                               [&](std::string_view start) { return flag.starts_with(start); });
  };
  std::vector<std::string> flags;
  for (auto word = arguments.begin(); word != arguments.end(); ++word) {
    if (is_machine_flag(*word))
      flags.push_back(*word);
    else if (*word == "-target" && word + 1 != arguments.end())
      flags.push_back("--target=" + *++word);
    else if (*word == "--sysroot" && word + 1 != arguments.end())
      flags.push_back("--sysroot=" + *++word);
  }
  return flags;
}

} // namespace cmutate
