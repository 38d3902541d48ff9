#pragma once

#include "engine/mutants/operators/catalogue.hpp"
#include "engine/mutants/operators/edits.hpp"

// Each operator is one section of its family's file: its helpers, its `propose_` function, whose comment says
// what it declines, and its entry. An entry without `.set` is in the full set. A new operator is also
// declared here, and ranked in catalogue.cpp.

namespace cmutate::operators {

// arithmetic.cpp
extern const Operator arithmetic;
extern const Operator arithmetic_extended;
extern const Operator operand_promotion;
extern const Operator compound_assignment;
extern const Operator compound_to_assign;
extern const Operator bitwise;
extern const Operator shift;
extern const Operator increment;
extern const Operator increment_order;
extern const Operator unary_removal;
extern const Operator unary_insertion;

// comparisons.cpp
extern const Operator relational_boundary;
extern const Operator relational_negation;
extern const Operator relational_extended;
extern const Operator equality;
extern const Operator equality_identity;

// conditions.cpp
extern const Operator logical;
extern const Operator negation_removal;
extern const Operator condition_constant;
extern const Operator condition_negation;
extern const Operator null_guard;
extern const Operator clause_constant;

// literals.cpp
extern const Operator boolean_literal;
extern const Operator integer_literal;
extern const Operator float_literal;
extern const Operator char_literal;
extern const Operator enum_constant;
extern const Operator string_literal;
extern const Operator regex;

// control_flow.cpp
extern const Operator branch_removal;
extern const Operator branch_swap;
extern const Operator switch_case;
extern const Operator loop_control;
extern const Operator throw_removal;
extern const Operator catch_handler;

// statements.cpp
extern const Operator void_call_removal;
extern const Operator statement_deletion;
extern const Operator base_call_removal;
extern const Operator cleanup_removal;

// function_results.cpp
extern const Operator return_value;
extern const Operator function_body;
extern const Operator lambda_body;

// calls.cpp
extern const Operator call_result;
extern const Operator call_unwrap;
extern const Operator argument_value;
extern const Operator argument_removal;
extern const Operator argument_swap;

// initializers.cpp
extern const Operator assignment_value;
extern const Operator member_initializer;
extern const Operator initializer_list;
extern const Operator designated_field;

// std_algorithms.cpp
extern const Operator std_min_max;
extern const Operator std_clamp;
extern const Operator std_quantifier;
extern const Operator std_search;
extern const Operator std_filter;
extern const Operator std_range_bound;
extern const Operator std_ordering;
extern const Operator std_math;
extern const Operator std_functor;

// std_containers.cpp
extern const Operator std_empty;
extern const Operator std_size;
extern const Operator std_ends;
extern const Operator std_membership;
extern const Operator std_checked_access;
extern const Operator std_optional;
extern const Operator std_string;
extern const Operator c_memory_length;

} // namespace cmutate::operators
