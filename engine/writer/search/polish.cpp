#include "engine/writer/search/polish.hpp"

#include "engine/support/text.hpp"
#include "engine/writer/calls/roles.hpp"
#include "engine/writer/calls/text_shape.hpp"

#include <algorithm>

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

  Scenario run() {
    for_each_argument([&](std::size_t call, std::size_t at) { complete_text(call, at); });
    if (!counts_allocations(best_, api_)) observe_earlier_action();
    if (const std::optional<Reviewer::Error> error = reviewer_.first_error(best_)) {
      check_error(*error);
    } else {
      close_what_is_open();
      if (!check_error_in_argument() && !counts_allocations(best_, api_)) summarise();
    }
    make_values_distinct();
    add_second_item();
    make_documents_differ();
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

  bool take_text(std::size_t call, std::size_t at, std::string text) {
    Scenario candidate = best_;
    candidate[call].arguments[at].text = std::move(text);
    return candidate != best_ && take(candidate);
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

  void for_each_argument(const std::function<void(std::size_t, std::size_t)>& visit) const {
    for (std::size_t call = 0; call < best_.size(); ++call)
      for (std::size_t at = 0; at < best_[call].arguments.size(); ++at) visit(call, at);
  }

  void complete_text(std::size_t call, std::size_t at) {
    const Operand& parameter = callable_of(best_[call]).parameters[at];
    const auto text = [&] { return best_[call].arguments[at].text; };
    if (parameter.holds_text() && parameter.is_terminated() && parameter.is_written())
      take_text(call, at, balanced(text()));
    if (parameter.shape != Shape::scalar) return;
    // Code that is called at the start of a character reference need not look at that start.
    if (text().starts_with("a#")) take_text(call, at, text().replace(0, 1, "&"));
    if (verb_of(callable_of(best_[call])) != Verb::read) return;
    // A path whose last step is empty works only by accident.
    for (const char* step : {"/a\"", "/0\""}) take_text(call, at, replace_all(text(), "/\"", step));
    take_text(call, at, balanced(text()));
    for (std::size_t quotes = text().find("\"\""); quotes != std::string::npos;
         quotes = text().find("\"\"", quotes + 2))
      if (!take_text(call, at, text().insert(quotes + 1, "a")))
        take_text(call, at, text().insert(quotes + 1, "b"));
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

  /// Whether the last call ends something, and the message speaks of beginning it. That is no text to pin.
  bool blames_opener(Scenario calls, const ScenarioCall& teller) const {
    const Callable& failed = callable_of(calls.back());
    const std::vector<Scalar>& types = failed.parameters.back().scalars;
    const Enumerator* given =
        types.empty() ? nullptr : types.front().enumerator(calls.back().arguments.back().number);
    const std::vector<std::string> words =
        given != nullptr ? words_of_name(last_part(given->name)) : failed.words;
    calls.push_back(teller);
    const std::string message = to_lower(result_of(calls, calls.size() - 1).value_or(Value()).text);
    return std::ranges::count(words, "end") > 0 && contains(message, "begin") && !contains(message, "end");
  }

  /// Ends the test at the error if it can, and in any case makes it say that there is one.
  void check_error(const Reviewer::Error& error) {
    ScenarioCall teller = error_teller(best_, error.check.arguments[0].variable).value_or(error.check);
    const bool is_returned = has_failed(error.call);
    Scenario up_to_error(best_.begin(), best_.begin() + error.call + 1);
    if (blames_opener(up_to_error, teller)) teller = error.check;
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
    return Summary{calls,
                   {says_little ? 0 : -worth_after(calls[action], callable), is_second_choice ? 1 : 0,
                    callable.has_word({"value", "text"}) ? 0 : shown->text.size(), callable.words.size()}};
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
  }

  /// Where all names are "a" and all items 1, a check cannot tell one from another.
  void make_values_distinct() {
    char letter = 'a';
    for_each_argument([&](std::size_t call, std::size_t at) {
      if (best_[call].arguments[at].text == "a" &&
          callable_of(best_[call]).parameters[at].shape == Shape::scalar &&
          (letter == 'a' || take_text(call, at, {letter})))
        ++letter;
      vary_text(call, at);
      vary_items(call, at);
      start_output_differently(call, at);
    });
  }

  void vary_text(std::size_t call, std::size_t at) {
    std::string text = best_[call].arguments[at].text;
    // A hex escape would swallow an "a" after it, unless the literal were split.
    if (std::ranges::any_of(text, [](unsigned char byte) { return byte > '~'; }))
      std::ranges::replace(text, 'a', 'x');
    if (text == R"(["a","a"])") text = R"(["x","y"])";
    if (text.starts_with("[1,1"))
      for (std::size_t item = 1; item < 9 && contains(text, ",1"); ++item)
        text[text.find(",1") + 1] = static_cast<char>('1' + item);
    take_text(call, at, std::move(text));
  }

  void vary_items(std::size_t call, std::size_t at) {
    const std::vector<Value> items = best_[call].arguments[at].items;
    if (items.size() < 2 || std::ranges::count(items, items.front()) < std::ssize(items) ||
        (items.front().number != 1 && items.front().real != 1 && items.front().text != "a"))
      return;
    Scenario candidate = best_;
    for (int step = 0; Value & item : candidate[call].arguments[at].items) {
      item.number *= ++step;
      item.real *= step;
      if (item.text == "a") item.text[0] = static_cast<char>('a' + step - 1);
    }
    take(std::move(candidate));
  }

  /// An output that starts as what is expected does not show that the call has set it.
  void start_output_differently(std::size_t call, std::size_t at) {
    const Operand& parameter = callable_of(best_[call]).parameters[at];
    if (parameter.shape != Shape::output || best_[call].arguments[at] != Value() || has_failed(call) ||
        !parameter.scalars.front().enumerators.empty() || parameter.scalars.front().is_textual())
      return;
    const auto stays_zero = [&](const Observation& seen) {
      return std::cmp_equal(seen.call, call) && std::cmp_equal(seen.source, at) && seen.value == Value();
    };
    Scenario candidate = best_;
    candidate[call].arguments[at] = {.number = 1, .real = 1};
    if (std::ranges::any_of(run_(best_).observations(), stays_zero) &&
        std::ranges::any_of(run_(candidate).observations(), stays_zero))
      take(std::move(candidate));
  }

  /// With one item, a test cannot tell the last from the first.
  void add_second_item() {
    const auto asks_for_last = [&](const ScenarioCall& it) {
      return only_looks(callable_of(it)) && callable_of(it).has_word({"last", "back"}) &&
             callable_of(it).result.shape == Shape::object;
    };
    if (std::ranges::none_of(best_, asks_for_last)) return;
    for (std::size_t call = 0; call < best_.size(); ++call) {
      if (verb_of(callable_of(best_[call])) != Verb::read || best_[call].arguments.empty()) continue;
      const std::size_t at = best_[call].arguments.size() - 1;
      const std::string text = best_[call].arguments[at].text;
      if (text == "[1]") take_text(call, at, "[1,2]");
      if (text.starts_with("<a") && !contains(text, "<b") && !take_text(call, at, "<a/><b/>"))
        take_text(call, at, text + "<b/>");
    }
  }

  /// A call that combines two documents with the same values shows little of what it does.
  void make_documents_differ() {
    const ScenarioCall action = best_[last_action(best_, api_)];
    if (verb_of(callable_of(action)) != Verb::store || action.arguments.size() != 2) return;
    const int first = action.arguments[0].variable;
    const int second = action.arguments[1].variable;
    if (first < 0 || second < 0 || best_[first].arguments.empty() || best_[second].arguments.empty()) return;
    const auto text_of = [&](int call) { return best_[call].arguments.front().text; };
    if (text_of(first) == text_of(second)) take_text(first, 0, replace_all(text_of(first), ":null", ":1"));
    if (contains(text_of(first), "1")) take_text(second, 0, replace_all(text_of(second), ":1}", ":2}"));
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

Scenario polished(Scenario scenario, const Api& api, const Reviewer& reviewer, const Reviewer::Runner& run,
                  const std::function<bool(const Scenario&)>& holds) {
  return Polisher(std::move(scenario), api, reviewer, run, holds).run();
}

} // namespace cmutate::writer
