#include "engine/mutants/inventory/earlier_mutants.hpp"

#include "engine/mutants/operators/catalogue.hpp"

#include <algorithm>

namespace cmutate {
namespace {

void insert_mutant(AnalysedFile& file, const AnalysedFile& other, std::size_t index) {
  Mutant mutant = other.source.mutants[index];
  if (mutant.function) {
    const std::vector<Function>& functions = file.source.functions;
    const auto same =
        std::ranges::find(functions, other.source.functions[*mutant.function].body, &Function::body);
    if (same == functions.end()) return;
    mutant.function = static_cast<std::uint32_t>(same - functions.begin());
  }
  std::vector<Mutant>& mutants = file.source.mutants;
  const auto place_of = [](const Mutant& each) { return std::tie(each.span, each.replacement); };
  const auto at = std::ranges::upper_bound(mutants, place_of(mutant), {}, place_of) - mutants.begin();
  mutants.insert(mutants.begin() + at, std::move(mutant));
  file.switches.insert(file.switches.begin() + at, other.switches[index]);
  file.operator_uses.insert(file.operator_uses.begin() + at, other.operator_uses[index]);
}

/// The request, with the files, operators and mutants of the earlier results added.
AnalysisRequest widened_for(const Results& earlier, AnalysisRequest request) {
  std::set<Path> files;
  std::set<std::string> operators(request.mutation.operators.begin(), request.mutation.operators.end());
  for (const FileResults& file : earlier.files) {
    files.insert(normal_path(file.path, request.source_root));
    for (const MutantResult& mutant : file.mutants) {
      if (find_operator(mutant.operator_name) != nullptr) operators.insert(mutant.operator_name);
      request.known_ids.insert(mutant.id);
    }
  }
  request.mutation.operators = expand_operators(std::vector(operators.begin(), operators.end()));
  request.wanted = [wanted = request.wanted, files = std::move(files)](const Path& file) {
    return wanted(file) || files.contains(file);
  };
  return request;
}

/// True if the wide analysis has each mutant of the scope's files as the scope's own would. They can differ
/// because operators leave out each other's duplicates.
bool agrees_on_own_files(const Analysis& wide, const AnalysisRequest& widened, const AnalysisRequest& own) {
  if (widened.mutation.operators != own.mutation.operators) return false;
  const auto is_only_known = [&](const std::vector<OperatorUse>& operator_uses) {
    return std::ranges::all_of(operator_uses, &OperatorUse::is_thorough) &&
           !asks_for_full_set(own.mutation.operators);
  };
  return std::ranges::none_of(wide.files, [&](const AnalysedFile& file) {
    return own.wanted(file.source.path) && std::ranges::any_of(file.operator_uses, is_only_known);
  });
}

/// A macro's mutants are in a scope only if a file of that scope uses the macro.
std::set<std::string> ids_found_by(const AnalysisRequest& request, const Analysis& analysis) {
  std::set<std::string> ids;
  for (const AnalysedFile& file : analysis.files) {
    if (!request.wanted(file.source.path)) continue;
    for (const Mutant& mutant : file.source.mutants)
      if (const auto users = file.users.find(mutant.id);
          users == file.users.end() || std::ranges::any_of(users->second, request.wanted))
        ids.insert(mutant.id);
  }
  return ids;
}

/// Replaces files of `wide` by those of `own`, and keeps of their other mutants only those with a known id.
void adopt_files(Analysis& wide, std::vector<AnalysedFile> own, const std::set<std::string>& known_ids) {
  const auto path_of = [](const AnalysedFile& file) -> const Path& { return file.source.path; };
  for (AnalysedFile& file : own) {
    const auto other = std::ranges::lower_bound(wide.files, file.source.path, {}, path_of);
    if (other == wide.files.end() || other->source.path != file.source.path) {
      wide.files.insert(other, std::move(file));
      continue;
    }
    std::set<std::string> own_ids;
    for (const Mutant& mutant : file.source.mutants) own_ids.insert(mutant.id);
    for (std::size_t index = 0; index < other->source.mutants.size(); ++index)
      if (const std::string& id = other->source.mutants[index].id;
          known_ids.contains(id) && !own_ids.contains(id))
        insert_mutant(file, *other, index);
    *other = std::move(file);
  }
}

} // namespace

ScopedAnalysis analyse_with_earlier(const AnalysisRequest& own, const Results* earlier,
                                    const std::function<Analysis(const AnalysisRequest&)>& analyse) {
  const AnalysisRequest widened = earlier == nullptr ? own : widened_for(*earlier, own);
  ScopedAnalysis found{analyse(widened)};
  if (agrees_on_own_files(found.analysis, widened, own)) { // this saves parsing them twice
    if (earlier != nullptr || own.wanted_by_whole) found.own_ids = ids_found_by(own, found.analysis);
    return found;
  }

  Analysis narrow = analyse(own);
  found.own_ids = ids_found_by(own, narrow);
  found.analysis.files_parsed += narrow.files_parsed;
  std::ranges::move(narrow.files_read, std::back_inserter(found.analysis.files_read));
  adopt_files(found.analysis, std::move(narrow.files), widened.known_ids);
  return found;
}

} // namespace cmutate
