#include "engine/writer/search/value_maker.hpp"

#include "engine/writer/calls/text_shape.hpp"

#include <algorithm>
#include <array>
#include <cfloat>
#include <cmath>

namespace cmutate::writer {
namespace {

constexpr std::size_t longest_text = 300;
constexpr std::size_t most_items = 12;
constexpr std::size_t most_learnt = 2000;

std::int64_t wrapping_sum(std::int64_t left, std::uint64_t right) {
  return static_cast<std::int64_t>(static_cast<std::uint64_t>(left) + right);
}

std::string without_zeros(std::string text) {
  std::erase(text, '\0');
  return text;
}

void fit_scalar(Value& value, const Scalar& type) {
  const double limit = type.bits == 32 ? FLT_MAX : DBL_MAX;
  Value fitted;
  if (type.kind == ScalarKind::real && std::abs(value.real) <= limit)
    fitted.real = type.bits == 32 ? static_cast<float>(value.real) : value.real;
  else if (type.is_textual())
    fitted.text = without_zeros(std::move(value.text));
  else if (type.kind != ScalarKind::real)
    fitted.number = type.narrowed(value.number);
  value = std::move(fitted);
}

} // namespace

void ValueMaker::learn(const std::string& text) {
  if (!text.empty() && known_texts_.insert(text).second) texts_.push_back(text);
}

void ValueMaker::learn(const Scenario& scenario) {
  for (const ScenarioCall& call : scenario)
    for (std::size_t at = 0; at < call.arguments.size(); ++at) {
      const Value& value = call.arguments[at];
      if (value.is_null || value.variable != -1) continue;
      std::vector<Value>& known = by_place_[{call.callable, at}];
      if (known.size() < most_learnt && std::ranges::count(known, value) == 0) known.push_back(value);
      learn(value.text);
      if (value.number != 0 && std::ranges::count(numbers_, value.number) == 0)
        numbers_.push_back(value.number);
    }
}

std::int64_t ValueMaker::make_number(const Scalar& type) {
  if (type.kind == ScalarKind::character && !random_.one_in(8))
    return static_cast<std::int64_t>(32 + random_.below(95));
  if (type.kind == ScalarKind::enumeration && !type.enumerators.empty())
    return random_.pick(type.enumerators).value;
  const std::uint64_t nudge = random_.below(3) - 1;
  switch (random_.below(12)) {
  case 0:
    return -static_cast<std::int64_t>(1 + random_.below(2));
  case 1:
    return wrapping_sum(type.highest(), nudge);
  case 2:
    return wrapping_sum(0, (std::uint64_t{1} << random_.below(static_cast<std::size_t>(type.bits))) + nudge);
  case 3:
    return static_cast<std::int64_t>(random_.bits() >> random_.below(64));
  case 4:
  case 5:
    return wrapping_sum(random_.pick(numbers_), nudge);
  case 6:
    return static_cast<std::int64_t>(random_.below(40));
  default:
    return static_cast<std::int64_t>(random_.below(4));
  }
}

double ValueMaker::make_real() {
  static constexpr std::array usual{0.0,          1.0,          2.0,   0.5,  1.5,  0.1,
                                    2147483647.0, 2147483648.0, 1e-20, 1e20, 1e300};
  const double sign = random_.one_in(4) ? -1 : 1;
  if (random_.one_in(4)) return sign * std::ldexp(1, static_cast<int>(random_.below(80)) - 40);
  if (random_.one_in(3)) return sign * static_cast<double>(random_.pick(numbers_));
  return (sign * random_.pick(usual)) + 0.0;
}

std::string ValueMaker::make_text(const Scenario& around) {
  if (!around.empty() && random_.one_in(2))
    if (const auto& arguments = random_.pick(around).arguments; !arguments.empty())
      if (const std::string& text = random_.pick(arguments).text; !text.empty()) {
        // A call that follows a document often takes one of its keys, by itself or as a path.
        const std::vector<std::string> keys = quoted_texts(text);
        std::string key =
            keys.empty() || random_.one_in(3) ? text : (random_.one_in(4) ? "/" : "") + random_.pick(keys);
        // Code may or may not ignore the case of a key.
        if (random_.one_in(6))
          std::ranges::transform(key, key.begin(), [](unsigned char letter) { return std::toupper(letter); });
        return key;
      }
  if (random_.one_in(16)) return "";
  return random_.one_in(3) ? texts_[random_.below(3)] : random_.pick(texts_);
}

Value ValueMaker::make_scalar(const Scalar& type, const Scenario& around) {
  if (type.is_textual()) return {.text = make_text(around)};
  if (type.kind == ScalarKind::real) return {.real = make_real()};
  return {.number = make_number(type)};
}

Value ValueMaker::make(Place place, const Scenario& around) {
  const Operand& parameter = parameter_at(place);
  const auto known = by_place_.find(place);
  Value value;
  if (parameter.shape == Shape::pointer || (parameter.passing == Passing::pointer && random_.one_in(30)))
    value.is_null = true;
  else if (known != by_place_.end() && !random_.one_in(3))
    value = random_.pick(known->second);
  else if (parameter.length_of >= 0 || parameter.shape == Shape::output)
    return value;
  else if (parameter.holds_bytes() && !parameter.is_const &&
           (parameter.has_length || !parameter.is_terminated()))
    value.text.resize(std::size_t{1} << (2 + random_.below(5)));
  else if (parameter.holds_bytes())
    value.text = make_text(around);
  else if (parameter.shape == Shape::scalar)
    value = make_scalar(parameter.scalars.front(), around);
  else
    for (std::size_t left = random_.below(4) * parameter.scalars.size(); left > 0; --left)
      value.items.push_back(
          make_scalar(parameter.scalars[value.items.size() % parameter.scalars.size()], around));
  fit(value, place);
  return value;
}

void ValueMaker::vary_text(std::string& text, const Scenario& around) {
  const std::size_t at = random_.below(text.size() + 1);
  const std::string other = make_text(around);
  const std::string piece =
      other.substr(random_.below(other.size()), 1 + random_.below(random_.one_in(2) ? 4 : 40));
  switch (random_.below(11)) {
  case 0:
    text.insert(at, piece);
    break;
  case 1:
    text.replace(at, 1 + random_.below(8), piece);
    break;
  case 2:
    text.replace(at, random_.below(6), other);
    break;
  case 3:
    text.resize(at);
    break;
  case 4:
    text.insert(at, 1, static_cast<char>(32 + random_.below(95)));
    break;
  case 5:
    text.replace(at, 1, 1, static_cast<char>(random_.bits()));
    break;
  case 6:
    text.insert(at, random_.one_in(4) ? random_.below(longest_text) : 1,
                text.empty() ? 'a' : random_.pick(text));
    break;
  case 7:
    if (const auto letter = std::find_if(text.begin() + static_cast<long>(at), text.end(),
                                         [](unsigned char it) { return std::isalpha(it) != 0; });
        letter != text.end())
      *letter ^= 'a' - 'A';
    break;
  default:
    mutate_bytes_(text);
  }
}

void ValueMaker::vary_scalar(Value& value, const Scalar& type, const Scenario& around) {
  const std::uint64_t step = random_.one_in(2) ? 1 : 1 + random_.below(16);
  if (type.is_textual())
    vary_text(value.text, around);
  else if (random_.one_in(2))
    value = make_scalar(type, around);
  else if (type.kind == ScalarKind::real)
    value.real = random_.one_in(2) ? value.real + make_real() : value.real * make_real();
  else
    value.number = wrapping_sum(value.number, random_.one_in(2) ? step : 0 - step);
}

void ValueMaker::vary_items(std::vector<Value>& items, const Operand& parameter, const Scenario& around) {
  const std::size_t width = parameter.scalars.size();
  const std::size_t at = random_.below(items.size());
  if (items.empty() || random_.one_in(4))
    for (const Scalar& type : parameter.scalars)
      items.push_back(items.size() < width || random_.one_in(2) ? make_scalar(type, around)
                                                                : items[items.size() - width]);
  else if (random_.one_in(4))
    items.resize(items.size() - width);
  else
    vary_scalar(items[at], parameter.scalars[at % width], around);
}

void ValueMaker::vary(Value& value, Place place, const Scenario& around) {
  const Operand& parameter = parameter_at(place);
  if (value.is_null || random_.one_in(5))
    value = make(place, around);
  else if (parameter.length_of >= 0)
    value.number = random_.one_in(2) ? value.number - 1 : static_cast<std::int64_t>(random_.below(12)) - 10;
  else if (parameter.holds_bytes() && !parameter.is_const && parameter.has_length && !random_.one_in(4))
    value.text.assign(random_.below(value.text.size() + 9), '\0');
  else if (parameter.holds_bytes())
    vary_text(value.text, around);
  else if (parameter.shape == Shape::array || parameter.shape == Shape::container)
    vary_items(value.items, parameter, around);
  else
    vary_scalar(value, parameter.scalars.front(), around);
  fit(value, place);
}

void ValueMaker::fit(Value& value, Place place) const {
  const Operand& parameter = parameter_at(place);
  if (value.is_null) value = {.is_null = true};
  if (value.is_null || parameter.length_of >= 0 || parameter.scalars.empty()) return;
  value.text.resize(std::min(value.text.size(), longest_text));
  if (parameter.holds_bytes()) {
    value = {.text = parameter.is_terminated() ? without_zeros(value.text) : value.text};
    // C has no empty array.
    if (value.text.empty() && !parameter.is_terminated()) value.text.resize(1);
  } else if (parameter.shape == Shape::array || parameter.shape == Shape::container) {
    const std::size_t width = parameter.scalars.size();
    value = {.items = value.items};
    value.items.resize(std::clamp<std::size_t>(value.items.size() / width * width,
                                               parameter.shape == Shape::array ? 1 : 0, most_items));
    for (std::size_t at = 0; at < value.items.size(); ++at)
      fit_scalar(value.items[at], parameter.scalars[at % width]);
  } else {
    fit_scalar(value, parameter.scalars.front());
    if (parameter.shape == Shape::output) value.text.clear();
  }
}

bool ValueMaker::replace_word(std::string& text, std::string_view from, std::string_view to) {
  std::size_t at = text.find(from, random_.below(text.size() + 1));
  if (at == std::string::npos) at = text.find(from);
  if (from.empty() || from == std::string_view("\0", 1)) at = std::min(at, text.size());
  if (at == std::string::npos) return false;
  text.replace(at, from.size(), to);
  return true;
}

bool ValueMaker::follow_numbers(std::int64_t from, std::int64_t to, Value& value, const Operand& parameter,
                                bool is_exact) {
  const auto distance = static_cast<std::uint64_t>(to) - static_cast<std::uint64_t>(from);
  if (parameter.holds_text()) {
    const auto is_byte = [](std::int64_t number) { return number >= -128 && number <= 255; };
    if (is_byte(from) && is_byte(to) && !random_.one_in(8) &&
        replace_word(value.text, std::string(1, static_cast<char>(from)),
                     std::string(1, static_cast<char>(to))))
      return true;
    if (replace_word(value.text, std::to_string(from), std::to_string(to))) return true;
    if (is_exact && std::cmp_not_equal(value.text.size(), from)) return false;
    const std::size_t size = value.text.size() + distance;
    if (size <= longest_text) value.text.resize(size, value.text.empty() ? 'a' : value.text.back());
    return size <= longest_text;
  }
  Value& number = value.items.empty() ? value : random_.pick(value.items);
  const bool is_real = parameter.scalars.front().kind == ScalarKind::real;
  if (is_exact && (is_real ? std::trunc(number.real) != static_cast<double>(from) : number.number != from))
    return false;
  number.real = std::trunc(number.real) + static_cast<double>(static_cast<std::int64_t>(distance));
  number.number = wrapping_sum(number.number, is_exact || random_.one_in(2) ? distance : 0 - distance);
  return true;
}

bool ValueMaker::follow(const cmutate_comparison& comparison, Scenario& scenario) {
  const auto word = [&](std::size_t side) {
    return std::string_view(comparison.words[side],
                            std::min<std::size_t>(comparison.sizes[side], CMUTATE_WORD_BYTES));
  };
  constexpr int attempts = 24;
  for (int attempt = 0; attempt < attempts; ++attempt) {
    ScenarioCall& call = random_.pick(scenario);
    if (call.arguments.empty()) continue;
    const Place place{call.callable, random_.below(call.arguments.size())};
    Value& value = call.arguments[place.second];
    const Operand& parameter = parameter_at(place);
    if (value.is_null || parameter.scalars.empty()) continue;
    const std::size_t side = random_.below(2);
    const std::int64_t wanted =
        wrapping_sum(comparison.numbers[1 - side], random_.one_in(2) ? 0 : random_.below(3) - 1);
    if (word(0).empty() && word(1).empty()
            ? follow_numbers(comparison.numbers[side], wanted, value, parameter, attempt < attempts - 6)
            : parameter.holds_text() && replace_word(value.text, word(side), word(1 - side))) {
      fit(value, place);
      return true;
    }
  }
  return false;
}

} // namespace cmutate::writer
