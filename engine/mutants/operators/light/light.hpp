#pragma once

#include "engine/mutants/operators/catalogue.hpp"
#include "engine/mutants/operators/edits.hpp"

namespace cmutate::operators {

extern const Operator arithmetic;
extern const Operator relational_boundary;
extern const Operator relational_negation;
extern const Operator equality;
extern const Operator logical;
extern const Operator boolean_literal;
extern const Operator negation_removal;
extern const Operator condition_constant;
extern const Operator increment;
extern const Operator string_literal;
extern const Operator return_value;
extern const Operator void_call_removal;

} // namespace cmutate::operators
