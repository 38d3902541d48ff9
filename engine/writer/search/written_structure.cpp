#include "engine/writer/search/written_structure.hpp"

#include "engine/support/text.hpp"
#include "engine/writer/calls/roles.hpp"

#include <algorithm>

namespace cmutate::writer {
namespace {

/// The name of the enumerator that the call is given last, or nothing.
std::string enumerator_in(const ScenarioCall& call, const Api& api) {
  const std::vector<Operand>& parameters = api.callables[call.callable].parameters;
  if (parameters.empty() || parameters.back().scalars.empty()) return "";
  const Enumerator* given = parameters.back().scalars.front().enumerator(call.arguments.back().number);
  return given == nullptr ? "" : given->name;
}

bool is_given(const ScenarioCall& call, const Api& api, std::initializer_list<std::string_view> nouns) {
  const std::vector<Operand>& parameters = api.callables[call.callable].parameters;
  return parameters.size() > 1 &&
         std::ranges::any_of(words_of_name(last_part(parameters.back().class_key)),
                             [&](const std::string& word) { return is_among(word, nouns); });
}

bool labels_next_item(const ScenarioCall& call, const Api& api) {
  return is_given(call, api, {"anchor", "tag"});
}

/// Whether it writes a value, and not a setting or a property of the next value.
bool writes_item(const ScenarioCall& call, const Api& api) {
  const Callable& callable = api.callables[call.callable];
  if (callable.parameters.size() < 2 || call.arguments.front().variable < 0 || callable.has_word({"set"}))
    return false;
  const Operand& last = callable.parameters.back();
  if (!last.scalars.empty()) return last.scalars.front().enumerators.empty();
  return !labels_next_item(call, api) && !is_given(call, api, {"comment", "indent", "precision"});
}

bool has_odd_items(std::span<const ScenarioCall> inner, const ScenarioCall& closer, const Api& api) {
  int items = 0;
  bool has_key = false;
  for (const ScenarioCall& call : inner) {
    if (closes(call, closer, api)) return items % 2 == 1 || (items == 0 && has_key);
    // The items of a nested list would have to be told from those of the map.
    if (closer_of(call, api)) return false;
    has_key |= enumerator_in(call, api).ends_with("Key");
    items += writes_item(call, api) && call.arguments.front() == closer.arguments.front() ? 1 : 0;
  }
  return false;
}

/// Whether an enumerator makes `<<` begin a list, so that what it writes is a document and no plain text.
bool has_structured_stream(const Api& api) {
  const auto begins = [](const Enumerator& it) { return contains(to_lower(last_part(it.name)), "begin"); };
  return std::ranges::any_of(api.callables, [&](const Callable& it) {
    return it.operator_symbol() == "<<" && !it.parameters.back().scalars.empty() &&
           std::ranges::any_of(it.parameters.back().scalars.front().enumerators, begins);
  });
}

} // namespace

bool leaves_key_without_value(const Scenario& scenario, const Api& api) {
  for (auto call = scenario.begin(); call != scenario.end(); ++call)
    if (const std::optional<ScenarioCall> closer = closer_of(*call, api);
        closer &&
        (api.callables[call->callable].has_word({"map"}) || enumerator_in(*call, api).ends_with("Map")) &&
        has_odd_items({call + 1, scenario.end()}, *closer, api))
      return true;
  return false;
}

bool writes_two_roots(const Scenario& scenario, int error, const Api& api) {
  Scenario awaited;
  int roots = 0;
  for (const ScenarioCall& call : std::span(scenario).first(error < 0 ? scenario.size() : error + 1)) {
    if (verb_of(api.callables[call.callable]) != Verb::write) continue;
    const std::optional<ScenarioCall> closer = closer_of(call, api);
    const bool is_document = contains(enumerator_in(call, api), "Doc");
    const bool starts_second = roots == 1 && labels_next_item(call, api);
    roots += awaited.empty() && !is_document && (closer || starts_second || writes_item(call, api)) ? 1 : 0;
    if (is_document && roots == 1) roots = 0;
    if (closer && !is_document)
      awaited.push_back(*closer);
    else if (!awaited.empty() && closes(call, awaited.back(), api))
      awaited.pop_back();
  }
  return roots > 1 && has_structured_stream(api);
}

} // namespace cmutate::writer
