#pragma once

#include "engine/writer/naming/test_name.hpp"

#include <set>

// Which scenarios become the cases of one test.
namespace cmutate::writer {

using Ids = std::set<std::string>;

struct Case {
  const KillingScenario* scenario = nullptr;
  Behaviour behaviour;
};

/// Cases of which one title is true.
struct Selection {
  std::vector<const KillingScenario*> scenarios;
  std::vector<Behaviour> behaviours;
  Ids kills;
  Title title;
  double least_clarity = 1;

  /// False, with nothing changed, if no title that is clear enough would cover it too.
  bool add(const Case& more);
  /// Whether it has the same title, or checks the same function for leaks with other kinds of item.
  bool repeats(const Selection& other) const;
  /// Mostly the number of mutants that it kills beyond these.
  double worth_beyond(const Ids& killed) const;
};

struct Aim {
  /// It must kill one of these, and all that are `required`.
  Ids own;
  Ids required;
  bool may_be_vague = false;
};

std::ptrdiff_t kills_among(const Ids& ids, const KillingScenario& scenario);

/// The one that is worth the most. It has no scenario if none kills a mutant beyond `killed`.
Selection best_selection(std::span<const Case> all, const Aim& aim, const Ids& killed);

} // namespace cmutate::writer
