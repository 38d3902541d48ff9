#include "engine/mutants/inventory/inventory.hpp"

#include "engine/diff/changed_code.hpp"
#include "engine/mutants/exemptions/attachment.hpp"
#include "engine/mutants/exemptions/ignore_patterns.hpp"
#include "engine/mutants/inventory/analyser.hpp"
#include "engine/mutants/inventory/earlier_mutants.hpp"
#include "engine/mutants/inventory/left_out.hpp"
#include "engine/mutants/operators/catalogue.hpp"
#include "engine/support/error.hpp"
#include "engine/support/source_names.hpp"
#include "engine/support/text.hpp"

#include <algorithm>
#include <deque>

namespace cmutate {
namespace {

/// Fills `in_scope`. `own_ids` are as in `ScopedAnalysis`.
void choose_mutants(Inventory& inventory, const ScopeFilter& scope,
                    const std::optional<std::set<std::string>>& own_ids, Observer& observer) {
  std::deque<SourceFile> without_others;
  std::vector<const SourceFile*> sources;
  std::vector<std::uint32_t> indices;
  for (std::uint32_t file = 0; file < inventory.files.size(); ++file) {
    const SourceFile& source = inventory.files[file].source;
    if (!scope.wants(source.path)) continue;
    if (own_ids)
      std::erase_if(without_others.emplace_back(source).mutants,
                    [&](const Mutant& mutant) { return !own_ids->contains(mutant.id); });
    sources.push_back(own_ids ? &without_others.back() : &source);
    indices.push_back(file);
  }
  ScopeChoice choice = scope.choose(sources);
  if (!choice.vanished.empty())
    observer.warn("these survivors no longer exist: " + join(choice.vanished, ", "));
  for (std::uint32_t file = 0; file < choice.files.size(); ++file) {
    const std::vector<Mutant>& all = inventory.files[indices[file]].source.mutants;
    std::uint32_t index = 0;
    for (ChosenMutant& chosen : choice.files[file]) {
      while (all.at(index).id != sources[file]->mutants[chosen.index].id) ++index;
      inventory.in_scope.push_back({indices[file], index, std::move(chosen.subjects)});
    }
  }
}

/// Which operators of the catalogue some settings ask for.
class AskedOperators {
public:
  explicit AskedOperators(const MutationSettings& mutation)
      : is_asked_(all_operators().size()), is_thorough_(asks_for_full_set(mutation.operators)) {
    for (const std::string& name : expand_operators(mutation.operators))
      is_asked_[find_operator(name) - all_operators().data()] = true;
  }

