/* What rewritten files use. It follows probes.h in the prelude, so it includes no header, and is valid in
   every version of C and C++. Probes are macros because a call would cost too much in an unoptimised build.
 */
#ifndef CMUTATE_SWITCHES_H
#define CMUTATE_SWITCHES_H

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define CMUTATE_SANITIZED
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define CMUTATE_SANITIZED
#endif
#endif

/* A sanitizer would check each load of a probe, which takes long to compile, and would report races.
   Without an operating system the probe memory is not in RAM. The counts are always false. */
#if defined(CMUTATE_SANITIZED) || !defined(__linux__)
#define CMUTATE_SET(n) cmutate_is_set(n)
#define CMUTATE_ON(n) (cmutate_on(n) != 0)
#define CMUTATE_COUNT(k) (cmutate_count(k) != 0)
#else
#define CMUTATE_SET(n) cmutate_switches[n]
#define CMUTATE_ON(n) (CMUTATE_SET(n) && cmutate_hit(n))
#define CMUTATE_COUNT(k) ((cmutate_counters[k] = cmutate_counters[k] - 1) < 0 && cmutate_spent(k))
#endif

/* Switch 0 belongs to no mutant, so it is set only while tests are mapped. With a mutant on, the program may
   be in a state in which `differs` would trap. */
#define CMUTATE_ON_IF(n, differs) (CMUTATE_SET(n) && cmutate_hit_if(n, !CMUTATE_SET(0) || differs))

/* Static data points to a buffer in place of a literal. It is overwritten before the program's constructors
 * run. */
#define CMUTATE_BUFFER(n, original, mutated)                                                                 \
  static char cmutate_text_##n[sizeof(original) + sizeof(mutated)] = original;
