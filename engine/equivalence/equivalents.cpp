#include "engine/equivalence/equivalents.hpp"

#include "engine/equivalence/object_code.hpp"
#include "engine/support/parallel.hpp"
#include "engine/support/stored.hpp"
#include "engine/tokens/tokens.hpp"

#include <fmt/core.h>

#include <deque>

namespace cmutate {
namespace {

constexpr std::string_view comparisons_format = "object-comparisons/1";

/// The survivors of one file.
struct SurvivorGroup {
  const SourceFile* file = nullptr;
  std::vector<std::size_t> positions;
  std::vector<ObjectCompiler> compilers;
  /// One for each compiler, made when the first survivor needs them.
  std::vector<std::optional<std::string>> originals;
  std::once_flag compiled;
  /// Empty if the original does not compile.
  std::string inputs;
};

bool is_comparable(const Inventory& inventory, const ScopedMutant& scoped) {
  const std::optional<std::uint32_t> function = inventory.mutant_of(scoped).function;
  return function && !inventory.files[scoped.file].bodies[*function].is_inline;
}

/// The names of the files that the project's sources include. Those of targets that were not built count too,
/// since their tests could kill.
std::set<std::string> included_names(const std::multimap<Path, Compilation>& compilations) {
  std::set<std::string> names;
  for (auto each = compilations.begin(); each != compilations.end();
       each = compilations.upper_bound(each->first)) {
    if (!fs::is_regular_file(each->first)) continue;
    const std::string text = read_file(each->first);
    const Tokens tokens(text);
    for (const TokenRange directive : tokens.directives())
      if (const std::optional<Include> include = include_in(tokens, directive))
        names.insert(Path(include->name).filename());
  }
  return names;
}

/// One for each way in which the file is compiled. None if some target reads it without compiling it.
std::vector<ObjectCompiler> compilers_of(const Path& file,
                                         const std::multimap<Path, Compilation>& compilations,
                                         const SingleBuild& build) {
  std::vector<ObjectCompiler> compilers;
  std::set<std::string_view> targets;
  for (auto [each, last] = compilations.equal_range(file); each != last; ++each) {
    compilers.emplace_back(each->second);
    targets.insert(each->second.target);
  }
  for (const auto& [target, inputs] : build.inputs_by_target())
    if (inputs.contains(file) && !targets.contains(target)) return {};
  return compilers;
}

std::string inputs_of(const SurvivorGroup& group) {
  Key key(comparisons_format);
  for (const ObjectCompiler& compiler : group.compilers) {
    const std::optional<std::string> digest = compiler.input_digest(group.file->text);
    if (!digest) return {};
    key.add("compilation", *digest);
  }
  return key.finish();
}

bool has_same_code(SurvivorGroup& group, const Mutant& mutant) {
  std::call_once(group.compiled, [&] {
    for (const ObjectCompiler& compiler : group.compilers)
      group.originals.push_back(compiler.code_digest(group.file->text));
  });
  for (std::size_t index = 0; index < group.compilers.size(); ++index)
    if (!group.originals[index] ||
        group.compilers[index].code_digest(group.file->mutated_text(mutant)) != group.originals[index])
      return false;
  return true;
}

std::deque<SurvivorGroup> group_survivors(std::span<const std::size_t> survivors, const Inventory& inventory,
                                          const SingleBuild& build, const Project& project, unsigned jobs,
                                          Observer& observer) {
  std::deque<SurvivorGroup> groups;
  for (const std::size_t index : survivors) {
    const ScopedMutant& scoped = inventory.in_scope[index];
    if (!is_comparable(inventory, scoped)) continue;
    if (groups.empty() || groups.back().file != &inventory.file_of(scoped))
      groups.emplace_back().file = &inventory.file_of(scoped);
    groups.back().positions.push_back(index);
  }
  if (groups.empty()) return groups;
  std::multimap<Path, Compilation> compilations;
  for (const Compilation& each : build.build_tree().shadow().compilations_with_generated_files())
    compilations.emplace(each.source, each);
  const std::set<std::string> included = included_names(compilations);
  parallel_for(groups.size(), jobs, [&](std::size_t index, unsigned /*worker*/) {
    SurvivorGroup& group = groups[index];
    if (!included.contains(group.file->path.filename()))
      group.compilers = compilers_of(group.file->path, compilations, build);
    if (group.compilers.empty()) return;
    group.inputs = inputs_of(group);
    if (group.inputs.empty())
      observer.warn(fmt::format(
          "the survivors of {} are not compared with the original, because it does not compile by "
          "itself with the flags for that. They need GCC 12 or Clang 13",
          project.relative(group.file->path)));
  });
  return groups;
}

/// The compiler is given each source's analysed text, but reads the headers where the user has them.
bool warn_of_saved_header(const Project& project, const Inventory& inventory, Observer& observer) {
  std::set<Path> sources;
  for (const Compilation& compilation : project.compilations) sources.insert(compilation.source);
  const auto saved = std::ranges::find_if(inventory.files_read, [&](const FileAsRead& file) {
    return !sources.contains(file.path) && !file.is_current();
  });
  if (saved == inventory.files_read.end()) return false;
  observer.warn(fmt::format("no survivor is called equivalent, because {} was saved during the run",
                            saved->path.string()));
  return true;
}

} // namespace

std::vector<std::size_t> find_equivalents(std::span<const std::size_t> survivors, const Inventory& inventory,
                                          const SingleBuild& build, const BuildSystem& build_system,
                                          const Settings& settings, Observer& observer) {
  const Project& project = build_system.project();
  std::deque<SurvivorGroup> groups =
      group_survivors(survivors, inventory, build, project, settings.jobs, observer);
  std::vector<std::pair<SurvivorGroup*, std::size_t>> comparable;
  for (SurvivorGroup& group : groups)
    for (const std::size_t position : group.positions)
      if (!group.inputs.empty()) comparable.emplace_back(&group, position);
  if (comparable.empty() || warn_of_saved_header(project, inventory, observer)) return {};

  // By mutant: the inputs with which it was compared, and whether it was the same.
  using Comparisons = std::map<std::string, std::pair<std::string, bool>>;
  const Path cache = build_system.work_folder() / "object-comparisons";
  set_aside_if_damaged(cache, observer);
  Comparisons known = load_stored<Comparisons>(cache, comparisons_format).value_or(Comparisons());
  for (const auto& [group, position] : comparable)
    known.try_emplace(inventory.mutant_of(inventory.in_scope[position]).id);

  observer.begin("Comparing the survivors' object code", comparable.size());
  parallel_for(comparable.size(), settings.jobs, [&](std::size_t index, unsigned /*worker*/) {
    const auto [group, position] = comparable[index];
    const Mutant& mutant = inventory.mutant_of(inventory.in_scope[position]);
    auto& [inputs, is_same] = known.at(mutant.id);
    if (inputs != group->inputs || settings.force) {
      is_same = has_same_code(*group, mutant);
      inputs = group->inputs;
    }
    observer.step();
  });
  if (warn_of_saved_header(project, inventory, observer)) return {};
  store(cache, comparisons_format, known);
  std::vector<std::size_t> equivalents;
  for (const auto& [group, position] : comparable)
    if (known.at(inventory.mutant_of(inventory.in_scope[position]).id).second)
      equivalents.push_back(position);
  return equivalents;
}

} // namespace cmutate
