#include "engine/writer/calls/loop.hpp"

#include "engine/writer/calls/roles.hpp"

namespace cmutate::writer {

std::optional<LoopCounter> loop_counter(const Scenario& scenario, const Api& api) {
  const int last = static_cast<int>(scenario.size()) - 1;
  for (int call = 0; call < last; ++call)
    if (api.callables[scenario[call].callable].form == CallForm::fail_allocation) return LoopCounter{call};
  const Callable& callable = api.callables[scenario.back().callable];
  for (std::size_t at = 0; fills_buffer(callable) && at < callable.parameters.size(); ++at)
    if (const int buffer = callable.parameters[at].length_of;
        buffer >= 0 && callable.parameters[buffer].is_buffer() && callable.parameters[buffer].holds_bytes() &&
        !scenario.back().arguments[buffer].is_null)
      return LoopCounter{last, at, buffer};
  return std::nullopt;
}

Scenario in_round(Scenario scenario, const LoopCounter& counter, int round, int rounds) {
  std::vector<Value>& arguments = scenario[counter.call].arguments;
  arguments[counter.argument].number = counter.buffer < 0 ? round : round - rounds;
  if (counter.buffer >= 0) arguments[counter.buffer].text.assign(rounds, '\0');
  return scenario;
}

} // namespace cmutate::writer