#define CMUTATE_AT_START(n) __attribute__((__constructor__(102))) static void cmutate_start_##n(void)
#define CMUTATE_PATCH(n, mutated)                                                                            \
  if (CMUTATE_ON(n)) __builtin_memcpy(cmutate_text_##n, mutated, sizeof(mutated));

/* Always false. It costs one load once the runtime has seen enough of the function. */
#define CMUTATE_ENTRY(gate, k) (CMUTATE_SET(gate) && cmutate_enter(gate, k))

/* Flash is scarce, so the runtime makes the tests that the code would, and nothing is traced. */
#ifndef __linux__
#undef CMUTATE_ON_IF
#define CMUTATE_ON_IF(n, differs) (cmutate_hit_if(n, !CMUTATE_SET(0) || differs) != 0)
#undef CMUTATE_ENTRY
#define CMUTATE_ENTRY(gate, k) CMUTATE_COUNT(k)
#define cmutate_is_tracing 0
#define cmutate_trace_truth(slot, truth) ((int)(truth))
#endif

/* These keep a value in a variable, to record it. The first pair replaces a `return`, and the second
   surrounds an operand. C++98 cannot declare such a variable, and an optimiser may have to make a tail call.
 */
/* clang-format off */
#if defined(__cplusplus) && __cplusplus < 201103L
#define CMUTATE_RETURN return (
#define CMUTATE_RETURN_END(record) )
#define CMUTATE_PASS (
#define CMUTATE_PASS_END(record) )
#else
#define CMUTATE_RETURN if (1) { CMUTATE_KEEP(cmutate_value) (
#define CMUTATE_RETURN_END(record) ) CMUTATE_KEEP_END if (cmutate_is_tracing) record; return cmutate_value; } else (void)0
#define CMUTATE_PASS __extension__({ CMUTATE_OPERAND(cmutate_passed) (
#define CMUTATE_PASS_END(record) ) CMUTATE_OPERAND_END if (cmutate_is_tracing) record; cmutate_passed; })
#endif
#ifdef __OPTIMIZE__
#define CMUTATE_RETURN_CALL return (
#define CMUTATE_RETURN_CALL_END(record) )
#else
#define CMUTATE_RETURN_CALL CMUTATE_RETURN
#define CMUTATE_RETURN_CALL_END CMUTATE_RETURN_END
#endif
/* clang-format on */

#ifndef __cplusplus

#define CMUTATE_KEEP CMUTATE_OPERAND
#define CMUTATE_KEEP_END CMUTATE_OPERAND_END
#define CMUTATE_RUNNING 1
#define CMUTATE_CONSTANT_ON(n) 0
#define CMUTATE_TRUTH !!
#define CMUTATE_TEXT(n) cmutate_text_##n
/* Keeps an operand in a variable, with the promotions that an operator would give it. */
#define CMUTATE_OPERAND(name) __auto_type name = 1 ?
#define CMUTATE_OPERAND_END : 0;
/* In C89, no statement may come before a function's declarations. */
#define CMUTATE_ENTER(count) int cmutate_entered __attribute__((__unused__)) = (count);

#else

#if defined(__clang__) || __GNUC__ >= 9
#define CMUTATE_RUNNING !__builtin_is_constant_evaluated()
#else
#define CMUTATE_RUNNING true
#endif
/* Whether a switch is on while the compiler evaluates it. By default that is no constant. Code that must be
   evaluated then does not build, with an error that names the slot, and code that may be is left to run time.
   A compilation's own header can lift this for some slots. */
#if __cplusplus < 201103L
#define CMUTATE_CONSTANT_ON(n) false
#elif defined CMUTATE_COMPILE_TIME_SWITCH
#define CMUTATE_CONSTANT_ON(n) (n == CMUTATE_COMPILE_TIME_SWITCH)
#else
constexpr bool cmutate_is_no_constant(unsigned slot) {
  return slot != 0 && cmutate_hit(0);
}
#define CMUTATE_CONSTANT_ON(n) ::cmutate_is_no_constant(n)
#endif
#ifdef __clang__
#pragma clang diagnostic ignored "-Winvalid-constexpr"
#endif
#define CMUTATE_TRUTH (bool)
#define CMUTATE_TEXT(n) static_cast<const char*>(cmutate_text_##n)
#define CMUTATE_ENTER(count) (void)(count);
#define CMUTATE_OPERAND(name) auto name = +
#define CMUTATE_OPERAND_END ;
#define CMUTATE_KEEP(name) auto name =
#define CMUTATE_KEEP_END ;

#if __cplusplus >= 201103L

/* None of this is constexpr: it runs only with a mutant on, and Clang would leave it out of its notes. */
#define CMUTATE_OPERATOR(name, parameters, expression)                                                       \
  struct name {                                                                                              \
    template <class A, class B = void>                                                                       \
    static auto apply parameters->decltype(expression) {                                                     \
      return expression;                                                                                     \
    }                                                                                                        \
  };
#define CMUTATE_INFIX(name, symbol)                                                                          \
  CMUTATE_OPERATOR(name, (A && a, B && b), static_cast<A&&>(a) symbol static_cast<B&&>(b))
CMUTATE_INFIX(cmutate_plus, +)
CMUTATE_INFIX(cmutate_minus, -)
CMUTATE_INFIX(cmutate_times, *)
CMUTATE_INFIX(cmutate_divides, /)
CMUTATE_INFIX(cmutate_modulo, %)
CMUTATE_INFIX(cmutate_less, <)
CMUTATE_INFIX(cmutate_less_equal, <=)
CMUTATE_INFIX(cmutate_greater, >)
CMUTATE_INFIX(cmutate_greater_equal, >=)
CMUTATE_OPERATOR(cmutate_pre_increment, (A && a), ++static_cast<A&&>(a))
CMUTATE_OPERATOR(cmutate_pre_decrement, (A && a), --static_cast<A&&>(a))
CMUTATE_OPERATOR(cmutate_post_increment, (A && a), static_cast<A&&>(a)++)
CMUTATE_OPERATOR(cmutate_post_decrement, (A && a), static_cast<A&&>(a)--)

template <class T>
T&& cmutate_operand();
template <class Operator, class... A>
using cmutate_result = decltype(Operator::apply(cmutate_operand<A>()...));
template <class A, class B>
struct cmutate_same {
  static const bool value = false;
};
template <class A>
struct cmutate_same<A, A> {
  static const bool value = true;
};
template <class T>
struct cmutate_is_class {
  static const bool value = __is_class(T);
};
template <class Old, class New, bool = !cmutate_is_class<Old>::value || cmutate_is_class<New>::value>
struct cmutate_if_alike {};
template <class Old, class New>
struct cmutate_if_alike<Old, New, true> {
  typedef Old type;
};

/* The real edit fails to build if any instantiation does not compile, even one that never runs. So such an
   instantiation reports itself as the program starts. */
template <unsigned N>
struct cmutate_misfits {
  static const int reported;
};
template <unsigned N>
const int cmutate_misfits<N>::reported = CMUTATE_ON(N) ? (cmutate_misfit(), 1) : 0;

/* Applies the operator `To` where the operands have it. An object that converts to a number seems to have
   any, but then gives a number where `From` gave an object. Any other change of type fails the build, so that
   the mutant is really edited. */
template <unsigned N, class From, class To, class... A>
typename cmutate_if_alike<cmutate_result<From, A...>, cmutate_result<To, A...>>::type cmutate_swap(int,
                                                                                                   A&&... a) {
  static_assert(cmutate_same<cmutate_result<From, A...>, cmutate_result<To, A...>>::value, "another type");
  return To::apply(static_cast<A&&>(a)...);
}

template <unsigned N, class From, class To, class... A>
cmutate_result<From, A...> cmutate_swap(long, A&&...) {
  (void)&cmutate_misfits<N>::reported;
  cmutate_misfit();
}

#endif
#endif
#endif
