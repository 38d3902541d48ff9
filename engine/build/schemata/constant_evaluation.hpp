#pragma once

#include "engine/build/schemata/schemata.hpp"

namespace cmutate {

/// Finds the switches that the compiler has to evaluate, from the compilations that fail because it cannot.
/// Their mutants need real edits, so the fewer they are the better.
class ConstantEvaluation {
public:
  /// Allows evaluation in the blocks of the switches that the compiler's output names. Each compilation shows
  /// only the first switch of each evaluation, so this is for cheap ones. False if it names none, or has been
  /// called too often.
  bool allow_named_blocks(Schemata& schemata, std::string_view output);
  /// Allows evaluation in the functions that a failed build's output points to, and in all after a few such
  /// failures. False if it points to none.
  bool allow_blamed(Schemata& schemata, std::string_view build_output);

private:
  unsigned rounds_ = 0;
  unsigned failures_ = 0;
};

/// False if it was allowed already.
bool allow_all_evaluation(Schemata& schemata);

} // namespace cmutate
