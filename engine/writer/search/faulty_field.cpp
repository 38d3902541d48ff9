#include "engine/writer/search/faulty_field.hpp"

#include "engine/writer/calls/roles.hpp"
#include "engine/writer/calls/text_shape.hpp"

#include <set>

namespace cmutate::writer {
namespace {

constexpr std::size_t most_keys = 300;

std::set<std::string> keys_in(std::span<const std::string> texts) {
  std::set<std::string> keys;
  // The search has learnt the last ones itself, and so they suit this code best.
  for (auto text = texts.rbegin(); text != texts.rend() && keys.size() < most_keys; ++text)
    for (Field& field : fields_in(*text)) keys.insert(std::move(field.key));
  return keys;
}

} // namespace

std::string faulty_field(const Scenario& scenario, int call, std::span<const std::string> known_texts,
                         const Api& api, const Reviewer::Runner& run) {
  const int maker = scenario[call].arguments.empty() ? -1 : scenario[call].arguments.back().variable;
  if (maker < 0 || verb_of(api.callables[scenario[maker].callable]) != Verb::read ||
      scenario[maker].arguments.size() != 1)
    return "";
  const std::string& document = scenario[maker].arguments.front().text;
  const auto result_for = [&](std::string text) {
    Scenario changed = scenario;
    changed[maker].arguments.front().text = std::move(text);
    return run(changed).result_of(call);
  };
  const Callable& callable = api.callables[scenario[call].callable];
  const std::vector<Field> fields = fields_in(document);
  if (fields.empty()) return "";
  const std::optional<Value> refusal = result_for(document);
  if (!refusal || !is_failure(*refusal, callable)) return "";
  for (const std::string& key : keys_in(known_texts))
    if (std::ranges::count(fields, key, &Field::key) == 0)
      if (const auto result =
              result_for(std::string(document).insert(document.find('{') + 1, '"' + key + R"(":"a",)"));
          result && result != refusal)
        return "missing " + key;
  for (const Field& field : fields)
    for (const char* plain : {"", "/a", "/0"})
      if (const auto result =
              result_for(std::string(document).replace(field.offset, field.text.size(), plain));
          result && !is_failure(*result, callable))
        return "invalid " + field.key;
  return "";
}

} // namespace cmutate::writer
