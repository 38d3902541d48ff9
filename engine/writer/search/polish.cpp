#include "engine/writer/search/polish.hpp"

#include "engine/support/text.hpp"
#include "engine/writer/calls/roles.hpp"
#include "engine/writer/calls/text_shape.hpp"
#include "engine/writer/search/polish_values.hpp"

#include <algorithm>
#include <numeric>

namespace cmutate::writer {
namespace {

constexpr std::size_t longest_summary = 60;
constexpr std::size_t most_summary_bytes = 16;

/// How much a call tells a reader about its object. 0 if it is of no use for that.
int worth_as_summary(const Callable& callable) {
  const std::vector<Operand>& parameters = callable.parameters;
  const bool has_buffer = parameters.size() == 3 && parameters[1].is_buffer() && parameters[1].holds_bytes();
  if (!only_looks(callable) || tells_error(callable) || result_after_error(callable)) return 0;
  if (shows_object(callable) && (has_buffer || (parameters.size() == 1 && callable.result.holds_text())))
    return 4;
  if (parameters.size() > 1 ||
      (callable.result.shape != Shape::scalar && callable.result.shape != Shape::container))
    return 0;
  if (callable.result.holds_text()) return callable.form == CallForm::field ? 0 : 3;
  return callable.form == CallForm::field ? 1 : 2;
}

class Polisher {
public:
  Polisher(Scenario scenario, const Api& api, const Reviewer& reviewer, const Reviewer::Runner& run,
           const std::function<bool(const Scenario&)>& holds)
      : best_(std::move(scenario)), api_(api), reviewer_(reviewer), run_(run), holds_(holds) {}

  Scenario run(std::span<const std::string> known_texts) {
    best_ = with_whole_texts(best_, api_, holds_);
    fill_before_clearing();
    add_comments_for_declarations();
    compare_with_a_twin();
    if (!counts_allocations(best_, api_)) observe_earlier_action();
    if (const std::optional<Reviewer::Error> error = reviewer_.first_error(best_)) {
      check_error(*error);
    } else {
      close_what_is_open();
      if (!check_error_in_argument() && !counts_allocations(best_, api_)) summarise();
    }
    add_second_item();
    best_ = with_telling_values(best_, api_, known_texts, run_, holds_);
    show_briefly();
    if (Scenario ordered = with_objects_made_late(best_, api_); ordered != best_) take(std::move(ordered));
    return best_;
  }

private:
  const Callable& callable_of(const ScenarioCall& call) const { return api_.callables[call.callable]; }

  bool take(Scenario candidate) {
    if (!is_well_formed(candidate, api_) || !holds_(candidate)) return false;
    best_ = std::move(candidate);
    return true;
  }

  /// What the call has returned. Empty unless all calls ran cleanly.
  std::optional<Value> result_of(const Scenario& scenario, std::size_t call) const {
    const ScenarioRun run = run_(scenario);
    return run.is_clean() ? run.result_of(static_cast<int>(call)) : std::nullopt;
  }

  bool has_failed(std::size_t call) const {
    const std::optional<Value> result = result_of(best_, call);
    return result && is_failure(*result, callable_of(best_[call]));
  }

  /// To clear an empty object shows nothing, so what is put into it afterwards is also put into it before.
  void fill_before_clearing() {
    const int action = last_action(best_, api_);
    if (action < 2 || !callable_of(best_[action - 1]).has_word({"clear", "reset"}) ||
        !callable_of(best_[action - 2]).constructs() || !best_[action - 1].uses(action - 2) ||
        objects_taken_by(callable_of(best_[action])) != 1 || !best_[action].uses(action - 2))
      return;
    Scenario filling{best_[action]};
    if (const std::optional<ScenarioCall> closer = closer_of(best_[action], api_)) filling.push_back(*closer);
    take(with_calls(best_, action - 1, filling));
  }

  /// Markup allows a declaration only at its start, and a comment anywhere.
  void add_comments_for_declarations() {
    for (int call = 0; call < std::ssize(best_); ++call) {
      std::vector<std::string> words = callable_of(best_[call]).words;
      if (verb_of(callable_of(best_[call])) != Verb::add || std::ranges::count(words, "declaration") == 0)
        continue;
      std::ranges::replace(words, std::string("declaration"), std::string("comment"));
      const auto twin = std::ranges::find(api_.callables, words, &Callable::words);
      if (twin == api_.callables.end()) continue;
      Scenario candidate = best_;
      candidate[call].callable = static_cast<std::uint32_t>(twin - api_.callables.begin());
      take(std::move(candidate));
    }
  }

