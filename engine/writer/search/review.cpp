#include "engine/writer/search/review.hpp"

#include "engine/writer/calls/roles.hpp"
#include "engine/writer/calls/text_shape.hpp"
#include "engine/writer/search/difference.hpp"

#include <algorithm>
#include <numeric>
#include <set>

namespace cmutate::writer {
namespace {

constexpr int most_readable_calls = 8;
constexpr std::size_t most_characters = 80;
constexpr std::size_t longest_error_message = 50;
constexpr std::int64_t most_allocations_before_failure = 5;

bool uses(const ScenarioCall& call, int object) {
  return std::ranges::count(call.arguments, object, &Value::variable) > 0;
}

/// By call, whether it has thrown or its result says that it has failed.
std::vector<bool> failed_calls(const Scenario& scenario, const ScenarioRun& run, const Api& api) {
  std::vector<bool> failed(scenario.size());
  for (const Observation& seen : run.observations())
    if (seen.call >= 0 && seen.call < std::ssize(scenario) &&
        (seen.source == Observation::exception ||
         (seen.source == Observation::result &&
          is_failure(seen.value, api.callables[scenario[seen.call].callable]))))
      failed[seen.call] = true;
  return failed;
}

/// Whether the pointer came from a call on the other object, and the test does not free it.
bool is_part_of(int part, int whole, const Scenario& scenario, const ScenarioRun& run, const Api& api) {
  const ScenarioCall& maker = scenario[part];
  if (maker.arguments.empty() || maker.arguments.front().variable < 0 ||
      api.callables[maker.callable].result.passing != Passing::pointer ||
      std::ranges::count(run.releases, part) > 0)
    return false;
  const int source = maker.arguments.front().variable;
  return source == whole || is_part_of(source, whole, scenario, run, api);
}

/// Such a use escapes the sanitizers where the library has a memory pool.
bool uses_discarded_object(const Scenario& scenario, const ScenarioRun& run, const Api& api) {
  for (int at = 0; at < std::ssize(scenario); ++at) {
    const Callable& callable = api.callables[scenario[at].callable];
    if (scenario[at].arguments.empty() || (!discards(callable) && verb_of(callable) != Verb::read)) continue;
    const int owner = scenario[at].arguments.front().variable;
    for (int object = 0; object < at; ++object) {
      const auto uses_it = [&](const ScenarioCall& later) { return uses(later, object); };
      const int named = discards(callable) ? scenario[at].arguments.back().variable : owner;
      const bool is_named =
          named != owner && (object == named || is_part_of(object, named, scenario, run, api));
      const bool ends_all_parts = !discards(callable) || scenario[at].arguments.size() == 1;
      if ((is_named || (named != owner && run.aliases[object]) ||
           (ends_all_parts && is_part_of(object, owner, scenario, run, api))) &&
          std::ranges::any_of(std::span(scenario).subspan(at + 1), uses_it))
        return true;
    }
  }
  return false;
}

/// As in comparing a tree with one of its own branches.
bool mixes_part_and_whole(const ScenarioCall& call, const Scenario& scenario, const ScenarioRun& run,
                          const Api& api) {
  const Callable& callable = api.callables[call.callable];
  if (callable.form != CallForm::function || verb_of(callable) == Verb::remove ||
      (!callable.parameters.empty() && callable.parameters.front().name == "parent"))
    return false;
  for (const Value& part : call.arguments)
    for (const Value& whole : call.arguments)
      if (part.variable >= 0 && whole.variable >= 0 &&
          is_part_of(part.variable, whole.variable, scenario, run, api))
        return true;
  return false;
}

/// Null is the point of a test only in its last action, and only where a real value could have been made.
bool passes_needless_null(const ScenarioCall& call, const Callable& callable, bool is_setup) {
  for (std::size_t at = 0; at < call.arguments.size(); ++at)
    if (const Operand& parameter = callable.parameters[at];
        call.arguments[at].is_null && !parameter.gets_null && (is_setup || parameter.shape == Shape::pointer))
      return true;
  return false;
}

bool reads_malformed_text(const ScenarioCall& call, const Callable& callable) {
  for (std::size_t at = 0; at < call.arguments.size(); ++at)
    if (const Operand& parameter = callable.parameters[at];
        parameter.holds_text() && parameter.scalars.front().kind != ScalarKind::integer &&
        is_malformed(call.arguments[at].text))
      return verb_of(callable) == Verb::read;
  return false;
}

/// Whether the call gets an object that only refers to another, or changes one through a second name.
bool uses_detour(const ScenarioCall& call, const Scenario& scenario, const ScenarioRun& run, const Api& api) {
  const Callable& callable = api.callables[call.callable];
  return callable.form != CallForm::field && std::ranges::any_of(call.arguments, [&](const Value& argument) {
           return argument.variable >= 0 &&
                  ((run.aliases[argument.variable] && !only_looks(callable)) ||
                   api.callables[scenario[argument.variable].callable].has_word({"reference"}));
         });
}

/// The flags and links of a struct that a C library makes and frees.
bool is_inner_field(const Callable& callable, const Api& api) {
  if (callable.form != CallForm::field || api.is_cxx ||
      api.class_of(callable.parameters.front().class_key).releaser.empty())
    return false;
  return callable.result.passing == Passing::pointer ||
         (callable.has_word({"type", "flags", "refcount"}) &&
          callable.result.scalars.front().kind == ScalarKind::integer);
}

/// A difference between two objects is only for the first of them, and is no data in its own right.
bool misapplies_difference(const ScenarioCall& call, const Scenario& scenario, const Api& api) {
  if (only_looks(api.callables[call.callable])) return false;
  return std::ranges::any_of(call.arguments, [&](const Value& argument) {
    if (argument.variable < 0) return false;
    const ScenarioCall& maker = scenario[argument.variable];
    const Callable& making = api.callables[maker.callable];
    return making.has_word({"patch", "patches", "diff", "delta"}) && verb_of(making) == Verb::make &&
           maker.arguments.size() > 1 &&
           (verb_of(api.callables[call.callable]) != Verb::store ||
            call.arguments.front() != maker.arguments.front());
  });
}

/// Whether it replaces or removes an item that was never put into the parent.
bool takes_foreign_child(int at, const Scenario& scenario, const ScenarioRun& run, const Api& api) {
  const Callable& callable = api.callables[scenario[at].callable];
  if (callable.parameters.size() < 2 || callable.parameters[0].name != "parent" ||
      !callable.has_word({"replace", "detach", "remove", "delete"}))
    return false;
  const int parent = scenario[at].arguments[0].variable;
  const int child = scenario[at].arguments[1].variable;
  return parent >= 0 && child >= 0 && !is_part_of(child, parent, scenario, run, api) &&
         std::ranges::none_of(std::span(scenario).first(at), [&](const ScenarioCall& it) {
           return uses(it, child) && it.arguments.front().variable == parent &&
                  verb_of(api.callables[it.callable]) == Verb::add;
         });
}

/// Whether it changes or stores an item that belongs to an object of which it is not told.
bool takes_attached_item(int at, const Scenario& scenario, const ScenarioRun& run, const Api& api) {
  const Callable& callable = api.callables[scenario[at].callable];
  if (callable.form != CallForm::function || callable.parameters.size() < 2) return false;
  for (std::size_t position = 0; position < callable.parameters.size(); ++position) {
    const int item = scenario[at].arguments[position].variable;
    const bool is_stored =
        position > 0 ? !callable.parameters[position].is_const : callable.has_word({"apply", "merge"});
    for (int whole = 0; is_stored && item >= 0 && whole < item; ++whole)
      if (!scenario[item].arguments.empty() && scenario[item].arguments.front().variable == whole &&
          is_part_of(item, whole, scenario, run, api) &&
          verb_of(api.callables[scenario[item].callable]) == Verb::add && !uses(scenario[at], whole))
        return true;
  }
  return false;
}

/// In a library of objects, a setter that takes none changes the settings of all later tests.
bool changes_global_setting(const Callable& callable, const Api& api) {
  return callable.form == CallForm::function && callable.has_word({"set"}) &&
         callable.result.shape == Shape::nothing &&
         std::ranges::none_of(
             callable.parameters,
             [](const Operand& it) { return it.shape == Shape::object || it.is_written(); }) &&
         std::ranges::any_of(api.callables,
                             [](const Callable& it) { return it.form == CallForm::constructor; });
}

/// Whether an object is shown with a bracket or tag left open, which none of the inputs has.
bool shows_unfinished_text(const Scenario& scenario, const ScenarioRun& run, const Api& api) {
  const auto is_unbalanced = [](const Value& value) { return balanced(value.text) != value.text; };
  return std::ranges::none_of(
             scenario,
             [&](const ScenarioCall& call) { return std::ranges::any_of(call.arguments, is_unbalanced); }) &&
         std::ranges::any_of(run.observations(), [&](const Observation& seen) {
           return seen.source == Observation::result && std::cmp_less(seen.call, scenario.size()) &&
                  shows_object(api.callables[scenario[seen.call].callable]) && is_unbalanced(seen.value);
         });
}

/// Whether it makes or copies an object for the side effect alone.
bool wastes_object(int at, const Scenario& scenario, const Api& api) {
  const Callable& callable = api.callables[scenario[at].callable];
  return (verb_of(callable) == Verb::make || verb_of(callable) == Verb::copy) &&
         callable.result.passing == Passing::pointer &&
         std::ranges::none_of(scenario, [&](const ScenarioCall& call) { return uses(call, at); });
}

/// Whether a call after the last action looks at what that one should only have read.
bool looks_at_input(const Scenario& scenario, int action, const Api& api) {
  const Callable& callable = api.callables[scenario[action].callable];
  if (callable.form != CallForm::function || callable.result.shape != Shape::object ||
      (verb_of(callable) != Verb::make && verb_of(callable) != Verb::copy))
    return false;
  return std::ranges::any_of(std::span(scenario).subspan(action + 1), [&](const ScenarioCall& look) {
    return !look.arguments.empty() && look.arguments.front().variable >= 0 &&
           uses(scenario[action], look.arguments.front().variable);
  });
}

/// Whether some of its objects never meet the others.
bool has_unrelated_parts(const Scenario& scenario, const Api& api) {
  std::vector<int> part(scenario.size());
  std::iota(part.begin(), part.end(), 0);
  std::set<int> parts;
  for (std::size_t at = 0; at < scenario.size(); ++at)
    for (const Value& argument : scenario[at].arguments)
      if (argument.variable >= 0) std::ranges::replace(part, int{part[argument.variable]}, int{part[at]});
  for (std::size_t at = 0; at < scenario.size(); ++at)
    if (const Callable& callable = api.callables[scenario[at].callable];
        callable.result.shape != Shape::nothing)
      parts.insert(part[at]);
  return parts.size() > 1 && std::ranges::any_of(scenario, [](const ScenarioCall& call) {
           return std::ranges::any_of(call.arguments, [](const Value& it) { return it.variable >= 0; });
         });
}

/// What an object has written before an error may end anywhere.
bool shows_broken_output(const Scenario& scenario, const ScenarioRun& run, int error, const Api& api) {
  return std::ranges::any_of(run.observations(), [&](const Observation& seen) {
    if (seen.call <= error || seen.call >= std::ssize(scenario)) return false;
    const Callable& callable = api.callables[scenario[seen.call].callable];
    const bool is_whole =
        std::ranges::all_of(seen.value.text, [](unsigned char it) { return std::isalnum(it) != 0; });
    return only_looks(callable) && !tells_error(callable) && !result_after_error(callable) &&
           !(shows_object(callable) && is_whole);
  });
}

/// A run of one character is as quick to read as one.
std::size_t characters_in(const Scenario& scenario) {
  std::size_t count = 0;
  for (const ScenarioCall& call : scenario)
    for (const Value& argument : call.arguments)
      for (std::size_t at = 0; at < argument.text.size(); ++at)
        count += at == 0 || argument.text[at] != argument.text[at - 1] ? 1 : 0;
  return count;
}

} // namespace

Reviewer::Reviewer(const Api& api, Runner run) : api_(api), run_(std::move(run)) {
  for (std::uint32_t callable = 0; callable < api.callables.size(); ++callable)
    if (result_after_error(api.callables[callable]))
      error_tests_.push_back(callable);
    else if (!kind_tested_by(api.callables[callable]).empty())
      kind_tests_.push_back(callable);
}

bool Reviewer::takes(std::uint32_t callable, const Scenario& scenario, int object) const {
  return object >= 0 &&
         api_.fits(api_.callables[scenario[object].callable].result, api_.callables[callable].parameters[0]);
}

std::optional<bool> Reviewer::answer(Scenario scenario, int before_call, const ScenarioCall& question) const {
  scenario.resize(before_call);
  scenario.push_back(question);
  for (const Observation& seen : run_(scenario).observations())
    if (seen.call == before_call && seen.source == Observation::result) return seen.value.number != 0;
  return std::nullopt;
}

std::string Reviewer::kind_of(const Scenario& scenario, int call, int object) const {
  std::string kind;
  for (const std::uint32_t test : kind_tests_) {
    if (!takes(test, scenario, object)) continue;
    const Callable& callable = api_.callables[test];
    // `array_is_empty` refines what `is_array` has said.
    const bool refines = !kind.empty() && callable.has_word({kind});
    if ((kind.empty() || refines) && answer(scenario, call, {test, {{.variable = object}}}) == true)
      kind.insert(0, kind_tested_by(callable) + (refines ? " " : ""));
  }
  return kind;
}

bool Reviewer::takes_wrong_kind(const Scenario& scenario, int call) const {
  const Callable& callable = api_.callables[scenario[call].callable];
  const std::vector<Operand>& parameters = callable.parameters;
  // A parameter's name alone, such as `object`, may mean no kind at all.
  for (std::size_t at = 0; at < parameters.size(); ++at)
    for (const int object = scenario[call].arguments[at].variable; const std::uint32_t test : kind_tests_)
      if (takes(test, scenario, object) && callable.has_word({parameters[at].name}) &&
          kind_tested_by(api_.callables[test]) == parameters[at].name &&
          answer(scenario, call, {test, {{.variable = object}}}) == false)
        return true;
  return false;
}

std::optional<Reviewer::Error> Reviewer::first_error(const Scenario& scenario) const {
  for (int call = 0; call < std::ssize(scenario); ++call) {
    if (scenario[call].arguments.empty() || only_looks(api_.callables[scenario[call].callable])) continue;
    const int object = scenario[call].arguments.front().variable;
    for (const std::uint32_t test : error_tests_)
      if (const ScenarioCall check{test, {{.variable = object}}};
          takes(test, scenario, object) &&
          answer(scenario, call + 1, check) == result_after_error(api_.callables[test]))
        return Error{call, check};
  }
  return std::nullopt;
}

Scenario Reviewer::missing_closers(const Scenario& scenario) const {
  Scenario closers;
  for (const ScenarioCall& call : scenario)
    if (!closers.empty() && closes(call, closers.front(), api_))
      closers.erase(closers.begin());
    else if (const std::optional<ScenarioCall> closer = closer_of(call, api_))
      closers.insert(closers.begin(), *closer);
  return closers;
}

Reviewer::Flaws Reviewer::misuse_in(const Scenario& scenario, const ScenarioRun& run) const {
  Flaws flaws;
  const std::vector<bool> failed = failed_calls(scenario, run, api_);
  // A look that fails is the point of its test.
  const bool ends_in_failed_look = failed.back() && shows_object(api_.callables[scenario.back().callable]);
  const int action =
      ends_in_failed_look ? static_cast<int>(scenario.size()) - 1 : last_action(scenario, api_);
  const std::optional<Error> error = first_error(scenario);
  int actions_after_error = 0;
  for (int at = 0; at < std::ssize(scenario); ++at) {
    const ScenarioCall& call = scenario[at];
    const Callable& callable = api_.callables[call.callable];
    const bool is_setup = at < action;
    if (error && at > error->call && !only_looks(callable) && uses(call, error->check.arguments[0].variable))
      ++actions_after_error;
    if (is_setup && failed[at] && !only_looks(callable) && (!error || error->call != at))
      flaws.emplace_back("go on after a call has failed");
    if (!failed[at] && passes_needless_null(call, callable, is_setup))
      flaws.emplace_back("pass null where that is not meant");
    if (is_inner_field(callable, api_)) flaws.emplace_back("check how an object is stored");
    if (!failed[at] && takes_wrong_kind(scenario, at)) flaws.emplace_back("pass an object of the wrong kind");
    if (uses_detour(call, scenario, run, api_)) flaws.emplace_back("use one object under two names");
    if (misapplies_difference(call, scenario, api_)) flaws.emplace_back("pass an object of the wrong kind");
    if (is_setup && wastes_object(at, scenario, api_))
      flaws.emplace_back("make an object that it never uses");
    if (is_setup && callable.form == CallForm::function &&
        callable.has_word({"apply", "merge", "sort", "replace"}) && verb_of(callable) == Verb::store)
      flaws.emplace_back("test two things at once");
    if (is_setup && only_looks(callable) && callable.result.shape != Shape::nothing &&
        std::ranges::none_of(scenario, [&](const ScenarioCall& it) { return uses(it, at); }) &&
        !result_after_error(callable) && !tells_error(callable))
      flaws.emplace_back("test two things at once");
    if (changes_global_setting(callable, api_)) flaws.emplace_back("leave a global setting changed");
    if (takes_attached_item(at, scenario, run, api_))
      flaws.emplace_back("use an item apart from the object that owns it");
    if (failed[at] || only_looks(callable)) continue;
    if (takes_foreign_child(at, scenario, run, api_))
      flaws.emplace_back("pass an item to a parent that does not have it");
    if (mixes_part_and_whole(call, scenario, run, api_))
      flaws.emplace_back("pass an object together with a part of it");
    if ((callable.result.shape == Shape::object || callable.form == CallForm::method) &&
        reads_malformed_text(call, callable))
      flaws.emplace_back("expect malformed text to be accepted");
  }
  if (actions_after_error > 1) flaws.emplace_back("go on after a call has failed");
  if (has_unrelated_parts(scenario, api_)) flaws.emplace_back("test two things at once");
  if (error && shows_broken_output(scenario, run, error->call, api_))
    flaws.emplace_back("pin what an error has left behind");
  if (looks_at_input(scenario, action, api_)) flaws.emplace_back("check a side effect on an input");
  if (uses_discarded_object(scenario, run, api_)) flaws.emplace_back("use an object that has been deleted");
  return flaws;
}

bool Reviewer::reports_failed_allocation(const Scenario& scenario, int failing,
                                         const ScenarioRun& run) const {
  const auto result_in = [](const ScenarioRun& each, int call) {
    for (Observation& seen : each.observations())
      if (seen.call == call && seen.source == Observation::result) return std::move(seen.value);
    return Value();
  };
  const int call = failing + 1;
  const Callable& callable = api_.callables[scenario[call].callable];
  const Value result = result_in(run, call);
  const auto tells_why = [&](const ScenarioCall& later) {
    return api_.callables[later.callable].has_word({"error"});
  };
  return (is_failure(result, callable) ||
          (callable.result.shape == Shape::scalar && !callable.result.holds_text())) &&
         std::ranges::all_of(std::span(scenario).subspan(call + 1), tells_why) &&
         (std::cmp_less(call + 1, scenario.size()) ||
          result != result_in(run_(without_call(scenario, failing, api_)), call - 1));
}

bool Reviewer::refuses_enough_room(Scenario scenario) const {
  const Callable& callable = api_.callables[scenario.back().callable];
  const auto length = std::ranges::find_if(callable.parameters, [&](const Operand& it) {
    return it.length_of >= 0 && callable.parameters[it.length_of].is_buffer() &&
           callable.parameters[it.length_of].scalars.front().kind == ScalarKind::character;
  });
  if (length == callable.parameters.end()) return false;
  const std::size_t at = length - callable.parameters.begin();
  const std::int64_t room = length_in(scenario.back(), callable, at);
  constexpr std::size_t ample = 200;
  scenario.back().arguments[at] = {};
  scenario.back().arguments[length->length_of] = {.text = std::string(ample, '\0')};
  return std::ranges::any_of(facts_of(run_(scenario), scenario, api_), [&](const Observation& fact) {
    return std::cmp_equal(fact.call + 1, scenario.size()) && fact.source == length->length_of &&
           std::ssize(fact.value.text) < room;
  });
}

Reviewer::Flaws Reviewer::flaws_of(const Scenario& scenario) const {
  const ScenarioRun run = run_(scenario);
  const std::vector<bool> failed = failed_calls(scenario, run, api_);
  const std::vector<Observation> facts = facts_of(run, scenario, api_);
  Flaws flaws = misuse_in(scenario, run);
  const int action = last_action(scenario, api_);
  for (int at = 0; at < std::ssize(scenario); ++at) {
    if (api_.callables[scenario[at].callable].form != CallForm::fail_allocation) continue;
    if (at + 1 == std::ssize(scenario) || !reports_failed_allocation(scenario, at, run))
      flaws.emplace_back("expect a failed allocation to go unreported");
    if (scenario[at].arguments.front().number > most_allocations_before_failure)
      flaws.emplace_back("depend on the exact number of allocations");
  }
  if (!missing_closers(scenario).empty() && !first_error(scenario) && !failed.back())
    flaws.emplace_back("leave open what it has begun");
  // That null does no harm is all there is to check of some calls.
  if (!counts_allocations(scenario, api_) &&
      (scenario.size() > 1 || std::ranges::none_of(scenario.back().arguments, &Value::is_null)) &&
      (facts.empty() || std::cmp_less(facts.back().call + 1, scenario.size())))
    flaws.emplace_back("check nothing");
  if (shows_unfinished_text(scenario, run, api_)) flaws.emplace_back("pin output that is not whole");
  if (failed.back() && refuses_enough_room(scenario))
    flaws.emplace_back("expect a call to fail though its buffer is large enough");
  const Callable& last = api_.callables[scenario.back().callable];
  if (tells_error(last) && !facts.empty() && facts.back().value.text.size() > longest_error_message)
    flaws.emplace_back("depend on the wording of a long message");
  if (scenario.size() > 1 && (action >= most_readable_calls || characters_in(scenario) > most_characters))
    flaws.emplace_back("be too long to follow");
  return flaws;
}

} // namespace cmutate::writer
