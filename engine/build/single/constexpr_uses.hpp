#pragma once

#include "engine/build/single/named_functions.hpp"
#include "engine/build/single/source_includes.hpp"
#include "engine/mutants/analysis/analysed_file.hpp"

namespace cmutate {

/// A switch keeps the compiler from evaluating its code, which mostly fails the build or changes nothing.
/// This finds, by their names, the `constexpr` functions for which the compiler would choose other code
/// instead, with no error.
class ConstexprUses {
public:
  ConstexprUses(std::span<const AnalysedFile> files, const Project& project);

  /// True if the declaration of a template may call it, as in `enable_if` or `requires`.
  bool may_select_overload(const Function& function) const {
    return selecting_.contains(short_name(function));
  }
  /// True if it or a caller asks whether the compiler is evaluating it.
  bool may_notice_evaluation(const Function& function) const {
    return noticing_.contains(short_name(function));
  }

private:
  Names selecting_;
  Names noticing_;
};

} // namespace cmutate
