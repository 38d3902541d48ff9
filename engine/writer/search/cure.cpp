#include "engine/writer/search/cure.hpp"

#include "engine/writer/calls/roles.hpp"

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

/// The call's argument becomes the result of `maker`.
Scenario with_new_object(const Scenario& scenario, std::size_t call, std::size_t at,
                         const ScenarioCall& maker, const Api& api) {
  // The allocation that is to fail must stay one of that call.
  const bool fails = call > 0 && api.callables[scenario[call - 1].callable].form == CallForm::fail_allocation;
  const std::size_t position = fails ? call - 1 : call;
  Scenario changed = with_calls(scenario, position, {maker});
  changed[call + 1].arguments[at] = {.variable = static_cast<int>(position)};
  return changed;
}

} // namespace

Scenario with_own_objects(Scenario scenario, const Api& api, ValueMaker& values, const FlawCount& flaws_in) {
  const std::size_t fewest = flaws_in(scenario).value_or(0);
  for (std::size_t call = scenario.size(); call-- > 0;)
    for (std::size_t at = scenario[call].arguments.size(); fewest > 0 && at-- > 0;) {
      if (scenario[call].arguments[at].variable < 0) continue;
      for (const std::uint32_t each : makers_for(api.callables[scenario[call].callable], at, api)) {
        ScenarioCall maker{each};
        while (maker.arguments.size() < api.callables[each].parameters.size())
          maker.arguments.push_back(values.make({each, maker.arguments.size()}, {}));
        Scenario candidate = with_new_object(scenario, call, at, maker, api);
        if (!is_well_formed(candidate, api)) continue;
        // The object that was passed may now play no part.
        const auto old = static_cast<std::size_t>(scenario[call].arguments[at].variable);
        Scenario shorter = without_call(candidate, old, api);
        for (Scenario* each_form : {&shorter, &candidate})
          if (const auto flaws = each_form->empty() || !is_well_formed(*each_form, api)
                                     ? std::nullopt
                                     : flaws_in(*each_form);
              flaws && *flaws < fewest)
            return with_own_objects(std::move(*each_form), api, values, flaws_in);
      }
    }
  return scenario;
}

} // namespace cmutate::writer
