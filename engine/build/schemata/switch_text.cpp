#include "engine/build/schemata/switch_text.hpp"

#include <fmt/core.h>

#include <map>

namespace cmutate {
namespace {

std::string mutated_code(const Switch& recipe, std::uint32_t slot) {
  static const std::map<std::string_view, std::string_view> helpers = {{"+", "plus"},
                                                                       {"-", "minus"},
                                                                       {"*", "times"},
                                                                       {"/", "divides"},
                                                                       {"%", "modulo"},
                                                                       {"<", "less"},
                                                                       {"<=", "less_equal"},
                                                                       {">", "greater"},
                                                                       {">=", "greater_equal"},
                                                                       {"++x", "pre_increment"},
                                                                       {"--x", "pre_decrement"},
                                                                       {"x++", "post_increment"},
                                                                       {"x--", "post_decrement"}};
  if (recipe.swap && helpers.contains(recipe.swap->from) && helpers.contains(recipe.swap->to))
    return fmt::format("::cmutate_swap<{}, ::cmutate_{}, ::cmutate_{}>(0, {})", slot,
                       helpers.at(recipe.swap->from), helpers.at(recipe.swap->to), recipe.swap->operands);
  return recipe.mutated.empty() ? "(void)0" : recipe.mutated;
}

} // namespace

std::string guarded(const std::string& probe, bool may_be_constant) {
  return may_be_constant ? "CMUTATE_RUNNING && " + probe : probe;
}

std::string opening_of(const Switch& recipe, std::uint32_t slot) {
  if (recipe.form == SwitchForm::static_text) return fmt::format(" (1 ? CMUTATE_TEXT({}) : (", slot);
  const std::string is_on =
      guarded(recipe.differs.empty() ? fmt::format("CMUTATE_ON({})", slot)
                                     : fmt::format("CMUTATE_ON_IF({}, ({}))", slot, recipe.differs),
              recipe.may_be_constant);
  if (recipe.form == SwitchForm::block)
    return fmt::format("{{ if ({}) {{ {}; }} else ", is_on, recipe.mutated);
  // Having its own `else`, this takes none from an `if` around it.
  if (recipe.form == SwitchForm::statement)
    return fmt::format(" if ({}) {{ {}; }} else ", is_on, mutated_code(recipe, slot));
  std::string_view cast;
  if (recipe.form == SwitchForm::discarded) cast = "(void)";
  if (recipe.form == SwitchForm::truth) cast = "CMUTATE_TRUTH";
  // The space keeps the body of `#define A a + b` from becoming a list of parameters.
  return fmt::format(" ({0} ? {1}({2}) : {1}(", is_on, cast, mutated_code(recipe, slot));
}

} // namespace cmutate