  /// An object that is compared with itself would be equal by its address alone.
  void compare_with_a_twin() {
    const ScenarioCall& last = best_.back();
    if (verb_of(callable_of(last)) != Verb::compare || last.arguments.size() < 2 ||
        last.arguments[0].variable < 0 || last.arguments[0] != last.arguments[1])
      return;
    std::vector<int> setup(best_.size() - 1);
    std::iota(setup.begin(), setup.end(), 0);
    Scenario twice = with_repeated_calls(best_, setup.size(), setup);
    twice.back().arguments[1].variable += static_cast<int>(setup.size());
    take(std::move(twice));
  }

  /// With one item, a test cannot tell the last from the first.
  void add_second_item() {
    const auto asker = std::ranges::find_if(best_, [&](const ScenarioCall& it) {
      return only_looks(callable_of(it)) && callable_of(it).has_word({"last", "back"}) &&
             callable_of(it).result.shape == Shape::object;
    });
    if (asker == best_.end()) return;
    std::vector<int> adders;
    for (int call = 0; call < asker - best_.begin(); ++call) {
      const std::vector<Value>& given = best_[call].arguments;
      const std::vector<Operand>& parameters = callable_of(best_[call]).parameters;
      if (const auto text = std::ranges::find_if(parameters, &Operand::holds_text);
          verb_of(callable_of(best_[call])) == Verb::read && text != parameters.end()) {
        Scenario longer = best_;
        std::string& document = longer[call].arguments[text - parameters.begin()].text;
        document = with_second_item(document);
        take(std::move(longer));
        return;
      }
      if (verb_of(callable_of(best_[call])) == Verb::add && given.size() > 1) adders.push_back(call);
    }
    // Right after an item is added to its object, the call is only there to show that item.
    if (adders.size() != 1 ||
        (&best_[adders[0] + 1] == &*asker && asker->uses(best_[adders[0]].arguments[0].variable)))
      return;
    if (const int item = best_[adders[0]].arguments.back().variable; item >= 0)
      adders.insert(adders.begin(), item);
    take(with_repeated_calls(best_, adders.back() + 1, adders));
  }

  void close_what_is_open() {
    Scenario closers = reviewer_.missing_closers(best_);
    if (closers.empty()) return;
    std::size_t end = best_.size();
    while (end > 1 && only_looks(callable_of(best_[end - 1]))) --end;
    const auto closes_with = [&](const Scenario& calls) {
      Scenario closed = with_calls(best_, end, calls);
      return !reviewer_.first_error(closed) && take(std::move(closed));
    };
    if (closes_with(closers)) return;
    // The last key of a map needs a value first.
    const auto key = std::ranges::find_if(best_, [&](const ScenarioCall& it) {
      return it.arguments.size() == 2 && it.arguments[0] == closers.front().arguments[0] &&
             !it.arguments[1].text.empty();
    });
    if (key == best_.end()) return;
    closers.insert(closers.begin(), *key);
    closers.front().arguments[1].text = "a";
    closes_with(closers);
  }

  /// The call that says best which error the object has met.
  std::optional<ScenarioCall> error_teller(const Scenario& scenario, int object) const {
    std::optional<std::uint32_t> best;
    const auto rank = [&](std::uint32_t it) {
      return std::pair(!api_.callables[it].result.holds_text(), api_.callables[it].uses);
    };
    for (std::uint32_t each = 0; each < api_.callables.size(); ++each)
      if (tells_error(api_.callables[each]) &&
          api_.fits(callable_of(scenario[object]).result, api_.callables[each].parameters[0]) &&
          (!best || rank(each) > rank(*best)))
        best = each;
    if (!best) return std::nullopt;
    return ScenarioCall{*best, {{.variable = object}}};
  }

  /// Ends the test at the error if it can, and in any case makes it say that there is one.
  void check_error(const Reviewer::Error& error) {
    ScenarioCall teller = error_teller(best_, error.check.arguments[0].variable).value_or(error.check);
    const bool is_returned = has_failed(error.call);
    Scenario up_to_error(best_.begin(), best_.begin() + error.call + 1);
    Scenario told = up_to_error;
    told.push_back(teller);
    if (blames_other_step(result_of(told, error.call + 1).value_or(Value()).text, up_to_error.back(), api_))
      teller = error.check;
    if (is_returned && take(up_to_error)) return;
    up_to_error.push_back(teller);
    if (take(up_to_error) || is_returned || std::ranges::count(best_, teller) > 0) return;
    take(with_calls(best_, error.call + 1, {last_action(best_, api_) > error.call ? error.check : teller}));
  }