  bool includes(OperatorUse use) const { return is_asked_[use.rank] && (is_thorough_ || !use.is_thorough); }

private:
  std::vector<bool> is_asked_;
  bool is_thorough_;
};

/// Drops each mutant that no operator of its own subjects makes, and names the others after the first
/// operator that does.
void keep_own_operators(Inventory& inventory, const Request& request) {
  std::map<std::string, AskedOperators> by_subject;
  const auto is_asked = [&](OperatorUse use, const std::vector<std::string>& subjects) {
    return std::ranges::any_of(request.owners_of(subjects), [&](const std::string& owner) {
      return by_subject.try_emplace(owner, request.settings_of(owner).mutation).first->second.includes(use);
    });
  };
  std::erase_if(inventory.in_scope, [&](ScopedMutant& scoped) {
    AnalysedFile& file = inventory.files[scoped.file];
    const std::vector<OperatorUse>& operator_uses = file.operator_uses[scoped.mutant];
    const auto first =
        std::ranges::find_if(operator_uses, [&](OperatorUse use) { return is_asked(use, scoped.subjects); });
    if (first == operator_uses.end()) return true;
    file.source.mutants[scoped.mutant].operator_name = all_operators()[first->rank].name;
    std::erase_if(scoped.subjects, [&](const std::string& name) {
      return std::ranges::none_of(operator_uses, [&](OperatorUse use) { return is_asked(use, {name}); });
    });
    return false;
  });
}

void apply_exemptions(std::vector<AnalysedFile>& files, const MutationSettings& mutation,
                      const Project& project, Observer& observer) {
  const IgnorePatterns patterns(mutation.ignore_patterns);
  for (AnalysedFile& file : files) {
    obey_directives(file, project.relative(file.source.path), observer);
    patterns.apply_to(file.source);
  }
}

void find_earlier(Inventory& inventory, const Results& earlier, const Request& request) {
  auto outside = mutants_by_id(earlier);
  for (const ScopedMutant& scoped : inventory.in_scope) outside.erase(inventory.mutant_of(scoped).id);
  for (std::uint32_t file = 0; file < inventory.files.size(); ++file) {
    const std::vector<Mutant>& mutants = inventory.files[file].source.mutants;
    for (std::uint32_t mutant = 0; mutant < mutants.size(); ++mutant)
      if (const auto found = outside.find(mutants[mutant].id); found != outside.end())
        inventory.earlier.push_back({file, mutant, request.declared_among(found->second->subjects)});
  }
}

} // namespace

std::vector<const SourceFile*> Inventory::sources() const {
  std::vector<const SourceFile*> all(files.size());
  std::ranges::transform(files, all.begin(), [](const AnalysedFile& file) { return &file.source; });
  return all;
}

bool Inventory::needs_tests() const {
  return !earlier.empty() || std::ranges::any_of(in_scope, [&](const ScopedMutant& scoped) {
    return !mutant_of(scoped).exemption;
  });
}

void Inventory::require_unchanged_sources() const {
  for (const FileAsRead& file : files_read)
    if (!file.is_current()) throw FileWasSaved(file.path);
}

MutationSettings widest_mutation(const Request& request) {
  MutationSettings mutation = request.settings.mutation;
  for (const auto& [name, settings] : request.subject_settings)
    std::ranges::copy(settings.mutation.operators, std::back_inserter(mutation.operators));
  mutation.operators = expand_operators(mutation.operators);
  return mutation;
}

bool changes_more_than_mutated_code(const Request& request, const Tools& tools) {
  const ChangedFiles& changes = request.settings.scope.facts.changes;
  Settings unscoped = request.settings;
  unscoped.scope = {};
  const ScopeFilter whole(tools.project(), unscoped, request.current_folder, tools.frameworks);
  return std::ranges::any_of(changes.names, [&](const std::string& name) {
    const bool is_mutated =
        is_c_or_cxx_file(name) && whole.wants(normal_path(name, tools.project().source_root));
    return !is_mutated && !is_only_reformatted(changes, name);
  });
}

Inventory find_mutants(const Request& request, const Tools& tools, Observer& observer,
                       const Results* earlier) {
  const Project& project = tools.project();
  const ScopeFilter scope(project, request.settings, request.current_folder, tools.frameworks);
  const Analyser analyser(request.settings, tools, observer);
  Settings unscoped = request.settings;
  unscoped.scope = {};
  const ScopeFilter whole(project, unscoped, request.current_folder, tools.frameworks);
  AnalysisRequest own{.compilations = project.compilations,
                      .wanted = [&](const Path& file) { return scope.wants(file); },
                      .mutation = widest_mutation(request),
                      .cache_folder = tools.work_folder() / "analysis",
                      .jobs = request.settings.jobs,
                      .source_root = project.source_root};
  if (!scope_words(request.settings.scope).empty())
    own.wanted_by_whole = [&](const Path& file) { return whole.wants(file); };
  for (const std::string& warning : scope.idle_patterns()) observer.warn(warning);
  auto [analysis, own_ids] = analyse_with_earlier(own, earlier, std::bind_front(&Analyser::run, analyser));
  if (analysis.files.empty() && !analysis.failures.empty()) analyser.refuse(analysis.failures.front());
  apply_exemptions(analysis.files, request.settings.mutation, project, observer);

  Inventory inventory{.files = std::move(analysis.files),
                      .files_parsed = analysis.files_parsed,
                      .files_read = std::move(analysis.files_read)};
  choose_mutants(inventory, scope, own_ids, observer);
  keep_own_operators(inventory, request);
  if (earlier != nullptr) find_earlier(inventory, *earlier, request);
  for (const ParseFailure& failure : analysis.failures)
    if (inventory.in_scope.empty() && scope.wants(failure.source)) analyser.refuse(failure);
  analyser.warn_of_failures(analysis);
  name_what_is_left_out(inventory, analysis.failures, scope, project, observer);
  require_mutants(inventory, scope, request.settings.scope, project);
  return inventory;
}

std::vector<const Settings*> settings_in_use(const Request& request, const Inventory& inventory) {
  std::set<std::string> owners;
  for (const ScopedMutant& scoped : inventory.in_scope)
    for (std::string& owner : request.owners_of(scoped.subjects)) owners.insert(std::move(owner));
  if (owners.empty()) return {&request.settings};
  std::vector<const Settings*> used(owners.size());
  std::ranges::transform(owners, used.begin(),
                         [&](const std::string& owner) { return &request.settings_of(owner); });
  return used;
}

Results initial_results(const Request& request, const Project& project, const Inventory& inventory,
                        std::span<const ScopedMutant> mutants) {
  const Settings& settings = request.settings;
  Results results{.project = project.name,
                  .source_root = project.source_root,
                  .build_root = project.build_root,
                  .configuration = project.configuration,
                  .scope = scope_words(settings.scope),
                  .shard = settings.scope.shard,
                  .test_filter = settings.tests,
                  .thresholds = settings.thresholds,
                  .work = {.jobs = settings.jobs, .files_parsed = inventory.files_parsed},
                  .shard_metadata = inventory.shard_metadata,
                  .left_out = inventory.left_out};
  std::set<std::string> subjects;
  const SourceFile* last_file = nullptr;
  for (const ScopedMutant& scoped : mutants) {
    const SourceFile& file = inventory.file_of(scoped);
    if (std::exchange(last_file, &file) != &file)
      results.files.push_back({project.relative(file.path), file.text});
    results.files.back().mutants.emplace_back(initial_result(file, inventory.mutant_of(scoped))).subjects =
        scoped.subjects;
    subjects.insert(scoped.subjects.begin(), scoped.subjects.end());
  }
  for (const std::string& name : subjects)
    results.subjects.push_back({name, request.settings_of(name).thresholds});
  return results;
}

} // namespace cmutate
