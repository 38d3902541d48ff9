#pragma once

#include "engine/mutants/operators/catalogue.hpp"
#include "engine/mutants/operators/library_call.hpp"

namespace cmutate::operators {

extern const Operator std_min_max;
extern const Operator std_clamp;
extern const Operator std_quantifier;
extern const Operator std_search;
extern const Operator std_filter;
extern const Operator std_range_bound;
extern const Operator std_ordering;
extern const Operator std_empty;
extern const Operator std_size;
extern const Operator std_ends;
extern const Operator std_membership;
extern const Operator std_checked_access;
extern const Operator std_optional;
extern const Operator std_string;
extern const Operator std_math;
extern const Operator std_functor;
extern const Operator c_memory_length;

} // namespace cmutate::operators
