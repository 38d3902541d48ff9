#pragma once

#include "engine/build/single/named_functions.hpp"
#include "engine/mutants/analysis/analysed_file.hpp"

namespace cmutate {

/// A switch keeps the compiler from evaluating its code, which mostly fails the build or changes nothing.
/// This finds the `constexpr` functions for which the compiler might silently choose other code instead:
/// those that select an overload, and those that ask whether they are being evaluated.
class SilentEvaluation {
public:
  explicit SilentEvaluation(std::span<const AnalysedFile> files);

  bool may_affect(const Function& function) const { return names_.contains(short_name(function)); }

private:
  Names names_;
};

} // namespace cmutate
