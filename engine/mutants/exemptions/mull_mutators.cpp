#include "engine/mutants/exemptions/mull_mutators.hpp"

#include "engine/support/glob.hpp"

namespace cmutate {

std::vector<std::string> operators_for_mull(std::string_view mutator) {
  // The first pattern that matches decides.
  static const std::vector<std::pair<std::string_view, std::vector<std::string>>> table = {
      {"cxx_*_assign_to_*", {"compound-assignment"}},
      {"cxx_*_assignment", {"compound-assignment"}},
      {"cxx_*assign*", {"assignment-value"}},
      {"cxx_init_const", {"assignment-value"}},
      {"cxx_*_to_noop", {"unary-removal"}},
      {"cxx_p*_to_p*", {"increment"}},
      {"cxx_??crement", {"increment"}},
      {"cxx_logical*", {"logical", "negation-removal"}},
      {"cxx_remove_negation", {"negation-removal"}},
      {"cxx_remove_void_call", {"void-call-removal"}},
      {"cxx_replace_scalar_call", {"call-result"}},
      {"cxx_calls", {"void-call-removal", "call-result"}},
      {"cxx_?shift_to_*", {"shift"}},
      {"cxx_*or_to_*", {"bitwise"}},
      {"cxx_and_to_or", {"bitwise"}},
      {"cxx_bitwise", {"bitwise", "shift", "unary-removal"}},
      {"cxx_l?_to_l?", {"relational-boundary"}},
      {"cxx_g?_to_g?", {"relational-boundary"}},
      {"cxx_boundary", {"relational-boundary"}},
      {"cxx_eq_to_ne", {"equality"}},
      {"cxx_ne_to_eq", {"equality"}},
      {"cxx_??_to_??", {"relational-negation"}},
      {"cxx_comparison", {"equality", "relational-negation"}},
      {"cxx_???_to_???", {"arithmetic"}},
      {"cxx_arithmetic", {"arithmetic", "unary-removal"}},
      {"negate_mutator", {"condition-negation"}},
      {"scalar_value_mutator", {"integer-literal", "float-literal"}},
  };
  for (const auto& [pattern, operators] : table)
    if (name_matches(pattern, mutator)) return operators;
  return {};
}

} // namespace cmutate
