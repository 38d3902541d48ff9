#include "engine/writer/switched_code.hpp"

namespace cmutate::writer {
namespace {

/// Also finds the results' mutants that today's settings would not make.
Inventory find_reported_mutants(const Results& results, Request request, const Tools& tools) {
  Scope& scope = request.settings.scope = {.selectors = {"."}};
  request.current_folder = tools.project().source_root;
  for (const FileResults& file : results.files) scope.facts.mutant_files.push_back(file.path);
  Observer unheard; // the run has given its warnings
  return find_mutants(request, tools, unheard, &results);
}

} // namespace

SwitchedCode::SwitchedCode(const Results& results, const Request& request, const Tools& tools,
                           const Path& state_file)
    : inventory_(find_reported_mutants(results, request, tools)),
      schemata_(inventory_.files, choose(results), state_file) {}

std::vector<Choice> SwitchedCode::choose(const Results& results) {
  const auto reported = mutants_by_id(results);
  std::vector<Choice> choices(inventory_.files.size(), {.traces = false});
  for (std::size_t file = 0; file < choices.size(); ++file) {
    const std::vector<Mutant>& mutants = inventory_.files[file].source.mutants;
    for (std::uint32_t mutant = 0; mutant < mutants.size(); ++mutant) {
      const auto result = reported.find(mutants[mutant].id);
      if (result == reported.end() || !is_alive(result->second->status.verdict)) continue;
      choices[file].mutants.push_back(mutant);
      places_[mutants[mutant].id] = {file, mutant};
    }
  }
  return choices;
}

std::optional<std::uint32_t> SwitchedCode::slot_of(const std::string& id) const {
  const auto place = places_.find(id);
  const auto slots =
      place == places_.end() ? std::nullopt : schemata_.slots(place->second.first, place->second.second);
  return slots ? std::optional(slots->mutant) : std::nullopt;
}

} // namespace cmutate::writer
