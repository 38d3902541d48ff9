#include "engine/writer/search/polish_values.hpp"

#include "engine/support/text.hpp"
#include "engine/writer/calls/roles.hpp"
#include "engine/writer/calls/text_shape.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>

namespace cmutate::writer {
namespace {

/// By key, the value of several characters that the known documents have most often for it.
using UsualValues = std::map<std::string, std::string>;

UsualValues usual_values_in(std::span<const std::string> texts) {
  UsualValues usual;
  std::map<std::pair<std::string, std::string>, int> counts;
  for (const std::string& text : texts)
    for (const Field& field : fields_in(text))
      if (field.text.size() > 1 && is_plain_word_or_path(field.text) &&
          // Any text suits such a key.
          !is_among(field.key, {"string", "str", "text", "name", "key", "value"}))
        if (std::string& value = usual[field.key];
            ++counts[{field.key, field.text}] > counts[{field.key, value}])
          value = field.text;
  return usual;
}

class ValuePolisher {
public:
  ValuePolisher(Scenario scenario, const Api& api, const std::function<bool(const Scenario&)>& holds)
      : best_(std::move(scenario)), api_(api), holds_(holds) {}

  Scenario with_whole_texts() {
    for_each_argument([&](Place place) { simplify_shared_keys(place); });
    for_each_argument([&](Place place) { complete_text(place); });
    return best_;
  }

  Scenario with_telling_values(const UsualValues& usual, const Reviewer::Runner& run) {
    for_each_argument([&](Place place) {
      use_usual_values(place, usual);
      use_round_numbers(place);
      use_known_escapes(place);
      complete_refused_text(place, run);
      vary_bytes(place, run);
      leave_room(place, run);
      vary_text(place);
    });
    char letter = first_unused_letter();
    for_each_argument([&](Place place) {
      if (text_at(place) == "a" && parameter_at(place).shape == Shape::scalar &&
          (letter == 'a' || take_text(place, {letter})))
        ++letter;
      vary_items(place);
      start_output_differently(place, run);
    });
    make_documents_differ();
    return best_;
  }

private:
  struct Place {
    std::size_t call;
    std::size_t at;
  };

  const Callable& callable_of(const ScenarioCall& call) const { return api_.callables[call.callable]; }
  const Operand& parameter_at(Place place) const {
    return callable_of(best_[place.call]).parameters[place.at];
  }
  const Value& value_at(Place place) const { return best_[place.call].arguments[place.at]; }
  std::string text_at(Place place) const { return value_at(place).text; }
  bool is_read(Place place) const {
    return parameter_at(place).shape == Shape::scalar &&
           verb_of(callable_of(best_[place.call])) == Verb::read;
  }

  void for_each_argument(const std::function<void(Place)>& visit) const {
    for (std::size_t call = 0; call < best_.size(); ++call)
      for (std::size_t at = 0; at < best_[call].arguments.size(); ++at) visit({call, at});
  }

  Scenario with_value(Place place, Value value) const {
    Scenario candidate = best_;
    candidate[place.call].arguments[place.at] = std::move(value);
    return candidate;
  }

  bool take(Scenario candidate) {
    if (candidate == best_ || !is_well_formed(candidate, api_) || !holds_(candidate)) return false;
    best_ = std::move(candidate);
    return true;
  }

  bool take_text(Place place, std::string text) {
    Value value = value_at(place);
    value.text = std::move(text);
    return take(with_value(place, std::move(value)));
  }

  /// One that no document has as a name or a text.
  char first_unused_letter() const {
    char letter = 'a';
    for_each_argument([&](Place place) {
      if (!is_read(place)) return;
      while (letter < 'z' && (contains(text_at(place), std::string{'"', letter, '"'}) ||
                              contains(text_at(place), std::string{'<', letter})))
        ++letter;
    });
    return letter;
  }

