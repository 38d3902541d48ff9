#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <string_view>
#include <vector>

// What CMutate and its launcher tell each other. The build runs
//
//   cmutate-launcher compile <control folder> <language> <command>...
//   cmutate-launcher link <control folder> <command>...
namespace cmutate::launcher {

using Words = std::vector<std::string>;

/// In the control folder: the `Field`s of one shadow build.
inline constexpr std::string_view settings_file = "settings";
/// In the control folder: one letter for each object made.
inline constexpr std::string_view tally_file = "tally";
inline constexpr char tally_compiled = 'c';
inline constexpr char tally_reused = 'r';
/// After an object's name: the `Field`s that say when the user's object may stand in for it.
inline constexpr std::string_view offer_suffix = ".offer";
/// In the control folder: a header that includes the prelude, and keeps the compiler from warning of it.
inline constexpr std::string_view quiet_prelude_file = "prelude.h";
/// Set in the builds that CMutate starts. Any other is a test's, which may be about the compiler's warnings.
inline constexpr const char* own_build_variable = "CMUTATE_OWN_BUILD";
/// Printed when a compiler or linker fails in one of CMutate's own builds.
inline constexpr std::string_view failure_line = "cmutate-launcher: the compiler or linker failed";

inline constexpr std::string_view format_version = "launcher/1";

/// A file is `format_version` and then fields, each of them its letter and a value, and all ended by a NUL.
enum class Field : char {
  prelude = 'p',
  shared_runtime = 's',
  static_runtime = 'a',
  extra_flag = 'x',
  linker_flag = 'l',
  /// What to add to a compilation that asks for debug information.
  debug_flag = 'g',

  /// The user's object, and its time of last change in nanoseconds.
  object = 'o',
  object_time = 't',
  /// The command that it stands in for, as `essential_arguments` gives it.
  argument = 'c',
  /// Pairs of files that must be equal.
  original = 'u',
  copy = 'v',
  depfile_text = 'd',
};

inline bool is_compiler_cache(std::string_view program) {
  constexpr std::array<std::string_view, 5> caches = {"ccache", "sccache", "buildcache", "distcc", "icecc"};
  return std::ranges::find(caches, program.substr(program.rfind('/') + 1)) != caches.end();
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

/// The contents of a settings or offer file.
class Fields {
public:
  Fields() : bytes_(std::string(format_version) + '\0') {}
  /// Bytes of another format hold no fields.
  explicit Fields(std::string bytes) : Fields() {
    if (bytes.starts_with(bytes_) && bytes.ends_with('\0')) bytes_ = std::move(bytes);
  }

  void add(Field field, std::string_view value) {
    bytes_.append(1, static_cast<char>(field)).append(value).append(1, '\0');
  }

  Words all(Field field) const {
    Words values;
    for (std::size_t at = format_version.size() + 1; at < bytes_.size(); at = bytes_.find('\0', at) + 1)
      if (bytes_[at] == static_cast<char>(field)) values.emplace_back(&bytes_[at + 1]);
    return values;
  }

  std::string one(Field field) const {
    const Words values = all(field);
    return values.empty() ? std::string() : values.front();
  }

  const std::string& bytes() const { return bytes_; }

private:
  std::string bytes_;
};

} // namespace cmutate::launcher
