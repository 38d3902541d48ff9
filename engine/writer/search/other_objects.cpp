#include "engine/writer/search/other_objects.hpp"

#include "engine/writer/calls/roles.hpp"
#include "engine/writer/calls/text_shape.hpp"

namespace cmutate::writer {
namespace {

constexpr std::size_t most_makers = 4;

/// The calls that make an object for the parameter from values alone, the most fitting first.
std::vector<std::uint32_t> makers_for(const Callable& user, std::size_t parameter, const Api& api) {
  std::vector<std::uint32_t> makers;
  for (std::uint32_t each = 0; each < api.callables.size(); ++each)
    if (const Callable& maker = api.callables[each];
        verb_of(maker) == Verb::make && api.fits(maker.result, user.parameters[parameter]) &&
        std::ranges::count(maker.parameters, Shape::scalar, &Operand::shape) == std::ssize(maker.parameters))
      makers.push_back(each);
  std::ranges::stable_sort(makers, std::greater(), [&](std::uint32_t it) {
    return std::pair(affinity(api.callables[it], user, parameter), api.callables[it].uses);
  });
  makers.resize(std::min(makers.size(), most_makers));
  return makers;
}

/// The ways in which the call's argument can be an object that is made for it.
std::vector<Scenario> with_new_objects(const Scenario& scenario, std::size_t call, std::size_t at,
                                       const Api& api, ValueMaker& values) {
  const int old = scenario[call].arguments[at].variable;
  if (old < 0) return {};
  // The allocation that is to fail must stay one of that call.
  const bool fails = api.callables[scenario[call - 1].callable].form == CallForm::fail_allocation;
  const std::size_t position = fails ? call - 1 : call;
  std::vector<Scenario> all;
  for (const std::uint32_t each : makers_for(api.callables[scenario[call].callable], at, api)) {
    ScenarioCall maker{each};
    while (maker.arguments.size() < api.callables[each].parameters.size())
      maker.arguments.push_back(values.make({each, maker.arguments.size()}, {}));
    Scenario changed = with_calls(scenario, position, {maker});
    changed[call + 1].arguments[at] = {.variable = static_cast<int>(position)};
    // The object that was passed may now play no part.
    if (is_well_formed(changed, api)) all.insert(all.end(), {without_call(changed, old, api), changed});
  }
  std::erase_if(all, [&](const Scenario& it) { return it.empty() || !is_well_formed(it, api); });
  return all;
}

/// The shortest text that a call gives of the object, before the call at `position`.
std::string document_of(Scenario scenario, int position, int object, const Api& api,
                        const Reviewer::Runner& run) {
  const Operand& result = api.callables[scenario[object].callable].result;
  scenario.resize(position + 1);
  std::string shortest;
  for (std::uint32_t each = 0; each < api.callables.size(); ++each) {
    const Callable& shower = api.callables[each];
    if (!shows_object(shower) || shower.parameters.size() > 1 || !api.fits(result, shower.parameters[0]))
      continue;
    scenario.back() = {each, {{.variable = object}}};
    for (const Observation& seen : run(scenario).observations())
      if (const std::string& text = seen.value.text; seen.call == position && is_in_brackets(text) &&
                                                     (shortest.empty() || text.size() < shortest.size()))
        shortest = text;
  }
  return shortest;
}

} // namespace

Scenario with_own_objects(Scenario scenario, const Api& api, ValueMaker& values, const FlawCount& flaws_in) {
  const std::size_t now = flaws_in(scenario).value_or(0);
  if (now == 0) return scenario;
  for (std::size_t call = scenario.size(); call-- > 0;)
    for (std::size_t at = scenario[call].arguments.size(); at-- > 0;)
      for (Scenario& candidate : with_new_objects(scenario, call, at, api, values))
        if (flaws_in(candidate).value_or(now) < now)
          return with_own_objects(std::move(candidate), api, values, flaws_in);
  return scenario;
}

Scenario with_documents(Scenario scenario, const Api& api, const Reviewer::Runner& run,
                        const std::function<bool(const Scenario&)>& holds) {
  for (int call = last_action(scenario, api), at = 0; at < std::ssize(scenario[call].arguments); ++at) {
    const int object = scenario[call].arguments[at].variable;
    const std::optional<std::uint32_t> reader =
        reader_for(api.callables[scenario[call].callable].parameters[at], api);
    const auto builds_it = [&](const ScenarioCall& it) {
      return !it.arguments.empty() && it.arguments[0].variable == object &&
             verb_of(api.callables[it.callable]) != Verb::make;
    };
    const bool is_one_of_two = objects_taken_by(api.callables[scenario[call].callable]) > 1;
    const auto is_involved = [&](const Value& it) {
      return is_malformed(it.text) || it.variable >= 0 || (is_one_of_two && !it.items.empty());
    };
    if (object < 0 || !reader ||
        (std::ranges::none_of(scenario[object].arguments, is_involved) &&
         std::ranges::none_of(std::span(scenario).first(call), builds_it)))
      continue;
    const std::string text = document_of(scenario, call, object, api, run);
    Scenario candidate = with_calls(scenario, call, {{*reader, {{.text = text}}}});
    for (ScenarioCall& user : std::span(candidate).subspan(call + 1))
      for (Value& argument : user.arguments)
        if (argument.variable == object) argument.variable = call;
    if (text.empty() || !is_well_formed(candidate, api) || !holds(candidate)) continue;
    scenario = std::move(candidate);
    ++call;
  }
  return scenario;
}

} // namespace cmutate::writer
