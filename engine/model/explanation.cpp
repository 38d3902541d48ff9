#include "engine/model/explanation.hpp"

#include <algorithm>
#include <array>
#include <span>

namespace cmutate {
namespace {

constexpr std::array<std::string_view, 4> missing_names = {"unknown", "needs-input", "needs-assertion",
                                                           "needs-sanitizer"};
constexpr std::array<std::string_view, 6> spread_names = {"none", "edit",   "result",
                                                          "test", "output", "failure"};

std::size_t position_or_zero(std::span<const std::string_view> names, std::string_view name) {
  return static_cast<std::size_t>(std::ranges::find(names, name) - names.begin()) % names.size();
}

} // namespace

std::string_view name_of(Missing missing) {
  return missing_names.at(static_cast<std::size_t>(missing));
}

std::string_view name_of(Spread spread) {
  return spread_names.at(static_cast<std::size_t>(spread));
}

Missing missing_named(std::string_view name) {
  return static_cast<Missing>(position_or_zero(missing_names, name));
}

Spread spread_named(std::string_view name) {
  return static_cast<Spread>(position_or_zero(spread_names, name));
}

} // namespace cmutate
