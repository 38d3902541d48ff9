#pragma once

#include "engine/model/verdict.hpp"
#include "engine/support/files.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace cmutate {

/// Byte offsets into a file as it is on disk; `end` is exclusive.
struct Span {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;

  std::uint32_t size() const { return end - begin; }
  bool contains(Span other) const { return begin <= other.begin && other.end <= end; }
  std::string_view in(std::string_view text) const { return text.substr(begin, size()); }
  std::string replaced_in(std::string text, std::string_view replacement) const {
    text.replace(begin, size(), replacement);
    return text;
  }
  auto operator<=>(const Span&) const = default;
};

/// A function that is defined in a file. Lambdas and local classes are part of the function around them.
struct Function {
  /// Qualified, without parameters: "shop::Cart::total".
  std::string name;
  /// The name with its parameters and qualifiers, which tell overloads apart: "shop::Cart::total(bool)
  /// const".
  std::string signature;
  /// The qualified names of its class's bases, direct or not.
  std::vector<std::string> base_classes;
  Span whole;
  /// The body includes its braces.
  Span body;
  /// True if the body can affect a test that never calls the function: the function is `constexpr`, its
  /// return type is deduced, or it makes the compiler define something that runs by itself.
  bool acts_without_call = false;
  /// True if other files cannot call it: it is static, private or protected, or in an unnamed namespace.
  bool is_internal = false;
};

/// A verdict that needs no test.
struct Exemption {
  Verdict verdict = Verdict::ignored;
  std::string reason;
};

/// When the mutated code is evaluated, which decides whether a switch at run time can stand for the edit.
enum class Evaluation {
  run_time,
  /// In a `constexpr` function: a kill by the switch holds, but anything else takes a real edit to confirm.
  run_or_compile_time,
  /// Evaluated by the compiler, so only a real edit tests it.
  compile_time,
};

struct Mutant {
  /// Stable across edits outside its function, and across checkouts.
  std::string id;
  std::string operator_name;
  /// Putting `replacement` in place of `span` gives the mutated file.
  Span span;
  std::string replacement;
  /// The statement or declaration that holds the mutant. Line coverage is only reliable for whole statements.
  Span statement;
  /// An index into its file's functions; empty at file scope and in a macro's body.
  std::optional<std::uint32_t> function;
  Evaluation evaluation = Evaluation::run_time;
  /// True if the code runs somewhere other than at its own line, where line coverage cannot see it: in a
  /// macro's body, a default argument or a member's initializer.
  bool runs_elsewhere = false;
  /// True if only a build shows that the edit compiles, as in a constant or a template.
  bool may_not_compile = false;
  /// True if the edit replaces the function's whole body.
  bool replaces_body = false;
  /// A sentence that says what a test must do to kill the mutant.
  std::string hint;
  /// True if the conditions around the mutant exclude the values for which it differs from the original.
  bool is_ruled_out = false;
  std::optional<Exemption> exemption;
};

/// A file of the user's, with the mutants found in it, in order of position.
struct SourceFile {
  Path path;
  std::string text;
  std::vector<Function> functions;
  std::vector<Mutant> mutants;

  std::string mutated_text(const Mutant& mutant) const {
    return mutant.span.replaced_in(text, mutant.replacement);
  }
  /// Empty for a mutant outside any function.
  std::string_view function_name(const Mutant& mutant) const {
    return mutant.function ? functions.at(*mutant.function).name : std::string_view();
  }
};

} // namespace cmutate
