#include "engine/model/results.hpp"

namespace cmutate {

MutantResult initial_result(const SourceFile& file, const Mutant& mutant) {
  MutantResult result{.id = mutant.id,
                      .operator_name = mutant.operator_name,
                      .span = mutant.span,
                      .replacement = mutant.replacement,
                      .function = std::string(file.function_name(mutant)),
                      .replaces_body = mutant.replaces_body,
                      .hint = mutant.hint,
                      .is_ruled_out = mutant.is_ruled_out};
  if (mutant.function) {
    result.function_offset = file.functions.at(*mutant.function).whole.begin;
    result.is_internal = file.functions.at(*mutant.function).is_internal;
  }
  if (mutant.exemption)
    result.status = {.verdict = mutant.exemption->verdict, .reason = mutant.exemption->reason};
  return result;
}

std::string advice_of(const MutantResult& mutant) {
  const Explanation& why = mutant.status.explanation;
  const std::string& action = why.action.empty() ? mutant.hint : why.action;
  if (why.finding.empty()) return action;
  const std::string place = why.line == 0 ? "" : " (" + why.file + ":" + std::to_string(why.line) + ")";
  return why.finding + place + "." + (action.empty() ? "" : " " + action);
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
