#pragma once

#include "engine/writer/naming/behaviour.hpp"

#include <span>

namespace cmutate::writer {

/// A sentence that says what a test checks. It holds only words and the project's names.
struct Title {
  struct Clause {
    /// In its base form.
    std::string verb;
    std::string rest;
  };

  /// Such as "Cart" and "total". Either may be empty.
  std::string owner;
  std::string subject;
  bool is_plural = false;
  std::vector<Clause> clauses;
  /// Further words, for when another test has the same title.
  std::string detail;
  /// Below 1 if it says two things or not what is expected, or if its cases must do without their fixture.
  double clarity = 1;

  /// "Cart::total returns 0 for new cart", or "... should return 0 ...".
  std::string sentence(bool says_should = false) const;
  /// Whether a test's name is this title, in any spelling and with or without the owner.
  bool is_spelled_as(const std::string& name) const;
};

Title title_of(const Behaviour& behaviour);

/// Empty if no one sentence is true of them all, so that they make no good test together.
std::optional<Title> common_title(std::span<const Behaviour> behaviours);

} // namespace cmutate::writer
