#pragma once

#include "engine/build/schemata/rewriter.hpp"

// The text that records values for the explanations of survivors.
namespace cmutate {

/// Text to put around some code.
struct Wrapping {
  std::string before;
  std::string after;
};

/// By mutant, the slot in which its trace point or its `return` records values; 0 if the text has none.
std::vector<std::uint32_t> trace_slots(const FilePlan& plan);

Wrapping trace_point_text(const Switch& recipe, std::uint32_t slot, std::string_view source);

/// If `after` is empty, `before` goes before the statement. Otherwise it replaces the word `return`.
Wrapping traced_result_text(const TracedResults& all, const TracedResult& result, std::uint32_t gate,
                            std::uint32_t slot, std::string_view source);

} // namespace cmutate