  /// Takes a part out of a key in every text that has it, in any case of letters.
  bool take_without(const std::string& key, std::size_t start, std::size_t size) {
    Scenario candidate = best_;
    for_each_argument([&](Place place) {
      // Outside a document, the key has no escapes.
      const auto spelled = [&](const std::string& it) {
        return is_read(place) ? it : replace_all(it, "\\", "");
      };
      const std::string quote = is_read(place) ? "\"" : "";
      std::string& text = candidate[place.call].arguments[place.at].text;
      if (const std::size_t at = to_lower(text).find(quote + to_lower(spelled(key)) + quote);
          at != std::string::npos)
        text.erase(at + quote.size() + spelled(key.substr(0, start)).size(),
                   spelled(key.substr(start, size)).size());
    });
    return take(std::move(candidate));
  }

  /// Shrinking changes one text at a time, and so cannot simplify a key that two of them must share.
  void simplify_shared_keys(Place place) {
    if (!is_read(place) || !is_in_brackets(text_at(place))) return;
    for (const char* plain : {"\"b\":", "\"1\":"}) {
      Scenario candidate = best_;
      for_each_argument([&](Place each) {
        candidate[each.call].arguments[each.at].text = replace_all(text_at(each), "\" \":", plain);
      });
      take(std::move(candidate));
    }
    for (std::string key : quoted_texts(text_at(place)))
      for (std::size_t at = 0; key.size() > 1 && at < key.size() && !is_plain_word_or_path(key);) {
        const std::size_t size = key[at] == '\\' ? 2 : 1;
        if (size < key.size() && take_without(key, at, size))
          key.erase(at, size);
        else
          at += size;
      }
  }

  void complete_text(Place place) {
    const Operand& parameter = parameter_at(place);
    if (parameter.holds_text() && parameter.is_terminated() && parameter.is_written())
      take_text(place, balanced(text_at(place)));
    // Code that is called at the start of a character reference need not look at that start.
    if (parameter.shape == Shape::scalar && text_at(place).starts_with("a#"))
      take_text(place, text_at(place).replace(0, 1, "&"));
    if (!is_read(place)) return;
    // A path whose last step is empty works only by accident.
    for (const char* step : {"/a\"", "/0\""}) take_text(place, replace_all(text_at(place), "/\"", step));
    // A declaration does not end like a tag.
    if (!text_at(place).starts_with("<?")) take_text(place, balanced(text_at(place)));
    // Markup has no bare text between its declarations.
    take_text(place, replace_all(text_at(place), "?>a<?", "?><a/><?"));
    for (const char* empty : {"\"\"", "??"})
      for (std::size_t at = text_at(place).find(empty); at != std::string::npos;
           at = text_at(place).find(empty, at + 2))
        if (!take_text(place, text_at(place).insert(at + 1, "a")))
          take_text(place, text_at(place).insert(at + 1, "b"));
    // A last line that is blank would be allowed in most formats.
    if (const std::string text = text_at(place); text.ends_with('\t') && contains(text, "\n"))
      take_text(place, text + "b");
    // Shrinking leaves a text in whichever kind of markup is the shortest.
    if (const std::string text = text_at(place);
        text.starts_with("<!") && text.ends_with('>') && !text.starts_with("<!-") && !text.starts_with("<!["))
      take_text(place, "<a>b" + text.substr(2, text.size() - 3) + "c</a>");
  }

  /// "add" for a parameter `operation`, if documents have `"op":"add"`.
  void use_usual_values(Place place, const UsualValues& usual) {
    if (parameter_at(place).shape != Shape::scalar) return;
    // Beside an operation, a path leads into a document.
    if (text_at(place) == "a" && parameter_at(place).name == "path" &&
        std::ranges::any_of(callable_of(best_[place.call]).parameters, takes_keyword))
      take_text(place, "/a");
    for (const auto& [key, value] : usual)
      if (text_at(place) == "a" && parameter_at(place).name.starts_with(key)) take_text(place, value);
    std::vector<Field> fields = fields_in(text_at(place));
    std::ranges::reverse(fields); // so that no insertion moves a field that is still to come
    for (const Field& field : fields)
      if (const auto value = usual.find(field.key);
          field.text.size() == 1 && value != usual.end() && value->second.starts_with('/'))
        take_text(place, text_at(place).insert(field.offset, "/"));
  }

