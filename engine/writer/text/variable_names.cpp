#include "engine/writer/text/variable_names.hpp"

#include "engine/support/text.hpp"
#include "engine/writer/calls/roles.hpp"
#include "engine/writer/naming/identifiers.hpp"

#include <algorithm>

namespace cmutate::writer {
namespace {

bool is_keyword(const std::string& word) {
  constexpr std::string_view keywords = " alignas alignof and asm assert auto bitand bitor bool break case "
                                        "catch char class compl concept const consteval"
                                        " constexpr constinit continue decltype default delete double else "
                                        "enum errno explicit export extern false float"
                                        " for friend goto inline int linux long mutable namespace new "
                                        "noexcept not nullptr operator private protected"
                                        " public register requires restrict return short signed sizeof "
                                        "static stderr stdin stdout struct switch template"
                                        " this throw true try typedef typeid typename typeof union unix "
                                        "unsigned using virtual void volatile while xor ";
  return contains(keywords, " " + word + " ");
}

bool is_unfit_for_a_name(const std::string& word) {
  return (word.size() < 3 && word != "to") || std::isdigit(static_cast<unsigned char>(word.back())) != 0 ||
         std::isdigit(static_cast<unsigned char>(word.front())) != 0 || is_keyword(word) ||
         is_among(word,
                  {"null", "index", "raw", "undef", "pointer", "reference", "compare", "ref", "definite"});
}

/// The names of the parameters that it is passed for.
std::vector<std::string> roles_of(const Scenario& calls, int call, const Api& api) {
  std::vector<std::string> names;
  for (const ScenarioCall& user : calls)
    for (std::size_t at = 0; at < user.arguments.size(); ++at)
      if (user.arguments[at].variable == call)
        names.push_back(api.callables[user.callable].parameters[at].name);
  return names;
}

} // namespace

bool VariableNames::is_free(const std::string& name) const {
  const auto is_function = [&](const Callable& it) {
    return it.form == CallForm::function && it.own_name() == name;
  };
  return !names_.contains(name) && !style_.taken_names.contains(name) &&
         std::ranges::count(api_.classes, name, &ObjectClass::spelling) == 0 &&
         std::ranges::none_of(api_.callables, is_function);
}

std::string VariableNames::take(std::vector<std::string> wishes) {
  for (std::string& wish : wishes)
    wish.erase(wish.find_last_not_of('_') + 1).erase(0, wish.find_first_not_of('_'));
  std::erase_if(wishes, is_unfit_for_a_name);
  if (wishes.empty()) wishes = {"value"};
  if (names_.contains(wishes.front())) wishes.emplace_back("other");
  for (int number = 1;; ++number)
    for (const std::string& wish : wishes)
      if (std::string name = number == 1 ? wish : wish + std::to_string(number); is_free(name))
        return *names_.insert(name).first;
}

std::string VariableNames::take_for_result(const Scenario& calls, int call) {
  const Callable& callable = api_.callables[calls[call].callable];
  if (callable.result.shape != Shape::object)
    return take({callable.result.holds_text() ? "text" : "memory", "output"});
  const std::vector<std::string> roles = roles_of(calls, call, api_);
  std::vector<std::string> names;
  // Of two objects that are compared, each is best known by its side.
  std::ranges::copy_if(roles, std::back_inserter(names), [](const std::string& role) {
    return is_among(role,
                    {"from", "to", "left", "right", "source", "target", "parent", "child", "replacement"});
  });
  const bool is_first =
      std::ranges::any_of(roles, [](const std::string& it) { return it == "a" || it.ends_with('1'); });
  if (!api_.is_cxx && is_first != std::ranges::any_of(roles, [](const std::string& it) {
                        return it == "b" || it.ends_with('2');
                      }))
    names.emplace_back(is_first ? "first" : "second");
  const Verb verb = verb_of(callable);
  if (verb == Verb::copy) names.insert(names.end(), {"copy", "duplicate"});
  const std::vector<std::string> noun = identifier_words(noun_in_name(callable));
  const std::string of_class = class_noun(api_.class_of(callable.result.class_key));
  if (!noun.empty() && !callable.constructs() && (verb == Verb::make || only_looks(callable)) &&
      (!api_.is_cxx || callable.result.passing == Passing::pointer || names_.contains(of_class)))
    names.push_back(noun.back());
  if (api_.is_cxx || callable.constructs()) names.push_back(of_class);
  if (!api_.is_cxx) names.insert(names.end(), roles.begin(), roles.end());
  if (api_.is_cxx && names_.contains(of_class)) names.emplace_back("other");
  names.insert(names.end(), {api_.is_cxx ? "result" : "item", verb == Verb::read ? "parsed" : "value"});
  return take(names);
}

} // namespace cmutate::writer
