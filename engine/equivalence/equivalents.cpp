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
  std::vector<std::size_t> entries;
  std::vector<ObjectCompiler> compilers;
  /// One for each compiler, made when the first survivor needs them.
  std::vector<std::optional<std::string>> originals;
  std::once_flag compiled;
  /// Empty if the original does not compile.
  std::string inputs;
};

bool is_comparable(const RunContext& context, const Inventory& inventory, const Entry& entry) {
  const std::optional<std::uint32_t> function = inventory.mutant_of(entry).function;
  return function && !inventory.files[entry.file].bodies[*function].is_inline &&
         std::ranges::any_of(context.settings_of(entry.subjects), &Settings::detect_equivalent);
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

std::deque<SurvivorGroup> group_survivors(const RunContext& context, const Inventory& inventory,
                                          const SingleBuild& build, RunResults& run_results) {
  std::deque<SurvivorGroup> groups;
  for (std::size_t index = 0; index < inventory.entries.size(); ++index) {
    const Entry& entry = inventory.entries[index];
    if (run_results.status(index).verdict != Verdict::survived || !is_comparable(context, inventory, entry))
      continue;
    if (groups.empty() || groups.back().file != &inventory.file_of(entry))
      groups.emplace_back().file = &inventory.file_of(entry);
    groups.back().entries.push_back(index);
  }
  if (groups.empty()) return groups;
  std::multimap<Path, Compilation> compilations;
  for (const Compilation& each : build.build_tree().shadow().compilations_with_generated_files())
    compilations.emplace(each.source, each);
  const std::set<std::string> included = included_names(compilations);
  parallel_for(groups.size(), context.settings.jobs, [&](std::size_t index, unsigned /*slot*/) {
    SurvivorGroup& group = groups[index];
    if (!included.contains(group.file->path.filename()))
      group.compilers = compilers_of(group.file->path, compilations, build);
    if (group.compilers.empty()) return;
    group.inputs = inputs_of(group);
    if (group.inputs.empty())
      context.observer.warn(fmt::format(
          "the survivors of {} are not compared with the original, because it does not compile by "
          "itself with the flags for that. They need GCC 12 or Clang 13",
          context.project().relative(group.file->path)));
  });
  return groups;
}

/// The compiler is given each source's analysed text, but reads the headers where the user has them.
bool warn_of_saved_header(const RunContext& context, const Inventory& inventory) {
  std::set<Path> sources;
  for (const Compilation& compilation : context.project().compilations) sources.insert(compilation.source);
  const auto saved = std::ranges::find_if(inventory.files_read, [&](const FileAsRead& file) {
    return !sources.contains(file.path) && !file.is_current();
  });
  if (saved == inventory.files_read.end()) return false;
  context.observer.warn(fmt::format("no survivor is called equivalent, because {} was saved during the run",
                                    saved->path.string()));
  return true;
}

} // namespace

void detect_equivalents(const RunContext& context, const Inventory& inventory, const SingleBuild& build,
                        RunResults& run_results) {
  std::deque<SurvivorGroup> groups = group_survivors(context, inventory, build, run_results);
  std::vector<std::pair<SurvivorGroup*, std::size_t>> survivors;
  for (SurvivorGroup& group : groups)
    for (const std::size_t entry : group.entries)
      if (!group.inputs.empty()) survivors.emplace_back(&group, entry);
  if (survivors.empty() || warn_of_saved_header(context, inventory)) return;

  // By mutant: the inputs with which it was compared, and whether it was the same.
  using Comparisons = std::map<std::string, std::pair<std::string, bool>>;
  const Path cache = context.work_folder() / "object-comparisons";
  set_aside_if_damaged(cache, context.observer);
  Comparisons known = load_stored<Comparisons>(cache, comparisons_format).value_or(Comparisons());
  for (const auto& [group, entry] : survivors)
    known.try_emplace(inventory.mutant_of(inventory.entries[entry]).id);

  context.observer.begin("Comparing the survivors' object code", survivors.size());
  parallel_for(survivors.size(), context.settings.jobs, [&](std::size_t index, unsigned /*slot*/) {
    const auto [group, entry] = survivors[index];
    const Mutant& mutant = inventory.mutant_of(inventory.entries[entry]);
    auto& [inputs, is_same] = known.at(mutant.id);
    if (inputs != group->inputs || context.settings.force) {
      is_same = has_same_code(*group, mutant);
      inputs = group->inputs;
    }
    context.observer.step();
  });
  if (warn_of_saved_header(context, inventory)) return;
  for (const auto& [group, entry] : survivors) {
    if (!known.at(inventory.mutant_of(inventory.entries[entry]).id).second) continue;
    run_results.status(entry).verdict = Verdict::equivalent;
    run_results.status(entry).reason = "its optimised object code is the original's";
  }
  store(cache, comparisons_format, known);
}

} // namespace cmutate
