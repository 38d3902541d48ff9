#include "engine/distribute/shards.hpp"

#include "engine/distribute/even_parts.hpp"
#include "engine/mutants/operators/catalogue.hpp"
#include "engine/support/digest.hpp"
#include "engine/support/installation.hpp"
#include "engine/support/shell.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cmutate {
namespace {

/// The cost of a real edit, where testing a mutant by its switch costs 1.
constexpr std::uint64_t cost_of_an_edit = 30;

std::uint64_t likely_cost(const Request& request, const Inventory& inventory, const ScopedMutant& scoped) {
  const Mutant& mutant = inventory.mutant_of(scoped);
  if (mutant.exemption) return 0;
  if (!inventory.files[scoped.file].switches[scoped.mutant] ||
      request.settings_for(scoped.subjects).isolation == Isolation::rebuild)
    return cost_of_an_edit;
  // In a `constexpr` function it takes an edit unless the switch kills, which it mostly does.
  return mutant.evaluation == Evaluation::run_time ? 1 : cost_of_an_edit / 3;
}

/// The key by which files are sorted before the mutants are cut into shards.
struct FilePlace {
  std::string target;
  std::string name;
  auto operator<=>(const FilePlace&) const = default;
};

std::vector<FilePlace> places_of(const Project& project, const Inventory& inventory) {
  std::map<Path, std::string> targets;
  for (const Target& target : project.targets)
    for (const Path& source : target.sources) {
      std::string& first = targets.try_emplace(source, target.name).first->second;
      first = std::min(first, target.name);
    }
  std::vector<FilePlace> places;
  places.reserve(inventory.files.size());
  for (const AnalysedFile& file : inventory.files)
    places.push_back({targets[file.source.path], project.without_roots(file.source.path)});
  return places;
}

Boundary boundary_between(const Inventory& inventory, const std::vector<FilePlace>& places,
                          const ScopedMutant& first, const ScopedMutant& second) {
  if (first.file != second.file)
    return places[first.file].target == places[second.file].target ? Boundary::file : Boundary::target;
  return inventory.mutant_of(first).function == inventory.mutant_of(second).function ? Boundary::none
                                                                                     : Boundary::function;
}

/// A digest of the files that the build system names, and of the mutated ones. It needs no build, and a stray
/// file in the checkout does not change it.
std::string digest_of_code(const Project& project, const Inventory& inventory) {
  std::set<Path> files(project.build_scripts.begin(), project.build_scripts.end());
  for (const Target& target : project.targets) files.insert(target.sources.begin(), target.sources.end());
  for (const AnalysedFile& file : inventory.files) files.insert(file.source.path);
  const bool in_source = is_within(project.source_root, project.build_root);
  Key key("code/1");
  for (const Path& file : files)
    if (is_within(file, project.source_root) && (in_source || !is_within(file, project.build_root)) &&
        fs::is_regular_file(file))
      key.add(project.relative(file), digest_of(read_file(file)));
  return key.finish();
}

std::string filter_words(const TestFilter& filter) {
  std::vector<std::string> words;
  for (const std::string& name : filter.names) words.insert(words.end(), {"--tests", name});
  for (const std::string& name : filter.excluded_names) words.insert(words.end(), {"--exclude-tests", name});
  for (const std::string& label : filter.excluded_labels) words.insert(words.end(), {"not labelled", label});
  return shell_join(words);
}

/// The run's value of a term, followed by the value of each subject that differs.
std::string term_for_all_subjects(const Request& request,
                                  const std::function<std::string(const Settings&)>& say) {
  const std::string usual = say(request.settings);
  std::string text = usual;
  for (const auto& [name, settings] : request.subject_settings)
    if (const std::string own = say(settings); own != usual) text += fmt::format("; for {}: {}", name, own);
  return text;
}

std::map<std::string, std::string> common_terms(const Request& request, const Project& project,
                                                const Inventory& inventory) {
  // How `--mutant` ids are completed, and which operators find them, depends on each machine's stored
  // results. They are left out here, since the digest of the mutants covers them.
  Scope scope = request.settings.scope;
  const bool by_id = !scope.mutants.empty();
  scope.mutants.clear();
  scope.survivors_from = scope.survivors_from.filename();
  for (std::string& selector : scope.selectors) selector = project.without_roots(selector);
  const auto operators = [&](const Settings& settings) {
    return by_id ? "" : join(expand_operators(settings.mutation.operators), ",");
  };
  return {
      {shard_term::version, std::string(version())},
      {shard_term::scope, shell_join(scope_words(scope))},
      {shard_term::operators, term_for_all_subjects(request, operators)},
      {shard_term::test_filter,
       term_for_all_subjects(request, [](const Settings& settings) { return filter_words(settings.tests); })},
      {shard_term::configuration,
       project.configuration + (project.presets.empty() ? "" : " with the presets " + project.presets)},
      {shard_term::thresholds, term_for_all_subjects(request,
                                                     [](const Settings& settings) {
                                                       return fmt::format("MS {}, MSI {}",
                                                                          settings.thresholds.low,
                                                                          settings.thresholds.msi);
                                                     })},
      {shard_term::sources, digest_of_code(project, inventory)}};
}

} // namespace

void keep_own_shard(Inventory& inventory, const Request& request, const Tools& tools, Observer& observer) {
  const Shard shard = request.settings.scope.shard.value_or(Shard());
  const std::vector<FilePlace> places = places_of(tools.project(), inventory);
  std::vector<ScopedMutant> row = std::move(inventory.in_scope);
  std::ranges::sort(row, {},
                    [&](const ScopedMutant& scoped) { return std::tie(places[scoped.file], scoped.mutant); });

  std::vector<WorkPiece> pieces;
  Key mutants("mutants/1");
  for (std::size_t index = 0; index < row.size(); ++index) {
    pieces.push_back(
        {likely_cost(request, inventory, row[index]),
         index == 0 ? Boundary::target : boundary_between(inventory, places, row[index - 1], row[index])});
    mutants.add(inventory.mutant_of(row[index]).id, std::to_string(pieces.back().cost));
  }
  const std::vector<std::size_t> cuts = cut_into_parts(pieces, shard.count);
  for (const std::size_t cut : cuts) mutants.add("cut", std::to_string(cut));

  const std::span own = std::span(row).first(cuts[shard.number]).subspan(cuts[shard.number - 1]);
  inventory.in_scope.assign(own.begin(), own.end());
  std::ranges::sort(inventory.in_scope, {},
                    [](const ScopedMutant& scoped) { return std::pair(scoped.file, scoped.mutant); });
  observer.note(fmt::format("Shard {} has {} of {}. Thresholds apply when `cmutate merge` joins the shards.",
                            name_of(shard), own.size(), counted(row.size(), "mutant")));

  inventory.shard_metadata = {.common = common_terms(request, tools.project(), inventory),
                              .revision = tools.current_revision(),
                              .strict_exit_codes = request.settings.strict_exit_codes};
  inventory.shard_metadata.common[shard_term::mutants] = mutants.finish();
}

} // namespace cmutate
