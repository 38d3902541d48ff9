#pragma once

#include "engine/model/project.hpp"

namespace cmutate {

/// What a compiler assumes when its flags say only which machine and libraries it compiles for.
struct CompilerDefaults {
  /// "gnu++17".
  std::string standard;
  std::vector<Path> library_folders;
  /// The folders of the compiler's own headers and the system's.
  std::vector<Path> other_folders;
  /// What makes libclang read code as this cross compiler does: for its target, with its types and its
  /// system's headers. Empty for a compiler for this machine.
  std::vector<std::string> target_arguments;
  bool is_bare_metal = false;
};

/// The arguments with which `ask_for_defaults` would start the compiler.
std::vector<std::string> question_for_defaults(const Compilation& compilation);
CompilerDefaults ask_for_defaults(const Compilation& compilation);

} // namespace cmutate
