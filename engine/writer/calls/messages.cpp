#include "engine/writer/calls/messages.hpp"

#include "engine/support/text.hpp"
#include "engine/writer/calls/roles.hpp"

namespace cmutate::writer {

bool reads_as_message(std::string_view text) {
  constexpr std::size_t shortest = 6;
  return trim(text).size() >= shortest && contains(trim(text), " ");
}

const NamedMessage* named_message_of(const Observation& seen, const Scenario& calls, const Api& api) {
  const bool is_thrown = seen.source == Observation::exception && !seen.value.items.empty();
  if (!is_thrown &&
      (seen.source != Observation::result || !tells_error(api.callables[calls[seen.call].callable])))
    return nullptr;
  const NamedMessage* longest = nullptr;
  for (const NamedMessage& each : api.messages)
    if ((is_thrown ? contains(seen.value.items.front().text, each.text) : seen.value.text == each.text) &&
        (longest == nullptr || each.text.size() > longest->text.size()))
      longest = &each;
  return longest;
}

std::vector<const Callable*> message_fields(const Api& api) {
  std::vector<const Callable*> fields;
  for (const Callable& each : api.callables)
    if (each.form == CallForm::field && is_among(each.name, {"msg", "message"}) &&
        each.result.shape == Shape::scalar && each.result.scalars.front().kind == ScalarKind::string)
      fields.push_back(&each);
  return fields;
}

} // namespace cmutate::writer
