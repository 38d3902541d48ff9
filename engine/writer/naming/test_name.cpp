#include "engine/writer/naming/test_name.hpp"

#include "engine/support/text.hpp"
#include "engine/writer/naming/identifiers.hpp"
#include "engine/writer/naming/input_words.hpp"

#include <algorithm>
#include <functional>

namespace cmutate::writer {
namespace {

using Behaviours = std::span<const Behaviour>;
using Texts = std::vector<std::string>;
using Clause = Title::Clause;

constexpr std::size_t most_listed = 4;
constexpr std::size_t most_words_in_list = 9;
constexpr std::size_t most_words_in_two_clauses = 9;
/// Cases with objects take several lines each.
constexpr std::size_t most_long_cases = 10;
constexpr std::size_t most_alike_cases = 3;

/// In the order of their first appearance.
Texts distinct(Behaviours all, const auto& part) {
  Texts found;
  for (const Behaviour& each : all)
    if (std::string text = std::invoke(part, each); std::ranges::count(found, text) == 0)
      found.push_back(std::move(text));
  return found;
}

/// Empty unless they all agree in it.
std::string shared(Behaviours all, const auto& part) {
  const Texts found = distinct(all, part);
  return found.size() == 1 ? found.front() : "";
}

std::string outcome_of(const Behaviour& behaviour) {
  return phrase({behaviour.verb, behaviour.object, behaviour.link});
}

/// "index 0 and 2", and "two and zero items": a word that they all have is said once.
bool drop_repeated_words(Texts& items) {
  const std::vector<std::string_view> first = split(items.front(), ' ');
  std::optional<std::size_t> varying;
  Texts words;
  for (const std::string& item : items) {
    const std::vector<std::string_view> own = split(item, ' ');
    if (own.size() != first.size()) return false;
    for (std::size_t at = 0; at < own.size(); ++at)
      if (own[at] != first[at] && std::exchange(varying, at).value_or(at) != at) return false;
  }
  for (const std::string& item : items) words.emplace_back(split(item, ' ')[varying.value_or(0)]);
  const std::size_t start = first[varying.value_or(0)].data() - items.front().data();
  words.back() += items.front().substr(start + words.front().size());
  words.front().insert(0, items.front().substr(0, start));
  items = std::move(words);
  return true;
}

/// "a and b". Empty if that is too long for a name, or, without `allows_any`, if the items are not alike.
std::string listed(Texts items, bool allows_any = false) {
  if (items.size() == 1) return items.front();
  if (std::ranges::all_of(items,
                          [&](const std::string& it) { return to_lower(it) == to_lower(items.front()); }))
    return to_lower(items.front()) + " in capitals";
  if (items.size() > most_listed || std::ranges::any_of(items, [](const std::string& item) {
        return item.empty() || contains(item, " and ");
      }))
    return "";
  if (!drop_repeated_words(items) && !allows_any) return "";
  const std::string list = join(items, " and ");
  return identifier_words(list).size() <= most_words_in_list ? list : "";
}

bool says_nothing(const std::string& input) {
  return input.starts_with("plain ");
}

/// "string" will do for "short string" and "long string", since each case has its comment.
std::string common_nouns(Behaviours all, const std::string& category) {
  const auto noun_of = [](const Behaviour& it) {
    const std::string thing = it.input.substr(
        0, std::min({it.input.find(" with "), it.input.find(" of "), it.input.find(" after ")}));
    return thing.substr(thing.rfind(' ') + 1);
  };
  if (distinct(all, &Behaviour::input).size() == 1) return "";
  if (category == any_output) return shared(all, noun_of);
  return category == several_kinds && all.size() > 2 ? listed(distinct(all, noun_of), true) : "";
}

/// What their inputs are, or have in common. Empty if that cannot be said.
std::string common_input(Behaviours all) {
  // Only a loop shows that any allocation may fail.
  if (shared(all, &Behaviour::category) == failing_allocation &&
      distinct(all, &Behaviour::function).size() == 1 &&
      std::ranges::count(all, failing_allocation, &Behaviour::input) == 0)
    return replace_all(listed(distinct(all, &Behaviour::input)), " and ", " or ");
  const std::string setting = shared(all, &Behaviour::setting);
  const Texts inputs = distinct(
      all, [&](const Behaviour& it) { return phrase({it.input, setting.empty() ? it.setting : ""}); });
  const std::string category =
      distinct(all, &Behaviour::setting).size() == 1 ? shared(all, &Behaviour::category) : "";
  const bool vary_in_input = distinct(all, &Behaviour::input).size() > 1;
  const bool is_table =
      std::ranges::all_of(all, [](const Behaviour& it) { return it.is_direct && it.is_plain; });
  // A list of what is special has no place for what is not.
  if (is_table && std::ranges::any_of(inputs, says_nothing)) return vary_in_input ? category : "";
  if (vary_in_input &&
      std::ranges::all_of(inputs, [](const std::string& it) { return it.starts_with("large "); }))
    return phrase({"large values", setting});
  if (const std::string nouns = common_nouns(all, category); !nouns.empty()) return nouns;
  const bool are_bare_kinds = category == any_output && !contains(inputs.front(), " ");
  for (const std::string& words :
       {(inputs.size() > 2 || are_bare_kinds || (category == null_arguments && all.size() > 2) ||
         all.front().link == "when") &&
                vary_in_input
            ? category
            : "",
        listed(inputs, is_table || category == each_type), vary_in_input ? category : ""})
    if (!words.empty()) return phrase({words, setting});
  return "";
}

Clause clause_of(const Behaviour& behaviour) {
  if (!behaviour.message.empty()) return {behaviour.verb, "on " + behaviour.message};
  return {behaviour.verb, phrase({behaviour.object, behaviour.input.empty() ? "" : behaviour.link,
                                  behaviour.input, behaviour.setting})};
}

/// For cases that all end alike.
std::optional<Clause> common_clause(Behaviours all, bool needs_input) {
  const Behaviour& first = all.front();
  if (distinct(all, outcome_of).size() > 1) return std::nullopt;
  if (distinct(all, [](const Behaviour& it) { return clause_of(it).rest; }).size() == 1 &&
      (all.size() == 1 || first.verb != "handle" || !says_nothing(first.input)))
    return clause_of(first);
  if (!first.message.empty()) return std::nullopt;
  const std::string input = common_input(all);
  if (input == any_output) return Clause{first.verb, first.object};
  if (!input.empty()) return Clause{first.verb, phrase({first.object, first.link, input})};
  if (first.object.empty() || first.object == "null" || needs_input) return std::nullopt;
  return Clause{first.verb, first.object};
}

bool is_answer(const Behaviour& behaviour) {
  return is_among(behaviour.verb, {"accept", "reject"});
}

/// "accepts 2 and rejects 1". Empty unless the cases end in just two ways.
std::vector<Clause> two_clauses(Behaviours all) {
  std::vector<Behaviour> sorted(all.begin(), all.end());
  const auto second = std::ranges::stable_partition(
      sorted, [&](const Behaviour& it) { return outcome_of(it) == outcome_of(all.front()); });
  const bool are_of_a_kind = distinct(all, &Behaviour::verb).size() == 1 ||
                             std::ranges::all_of(all, &Behaviour::is_plain) ||
                             std::ranges::any_of(all, [](const Behaviour& it) { return it.verb == "throw"; });
  if (second.empty() || all.front().counts_allocations ||
      !(std::ranges::all_of(all, is_answer) ||
        (are_of_a_kind && std::ranges::all_of(all, &Behaviour::is_direct))))
    return {};
  for (Behaviour& each : sorted) each.message.clear();
  const std::optional<Clause> one = common_clause({sorted.begin(), second.begin()}, true);
  const std::optional<Clause> other = common_clause(second, true);
  // Each clause must say for what it holds.
  const auto is_lopsided = [](const Behaviour& it) { return it.input.empty() || says_nothing(it.input); };
  if (std::ranges::all_of(all, &Behaviour::is_plain) && std::ranges::any_of(all, is_lopsided)) return {};
  if (!one || !other || identifier_words(one->rest + " " + other->rest).size() > most_words_in_two_clauses)
    return {};
  return {*one, *other};
}

/// For several functions. Empty if they have nothing in common.
std::string common_subject(Behaviours all) {
  const Texts functions = distinct(all, &Behaviour::function);
  if (functions.size() == 1) return functions.front();
  if (const std::string list = functions.size() == 2 && all.front().is_member ? listed(functions) : "";
      !list.empty())
    return list;
  Texts words = identifier_words(functions.front());
  for (const std::string& function : functions) {
    const Texts own = identifier_words(function);
    words.erase(std::ranges::mismatch(words, own).in1, words.end());
  }
  if (!words.empty() && words != Texts{"to"}) return join(words, " ") + " functions";
  const std::string list = all.front().is_member ? "" : listed(functions);
  return list.empty() && !shared(all, &Behaviour::scope).empty() ? "functions" : list;
}

bool are_plain(Behaviours all) {
  return std::ranges::all_of(all, &Behaviour::is_plain);
}

bool are_direct(Behaviours all) {
  return std::ranges::all_of(all, &Behaviour::is_direct);
}

bool have_one_subject(Behaviours all) {
  return distinct(all, [](const Behaviour& it) { return it.scope + "::" + it.function; }).size() == 1;
}

/// False if their functions do not belong together.
bool name_subjects(Behaviours all, Title& title) {
  title.subject = common_subject(all);
  title.is_plural = distinct(all, &Behaviour::function).size() > 1;
  title.owner = all.front().is_member || title.subject == "functions" ? shared(all, &Behaviour::scope) : "";
  const bool share_input =
      distinct(all, &Behaviour::input).size() == 1 || !shared(all, &Behaviour::category).empty();
  // Two words are only the name of the library.
  if (!share_input || (identifier_words(title.subject).size() <= 2 && title.subject.ends_with("functions") &&
                       !all.front().is_member && (!are_plain(all) || all.front().counts_allocations)))
    title.clarity = 0.6;
  return !title.subject.empty() && (distinct(all, &Behaviour::scope).size() == 1 || !title.is_plural) &&
         (are_direct(all) || (share_input && distinct(all, &Behaviour::header).size() == 1));
}

/// False if not even a vague clause suits them.
bool name_outcomes(Behaviours all, Title& title) {
  const bool is_table = are_plain(all) && are_direct(all);
  if (const std::optional<Clause> clause = common_clause(all, !is_table)) {
    title.clauses = {*clause};
    if (!all.front().input.empty() && clause->rest == all.front().object &&
        all.front().category != any_output)
      title.clarity = std::min(title.clarity, 0.9);
    return true;
  }
  if (std::vector<Clause> both = have_one_subject(all) ? two_clauses(all) : std::vector<Clause>();
      !both.empty()) {
    title.clauses = std::move(both);
    title.clarity = are_plain(all) || std::ranges::all_of(all, is_answer) ? 1 : 0.55;
    return true;
  }
  if (all.front().counts_allocations) return false;
  const bool have_no_message = distinct(all, &Behaviour::message) == Texts{""};
  if (const std::string input = common_input(all);
      have_no_message && !input.empty() && (are_plain(all) || !shared(all, &Behaviour::category).empty())) {
    title.clauses = {{"handle", input}};
    title.clarity = is_table ? 1 : 0.6;
    return true;
  }
  if (!all.front().is_member && all.front().object == "null" && distinct(all, outcome_of).size() == 1)
    return false;
  title.clauses = {{"handle", "several kinds of " + (have_one_subject(all) ? all.front().varied : "input")}};
  title.clarity = is_table ? 0.9 : 0.3;
  return are_direct(all) || (are_plain(all) && have_no_message);
}

/// Cases that reach their mutants through other functions have less in common than their names suggest.
bool are_few_and_alike(Behaviours all, const Title& title) {
  const std::string category = shared(all, &Behaviour::category);
  const bool share_input =
      distinct(all, [](const Behaviour& it) { return to_lower(it.input + it.setting); }).size() == 1;
  if (title.clauses.size() > 1)
    return all.size() == 2 && have_one_subject(all) && std::ranges::all_of(all, is_answer);
  if (distinct(all, outcome_of).size() > 1) return false;
  if (is_among(category, {null_arguments, further_input}) ||
      (is_among(category, {any_output, several_kinds}) && have_one_subject(all)) ||
      (category == each_type && distinct(all, &Behaviour::setting) == Texts{""}) ||
      (category == failing_allocation && ((are_direct(all) && are_plain(all)) || have_one_subject(all))))
    return true;
  if (!have_one_subject(all))
    return share_input && category != failing_allocation && all.size() <= most_alike_cases &&
           (all.front().is_member || (are_direct(all) && are_plain(all)));
  if (are_plain(all)) {
    if (!all.front().message.empty()) return all.size() <= most_listed;
    return all.front().is_failure || (share_input && all.size() <= most_alike_cases + 1);
  }
  return all.size() <= most_alike_cases && (share_input || (!category.empty() && category != each_type));
}

std::string inflected(const std::string& verb) {
  if (verb.ends_with('y')) return verb.substr(0, verb.size() - 1) + "ies";
  return verb + (verb.ends_with("ch") || verb.ends_with("sh") ? "es" : "s");
}

} // namespace

std::string Title::sentence(bool says_should) const {
  Texts said;
  for (const Clause& clause : clauses)
    said.push_back(phrase({says_should || is_plural ? clause.verb : inflected(clause.verb), clause.rest}));
  const bool is_name =
      !is_plural && !contains(subject, " ") && !is_among(subject, {"constructor", "assignment", "subscript"});
  return phrase(
      {phrase({owner, subject}, is_name ? "::" : " "), says_should ? "should" : "", join(said, " and ")});
}

bool Title::is_spelled_as(const std::string& name) const {
  const auto letters = [](const std::string& text) { return join(identifier_words(text), ""); };
  Title bare = *this;
  bare.owner.clear();
  for (const Title& each : {*this, bare})
    for (const bool says_should : {false, true})
      if (const std::string own = letters(each.sentence(says_should));
          is_among(letters(name), {own, "test" + own}))
        return true;
  return false;
}

Title title_of(const Behaviour& behaviour) {
  return {.owner = behaviour.is_member ? behaviour.scope : "",
          .subject = behaviour.function,
          .clauses = {clause_of(behaviour)},
          .detail = behaviour.message.empty() || behaviour.input.empty() ? behaviour.topic : behaviour.input};
}

std::optional<Title> common_title(std::span<const Behaviour> behaviours) {
  Title title = title_of(behaviours.front());
  if (std::ranges::all_of(behaviours, &Behaviour::is_weak)) title.clarity = 0.45;
  if (behaviours.size() == 1) return title;
  if ((!are_plain(behaviours) && shared(behaviours, &Behaviour::category) != null_arguments &&
       behaviours.size() > most_long_cases) ||
      !std::ranges::all_of(behaviours, [&](const Behaviour& it) {
        return it.counts_allocations == behaviours.front().counts_allocations;
      }))
    return std::nullopt;
  if (!behaviours.front().counts_allocations && std::ranges::any_of(behaviours, &Behaviour::loads_bytes))
    return std::nullopt;
  // A case that stands for one later allocation stops short of a fault, so no word on all of them is true.
  const auto fails_late = [](const Behaviour& it) {
    return it.category == failing_allocation && it.input != failing_allocation &&
           !contains(it.input, " first ");
  };
  if (std::ranges::any_of(behaviours, fails_late) &&
      std::ranges::count(behaviours, failing_allocation, &Behaviour::input) > 0)
    return std::nullopt;
  title.detail = shared(behaviours, &Behaviour::topic);
  const bool has_title =
      (have_one_subject(behaviours) || name_subjects(behaviours, title)) && name_outcomes(behaviours, title);
  const bool can_share_object = std::ranges::all_of(behaviours, is_answer) &&
                                std::ranges::count(behaviours, "accept", &Behaviour::verb) <= 1;
  if (!can_share_object && std::ranges::any_of(behaviours, &Behaviour::has_fixture))
    title.clarity = std::min(title.clarity, 0.3);
  const bool is_one_function =
      have_one_subject(behaviours) && are_direct(behaviours) && !behaviours.front().has_outputs;
  return has_title && (is_one_function || are_few_and_alike(behaviours, title)) ? std::optional(title)
                                                                                : std::nullopt;
}

} // namespace cmutate::writer