  /// The digits of a number that must only be large would look as if they mattered.
  void use_round_numbers(Place place) {
    if (is_read(place) && std::isinf(std::strtod(text_at(place).c_str(), nullptr))) take_text(place, "1e999");
    const auto [start, size] = large_number_in(text_at(place));
    if (size == 0 || !is_read(place)) return;
    for (const char* round : {"3000000000", "4000000000"})
      if (text_at(place).substr(start, size) == round ||
          take_text(place, text_at(place).replace(start, size, round)))
        return;
  }

  /// Letters and signs that readers know, and the first of each kind of surrogate.
  void use_known_escapes(Place place) {
    const auto replace_digits = [&](std::size_t at, std::initializer_list<std::string> known) {
      const std::size_t count = known.begin()->size();
      return starts_with_hex_digits(text_at(place).substr(at), count) &&
             std::ranges::any_of(known, [&](const std::string& it) {
               return text_at(place).substr(at, count) == it ||
                      take_text(place, text_at(place).replace(at, count, it));
             });
    };
    if (!is_read(place) || !contains(to_lower(text_at(place)), "\\u")) return;
    // The backslash or the `u` of the second half of a pair may be what is wrong with it.
    for (std::size_t at = 2; at < text_at(place).size(); ++at) {
      const std::string text = text_at(place);
      if (text[at - 1] != 'u' && text[at - 2] != '\\') continue;
      if (text[at - 1] == 'U')
        replace_digits(at, {"0001F600", "00100000", "0010FFFF", "00110000"});
      else if (!replace_digits(at, {"0041", "00E9", "20AC", "D800", "DC00", "E000", "001F"}))
        replace_digits(at, {"004", "DC0"});
    }
  }

  /// A reader knows what is wrong with "--- a: b" sooner than with "--- :".
  void complete_refused_text(Place place, const Reviewer::Runner& run) {
    if (!is_read(place) || text_at(place).find_first_of(":-?") == std::string::npos ||
        std::ranges::count(run(best_).observations(), Observation::exception, &Observation::source) == 0)
      return;
    if (const std::string text = text_at(place).substr(0, text_at(place).find_last_not_of(' ') + 1);
        text.size() > 1 && contains(":-?", {&text.back(), 1}) && !text.ends_with("--"))
      take_text(place, text + " b");
    for (std::size_t at = 0; (at = text_at(place).find(':', at)) != std::string::npos; ++at)
      if ((at == 0 || std::isspace(static_cast<unsigned char>(text_at(place)[at - 1])) != 0) &&
          take_text(place, text_at(place).insert(at, "a")))
        ++at;
  }

  /// Items that are all 0 do not show their order, and as keys they would clash.
  void vary_bytes(Place place, const Reviewer::Runner& run) {
    const Operand& parameter = parameter_at(place);
    if (verb_of(callable_of(best_[place.call])) != Verb::read || !parameter.holds_bytes() ||
        parameter.is_written() || std::ranges::count(text_at(place), '\0') < 2)
      return;
    Value value = value_at(place);
    for (char next = 0; char& byte : value.text)
      if (byte == 0) byte = ++next;
    Scenario candidate = with_value(place, std::move(value));
    if (const ScenarioRun ran = run(candidate);
        ran.is_clean() && !failed_calls(candidate, ran, api_)[place.call])
      take(std::move(candidate));
  }

