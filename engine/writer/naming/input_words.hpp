#pragma once

#include "engine/writer/calls/search_job.hpp"

namespace cmutate::writer {

/// How likely an argument is to be the point of a test.
enum class Weight { none, type, flag, object, punctuation, value, null };

/// What stands out about an argument. Shrinking has left everything else plain.
struct InputWords {
  /// Such as "negative count" or "indefinite array". Empty if nothing does.
  std::string words;
  Weight weight = Weight::none;
  /// What it has in common with other such inputs: "null arguments".
  std::string category;
  /// For an object, what has been done to it: "with two items".
  std::string history;

  std::string whole() const;
};

/// For an argument that is no object.
InputWords value_words(const ScenarioCall& call, std::size_t at, const Api& api);

/// The parameter's name as words, or `otherwise` for one such as `n`.
std::string noun_for(const Operand& parameter, const std::string& otherwise);

// Categories of inputs.
inline constexpr const char* null_arguments = "null arguments";
inline constexpr const char* each_type = "each type of value";
inline constexpr const char* failing_allocation = "an allocation fails";
inline constexpr const char* further_input = "further input";
inline constexpr const char* several_kinds = "several kinds of item";
inline constexpr const char* any_output = "the output";

inline constexpr const char* text_cut_short = "text cut short by its length";

} // namespace cmutate::writer
