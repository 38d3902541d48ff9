#pragma once

#include <map>
#include <string>
#include <vector>

namespace cmutate {

/// An option of the command line.
struct Option {
  /// "--dry-run", or with a short name first, "-j,--jobs".
  std::string names;
  /// What its value is called in the help; empty for a flag, and in brackets for a flag that may have one.
  std::string placeholder;
  std::string help;
  /// True if the option comes from the table of settings. A command's own option may share a name with such
  /// an option.
  bool is_setting = false;
  /// The names that a value such as "NAME,..." is made of, for completion.
  std::vector<std::string> choices;

  /// The last of its names, under which its values are kept.
  std::string name() const { return names.substr(names.rfind(',') + 1); }
};

/// The options that were given, by `Option::name`, each with its values in order. A flag has none.
using GivenOptions = std::map<std::string, std::vector<std::string>, std::less<>>;

} // namespace cmutate