  /// For a failed call that leaves the cause in a struct. True if the last action has failed.
  bool check_error_in_argument() {
    const int action = last_action(best_, api_);
    if (!has_failed(action)) return false;
    for (const ScenarioCall failed = best_[action]; const Value& argument : failed.arguments) {
      const auto teller = argument.variable < 0 ? std::nullopt : error_teller(best_, argument.variable);
      if (!teller || std::ranges::count(best_, *teller) > 0) continue;
      Scenario told = with_calls(best_, action + 1, {*teller});
      if (const std::optional<Value> error = result_of(told, action + 1);
          error && is_failure(*error, callable_of(*teller)))
        take(std::move(told));
    }
    return true;
  }

  /// What has read an escape is best seen as it is, since a writer may put the escape back.
  int worth_after(const ScenarioCall& action, const Callable& observer) const {
    const bool decodes = verb_of(callable_of(action)) == Verb::read &&
                         std::ranges::any_of(action.arguments, [](const Value& it) {
                           return it.text.starts_with('"') && contains(it.text, "\\");
                         });
    return decodes && shows_object(observer) ? std::min(worth_as_summary(observer), 2)
                                             : worth_as_summary(observer);
  }

  struct Summary {
    Scenario scenario;
    /// The lowest is the best.
    std::tuple<int, int, std::size_t, std::size_t> rank;
  };

  /// `calls`, and one that shows an object which `action` has made or changed. Empty if it shows nothing of
  /// that.
  std::optional<Summary> summary_by(Scenario calls, int action, int object, std::uint32_t observer) const {
    const Callable& callable = api_.callables[observer];
    calls.push_back({observer, std::vector<Value>(callable.parameters.size())});
    calls.back().arguments.front().variable = object;
    const bool has_buffer = callable.parameters.size() > 1;
    if (has_buffer) calls.back().arguments[1].text.resize(most_summary_bytes);
    const std::optional<Value> shown = result_of(calls, calls.size() - 1);
    if (!shown || shown->is_null || !can_be_stated(*shown) || shown->text.size() > longest_summary ||
        (has_buffer && shown->number <= 0))
      return std::nullopt;
    if (has_buffer && callable.parameters[1].scalars.front().kind != ScalarKind::character)
      calls.back().arguments[1].text.resize(std::min<std::size_t>(shown->number, most_summary_bytes));
    if (const Scenario without = without_call(calls, action, api_);
        object != action && !without.empty() && result_of(without, without.size() - 1) == shown)
      return std::nullopt;
    // What a call has added says more than where it has put that.
    const bool is_second_choice = (object == action) != (verb_of(callable_of(calls[action])) == Verb::add);
    const bool says_little = callable.result.holds_text() && shown->text.empty();
    // A buffer takes a line of its own.
    const std::size_t size = has_buffer ? longest_summary : shown->text.size();
    return Summary{calls,
                   {says_little ? 0 : -worth_after(calls[action], callable), is_second_choice ? 1 : 0,
                    callable.has_word({"value", "text", "scalar"}) ? 0 : size, callable.words.size()}};
  }

  /// For the part of an object that a call such as `last_child` gives.
  std::vector<Summary> summaries_of_part(Scenario calls, int object, std::uint32_t getter) const {
    calls.push_back({getter, {{.variable = object}}});
    std::vector<Summary> all = summaries_after(calls, static_cast<int>(calls.size()) - 1);
    std::erase_if(
        all, [&](const Summary& each) { return !callable_of(each.scenario.back()).result.holds_text(); });
    for (Summary& each : all) std::get<1>(each.rank) = 2;
    return all;
  }

  /// The best first.
  std::vector<Summary> summaries_after(const Scenario& calls, int action) const {
    std::vector<int> objects;
    if (!run_(calls).aliases[action] || only_looks(callable_of(calls[action]))) objects.push_back(action);
    for (std::size_t at = 0; at < calls[action].arguments.size() && !only_looks(callable_of(calls[action]));
         ++at)
      if (calls[action].arguments[at].variable >= 0 && !callable_of(calls[action]).parameters[at].is_const)
        objects.push_back(calls[action].arguments[at].variable);
    std::vector<Summary> all;
    for (std::uint32_t observer = 0; observer < api_.callables.size(); ++observer)
      for (const int object : objects) {
        const Callable& callable = api_.callables[observer];
        if (callable.parameters.empty() ||
            !api_.fits(callable_of(calls[object]).result, callable.parameters[0]))
          continue;
        if (std::optional<Summary> summary =
                worth_as_summary(callable) > 0 ? summary_by(calls, action, object, observer) : std::nullopt)
          all.push_back(std::move(*summary));
        if (object != action && verb_of(callable_of(calls[action])) == Verb::add &&
            callable.parameters.size() == 1 && only_looks(callable) && callable.has_word({"last"}))
          std::ranges::move(summaries_of_part(calls, object, observer), std::back_inserter(all));
      }
    std::ranges::stable_sort(all, {}, &Summary::rank);
    return all;
  }

