#pragma once

#include "engine/mutants/operators/catalogue.hpp"
#include "engine/mutants/operators/edits.hpp"

namespace cmutate::operators {

extern const Operator compound_assignment;
extern const Operator compound_to_assign;
extern const Operator bitwise;
extern const Operator shift;
extern const Operator unary_removal;
extern const Operator increment_order;
extern const Operator arithmetic_extended;
extern const Operator relational_extended;
extern const Operator equality_identity;
extern const Operator operand_promotion;
extern const Operator clause_constant;
extern const Operator condition_negation;
extern const Operator branch_removal;
extern const Operator branch_swap;
extern const Operator switch_case;
extern const Operator loop_control;
extern const Operator statement_deletion;
extern const Operator function_body;
extern const Operator lambda_body;
extern const Operator integer_literal;
extern const Operator float_literal;
extern const Operator char_literal;
extern const Operator enum_constant;
extern const Operator assignment_value;
extern const Operator member_initializer;
extern const Operator call_result;
extern const Operator call_unwrap;
extern const Operator argument_value;
extern const Operator argument_removal;
extern const Operator argument_swap;
extern const Operator initializer_list;
extern const Operator designated_field;
extern const Operator null_guard;
extern const Operator throw_removal;
extern const Operator catch_handler;
extern const Operator cleanup_removal;
extern const Operator base_call_removal;
extern const Operator regex;
extern const Operator unary_insertion;

} // namespace cmutate::operators
