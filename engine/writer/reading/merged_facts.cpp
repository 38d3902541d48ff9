#include "engine/writer/reading/merged_facts.hpp"

#include "engine/support/text.hpp"

#include <map>

namespace cmutate::writer {
namespace {

/// Of a function that may free its one argument: the key of that class. Memory of no class has an empty one.
std::optional<std::string> released_class(const Callable& callable, const Api& api, bool& by_address) {
  if (callable.form != CallForm::function || callable.parameters.size() != 1 ||
      !callable.has_word({"free", "delete", "destroy", "release", "decref", "unref", "dispose", "close",
                          "deinit", "cleanup", "fini"}))
    return std::nullopt;
  const Operand& parameter = callable.parameters.front();
  if (parameter.passing != Passing::pointer) return std::nullopt;
  by_address = false;
  if (parameter.shape == Shape::object || parameter.spelling == "void *") return parameter.class_key;
  by_address = true;
  for (const ObjectClass& each : api.classes)
    if (parameter.spelling == each.key + " **") return each.key;
  return std::nullopt;
}

void find_releasers(Api& api) {
  api.classes.push_back({.spelling = "void", .releaser = "free"});
  std::set<std::string> found;
  for (const Callable& callable : api.callables) {
    bool by_address = false;
    const std::optional<std::string> key = released_class(callable, api, by_address);
    if (!key) continue;
    ObjectClass& released = *std::ranges::find(api.classes, *key, &ObjectClass::key);
    // The shortest name is the most general: `item_free`, not `item_free_children`.
    if (found.insert(*key).second || callable.name.size() < released.releaser.size()) {
      released.releaser = callable.name;
      released.releases_by_address = by_address;
    }
  }
}

void find_initialisers(Api& api) {
  for (const Callable& callable : api.callables) {
    if (callable.form != CallForm::function || callable.parameters.empty()) continue;
    const Operand& first = callable.parameters.front();
    if (first.shape == Shape::object && first.passing == Passing::pointer && !first.is_const &&
        callable.has_word({"init", "initialize", "initialise", "setup", "create", "open"}))
      std::ranges::find(api.classes, first.class_key, &ObjectClass::key)
          ->initialisers.push_back(callable.key);
  }
}

void find_words(Api& api) {
  std::map<std::string, std::size_t> uses;
  for (Callable& callable : api.callables)
    for (const std::string& word : callable.rare_words = callable.words = words_of_name(callable.own_name()))
      ++uses[word];
  for (Callable& callable : api.callables)
    std::erase_if(callable.rare_words, [&](const std::string& word) {
      return uses[word] > api.callables.size() / 2 ||
             is_among(word, {"item", "get", "set", "is", "to", "in", "from", "with"});
    });
}

void note_usage(TestFileFacts& facts) {
  for (const Scenario& seed : facts.seeds)
    for (const ScenarioCall& call : seed) {
      Callable& callable = facts.api.callables[call.callable];
      ++callable.uses;
      for (std::size_t at = 0; at < call.arguments.size(); ++at) {
        Operand& parameter = callable.parameters[at];
        parameter.gets_null |= call.arguments[at].is_null && parameter.shape != Shape::object;
        if (call.arguments[at].variable < 0) continue;
        const std::string& maker = facts.api.callables[seed[call.arguments[at].variable].callable].key;
        if (std::ranges::count(parameter.usual_makers, maker) == 0) parameter.usual_makers.push_back(maker);
      }
    }
}

/// Whether only the library should make such objects, or set their fields.
bool is_managed(const ObjectClass& type, const Api& api) {
  return type.initialisers.empty() && !type.releaser.empty() && type.releaser != "delete" &&
         std::ranges::any_of(api.callables, [&](const Callable& callable) {
           return callable.form == CallForm::function && callable.result.class_key == type.key;
         });
}

} // namespace

void merge_facts(TestFileFacts& all, const TestFileFacts& more) {
  std::map<std::string, std::uint32_t> by_key;
  for (const Callable& callable : all.api.callables) by_key.emplace(callable.key, by_key.size());
  for (const Callable& callable : more.api.callables)
    if (by_key.emplace(callable.key, by_key.size()).second) all.api.callables.push_back(callable);
  for (const ObjectClass& type : more.api.classes)
    if (std::ranges::count(all.api.classes, type.key, &ObjectClass::key) == 0)
      all.api.classes.push_back(type);
  for (const NamedMessage& message : more.api.messages)
    if (std::ranges::count(all.api.messages, message.name, &NamedMessage::name) == 0)
      all.api.messages.push_back(message);
  for (Scenario seed : more.seeds) {
    for (ScenarioCall& call : seed) call.callable = by_key.at(more.api.callables[call.callable].key);
    all.seeds.push_back(std::move(seed));
  }
  std::ranges::copy(more.api.unsupported, std::back_inserter(all.api.unsupported));
  if (!all.api.hooks || (more.api.hooks && more.api.hooks->resets_by_null)) all.api.hooks = more.api.hooks;
  all.texts.insert(all.texts.end(), more.texts.begin(), more.texts.end());
}

void drop_callables(TestFileFacts& facts, const std::function<bool(std::size_t index)>& is_dropped) {
  std::vector<Callable> kept;
  std::vector<int> new_index;
  for (std::size_t index = 0; index < facts.api.callables.size(); ++index) {
    new_index.push_back(is_dropped(index) ? -1 : static_cast<int>(kept.size()));
    if (new_index.back() >= 0) kept.push_back(facts.api.callables[index]);
  }
  facts.api.callables = std::move(kept);
  for (Scenario& seed : facts.seeds) {
    std::vector<int> new_position;
    for (ScenarioCall& call : std::exchange(seed, {})) {
      for (Value& argument : call.arguments)
        if (argument.variable >= 0) argument.variable = new_position[argument.variable];
      const int index = new_index[call.callable];
      new_position.push_back(index < 0 ? unknown_argument : static_cast<int>(seed.size()));
      if (index >= 0) seed.push_back({static_cast<std::uint32_t>(index), std::move(call.arguments)});
    }
  }
  std::erase(facts.seeds, Scenario());
}

void complete_api(TestFileFacts& facts) {
  Api& api = facts.api;
  find_words(api);
  find_releasers(api);
  find_initialisers(api);
  note_usage(facts);
  drop_callables(facts, [&](std::size_t index) {
    const Callable& callable = api.callables[index];
    // Its test would fail with every release.
    if (callable.parameters.empty() && callable.has_word({"version"})) return true;
    if (callable.form == CallForm::zeroed) return is_managed(api.class_of(callable.result.class_key), api);
    if (callable.form == CallForm::field_assignment) {
      const ObjectClass& type = api.class_of(callable.parameters.front().class_key);
      return !type.initialisers.empty() || is_managed(type, api);
    }
    // The driver calls releasers itself, in an order that is right.
    return callable.form == CallForm::function && callable.result.shape == Shape::nothing &&
           std::ranges::count(api.classes, callable.name, &ObjectClass::releaser) > 0;
  });
}

} // namespace cmutate::writer
