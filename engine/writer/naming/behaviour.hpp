#pragma once

#include "engine/writer/calls/search_job.hpp"

namespace cmutate::writer {

/// What a scenario checks, as the parts of a sentence: "Cart::total | return | 0 | for | empty cart".
struct Behaviour {
  /// The class of a member, and else the namespace.
  std::string scope;
  bool is_member = false;
  std::string header;
  /// Empty for a constructor or an operator, for which the class stands.
  std::string function;
  std::string verb;
  std::string object;
  std::string link;
  std::string input;
  /// What is said of the object that the call works on: "after clear".
  std::string setting;
  /// What the input has in common with others: "null arguments".
  std::string category;
  /// What the mutant's function is about, if that is not the one called: "block scalar".
  std::string topic;
  /// The name of its first parameter, apart from its object.
  std::string varied = "input";
  /// The message of the exception that it expects, as words.
  std::string message;
  bool is_failure = false;
  /// True if all this would not tell a reader what the scenario is for.
  bool is_vague = false;
  /// True if it would pin what the code happens to do, and not what it is meant to.
  bool is_accidental = false;
  /// True if it would tell only a little, so that another scenario is better.
  bool is_weak = false;
  /// True if the mutant is in the function that is called, or behind one that only computes a value.
  bool is_direct = false;
  /// True for calls with no object, which need no more than a few lines.
  bool is_plain = false;
  /// True if each case takes many lines, as the call has an array and another output beside its result.
  bool has_outputs = false;
  /// True if it gets an object from bytes, which only the name of the test explains.
  bool loads_bytes = false;
  bool counts_allocations = false;
  /// True if it makes an object of which a fixture has one, but only one, for each test.
  bool has_fixture = false;
};

Behaviour behaviour_of(const KillingScenario& scenario, const Api& api);

} // namespace cmutate::writer
