#include "engine/model/results.hpp"

namespace cmutate {

MutantResult initial_result(const SourceFile& file, const Mutant& mutant) {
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

std::map<std::string_view, const MutantResult*> mutants_by_id(const Results& results) {
  std::map<std::string_view, const MutantResult*> by_id;
  for (const FileResults& file : results.files)
    for (const MutantResult& mutant : file.mutants) by_id[mutant.id] = &mutant;
  return by_id;
}

std::vector<MutantStatus*> statuses_in(Results& results) {
  std::vector<MutantStatus*> statuses;
  for (FileResults& file : results.files)
    for (MutantResult& mutant : file.mutants) statuses.push_back(&mutant.status);
  return statuses;
}

} // namespace cmutate
