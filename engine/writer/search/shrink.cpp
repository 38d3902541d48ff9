#include "engine/writer/search/shrink.hpp"

#include "engine/writer/calls/roles.hpp"
#include "engine/writer/search/shrink_text.hpp"
#include "engine/writer/search/shrink_value.hpp"

#include <algorithm>

namespace cmutate::writer {
namespace {

constexpr int most_attempts = 3000;

bool are_alike(const Operand& left, const Operand& right) {
  return left.shape == right.shape && left.class_key == right.class_key &&
         (left.shape == Shape::object || left.spelling == right.spelling) &&
         (left.length_of < 0) == (right.length_of < 0);
}

/// As a function without its optional arguments is, `add` for `insert_at`, or `<<` for `write`.
bool is_plainer_form(const Callable& other, const Callable& now) {
  if (other.name == now.name) return other.parameters.size() < now.parameters.size();
  if (other.form != now.form && other.operator_symbol().empty()) return false;
  const auto size_of = [](const Callable& it) {
    return std::pair(it.parameters.size(), it.operator_symbol().empty() ? it.words.size() : 0);
  };
  return verb_of(other) == verb_of(now) && verb_of(now) != Verb::make && size_of(other) < size_of(now) &&
         !other.parameters.empty() && (verb_of(now) != Verb::other || now.name.starts_with(other.name));
}

/// For a value that only fills a place.
bool is_more_usual_overload(const Callable& other, const Callable& now) {
  const auto ends_in_value = [](const Callable& it) {
    return !it.parameters.empty() && it.parameters.back().shape == Shape::scalar &&
           it.parameters.back().scalars.front().enumerators.empty();
  };
  const auto rank = [](const Callable& it) {
    return std::pair(it.uses, it.parameters.back().scalars.front().canonical == "char");
  };
  return other.name == now.name && other.parameters.size() == now.parameters.size() && ends_in_value(other) &&
         ends_in_value(now) && rank(other) > rank(now) &&
         std::equal(other.parameters.begin(), other.parameters.end() - 1, now.parameters.begin(), are_alike);
}

bool take_same_values(const Operand& left, const Operand& right) {
  return (left.holds_text() && right.holds_text()) ||
         (left.scalars.front().is_byte() && right.scalars.front().is_byte());
}

/// Without the calls, other than the last, that only make or find an object which no call takes.
Scenario without_unused_objects(Scenario scenario, const Api& api) {
  for (int at = static_cast<int>(scenario.size()) - 2; at >= 0; --at) {
    const Callable& callable = api.callables[scenario[at].callable];
    const auto uses_it = [&](const ScenarioCall& call) { return call.uses(at); };
    const Verb verb = verb_of(callable);
    if (callable.result.shape == Shape::object &&
        (verb == Verb::make || verb == Verb::read || verb == Verb::other) &&
        std::ranges::none_of(scenario, uses_it))
      scenario = without_call(scenario, at, api);
  }
  return scenario;
}

Scenario with_other_object(Scenario scenario, std::size_t object, std::size_t other) {
  for (ScenarioCall& user : scenario)
    for (Value& argument : user.arguments)
      if (std::cmp_equal(argument.variable, object)) argument.variable = static_cast<int>(other);
  return scenario;
}

class Shrinker {
public:
  Shrinker(Scenario scenario, const Api& api, ValueMaker& values,
           const std::function<bool(const Scenario&)>& holds)
      : best_(std::move(scenario)), api_(api), values_(values), holds_(holds) {}

  Scenario run() {
    widen_buffers();
    for (Scenario before; before != best_ && attempts_ < most_attempts;) {
      before = best_;
      drop_calls();
      for (std::size_t call = 0; call < best_.size(); ++call) simplify_callable(call);
      use_other_objects();
      drop_copies();
      for (std::size_t call = 0; call < best_.size(); ++call) skip_owner(call);
      simplify_texts(best_, api_, [&](Scenario candidate) { return take(std::move(candidate)); });
      postpone_failure();
      cut_to_lengths();
      for (std::size_t call = 0; call < best_.size(); ++call)
        for (std::size_t at = 0; at < best_[call].arguments.size(); ++at) shrink_argument(call, at);
    }
    return best_;
  }

  Scenario with_fewest_calls() {
    drop_calls();
    return best_;
  }

private:
  bool serves(const Scenario& candidate) {
    return ++attempts_ < most_attempts && is_well_formed(candidate, api_) && holds_(candidate);
  }

  bool take(Scenario candidate) {
    if (candidate == best_ || !is_well_formed(candidate, api_)) return false;
    if (Scenario tidy = without_unused_objects(candidate, api_); tidy != candidate && serves(tidy))
      candidate = std::move(tidy);
    else if (!serves(candidate))
      return false;
    best_ = std::move(candidate);
    return true;
  }

