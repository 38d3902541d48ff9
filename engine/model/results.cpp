#include "engine/model/results.hpp"

namespace cmutate {

MutantResult unjudged_result(const SourceFile& file, const Mutant& mutant) {
  MutantResult result{.id = mutant.id,
                      .operator_name = mutant.operator_name,
                      .span = mutant.span,
                      .replacement = mutant.replacement,
                      .function = std::string(file.function_name(mutant))};
  if (mutant.exemption)
    result.judgement = {.verdict = mutant.exemption->verdict, .reason = mutant.exemption->reason};
  return result;
}

} // namespace cmutate
