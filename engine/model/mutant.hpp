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
  auto operator<=>(const Span&) const = default;
};

/// A function that is defined in a file. Lambdas and local classes are part of the function around them.
struct Function {
  /// Qualified, without parameters: "shop::Cart::total".
  std::string name;
  /// With what tells overloads apart: "shop::Cart::total(bool) const".
  std::string signature;
  /// The qualified names of its class's bases, direct or not.
  std::vector<std::string> base_classes;
  Span whole;
  /// With its braces.
  Span body;
  /// Whether its body can matter to a test that never enters it: it is `constexpr`, its return type is
  /// deduced, or it makes the compiler define something that runs by itself.
  bool acts_without_call = false;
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
  /// Only a real edit will do.
  compile_time,
};

struct Mutant {
  /// Stable across edits outside its function, and across checkouts.
  std::string id;
  std::string operator_name;
  /// Putting `replacement` in place of `span` gives the mutated file.
  Span span;
  std::string replacement;
  /// The statement or declaration around it. Line coverage is only reliable for whole statements.
  Span statement;
  /// An index into its file's functions; empty at file scope and in a macro's body.
  std::optional<std::uint32_t> function;
  Evaluation evaluation = Evaluation::run_time;
  /// Whether it runs somewhere other than at its line: in a macro's body, a default argument or a member's
  /// initializer. Line coverage says nothing about it.
  bool runs_elsewhere = false;
  /// Whether nothing that its function did is left.
  bool replaces_body = false;
  /// What a test must do to tell it from the original, as a sentence.
  std::string hint;
  std::optional<Exemption> exemption;
};

/// A file of the user's, with the mutants found in it, in order of position.
struct SourceFile {
  Path path;
  std::string text;
  std::vector<Function> functions;
  std::vector<Mutant> mutants;

  std::string mutated_text(const Mutant& mutant) const;
  /// Empty for a mutant outside any function.
  std::string_view function_name(const Mutant& mutant) const;
};

} // namespace cmutate
