#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace cmutate {

struct Node;
class Edits;

/// `full` includes `light`. A `named` operator runs only when it is asked for by name.
enum class OperatorSet { light, full, named };

struct Operator {
  /// Where the operator is not applied, or is applied beyond the others.
  struct Limits {
    /// Set if an edit suits only one type or place, since a macro's body serves many.
    bool avoids_macro_bodies = false;
    /// Set if the mutants are too many to be worth a build each. Those that cannot be switched are dropped.
    bool avoids_real_edits = false;
    /// Set to be offered uses of the C library's macros too.
    bool sees_system_macros = false;
  };

  std::string_view name;
  OperatorSet set = OperatorSet::full;
  std::string_view summary;
  /// An example of an edit.
  std::string_view before;
  std::string_view after;
  /// What a test must do to kill the operator's mutants. An edit may give a more exact hint.
  std::string_view hint;
  /// Adds the operator's edits of this node, if any. A pure function, called for every node.
  void (*propose)(const Node&, Edits&) = nullptr;
  Limits limits;
};

/// In order of rank: an edit that two operators make is named after the first.
std::span<const Operator> all_operators();

/// Null for an unknown name.
const Operator* find_operator(std::string_view name);

/// The names of the operators that these words stand for, in the catalogue's order. Each word is `light`,
/// `full`, a name, or a list of such with commas. Throws an `Error` with near matches for anything else.
std::vector<std::string> expand_operators(std::span<const std::string> words);

/// Whether these words name the `full` set or all its members. Some `light` operators then make more edits.
bool asks_for_full_set(std::span<const std::string> words);

std::string_view name_of(OperatorSet set);

} // namespace cmutate
