#include "engine/writer/search/review.hpp"

#include "engine/support/text.hpp"
#include "engine/writer/calls/roles.hpp"
#include "engine/writer/calls/text_shape.hpp"
#include "engine/writer/search/difference.hpp"

#include <algorithm>

namespace cmutate::writer {
namespace {

constexpr int most_readable_calls = 8;
constexpr std::size_t most_characters = 80;
/// So many needless characters hide what is wrong with a text.
constexpr std::size_t least_noise = 3;
constexpr std::size_t longest_error_message = 50;
constexpr std::int64_t most_allocations_before_failure = 5;

/// Whether an object is shown with a bracket or tag left open, which none of the inputs has.
bool shows_unfinished_text(const Scenario& scenario, const ScenarioRun& run, const Api& api) {
  const auto is_unbalanced = [](const Value& value) { return balanced(value.text) != value.text; };
  const auto builds_markup = [&](const ScenarioCall& call) {
    const Callable& callable = api.callables[call.callable];
    return closer_of(call, api) || (verb_of(callable) == Verb::read &&
                                    std::ranges::any_of(callable.parameters, &Operand::holds_text));
  };
  return std::ranges::any_of(scenario, builds_markup) &&
         std::ranges::none_of(
             scenario,
             [&](const ScenarioCall& call) { return std::ranges::any_of(call.arguments, is_unbalanced); }) &&
         std::ranges::any_of(run.observations(), [&](const Observation& seen) {
           return seen.source == Observation::result && std::cmp_less(seen.call, scenario.size()) &&
                  shows_object(api.callables[scenario[seen.call].callable]) && is_unbalanced(seen.value);
         });
}

bool is_unprintable(const std::string& text) {
  return has_control_character(text) || to_valid_utf8(text) != text;
}

bool has_special_byte(const std::string& text) {
  return is_unprintable(text) || contains(text, "\\x") || contains(text, "\\u");
}

/// Whether an object is shown with bytes of an input that most formats would have to escape.
bool echoes_raw_bytes(const Scenario& scenario, const std::vector<Observation>& facts, const Api& api) {
  const Callable& last = api.callables[scenario.back().callable];
  return !facts.empty() && shows_object(last) && last.result.holds_text() &&
         is_unprintable(facts.back().value.text) &&
         std::ranges::any_of(scenario, [](const ScenarioCall& call) {
           return std::ranges::any_of(call.arguments, has_special_byte, &Value::text);
         });
}

/// `array_set` is named after the kind of its first object, and a chunk is of the kind of its whole.
std::string wanted_kind(const Callable& callable, std::size_t at, const Api& api) {
  const std::string& name = callable.parameters[at].name;
  const auto verb = std::ranges::find_if(callable.words, is_verb);
  if (verb == callable.words.begin() || verb == callable.words.end()) return name;
  const std::string& kind = *std::prev(verb);
  // A word that no maker has is a property, as in `visible_set`.
  const auto makes_it = [&](const Callable& it) { return verb_of(it) == Verb::make && it.has_word({kind}); };
  return name == "chunk" || (at == 0 && is_among(name, {"item", "node", "self"}) &&
                             std::ranges::any_of(api.callables, makes_it))
             ? kind
             : name;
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
  const std::optional<Value> result = run_(scenario).result_of(before_call);
  return result ? std::optional(result->number != 0) : std::nullopt;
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
  for (std::size_t at = 0; at < parameters.size(); ++at) {
    const int object = scenario[call].arguments[at].variable;
    const std::string kind = object < 0 ? "" : wanted_kind(callable, at, api_);
    if (!callable.has_word({kind})) continue;
    for (const std::uint32_t test : kind_tests_)
      if (takes(test, scenario, object) && kind_tested_by(api_.callables[test]) == kind &&
          answer(scenario, call, {test, {{.variable = object}}}) == false)
        return true;
  }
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

bool Reviewer::fails_without(const Scenario& scenario, int call) const {
  const Scenario without = without_call(scenario, call, api_);
  return failed_calls(without, run_(without), api_)[call];
}

Flaws Reviewer::misuse_in(const Scenario& scenario, const ScenarioRun& run) const {
  const std::optional<Error> error = first_error(scenario);
  Flaws flaws = misuse_by_calls(scenario, run, error ? error->call : -1, api_);
  const std::vector<bool> failed = failed_calls(scenario, run, api_);
  for (int call = 0; call < std::ssize(scenario); ++call)
    if (!failed[call] && takes_wrong_kind(scenario, call))
      flaws.emplace_back("pass an object of the wrong kind");
  for (int call = 0; call + 1 < std::ssize(scenario); ++call)
    if (api_.callables[scenario[call].callable].form == CallForm::fail_allocation &&
        fails_without(scenario, call))
      flaws.emplace_back("make an allocation fail in a call that fails anyway");
  return flaws;
}

bool Reviewer::reports_failed_allocation(const Scenario& scenario, int failing,
                                         const ScenarioRun& run) const {
  const int call = failing + 1;
  const Callable& callable = api_.callables[scenario[call].callable];
  const Value result = run.result_of(call).value_or(Value());
  const auto tells_why = [&](const ScenarioCall& later) {
    return api_.callables[later.callable].has_word({"error"});
  };
  return (is_failure(result, callable) ||
          (callable.result.shape == Shape::scalar && !callable.result.holds_text())) &&
         std::ranges::all_of(std::span(scenario).subspan(call + 1), tells_why) &&
         (std::cmp_less(call + 1, scenario.size()) ||
          result != run_(without_call(scenario, failing, api_)).result_of(call - 1).value_or(Value()));
}

bool Reviewer::refuses_enough_room(Scenario scenario) const {
  const Callable& callable = api_.callables[scenario.back().callable];
  const auto length = std::ranges::find_if(callable.parameters, [&](const Operand& it) {
    return it.length_of >= 0 && callable.parameters[it.length_of].is_buffer() &&
           callable.parameters[it.length_of].scalars.front().kind == ScalarKind::character;
  });
  if (length == callable.parameters.end() || !fills_buffer(callable)) return false;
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

bool Reviewer::shows_unreadable_text(const Scenario& scenario, const std::vector<Observation>& facts) const {
  const Callable& last = api_.callables[scenario.back().callable];
  if (!shows_object(last) || verb_of(last) != Verb::write || !last.result.holds_text() || facts.empty())
    return false;
  const auto shown = std::ranges::find(facts, std::ssize(scenario) - 1, &Observation::call);
  const int object = scenario.back().arguments.front().variable;
  if (shown == facts.end() || shown->value.text.empty() || object < 0) return false;
  const std::optional<std::uint32_t> reader = reader_for(last.parameters.front(), api_);
  // Any other text may be meant for people, and a part that was built by itself need not be a document.
  const bool is_read_string = scenario[object].callable == reader && shown->value.text.starts_with('"');
  if (!reader || (!is_in_brackets(shown->value.text) && !is_read_string)) return false;
  const Scenario reading{{*reader, {{.text = shown->value.text}}}};
  return failed_calls(reading, run_(reading), api_).front();
}

bool Reviewer::finds_by_any_key(const Scenario& scenario, const ScenarioRun& run) const {
  for (std::size_t call = 0; call < scenario.size(); ++call) {
    const Callable& callable = api_.callables[scenario[call].callable];
    if (!run.aliases[call] || !only_looks(callable) || callable.parameters.size() != 2 ||
        scenario[call].arguments[1].text.empty())
      continue;
    Scenario other = scenario;
    other[call].arguments[1].text += "z";
    if (run_(other).log == run.log) return true;
  }
  return false;
}

bool Reviewer::throws_for_less(const Scenario& scenario) const {
  // Positions in a message change with the text.
  const auto message_of = [&](const Scenario& calls) {
    const std::vector<Observation> seen = run_(calls).observations();
    const bool has_message =
        !seen.empty() && seen.back().source == Observation::exception && !seen.back().value.items.empty();
    std::string message = has_message ? seen.back().value.items.front().text : "";
    std::erase_if(message, [](unsigned char letter) { return std::isdigit(letter) != 0; });
    return message;
  };
  const std::string message = message_of(scenario);
  for (std::size_t at = 0; !message.empty() && at < scenario.back().arguments.size(); ++at) {
    const std::size_t size = scenario.back().arguments[at].text.size();
    for (std::size_t length = least_noise; length < std::min(size, most_characters); ++length)
      for (std::size_t start = 0; start + length <= size; ++start) {
        Scenario shorter = scenario;
        shorter.back().arguments[at].text.erase(start, length);
        if (message_of(shorter) == message) return true;
      }
  }
  return false;
}

void Reviewer::add_flaws_of_last_text(const Scenario& scenario, const std::vector<Observation>& facts,
                                      Flaws& flaws) const {
  const Callable& last = api_.callables[scenario.back().callable];
  const std::string& text = facts.back().value.text;
  if (shows_object(last) && has_empty_or_repeated_key(text))
    flaws.emplace_back("give an object an empty key, or one key twice");
  if (echoes_raw_bytes(scenario, facts, api_)) flaws.emplace_back("pin output with unprintable bytes");
  if (shows_unreadable_text(scenario, facts)) flaws.emplace_back("pin output that cannot be read back");
  if (tells_error(last) && text.size() > longest_error_message)
    flaws.emplace_back("depend on the wording of a long message");
  if (const std::optional<Error> error = tells_error(last) ? first_error(scenario) : std::nullopt;
      error && blames_other_step(text, scenario[error->call], api_))
    flaws.emplace_back("pin an error about a step that it never takes");
}

Flaws Reviewer::flaws_of(const Scenario& scenario) const {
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
  if (shows_object(api_.callables[scenario.back().callable]) && !missing_closers(scenario).empty() &&
      !first_error(scenario) && !failed.back())
    flaws.emplace_back("leave open what it has begun");
  // That null does no harm is all there is to check of some calls.
  if (!counts_allocations(scenario, api_) &&
      (scenario.size() > 1 || std::ranges::none_of(scenario.back().arguments, &Value::is_null)) &&
      (facts.empty() || std::cmp_less(facts.back().call + 1, scenario.size())))
    flaws.emplace_back("check nothing");
  if (shows_unfinished_text(scenario, run, api_)) flaws.emplace_back("pin output that is not whole");
  if (!facts.empty()) add_flaws_of_last_text(scenario, facts, flaws);
  if (finds_by_any_key(scenario, run)) flaws.emplace_back("expect to find a key that is not there");
  if (failed.back() && refuses_enough_room(scenario))
    flaws.emplace_back("expect a call to fail though its buffer is large enough");
  if (scenario.size() > 1 && (action >= most_readable_calls || characters_in(scenario) > most_characters))
    flaws.emplace_back("be too long to follow");
  return flaws;
}

} // namespace cmutate::writer
