#include "engine/pipeline/inventory.hpp"

#include "engine/operators/catalogue.hpp"
#include "engine/pipeline/workshop.hpp"
#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cmutate {
namespace {

/// One analysis serves all subjects, with the operators of each.
MutationSettings widest_mutation(const RunContext& context) {
  MutationSettings mutation = context.settings.mutation;
  const std::vector<std::string>& named = context.settings.scope.subjects;
  for (const auto& [name, settings] : context.subject_settings)
    if (named.empty() || std::ranges::count(named, name) > 0)
      std::ranges::copy(settings.mutation.operators, std::back_inserter(mutation.operators));
  mutation.operators = expand_operators(mutation.operators);
  return mutation;
}

Analysis analyse_project(const RunContext& context, const ScopeFilter& scope, const Results* stored) {
  MutationSettings mutation = widest_mutation(context);
  std::set<Path> reported;
  std::set<std::string> operators(mutation.operators.begin(), mutation.operators.end());
  for (const FileResults& file : stored == nullptr ? std::span<const FileResults>() : stored->files) {
    reported.insert(normal_path(file.path, context.project().source_root));
    for (const MutantResult& mutant : file.mutants)
      if (find_operator(mutant.operator_name) != nullptr) operators.insert(mutant.operator_name);
  }
  mutation.operators = expand_operators(std::vector(operators.begin(), operators.end()));

  AnalysisRequest request{
      .compilations = context.project().compilations,
      .wanted = [&](const Path& file) { return scope.wants(file) || reported.contains(file); },
      .mutation = std::move(mutation),
      .cache_folder = context.work_folder() / "analysis",
      .jobs = context.settings.jobs,
      .source_root = context.project().source_root};
  Analysis analysis = analyse(request, context.observer);
  const auto is_missing = [](const Compilation& each) { return !fs::exists(each.source); };
  if (std::ranges::any_of(analysis.failures, &ParseFailure::missing_include)) {
    const std::size_t parsed = analysis.files_parsed;
    request.compilations = compilations_after_generating(context);
    std::erase_if(request.compilations, is_missing);
    analysis = analyse(request, context.observer);
    analysis.files_parsed += parsed;
  }
  return analysis;
}

void keep_own_operators(const RunContext& context, Inventory& inventory) {
  std::map<const Settings*, std::vector<std::string>> operators;
  std::erase_if(inventory.entries, [&](Entry& entry) {
    const auto declines = [&](const Settings* settings) {
      const auto [known, is_new] = operators.try_emplace(settings);
      if (is_new) known->second = expand_operators(settings->mutation.operators);
      return std::ranges::count(known->second, inventory.mutant_of(entry).operator_name) == 0;
    };
    if (std::ranges::all_of(context.settings_of(entry.subjects), declines)) return true;
    std::erase_if(entry.subjects,
                  [&](const std::string& name) { return declines(context.settings_of({name}).front()); });
    return false;
  });
}

void find_reported(const RunContext& context, const Results& stored, Inventory& inventory) {
  std::map<std::string_view, const MutantResult*> others;
  for (const FileResults& file : stored.files)
    for (const MutantResult& mutant : file.mutants) others[mutant.id] = &mutant;
  for (const Entry& entry : inventory.entries) others.erase(inventory.mutant_of(entry).id);
  for (std::uint32_t file = 0; file < inventory.files.size(); ++file) {
    const std::vector<Mutant>& mutants = inventory.files[file].source.mutants;
    for (std::uint32_t mutant = 0; mutant < mutants.size(); ++mutant)
      if (const auto other = others.find(mutants[mutant].id); other != others.end()) {
        Entry& entry = inventory.reported.emplace_back(Entry{file, mutant, other->second->subjects});
        std::erase_if(entry.subjects,
                      [&](const std::string& name) { return !context.subject_settings.contains(name); });
      }
  }
}

} // namespace

Inventory find_mutants(const RunContext& context, const Results* stored) {
  const ScopeFilter scope(context.project(), context.settings, context.current_folder);
  Analysis analysis = analyse_project(context, scope, stored);
  if (!analysis.failures.empty() && analysis.files.empty()) {
    require_plain_build(context);
    const ParseFailure& failure = analysis.failures.front();
    throw Error(fmt::format("nothing can be mutated, because Clang cannot parse {}: {}",
                            context.project().relative(failure.source), failure.first_diagnostic),
                "CMutate finds mutants with libclang, so code that only GCC accepts is out of its reach. "
                "Choose other files, or rewrite that place.");
  }
  for (const ParseFailure& failure : analysis.failures)
    context.observer.warn(fmt::format("{} is not mutated, because Clang cannot parse it: {}",
                                      context.project().relative(failure.source), failure.first_diagnostic));

  Inventory inventory{.files = std::move(analysis.files), .files_parsed = analysis.files_parsed};
  std::vector<const SourceFile*> sources;
  std::vector<std::uint32_t> indices;
  for (std::uint32_t file = 0; file < inventory.files.size(); ++file)
    if (scope.wants(inventory.files[file].source.path)) {
      sources.push_back(&inventory.files[file].source);
      indices.push_back(file);
    }
  ScopeChoice choice = scope.choose(sources);
  if (!choice.vanished.empty())
    context.observer.warn("these survivors no longer exist: " + join(choice.vanished, ", "));
  for (std::uint32_t file = 0; file < choice.files.size(); ++file)
    for (ChosenMutant& chosen : choice.files[file])
      inventory.entries.push_back({indices[file], chosen.index, std::move(chosen.subjects)});
  keep_own_operators(context, inventory);
  if (stored != nullptr) find_reported(context, *stored, inventory);

  if (const std::vector<std::string> left_out = scope.left_out(); !left_out.empty())
    context.observer.note("Left out: " + join(left_out, ", "));
  return inventory;
}

std::set<const Settings*> settings_in_use(const RunContext& context, const Inventory& inventory) {
  if (inventory.entries.empty()) return {&context.settings};
  std::set<const Settings*> used;
  for (const Entry& entry : inventory.entries)
    for (const Settings* settings : context.settings_of(entry.subjects)) used.insert(settings);
  return used;
}

} // namespace cmutate
