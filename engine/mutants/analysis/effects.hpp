#pragma once

#include "engine/mutants/operators/edits.hpp"

#include <set>

namespace cmutate {

/// Tells whether code may do more than give a value. It errs towards yes, and serves explanations only.
class Effects {
public:
  /// Learns whether calls of this function, from now on, only read.
  void note_definition(const Node& function);

  /// Whether an edit that gives the same value as the original may still skip or add an effect.
  bool may_change_with(const Edit& edit) const;

private:
  using Harmless = bool (*)(const Node&);

  bool are_in(const Node& node, Harmless is_harmless = nullptr) const;
  bool only_reads(const Entity& function) const;
  bool are_in_later_clauses(const Node& clause) const;

  std::set<const Entity*> readers_;
};

} // namespace cmutate
