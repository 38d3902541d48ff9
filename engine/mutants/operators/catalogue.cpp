#include "engine/mutants/operators/catalogue.hpp"

#include "engine/mutants/operators/families/families.hpp"
#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace cmutate {
namespace {

[[noreturn]] void refuse_operator(std::string_view word) {
  std::vector<std::string> known = {"light", "full"};
  for (const Operator& each : all_operators()) known.emplace_back(each.name);
  const std::vector<std::string> near = near_matches(word, known);
  throw Error(fmt::format("there is no operator or set of operators named '{}'", word),
              suggesting(near, "`cmutate operator list` shows them all."));
}

bool stands_for(std::string_view word, const Operator& candidate) {
  return word == candidate.name || (word == "light" && candidate.set == OperatorSet::light) ||
         (word == "full" && candidate.set != OperatorSet::named);
}

} // namespace

std::span<const Operator> all_operators() {
  using namespace operators;
  static const std::vector<Operator> catalogue = {
      // Light
      arithmetic, relational_boundary, relational_negation, equality, logical, boolean_literal,
      negation_removal, condition_constant, increment, string_literal, return_value, void_call_removal,
      clause_constant, statement_deletion,
      // The language
      compound_assignment, compound_to_assign, bitwise, shift, unary_removal, increment_order,
      arithmetic_extended, relational_extended, equality_identity, operand_promotion, condition_negation,
      branch_removal, branch_swap, switch_case, loop_control, function_body, lambda_body, integer_literal,
      float_literal, char_literal, enum_constant, assignment_value, member_initializer, call_result,
      call_unwrap, argument_value, argument_removal, argument_swap, initializer_list, designated_field,
      null_guard, throw_removal, catch_handler, cleanup_removal, base_call_removal, regex, unary_insertion,
      // The standard library
      std_min_max, std_clamp, std_quantifier, std_search, std_filter, std_range_bound, std_ordering,
      std_empty, std_size, std_ends, std_membership, std_checked_access, std_optional, std_string, std_math,
      std_functor, c_memory_length};
  return catalogue;
}

const Operator* find_operator(std::string_view name) {
  const auto catalogue = all_operators();
  const auto found = std::ranges::find(catalogue, name, &Operator::name);
  return found == catalogue.end() ? nullptr : &*found;
}

std::vector<std::string> expand_operators(std::span<const std::string> words) {
  std::set<std::string_view> asked;
  for (const std::string& list : words)
    for (const std::string_view word : split(list, ',')) asked.insert(trim(word));
  for (const std::string_view word : asked)
    if (word != "light" && word != "full" && find_operator(word) == nullptr) refuse_operator(word);

  std::vector<std::string> names;
  for (const Operator& each : all_operators())
    if (std::ranges::any_of(asked, [&](std::string_view word) { return stands_for(word, each); }))
      names.emplace_back(each.name);
  return names;
}

bool asks_for_full_set(std::span<const std::string> words) {
  const std::vector<std::string> asked = expand_operators(words);
  const auto is_asked = [&](const Operator& each) {
    return each.set == OperatorSet::named || std::ranges::count(asked, each.name) > 0;
  };
  const auto says_full = [](const std::string& list) {
    return std::ranges::any_of(split(list, ','), [](std::string_view word) { return trim(word) == "full"; });
  };
  return std::ranges::any_of(words, says_full) ||
         (std::ranges::all_of(all_operators(), is_asked) &&
          std::ranges::count(all_operators(), OperatorSet::full, &Operator::set) > 0);
}

std::string_view name_of(OperatorSet set) {
  switch (set) {
  case OperatorSet::light:
    return "light";
  case OperatorSet::full:
    return "full";
  case OperatorSet::named:
    return "named";
  }
  return {};
}

} // namespace cmutate