  void drop_calls() {
    for (std::size_t at = best_.size(); at-- > 0;)
      if (at < best_.size()) take(without_call(best_, at, api_));
  }

  /// Many calls only hand back an object that the scenario has already, or make one where another would do.
  void use_other_objects() {
    for (std::size_t call = 0; call < best_.size(); ++call)
      for (std::size_t other = 0; call < best_.size() && other < best_.size(); ++other) {
        const Operand& result = api_.callables[best_[call].callable].result;
        if (other == call || result.shape != Shape::object) continue;
        Scenario candidate = with_other_object(best_, call, other);
        if (candidate == best_ || !is_well_formed(candidate, api_)) continue;
        if (!take(without_call(candidate, call, api_)) && other < call && result.passing == Passing::pointer)
          take(std::move(candidate));
      }
  }

  /// The calls after a copy into another object can mostly use the original.
  void drop_copies() {
    for (std::size_t call = 0; call < best_.size(); ++call) {
      const std::vector<Value> given = best_[call].arguments;
      if (verb_of(api_.callables[best_[call].callable]) != Verb::copy || given.size() != 2 ||
          given[0].variable < 0 || given[1].variable < 0)
        continue;
      Scenario candidate = best_;
      for (ScenarioCall& later : std::span(candidate).subspan(call + 1))
        for (Value& argument : later.arguments)
          if (argument == given[1]) argument = given[0];
      if (is_well_formed(candidate, api_)) take(without_call(candidate, call, api_));
    }
  }

  /// An object that a part of another one makes may also be had from that other one itself.
  void skip_owner(std::size_t call) {
    const Callable& now = api_.callables[best_[call].callable];
    const int part = best_[call].arguments.empty() ? -1 : best_[call].arguments.front().variable;
    if (now.result.shape != Shape::object || part < 0 || best_[part].arguments.empty()) return;
    for (std::uint32_t other = 0; other < api_.callables.size(); ++other) {
      const Callable& maker = api_.callables[other];
      if (verb_of(maker) != Verb::make || maker.result.class_key != now.result.class_key ||
          maker.parameters.size() != now.parameters.size() ||
          !std::equal(maker.parameters.begin() + 1, maker.parameters.end(), now.parameters.begin() + 1,
                      are_alike))
        continue;
      Scenario candidate = best_;
      candidate[call].callable = other;
      candidate[call].arguments.front() = best_[part].arguments.front();
      if (is_well_formed(candidate, api_) && without_unused_objects(candidate, api_).size() < best_.size() &&
          take(candidate))
        return;
    }
  }

  /// Replaces a call by one with so many of its arguments, and new ones for the rest.
  bool replace_call(std::size_t call, std::uint32_t other, std::size_t kept) {
    Scenario candidate = best_;
    candidate[call].callable = other;
    std::vector<Value>& arguments = candidate[call].arguments;
    arguments.resize(api_.callables[other].parameters.size());
    if (kept > 0 && api_.callables[other].parameters[kept - 1].shape == Shape::scalar)
      values_.fit(arguments[kept - 1], {other, kept - 1});
    for (std::size_t at = kept; at < arguments.size(); ++at) arguments[at] = values_.make({other, at}, {});
    return take(std::move(candidate));
  }

  /// Gives each parameter of the other callable the next argument that is of its type.
  void replace_keeping_arguments(std::size_t call, std::uint32_t other) {
    const std::vector<Operand>& old = api_.callables[best_[call].callable].parameters;
    Scenario candidate = best_;
    candidate[call] = {other};
    auto next = old.begin();
    for (const Operand& parameter : api_.callables[other].parameters) {
      next = std::find_if(next, old.end(), [&](const Operand& it) { return are_alike(it, parameter); });
      if (next == old.end()) return;
      candidate[call].arguments.push_back(best_[call].arguments[next++ - old.begin()]);
    }
    take(std::move(candidate));
  }

  /// Higher for a maker that suits the calls which use its object, and then for a plainer or more usual one.
  std::tuple<int, int, int> rank_as_maker(const Callable& maker, std::size_t call) const {
    int suited = 0;
    for (const ScenarioCall& user : best_)
      for (std::size_t at = 0; at < user.arguments.size(); ++at)
        if (std::cmp_equal(user.arguments[at].variable, call))
          suited += affinity(maker, api_.callables[user.callable], at);
    if (objects_taken_by(maker) > 0) return {-1, 0, 0};
    return {verb_of(maker) == Verb::read || maker.constructs() ? 0 : suited,
            -static_cast<int>(maker.parameters.size()), maker.uses};
  }

