#include "engine/writer/calls/api.hpp"

#include <algorithm>

namespace cmutate::writer {

bool Scalar::is_truth_value() const {
  const auto is_named = [&](const char* word) { return spelling.find(word) != std::string::npos; };
  return kind == ScalarKind::boolean ||
         (kind == ScalarKind::integer && (is_named("bool") || is_named("Bool") || is_named("BOOL")));
}

const Enumerator* Scalar::enumerator(std::int64_t value) const {
  const auto found = std::ranges::find(enumerators, value, &Enumerator::value);
  return found == enumerators.end() ? nullptr : &*found;
}

std::int64_t Scalar::narrowed(std::int64_t number) const {
  if (kind == ScalarKind::boolean) return number & 1;
  if (kind == ScalarKind::enumeration && !enumerators.empty() && enumerator(number) == nullptr)
    return enumerators[static_cast<std::uint64_t>(number) % enumerators.size()].value;
  if (bits <= 0 || bits >= 64) return number;
  const std::uint64_t shifted = static_cast<std::uint64_t>(number) << (64 - bits);
  return is_signed ? static_cast<std::int64_t>(shifted) >> (64 - bits)
                   : static_cast<std::int64_t>(shifted >> (64 - bits));
}

std::int64_t Scalar::highest() const {
  return static_cast<std::int64_t>(UINT64_MAX >> (64 - std::clamp(bits, 8, 64) + (is_signed ? 1 : 0)));
}

bool Operand::is_terminated() const {
  return shape == Shape::scalar || (scalars.front().kind == ScalarKind::character && !has_length);
}

std::string last_part(std::string_view name) {
  const std::size_t scope = name.rfind("::");
  return std::string(scope == std::string_view::npos ? name : name.substr(scope + 2));
}

bool Callable::has_word(std::initializer_list<std::string_view> any) const {
  return std::ranges::find_first_of(words, any) != words.end();
}

std::string Callable::own_name() const {
  return last_part(name);
}

std::string Callable::operator_symbol() const {
  constexpr std::string_view keyword = "operator";
  const std::string own = own_name();
  const bool is_operator =
      own.starts_with(keyword) && own.find_first_of("<>=!+-*/%([&|^~, \"") == keyword.size();
  return is_operator ? own.substr(keyword.size()) : "";
}

const ObjectClass& Api::class_of(const std::string& key) const {
  const auto found = std::ranges::find(classes, key, &ObjectClass::key);
  if (found == classes.end()) throw std::out_of_range("no class " + key);
  return *found;
}

std::vector<Conversion> Api::conversions() const {
  std::vector<Conversion> all;
  for (const ObjectClass& each : classes)
    for (const std::string& base : each.bases) all.push_back({each.key, base});
  return all;
}

bool Api::fits(const Operand& result, const Operand& parameter) const {
  if (result.shape != Shape::object || parameter.shape != Shape::object) return false;
  const bool takes_const = parameter.is_const || parameter.passing == Passing::value;
  if (result.is_const ? !takes_const : parameter.needs_const) return false;
  return result.class_key == parameter.class_key ||
         (is_cxx && std::ranges::count(class_of(result.class_key).bases, parameter.class_key) > 0);
}

int affinity(const Callable& maker, const Callable& user, std::size_t parameter) {
  const auto is_makers = [&](const std::string& word) {
    return std::ranges::count(maker.rare_words, word) > 0;
  };
  const int usual = std::ranges::count(user.parameters[parameter].usual_makers, maker.key) > 0 ? 1 : 0;
  if (is_makers(user.parameters[parameter].name)) return usual + 2;
  return usual + (parameter == 0 && std::ranges::any_of(user.rare_words, is_makers) ? 1 : 0);
}

} // namespace cmutate::writer
