#pragma once

#include "engine/os/linux/wire.hpp"

// What CMutate and its launcher tell each other. The build runs
//
//   cmutate-launcher compile <control folder> <language> <command>...
//   cmutate-launcher link <control folder> <command>...
//
// and may itself be started by
//
//   cmutate-launcher refresh <control folder> <command>...
namespace cmutate::launcher {

using Words = std::vector<std::string>;

/// In the control folder: the `Settings`.
inline constexpr std::string_view settings_file = "settings";
/// In the control folder: one letter for each object made.
inline constexpr std::string_view tally_file = "tally";
inline constexpr char tally_compiled = 'c';
inline constexpr char tally_reused = 'r';
/// In the control folder: `Words` that name in turn a copy which configuring made, and its original.
inline constexpr std::string_view copies_file = "copies";
/// Appended to an object's path: the `ReusableObject` for that object.
inline constexpr std::string_view offer_suffix = ".offer";
/// A file named as an object plus this is included after the prelude when that object is compiled.
inline constexpr std::string_view own_header_suffix = ".cmutate-own.h";
/// In the control folder: a header that includes the prelude, and keeps the compiler from warning of it.
inline constexpr std::string_view quiet_prelude_file = "prelude.h";
/// Set in the builds that CMutate starts. Any other is a test's, which may be about the compiler's warnings.
inline constexpr const char* own_build_variable = "CMUTATE_OWN_BUILD";
/// Printed when a compiler or linker fails in one of CMutate's own builds, with the file that it was to make.
inline constexpr std::string_view failure_line = "cmutate-launcher: the compiler or linker failed to make ";

/// What the launcher adds to the commands of one shadow build. An empty value adds nothing.
struct Settings {
  std::string prelude;
  std::string shared_runtime;
  std::string static_runtime;
  /// Added to a compilation that asks for debug information.
  std::string debug_flag;
  /// Selects a faster linker.
  std::string linker_flag;
  Words extra_flags;
  /// Added when compiling with the prelude.
  Words switch_flags;
};

auto fields_of(Is<Settings> auto& settings) {
  return std::tie(settings.prelude, settings.shared_runtime, settings.static_runtime, settings.debug_flag,
                  settings.linker_flag, settings.extra_flags, settings.switch_flags);
}

/// One of the user's objects, and the conditions under which it can replace a compilation.
struct ReusableObject {
  Path object;
  /// The object's modification time, in nanoseconds.
  std::int64_t object_time = 0;
  /// The `essential_arguments` of the compilation.
  Words arguments;
  /// The object's inputs. Each original must equal the copy at the same index.
  Words originals;
  Words copies;
  /// The dependency file to write, from after its colon.
  std::string depfile_text;
};

auto fields_of(Is<ReusableObject> auto& offer) {
  return std::tie(offer.object, offer.object_time, offer.arguments, offer.originals, offer.copies,
                  offer.depfile_text);
}

/// A compile command without the options that only ask for a dependency file.
inline Words essential_arguments(const Words& command) {
  Words kept;
  for (std::size_t at = 0; at < command.size(); ++at) {
    const std::string& word = command[at];
    if (word == "-MT" || word == "-MF" || word == "-MQ")
      ++at;
    else if (word != "-MD" && word != "-MMD" && word != "-MP")
      kept.push_back(word);
  }
  return kept;
}

/// The word after the last `option`; empty if there is none.
inline std::string option_value(const Words& command, std::string_view option) {
  for (std::size_t at = command.size(); at > 1; --at)
    if (command[at - 2] == option) return command[at - 1];
  return {};
}

} // namespace cmutate::launcher
