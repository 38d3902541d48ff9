#include "engine/mutants/inventory/sharding.hpp"

#include "engine/mutants/operators/catalogue.hpp"
#include "engine/mutants/scope/partition.hpp"
#include "engine/support/digest.hpp"
#include "engine/support/installation.hpp"
#include "engine/support/shell.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cmutate {
namespace {

/// In runs of a switched mutant: to compile and link takes far longer than to run some test cases.
constexpr std::uint64_t cost_of_an_edit = 30;

std::uint64_t likely_cost(const RunContext& context, const Inventory& inventory, const Entry& entry) {
  const Mutant& mutant = inventory.mutant_of(entry);
  if (mutant.exemption) return 0;
  if (!inventory.files[entry.file].switches[entry.mutant] ||
      context.settings_of(entry.subjects).front()->isolation == Isolation::rebuild)
    return cost_of_an_edit;
  // In a `constexpr` function it takes an edit unless the switch kills, which it mostly does.
  return mutant.evaluation == Evaluation::run_time ? 1 : cost_of_an_edit / 3;
}

/// Where a file comes in the row that is cut into shards.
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

Seam seam_between(const Inventory& inventory, const std::vector<FilePlace>& places, const Entry& first,
                  const Entry& second) {
  if (first.file != second.file)
    return places[first.file].target == places[second.file].target ? Seam::file : Seam::target;
  return inventory.mutant_of(first).function == inventory.mutant_of(second).function ? Seam::none
                                                                                     : Seam::function;
}

/// Of the files that the build system names, and the mutated ones. It needs no build, and no stray file in
/// the checkout changes it.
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

/// What the settings say of a term: the run's, and those of each subject that differs.
std::string wording_for_all(const RunContext& context,
                            const std::function<std::string(const Settings&)>& say) {
  const std::string usual = say(context.settings);
  std::string text = usual;
  for (const auto& [name, settings] : context.subject_settings)
    if (const std::string own = say(settings); own != usual) text += fmt::format("; for {}: {}", name, own);
  return text;
}

std::map<std::string, std::string> common_terms(const RunContext& context, const Inventory& inventory) {
  const Project& project = context.project();
  // How ids are completed, and with which operators they are sought, depends on the report at hand. The
  // digest of the mutants covers them.
  Scope scope = context.settings.scope;
  const bool by_id = !scope.mutants.empty();
  scope.mutants.clear();
  scope.survivors_from = scope.survivors_from.filename();
  for (std::string& selector : scope.selectors) selector = project.without_roots(selector);
  const auto operators = [&](const Settings& settings) {
    return by_id ? "" : join(expand_operators(settings.mutation.operators), ",");
  };
  return {{shard_term::version, std::string(version())},
          {shard_term::scope, shell_join(scope_words(scope))},
          {shard_term::operators, wording_for_all(context, operators)},
          {shard_term::test_filter,
           wording_for_all(context, [](const Settings& settings) { return filter_words(settings.tests); })},
          {shard_term::configuration,
           project.configuration + (project.presets.empty() ? "" : " with the presets " + project.presets)},
          {shard_term::thresholds, wording_for_all(context,
                                                   [](const Settings& settings) {
                                                     return fmt::format("MS {}, MSI {}",
                                                                        settings.thresholds.low,
                                                                        settings.thresholds.msi);
                                                   })},
          {shard_term::sources, digest_of_code(project, inventory)}};
}

} // namespace

ShardTerms keep_own_shard(const RunContext& context, Inventory& inventory) {
  const Shard shard = context.settings.scope.shard.value_or(Shard());
  const std::vector<FilePlace> places = places_of(context.project(), inventory);
  std::vector<Entry> row = std::move(inventory.entries);
  std::ranges::sort(row, {}, [&](const Entry& entry) { return std::tie(places[entry.file], entry.mutant); });

  std::vector<WorkPiece> pieces;
  Key mutants("mutants/1");
  for (std::size_t index = 0; index < row.size(); ++index) {
    pieces.push_back(
        {likely_cost(context, inventory, row[index]),
         index == 0 ? Seam::target : seam_between(inventory, places, row[index - 1], row[index])});
    mutants.add(inventory.mutant_of(row[index]).id, std::to_string(pieces.back().cost));
  }
  const std::vector<std::size_t> cuts = cut_into_parts(pieces, shard.count);
  for (const std::size_t cut : cuts) mutants.add("cut", std::to_string(cut));

  const std::span own = std::span(row).first(cuts[shard.number]).subspan(cuts[shard.number - 1]);
  inventory.entries.assign(own.begin(), own.end());
  std::ranges::sort(inventory.entries, {},
                    [](const Entry& entry) { return std::pair(entry.file, entry.mutant); });
  context.observer.note(
      fmt::format("Shard {} has {} of {}. Thresholds apply when `cmutate merge` joins the shards.",
                  name_of(shard), own.size(), counted(row.size(), "mutant")));

  ShardTerms terms{.common = common_terms(context, inventory),
                   .revision = context.current_revision(),
                   .strict_exit_codes = context.settings.strict_exit_codes};
  terms.common[shard_term::mutants] = mutants.finish();
  return terms;
}

} // namespace cmutate
