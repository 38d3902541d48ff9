#include "engine/writer/search/input_fault.hpp"

#include "engine/support/text.hpp"
#include "engine/writer/calls/roles.hpp"
#include "engine/writer/calls/text_shape.hpp"
#include "engine/writer/naming/text_words.hpp"

#include <set>

namespace cmutate::writer {
namespace {

constexpr std::size_t most_keys = 300;
constexpr std::size_t longest_repaired_text = 20;

std::set<std::string> keys_in(std::span<const std::string> texts) {
  std::set<std::string> keys;
  // The search has learnt the last ones itself, and so they suit this code best.
  for (auto text = texts.rbegin(); text != texts.rend() && keys.size() < most_keys; ++text)
    for (Field& field : fields_in(*text)) keys.insert(std::move(field.key));
  return keys;
}

/// Each with what it says of the text, the most telling first.
std::vector<std::pair<std::string, std::string>> repairs_of(const std::string& text) {
  std::vector<std::pair<std::string, std::string>> repairs;
  for (const char* mark : {":", ",", "="})
    for (std::size_t at = 1; at < text.size(); ++at)
      for (const std::size_t replaced : {0, 1})
        repairs.emplace_back(std::string(text).replace(at, replaced, mark),
                             "missing " + marks_in(mark).front());
  for (std::size_t at = 1; at <= text.size(); ++at)
    if (contains("-+.:", text.substr(at - 1, 1)))
      for (const std::size_t replaced : {0, 1})
        repairs.emplace_back(std::string(text).replace(at, replaced, "1"),
                             text[at - 1] == ':' ? "missing value" : "missing digit");
  for (const char mark : std::set(text.begin(), text.end()))
    for (const std::string& name : marks_in({mark}))
      repairs.emplace_back(replace_all(text, {&mark, 1}, ""), "stray " + name);
  return repairs;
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

std::string faulty_character(const Scenario& scenario, int call, const Api& api,
                             const Reviewer::Runner& run) {
  const Callable& reader = api.callables[scenario[call].callable];
  const auto parameter = std::ranges::find_if(
      reader.parameters, [](const Operand& it) { return it.shape == Shape::scalar && it.holds_text(); });
  if (verb_of(reader) != Verb::read || parameter == reader.parameters.end()) return "";
  const std::size_t at = parameter - reader.parameters.begin();
  const auto is_read = [&](std::string text) {
    Scenario changed(scenario.begin(), scenario.begin() + call + 1);
    changed[call].arguments[at].text = std::move(text);
    const std::optional<Value> result = run(changed).result_of(call);
    return result && !is_failure(*result, reader);
  };
  const std::string& text = scenario[call].arguments[at].text;
  if (text.size() > longest_repaired_text || is_read(text)) return "";
  for (const auto& [repaired, fault] : repairs_of(text))
    if (!repaired.empty() && !is_malformed(repaired) && is_read(repaired)) return fault;
  return "";
}

} // namespace cmutate::writer
