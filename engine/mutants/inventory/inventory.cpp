#include "engine/mutants/inventory/inventory.hpp"

#include "engine/build/tree/build_tree.hpp"
#include "engine/mutants/exemptions/attachment.hpp"
#include "engine/mutants/exemptions/ignore_patterns.hpp"
#include "engine/mutants/inventory/earlier_mutants.hpp"
#include "engine/mutants/operators/catalogue.hpp"
#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>

namespace cmutate {
namespace {

/// One analysis serves all subjects, so it uses the operators of all of them.
MutationSettings widest_mutation(const Request& request) {
  MutationSettings mutation = request.settings.mutation;
  const std::vector<std::string>& named = request.settings.scope.subjects;
  for (const auto& [name, settings] : request.subject_settings)
    if (named.empty() || std::ranges::count(named, name) > 0)
      std::ranges::copy(settings.mutation.operators, std::back_inserter(mutation.operators));
  mutation.operators = expand_operators(mutation.operators);
  return mutation;
}

/// Analyses a project, and builds its generated files first if the analysis misses one.
class Analyser {
public:
  Analyser(const Settings& settings, const Tools& tools, Observer& observer)
      : settings_(settings), tools_(tools), observer_(observer) {}

  Analysis run(AnalysisRequest request) const {
    Analysis analysis = analyse(request, observer_);
    if (std::ranges::none_of(analysis.failures, &ParseFailure::missing_include)) return analysis;
    observer_.begin("Building the generated files", 0);
    request.compilations = build_plain().shadow().compilations_with_generated_files();
    std::erase_if(request.compilations, [](const Compilation& each) { return !fs::exists(each.source); });
    const std::size_t parsed = analysis.files_parsed;
    analysis = analyse(request, observer_);
    analysis.files_parsed += parsed;
    return analysis;
  }

  /// Warns of each file that cannot be parsed, and throws if no file can be.
  void report_failures(const Analysis& analysis) const {
    const Project& project = tools_.project();
    if (!analysis.failures.empty() && analysis.files.empty()) {
      build_plain(); // if the project itself does not build, that is the error to give
      const ParseFailure& failure = analysis.failures.front();
      throw Error(fmt::format("nothing can be mutated, because Clang cannot parse {}: {}",
                              project.relative(failure.source), failure.first_diagnostic),
                  "CMutate finds mutants with libclang, so code that only GCC accepts is out of its reach. "
                  "Choose other files, or rewrite that place.");
    }
    for (const ParseFailure& failure : analysis.failures)
      observer_.warn(fmt::format("{} is not mutated, because Clang cannot parse it: {}",
                                 project.relative(failure.source), failure.first_diagnostic));
  }

private:
  BuildTree build_plain() const {
    BuildTree tree(tools_, settings_, observer_, plain_build_tree, {settings_.tests});
    tree.build_plain();
    return tree;
  }

  const Settings& settings_;
  const Tools& tools_;
  Observer& observer_;
};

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

  bool includes(Maker maker) const { return is_asked_[maker.rank] && (is_thorough_ || !maker.is_thorough); }

private:
  std::vector<bool> is_asked_;
  bool is_thorough_;
};

/// Drops each mutant that no operator of its own subjects makes, and names the others after the first
/// operator that does.
void keep_own_operators(Inventory& inventory, const Request& request) {
  std::map<std::string, AskedOperators> by_subject;
  const auto is_asked = [&](Maker maker, const std::vector<std::string>& subjects) {
    return std::ranges::any_of(request.owners_of(subjects), [&](const std::string& owner) {
      return by_subject.try_emplace(owner, request.settings_of(owner).mutation).first->second.includes(maker);
    });
  };
  std::erase_if(inventory.in_scope, [&](ScopedMutant& scoped) {
    AnalysedFile& file = inventory.files[scoped.file];
    const std::vector<Maker>& makers = file.makers[scoped.mutant];
    const auto first =
        std::ranges::find_if(makers, [&](Maker maker) { return is_asked(maker, scoped.subjects); });
    if (first == makers.end()) return true;
    file.source.mutants[scoped.mutant].operator_name = all_operators()[first->rank].name;
    std::erase_if(scoped.subjects, [&](const std::string& name) {
      return std::ranges::none_of(makers, [&](Maker maker) { return is_asked(maker, {name}); });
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

bool Inventory::needs_tests() const {
  return !earlier.empty() || std::ranges::any_of(in_scope, [&](const ScopedMutant& scoped) {
    return !mutant_of(scoped).exemption;
  });
}

void Inventory::require_unsaved() const {
  for (const FileAsRead& file : files_read)
    if (!file.is_current()) throw FileWasSaved(file.path);
}

Inventory find_mutants(const Request& request, const Tools& tools, Observer& observer,
                       const Results* earlier) {
  const Project& project = tools.project();
  const ScopeFilter scope(project, request.settings, request.current_folder, tools.frameworks);
  const Analyser analyser(request.settings, tools, observer);
  const AnalysisRequest own{.compilations = project.compilations,
                            .wanted = [&](const Path& file) { return scope.wants(file); },
                            .mutation = widest_mutation(request),
                            .cache_folder = tools.work_folder() / "analysis",
                            .jobs = request.settings.jobs,
                            .source_root = project.source_root};
  auto [analysis, own_ids] =
      earlier == nullptr ? ScopedAnalysis{analyser.run(own)}
                         : analyse_with_earlier(own, *earlier, std::bind_front(&Analyser::run, analyser));
  analyser.report_failures(analysis);
  apply_exemptions(analysis.files, request.settings.mutation, project, observer);

  Inventory inventory{.files = std::move(analysis.files),
                      .files_parsed = analysis.files_parsed,
                      .files_read = std::move(analysis.files_read)};
  choose_mutants(inventory, scope, own_ids, observer);
  keep_own_operators(inventory, request);
  if (earlier != nullptr) find_earlier(inventory, *earlier, request);
  if (const std::vector<std::string> left_out = scope.left_out(); !left_out.empty())
    observer.note("Left out: " + join(left_out, ", "));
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
                  .shard_terms = inventory.shard_terms};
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
