#include "engine/writer/calls/roles.hpp"

#include "engine/support/text.hpp"

#include <algorithm>
#include <map>

namespace cmutate::writer {
namespace {

Verb verb_named(std::string_view word) {
  static const std::map<Verb, std::vector<std::string_view>> words{
      {Verb::read, {"parse", "load", "read", "decode", "deserialize", "scan"}},
      {Verb::write, {"print", "dump", "serialize", "serialized", "write", "emit", "encode", "render"}},
      {Verb::make, {"create", "new", "build", "make", "generate"}},
      {Verb::copy, {"copy", "clone", "duplicate"}},
      {Verb::store,
       {"set", "assign", "put", "replace", "update", "apply", "merge", "sort", "move", "open", "close"}},
      {Verb::add, {"add", "append", "push", "insert", "link"}},
      {Verb::remove, {"remove", "delete", "detach", "erase", "pop", "clear", "reset", "take"}},
      {Verb::compare, {"compare", "equal", "equals"}}};
  for (const auto& [verb, spellings] : words)
    if (std::ranges::count(spellings, word) > 0) return verb;
  return Verb::other;
}

bool takes_only_its_object(const Callable& callable) {
  return callable.parameters.size() == 1 && objects_taken_by(callable) == 1;
}

bool answers_yes_or_no(const Callable& callable) {
  return callable.result.shape == Shape::scalar && callable.result.scalars.front().is_truth_value();
}

bool names_success(const Enumerator& enumerator) {
  const std::string name = "_" + to_lower(last_part(enumerator.name));
  return name.ends_with("success") || name.ends_with("_ok") || name.ends_with("no_error") ||
         name.ends_with("noerror") || name.ends_with("err_none") || name.ends_with("error_none");
}

/// Empty unless the name has a word such as "begin".
std::string closing_name(std::string name) {
  for (const auto& [opening, closing] : {std::pair<std::string_view, const char*>{"Begin", "End"},
                                         {"begin_", "end_"},
                                         {"BEGIN_", "END_"},
                                         {"Open", "Close"},
                                         {"open_", "close_"}})
    if (const std::size_t at = name.rfind(opening); at != std::string::npos)
      return name.replace(at, opening.size(), closing);
  return "";
}

} // namespace

Verb verb_of(const Callable& callable) {
  if (callable.constructs()) return Verb::make;
  if (callable.form == CallForm::field) return Verb::other;
  if (callable.form == CallForm::field_assignment || callable.operator_symbol() == "=") return Verb::store;
  if (callable.operator_symbol() == "<<") return Verb::write;
  for (const std::string& word : callable.words)
    if (const Verb verb = verb_named(word); verb != Verb::other) return verb;
  return Verb::other;
}

bool is_verb(std::string_view word) {
  return verb_named(word) != Verb::other;
}

std::ptrdiff_t objects_taken_by(const Callable& callable) {
  return std::ranges::count(callable.parameters, Shape::object, &Operand::shape);
}

bool shows_object(const Callable& callable) {
  return objects_taken_by(callable) > 0 && callable.parameters.front().shape == Shape::object &&
         (callable.has_word({"print", "dump", "serialize", "render", "accept"}) ||
          (callable.result.holds_text() && !tells_error(callable) &&
           (callable.has_word({"str", "cstr"}) ||
            (callable.has_word({"to"}) && callable.has_word({"string"})))));
}

bool only_looks(const Callable& callable) {
  if (shows_object(callable)) return true;
  const bool gives_something = callable.result.shape != Shape::nothing ||
                               std::ranges::any_of(callable.parameters, &Operand::is_written);
  const bool is_named_as_look = callable.has_word(
      {"get",  "is",  "has",      "to",      "find",   "query", "peek", "first", "last",   "front",
       "back", "top", "previous", "sibling", "parent", "root",  "size", "count", "length", "empty"});
  return objects_taken_by(callable) == 1 && callable.parameters.front().shape == Shape::object &&
         (callable.parameters.front().is_const || is_named_as_look) && gives_something &&
         (verb_of(callable) == Verb::other || callable.has_word({"serialized"}));
}

bool fills_buffer(const Callable& callable) {
  return std::ranges::any_of(callable.parameters, [&](const Operand& it) {
    return it.is_buffer() && it.holds_bytes() &&
           (verb_of(callable) == Verb::write || it.name.starts_with("buf") || it.name.starts_with("out") ||
            it.name.starts_with("dest") || it.name.starts_with("dst"));
  });
}

bool is_initial_size(const Operand& parameter, const Callable& callable) {
  return parameter.shape == Shape::scalar && parameter.scalars.front().kind == ScalarKind::integer &&
         parameter.length_of < 0 && callable.result.holds_text() && shows_object(callable) &&
         (contains(parameter.name, "buffer") || contains(parameter.name, "capacity"));
}

bool takes_keyword(const Operand& parameter) {
  return parameter.holds_text() && is_among(parameter.name, {"op", "operation", "method"});
}

bool makes_empty_object(const Callable& callable) {
  const auto is_room = [&](const Operand& it) {
    // A constructor's size is mostly a number of items, as that of a vector is.
    return it.length_of < 0 && (it.name == "capacity" || (it.name == "size" && callable.has_word({"new"})));
  };
  return verb_of(callable) == Verb::make && std::ranges::all_of(callable.parameters, is_room);
}

bool discards(const Callable& callable) {
  return callable.has_word({"delete", "destroy", "free", "clear"});
}

bool tells_error(const Callable& callable) {
  return takes_only_its_object(callable) && callable.has_word({"error"}) &&
         callable.result.shape == Shape::scalar &&
         (callable.result.holds_text() || callable.result.scalars.front().kind == ScalarKind::enumeration);
}

std::optional<bool> result_after_error(const Callable& callable) {
  if (!takes_only_its_object(callable) || !answers_yes_or_no(callable)) return std::nullopt;
  if (callable.has_word({"good", "ok"})) return false;
  if (callable.has_word({"error", "fail", "failed"})) return true;
  return std::nullopt;
}

std::string kind_tested_by(const Callable& callable) {
  if (!takes_only_its_object(callable) || !answers_yes_or_no(callable)) return "";
  std::string kind;
  bool follows_question = false;
  for (const std::string& word : callable.words) {
    if (follows_question) kind += (kind.empty() ? "" : " ") + word;
    follows_question |= word == "is" || word == "isa";
  }
  return kind == "defined" || kind == "valid" ? "" : kind;
}

bool returns_status(const Callable& callable) {
  return callable.has_word({"apply"}) && objects_taken_by(callable) > 1 &&
         contains(to_lower(callable.name + callable.parameters.back().name), "patch") &&
         callable.result.shape == Shape::scalar && callable.result.scalars.front().spelling == "int";
}

std::optional<std::uint32_t> reader_for(const Operand& parameter, const Api& api) {
  const auto reader = std::ranges::find_if(api.callables, [&](const Callable& it) {
    return verb_of(it) == Verb::read && it.parameters.size() == 1 && it.parameters[0].holds_text() &&
           api.fits(it.result, parameter);
  });
  if (reader == api.callables.end()) return std::nullopt;
  return reader - api.callables.begin();
}

bool is_failure(const Value& result, const Callable& callable) {
  if (result.is_null) return true;
  if (callable.result.shape != Shape::scalar) return false;
  const Scalar& type = callable.result.scalars.front();
  if (const auto success = std::ranges::find_if(type.enumerators, names_success);
      success != type.enumerators.end())
    return result.number != success->value;
  if (returns_status(callable)) return result.number != 0;
  // An `int` may be a status, with 0 for success.
  const bool counts_bytes =
      type.kind == ScalarKind::integer && type.spelling != "int" && fills_buffer(callable);
  return result.number == 0 && (type.is_truth_value() || counts_bytes);
}

std::optional<ScenarioCall> closer_of(const ScenarioCall& call, const Api& api) {
  const Callable& callable = api.callables[call.callable];
  if (call.arguments.empty() || call.arguments.front().variable < 0) return std::nullopt;
  if (const Operand& last = callable.parameters.back(); last.shape == Shape::scalar)
    if (const Enumerator* opening = last.scalars.front().enumerator(call.arguments.back().number)) {
      const std::vector<Enumerator>& all = last.scalars.front().enumerators;
      const auto closing = std::ranges::find(all, closing_name(opening->name), &Enumerator::name);
      if (closing == all.end()) return std::nullopt;
      ScenarioCall closer = call;
      closer.arguments.back().number = closing->value;
      return closer;
    }
  const std::string name = closing_name(callable.name);
  for (std::uint32_t other = 0; !name.empty() && other < api.callables.size(); ++other)
    if (api.callables[other].name == name && takes_only_its_object(api.callables[other]))
      return ScenarioCall{other, {call.arguments.front()}};
  return std::nullopt;
}

bool closes(const ScenarioCall& call, const ScenarioCall& closer, const Api& api) {
  return api.callables[call.callable].name == api.callables[closer.callable].name &&
         call.arguments.size() >= closer.arguments.size() &&
         std::equal(closer.arguments.begin(), closer.arguments.end(), call.arguments.begin());
}

bool blames_other_step(const std::string& message, const ScenarioCall& call, const Api& api) {
  return contains(to_lower(message), "begin") && !contains(to_lower(message), " end") &&
         !closer_of(call, api);
}

int last_action(const Scenario& scenario, const Api& api) {
  int last = 0;
  Scenario awaited;
  for (int at = 0; at < std::ssize(scenario); ++at) {
    if (!awaited.empty() && closes(scenario[at], awaited.back(), api)) {
      awaited.pop_back();
      continue;
    }
    if (const std::optional<ScenarioCall> closer = closer_of(scenario[at], api)) awaited.push_back(*closer);
    const Callable& callable = api.callables[scenario[at].callable];
    // An object without arguments may only be there to show another one in.
    if (!only_looks(callable) && (!callable.constructs() || !callable.parameters.empty())) last = at;
  }
  return last;
}

} // namespace cmutate::writer