  /// Where a look at its object shows what an earlier action has done, the later ones are beside the point.
  void observe_earlier_action() {
    for (int action = 0; action < last_action(best_, api_); ++action) {
      if (only_looks(callable_of(best_[action]))) continue;
      std::vector<Summary> all = summaries_after({best_.begin(), best_.begin() + action + 1}, action);
      if (!all.empty() && take(std::move(all.front().scenario))) return;
    }
  }

  /// An object such as a handle or an iterator may have nothing to show but a pointer, which may be null.
  void show_what_handle_holds() {
    const Operand& handle = callable_of(best_.back()).result;
    std::vector<std::uint32_t> getters;
    for (std::uint32_t each = 0; each < api_.callables.size() && handle.passing == Passing::value; ++each)
      if (const Callable& getter = api_.callables[each];
          only_looks(getter) && getter.parameters.size() == 1 && api_.fits(handle, getter.parameters[0]) &&
          getter.result.shape == Shape::object && getter.result.passing == Passing::pointer)
        getters.push_back(each);
    // A pointer to a base class is null only if the handle is empty.
    const auto base = std::ranges::min_element(getters, {}, [&](std::uint32_t it) {
      return api_.class_of(api_.callables[it].result.class_key).bases.size();
    });
    if (base == getters.end()) return;
    Scenario shown = best_;
    shown.push_back({*base, {{.variable = static_cast<int>(best_.size()) - 1}}});
    if (result_of(shown, best_.size()).value_or(Value()).is_null) take(std::move(shown));
  }

  /// Puts one telling call in place of those that look at the objects, or else adds one after them.
  void summarise() {
    Scenario actions = best_;
    while (actions.size() > 1 && only_looks(callable_of(actions.back()))) actions.pop_back();
    const int present =
        actions.size() < best_.size() ? worth_after(actions.back(), callable_of(best_.back())) : -1;
    for (Summary& summary : summaries_after(actions, last_action(best_, api_)))
      if (const int worth = -std::get<0>(summary.rank); worth >= present && take(std::move(summary.scenario)))
        return;
    const int last = static_cast<int>(best_.size()) - 1;
    if (present < 0 || callable_of(best_.back()).result.shape != Shape::object || has_failed(last)) return;
    for (Summary& summary : summaries_after(best_, last))
      if (take(std::move(summary.scenario))) return;
    show_what_handle_holds();
  }

  /// Of the functions that show an object alike, the one with the least layout.
  void show_briefly() {
    const std::size_t last = best_.size() - 1;
    const Callable& shower = callable_of(best_.back());
    if (!shows_object(shower) || shower.parameters.size() > 1 || !shower.result.holds_text()) return;
    const auto size_in = [&](const Scenario& calls) {
      return result_of(calls, last).value_or(Value()).text.size();
    };
    for (std::uint32_t other = 0; other < api_.callables.size(); ++other) {
      const Callable& each = api_.callables[other];
      if (!each.name.starts_with(shower.name) || !shows_object(each) || each.parameters.size() > 1 ||
          !each.result.holds_text())
        continue;
      Scenario candidate = best_;
      candidate.back().callable = other;
      if (is_well_formed(candidate, api_) && size_in(candidate) < size_in(best_)) take(std::move(candidate));
    }
  }

  Scenario best_;
  const Api& api_;
  const Reviewer& reviewer_;
  const Reviewer::Runner& run_;
  const std::function<bool(const Scenario&)>& holds_;
};

} // namespace

Scenario polished(Scenario scenario, const Api& api, const Reviewer& reviewer,
                  std::span<const std::string> known_texts, const Reviewer::Runner& run,
                  const std::function<bool(const Scenario&)>& holds) {
  return Polisher(std::move(scenario), api, reviewer, run, holds).run(known_texts);
}

} // namespace cmutate::writer
