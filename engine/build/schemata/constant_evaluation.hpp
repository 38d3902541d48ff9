#pragma once

#include "engine/build/schemata/schemata.hpp"

namespace cmutate {

/// Finds the switches that the compiler has to evaluate, from the compilations that fail because it cannot.
/// Their mutants need a build each, so the fewer they are the better.
class ConstantEvaluation {
public:
  /// Lets the compilation with this header of its own evaluate the blocks of the switches that its output
  /// names. An output shows only the first switch of each evaluation, so this has to be repeated. After many
  /// calls it allows the named switches' whole files. False if nothing is new.
  bool allow_named_blocks(Schemata& schemata, const Path& own_header, std::string_view output);
  /// Allows evaluation in the functions that a failed build's output points to, and in all after a few such
  /// failures. False if it points to none.
  bool allow_blamed(Schemata& schemata, std::string_view build_output);

private:
  std::map<Path, unsigned> rounds_;
  unsigned failures_ = 0;
};

/// True if the compiler says that it could not evaluate a switch.
bool names_switch(std::string_view output);

/// False if it was allowed already.
bool allow_all_evaluation(Schemata& schemata);

/// By their paths, the texts of the headers that let single compilations evaluate switches.
std::map<Path, std::string> own_headers(const Schemata& schemata);

/// The headers of the only compilations that can have evaluated the mutant's code. Nothing if any can have.
std::optional<std::vector<Path>> evaluating_compilations(const Schemata& schemata, std::size_t file,
                                                         std::uint32_t mutant);

} // namespace cmutate
