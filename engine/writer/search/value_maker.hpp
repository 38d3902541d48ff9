#pragma once

#include "engine/writer/calls/scenario.hpp"
#include "engine/writer/driver/exchange.h"
#include "engine/writer/search/random.hpp"

#include <functional>
#include <map>
#include <set>
#include <span>

namespace cmutate::writer {

/// Makes and varies the arguments that are no objects.
class ValueMaker {
public:
  using ByteMutator = std::function<void(std::string&)>;
  /// A callable and the position of one of its parameters.
  using Place = std::pair<std::uint32_t, std::size_t>;

  ValueMaker(const Api& api, Random& random, ByteMutator mutate_bytes)
      : api_(api), random_(random), mutate_bytes_(std::move(mutate_bytes)) {}

  /// Its values will be used again, above all for the same parameters.
  void learn(const Scenario& scenario);
  void learn(const std::string& text);
  std::span<const std::string> known_texts() const { return texts_; }

  /// `around` has the texts that the scenario already uses, such as keys.
  Value make(Place place, const Scenario& around);
  void vary(Value& value, Place place, const Scenario& around);
  /// Changes an argument so that the comparison may come out the other way. False if none seems to feed it.
  bool follow(const cmutate_comparison& comparison, Scenario& scenario);
  /// Makes the value one that the parameter's type can hold.
  void fit(Value& value, Place place) const;

private:
  const Operand& parameter_at(Place place) const {
    return api_.callables[place.first].parameters[place.second];
  }
  std::int64_t make_number(const Scalar& type);
  double make_real();
  std::string make_text(const Scenario& around);
  Value make_scalar(const Scalar& type, const Scenario& around);
  void vary_scalar(Value& value, const Scalar& type, const Scenario& around);
  void vary_text(std::string& text, const Scenario& around);
  void vary_items(std::vector<Value>& items, const Operand& parameter, const Scenario& around);
  bool replace_word(std::string& text, std::string_view from, std::string_view to);
  bool follow_numbers(std::int64_t from, std::int64_t to, Value& value, const Operand& parameter,
                      bool is_exact);

  const Api& api_;
  Random& random_;
  ByteMutator mutate_bytes_;
  std::map<Place, std::vector<Value>> by_place_;
  std::vector<std::string> texts_{"a", "b", "abc", "0", "1", " "};
  std::set<std::string> known_texts_;
  std::vector<std::int64_t> numbers_{10, 100};
};

} // namespace cmutate::writer