  /// Tries a plainer or more usual form of the function, and a more natural way to make the object.
  void simplify_callable(std::size_t call) {
    for (std::uint32_t other = 0; other < api_.callables.size() && call < best_.size(); ++other) {
      const Callable& now = api_.callables[best_[call].callable];
      const Callable& simpler = api_.callables[other];
      const bool takes_object = objects_taken_by(simpler) > 0;
      const bool has_fewer = simpler.parameters.size() < now.parameters.size();
      if (is_plainer_form(simpler, now))
        replace_keeping_arguments(call, other);
      else if (is_more_usual_overload(simpler, now))
        replace_call(call, other,
                     simpler.parameters.size() -
                         (take_same_values(simpler.parameters.back(), now.parameters.back()) ? 0 : 1));
      else if (now.result.shape == Shape::object && simpler.result.class_key == now.result.class_key &&
               !takes_object && (!now.constructs() || has_fewer) &&
               rank_as_maker(simpler, call) > rank_as_maker(now, call))
        replace_call(call, other, 0);
    }
  }

  void widen_buffers() {
    constexpr std::size_t ample = 64;
    for (std::size_t call = 0; call < best_.size(); ++call)
      for (std::size_t at = 0; call < best_.size() && at < best_[call].arguments.size(); ++at) {
        const Operand& parameter = api_.callables[best_[call].callable].parameters[at];
        if (!parameter.is_buffer() || !parameter.holds_bytes() || best_[call].arguments[at].is_null) continue;
        Scenario candidate = best_;
        candidate[call].arguments[at].text.assign(ample, '\0');
        take(std::move(candidate));
      }
  }

  /// Drops the part of an array that lies beyond the length which the call is given.
  void cut_to_lengths() {
    for (std::size_t call = 0; call < best_.size(); ++call)
      for (std::size_t at = 0; call < best_.size() && at < best_[call].arguments.size(); ++at) {
        const Callable& callable = api_.callables[best_[call].callable];
        const int measured = callable.parameters[at].length_of;
        if (measured < 0 || best_[call].arguments[measured].is_null) continue;
        const std::int64_t length = length_in(best_[call], callable, at);
        const Value& whole = best_[call].arguments[measured];
        const std::size_t size = std::max(whole.text.size(), whole.items.size());
        // A mutant may have to find something there.
        for (auto kept = static_cast<std::size_t>(std::max<std::int64_t>(length, 1)); kept < size; ++kept) {
          Scenario candidate = best_;
          Value& data = candidate[call].arguments[measured];
          data.text.resize(std::min(data.text.size(), kept));
          data.items.resize(std::min(data.items.size(), kept));
          candidate[call].arguments[at].number = length - static_cast<std::int64_t>(kept);
          if (take(std::move(candidate))) break;
        }
      }
  }

  /// Moves the line that makes an allocation fail to just before the call in which that happens.
  void postpone_failure() {
    for (std::size_t at = 0; at + 2 < best_.size(); ++at) {
      if (api_.callables[best_[at].callable].form != CallForm::fail_allocation) continue;
      Scenario candidate = best_;
      std::swap(candidate[at], candidate[at + 1]);
      for (ScenarioCall& call : candidate)
        for (Value& argument : call.arguments)
          if (std::cmp_equal(argument.variable, at + 1)) --argument.variable;
      for (std::int64_t& count = candidate[at + 1].arguments.front().number; count >= 0 && !take(candidate);)
        --count;
    }
  }

  void shrink_argument(std::size_t call, std::size_t at) {
    const Operand& parameter = api_.callables[best_[call].callable].parameters[at];
    Value& value = best_[call].arguments[at];
    const Attempt attempt = [&](Value plainer) {
      values_.fit(plainer, {best_[call].callable, at});
      if (plainer == value) return false;
      Scenario candidate = best_;
      candidate[call].arguments[at] = plainer;
      if (!serves(candidate)) return false;
      value = std::move(plainer); // in place, since callers refer to it
      return true;
    };
    if (value.is_null && parameter.shape == Shape::object) {
      for (int variable = static_cast<int>(call) - 1; variable >= 0 && value.is_null; --variable)
        attempt({.variable = variable});
    } else if (value.is_null) {
      if (parameter.shape != Shape::pointer) attempt({.text = "a"});
    } else if (parameter.length_of >= 0 || parameter.shape == Shape::output) {
      if (value != Value() && !attempt({}) && parameter.shape == Shape::output)
        attempt({.number = 1, .real = 1});
    } else if (parameter.shape != Shape::object) {
      shrink_value(value, parameter, attempt);
    }
  }

  Scenario best_;
  const Api& api_;
  ValueMaker& values_;
  const std::function<bool(const Scenario&)>& holds_;
  int attempts_ = 0;
};

} // namespace

Scenario with_fewest_calls(Scenario scenario, const Api& api, ValueMaker& values,
                           const std::function<bool(const Scenario&)>& holds) {
  return Shrinker(std::move(scenario), api, values, holds).with_fewest_calls();
}

Scenario shrunk(Scenario scenario, const Api& api, ValueMaker& values,
                const std::function<bool(const Scenario&)>& holds) {
  return Shrinker(std::move(scenario), api, values, holds).run();
}

} // namespace cmutate::writer
