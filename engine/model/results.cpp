#include "engine/model/results.hpp"

namespace cmutate {

MutantResult unjudged_result(const SourceFile& file, const Mutant& mutant) {
  MutantResult result{.id = mutant.id,
                      .operator_name = mutant.operator_name,
                      .span = mutant.span,
                      .replacement = mutant.replacement,
                      .function = std::string(file.function_name(mutant)),
                      .replaces_body = mutant.replaces_body,
                      .hint = mutant.hint};
  if (mutant.exemption)
    result.status = {.verdict = mutant.exemption->verdict, .reason = mutant.exemption->reason};
  return result;
}

std::string FileResults::mutated_text(const MutantResult& mutant) const {
  return std::string(text).replace(mutant.span.begin, mutant.span.size(), mutant.replacement);
}

} // namespace cmutate
