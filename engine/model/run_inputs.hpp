#pragma once

#include <memory>
#include <set>
#include <string>

namespace cmutate {

/// How a run depends on a path or a name. The text of an input is this letter, and then the path or name.
enum class InputKind : char {
  /// A path at which the run found nothing.
  missing = 'm',
  /// A file of which only the existence, type and mode matter.
  found = 'f',
  read = 'r',
  /// A folder whose entries the run listed.
  listed = 'l',
  /// An environment variable that the run asked for.
  variable = 'v',
  /// The environment variables whose names occur in a file.
  variables_in = 'w',
  /// Has no name. The run started a program that does not report which variables it asks for.
  unreported_variables = 'u',
  /// Has no name. The run may have read anything.
  unknown = '?',
};

inline std::string input_text(InputKind kind, std::string_view name = {}) {
  return static_cast<char>(kind) + std::string(name);
}

inline InputKind kind_of_input(std::string_view text) {
  return static_cast<InputKind>(text.front());
}

/// What runs of tests have read, besides the code that they entered.
struct RunInputs {
  /// The inputs of one command, each followed by a NUL. Its paths are absolute, as the command saw them. Most
  /// runs of a test read the same, and then share one list.
  using List = std::shared_ptr<const std::string>;
  struct ByText {
    bool operator()(const List& first, const List& second) const {
      return first != second && *first < *second;
    }
  };

  std::set<List, ByText> lists;

  void add(const RunInputs& other) { lists.insert(other.lists.begin(), other.lists.end()); }
};

} // namespace cmutate