  /// A buffer stays just large enough only where that is the point.
  void leave_room(Place place, const Reviewer::Runner& run) {
    const Operand& parameter = parameter_at(place);
    if (parameter.shape != Shape::array || parameter.is_const || value_at(place).is_null ||
        parameter.scalars.front().kind != ScalarKind::character)
      return;
    // Without a length it may also be a text that the call edits.
    if (!parameter.is_buffer() && (best_[place.call].arguments.size() == 1 ||
                                   text_at(place).find_first_not_of('a') != std::string::npos))
      return;
    const ScenarioRun ran = run(best_);
    if (parameter.is_buffer() && failed_calls(best_, ran, api_)[place.call]) return;
    std::size_t needed = ample_buffer;
    for (const Observation& seen : ran.observations())
      if (std::cmp_equal(seen.call, place.call) && std::cmp_equal(seen.source, place.at))
        needed = std::max(needed, seen.value.text.size() + least_spare_room);
    if (text_at(place).size() < needed) take_text(place, std::string(std::bit_ceil(needed), '\0'));
  }

  void vary_text(Place place) {
    std::string text = with_distinct_items(text_at(place));
    // A hex escape would swallow an "a" after it, unless the literal were split.
    if (std::ranges::any_of(text, [](unsigned char byte) { return byte > '~'; }))
      std::ranges::replace(text, 'a', 'x');
    take_text(place, std::move(text));
  }

  void vary_items(Place place) {
    Value list = value_at(place);
    const std::vector<Value>& items = list.items;
    if (items.size() < 2 || std::ranges::count(items, items.front()) < std::ssize(items) ||
        (items.front().number != 1 && items.front().real != 1 && items.front().text != "a"))
      return;
    for (int step = 0; Value & item : list.items) {
      item.number *= ++step;
      item.real *= step;
      if (item.text == "a") item.text[0] = static_cast<char>('a' + step - 1);
    }
    take(with_value(place, std::move(list)));
  }

  /// An output that starts as what is expected does not show that the call has set it.
  void start_output_differently(Place place, const Reviewer::Runner& run) {
    const Operand& parameter = parameter_at(place);
    if (parameter.shape != Shape::output || value_at(place) != Value() ||
        !parameter.scalars.front().enumerators.empty() || parameter.scalars.front().is_textual())
      return;
    const auto stays_zero = [&](const Observation& seen) {
      return std::cmp_equal(seen.call, place.call) && std::cmp_equal(seen.source, place.at) &&
             seen.value == Value();
    };
    const ScenarioRun before = run(best_);
    Scenario candidate = with_value(place, {.number = 1, .real = 1});
    if (!failed_calls(best_, before, api_)[place.call] &&
        std::ranges::any_of(before.observations(), stays_zero) &&
        std::ranges::any_of(run(candidate).observations(), stays_zero))
      take(std::move(candidate));
  }

  /// A call that combines two documents with the same values shows little of what it does.
  void make_documents_differ() {
    const ScenarioCall action = best_[last_action(best_, api_)];
    if (verb_of(callable_of(action)) != Verb::store || action.arguments.size() != 2 ||
        std::ranges::any_of(action.arguments, [&](const Value& it) {
          return it.variable < 0 || best_[it.variable].arguments.empty();
        }))
      return;
    const Place first{static_cast<std::size_t>(action.arguments[0].variable), 0};
    const Place second{static_cast<std::size_t>(action.arguments[1].variable), 0};
    if (text_at(first) == text_at(second)) take_text(first, replace_all(text_at(first), ":null", ":1"));
    if (contains(text_at(first), "1")) take_text(second, replace_all(text_at(second), ":1}", ":2}"));
  }

  Scenario best_;
  const Api& api_;
  const std::function<bool(const Scenario&)>& holds_;
};

} // namespace

Scenario with_whole_texts(Scenario scenario, const Api& api,
                          const std::function<bool(const Scenario&)>& holds) {
  return ValuePolisher(std::move(scenario), api, holds).with_whole_texts();
}

Scenario with_telling_values(Scenario scenario, const Api& api, std::span<const std::string> known_texts,
                             const Reviewer::Runner& run, const std::function<bool(const Scenario&)>& holds) {
  return ValuePolisher(std::move(scenario), api, holds)
      .with_telling_values(usual_values_in(known_texts), run);
}

} // namespace cmutate::writer
