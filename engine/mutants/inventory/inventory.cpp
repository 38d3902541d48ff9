#include "engine/mutants/inventory/inventory.hpp"

#include "engine/build/tree/build_tree.hpp"
#include "engine/mutants/exemptions/attachment.hpp"
#include "engine/mutants/exemptions/ignore_patterns.hpp"
#include "engine/mutants/inventory/reported_mutants.hpp"
#include "engine/mutants/inventory/sharding.hpp"
#include "engine/mutants/operators/catalogue.hpp"
#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>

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

Analysis analyse_project(const RunContext& context, AnalysisRequest request) {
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

struct ScopedAnalysis {
  /// Its files also hold the stored report's mutants.
  Analysis analysis;
  /// The ids of all mutants in the scope's files, if those files now hold others too.
  std::optional<std::set<std::string>> own_ids;
};

ScopedAnalysis analyse_scope(const RunContext& context, const ScopeFilter& scope, const Results* stored) {
  AnalysisRequest own{.compilations = context.project().compilations,
                      .wanted = [&](const Path& file) { return scope.wants(file); },
                      .mutation = widest_mutation(context),
                      .cache_folder = context.work_folder() / "analysis",
                      .jobs = context.settings.jobs,
                      .source_root = context.project().source_root};
  if (stored == nullptr) return {analyse_project(context, std::move(own))};
  const AnalysisRequest widened = widened_for(*stored, own);
  ScopedAnalysis found{analyse_project(context, widened)};
  if (agrees_on_own_files(found.analysis, widened, own)) return found;

  own.cache_folder += "-of-scope"; // or the two would replace each other's entries
  Analysis narrow = analyse_project(context, std::move(own));
  found.own_ids.emplace();
  for (const AnalysedFile& file : narrow.files)
    for (const Mutant& mutant : file.source.mutants) found.own_ids->insert(mutant.id);
  found.analysis.files_parsed += narrow.files_parsed;
  std::ranges::move(narrow.files_read, std::back_inserter(found.analysis.files_read));
  adopt_files(found.analysis, std::move(narrow.files), widened.known_ids);
  return found;
}

/// Adds the entries that the scope chooses among its own mutants.
void choose_entries(const RunContext& context, const ScopeFilter& scope,
                    const std::optional<std::set<std::string>>& own_ids, Inventory& inventory) {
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
    context.observer.warn("these survivors no longer exist: " + join(choice.vanished, ", "));
  for (std::uint32_t file = 0; file < choice.files.size(); ++file) {
    const std::vector<Mutant>& all = inventory.files[indices[file]].source.mutants;
    std::uint32_t index = 0;
    for (ChosenMutant& chosen : choice.files[file]) {
      while (all.at(index).id != sources[file]->mutants[chosen.index].id) ++index;
      inventory.entries.push_back({indices[file], index, std::move(chosen.subjects)});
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

/// Drops the entries that none of their subjects' operators makes, and names the others after the first that
/// does.
void keep_own_operators(const RunContext& context, Inventory& inventory) {
  std::map<const Settings*, AskedOperators> operators;
  const auto is_asked = [&](Maker maker, const std::vector<std::string>& subjects) {
    return std::ranges::any_of(context.settings_of(subjects), [&](const Settings* settings) {
      return operators.try_emplace(settings, settings->mutation).first->second.includes(maker);
    });
  };
  std::erase_if(inventory.entries, [&](Entry& entry) {
    AnalysedFile& file = inventory.files[entry.file];
    const std::vector<Maker>& makers = file.makers[entry.mutant];
    const auto first =
        std::ranges::find_if(makers, [&](Maker maker) { return is_asked(maker, entry.subjects); });
    if (first == makers.end()) return true;
    file.source.mutants[entry.mutant].operator_name = all_operators()[first->rank].name;
    std::erase_if(entry.subjects, [&](const std::string& name) {
      return std::ranges::none_of(makers, [&](Maker maker) { return is_asked(maker, {name}); });
    });
    return false;
  });
}

void apply_exemptions(const RunContext& context, std::vector<AnalysedFile>& files) {
  const IgnorePatterns patterns(context.settings.mutation.ignore_patterns);
  for (AnalysedFile& file : files) {
    obey_directives(file, context.project().relative(file.source.path), context.observer);
    patterns.apply_to(file.source);
  }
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

void Inventory::require_unsaved() const {
  for (const FileAsRead& file : files_read)
    if (!file.is_current()) throw FileWasSaved(file.path);
}

Inventory find_mutants(const RunContext& context, const Results* stored) {
  const ScopeFilter scope(context.project(), context.settings, context.current_folder, context.frameworks);
  auto [analysis, own_ids] = analyse_scope(context, scope, stored);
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

  apply_exemptions(context, analysis.files);
  Inventory inventory{.files = std::move(analysis.files),
                      .files_parsed = analysis.files_parsed,
                      .files_read = std::move(analysis.files_read)};
  choose_entries(context, scope, own_ids, inventory);
  keep_own_operators(context, inventory);
  if (context.settings.scope.shard) inventory.shard_terms = keep_own_shard(context, inventory);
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
