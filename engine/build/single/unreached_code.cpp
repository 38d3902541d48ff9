#include "engine/build/single/unreached_code.hpp"

#include "engine/build/single/named_functions.hpp"
#include "engine/build/single/source_includes.hpp"
#include "engine/support/compiler_macros.hpp"

#include <algorithm>

namespace cmutate {
namespace {

/// Mapping first costs one more compilation, without switches, and one more run of the tests.
constexpr std::size_t fewest_mutants_to_map = 1000;
constexpr std::size_t fewest_mutants_for_includers = 100;
constexpr std::size_t fewest_includers = 3;

/// Guesses which functions of an included file each includer's program may call.
class CallGuess {
public:
  CallGuess(const SourceFile& included, const Project& project, SourceIncludes& includes)
      : included_(included), project_(project), includes_(includes) {}

  std::set<std::uint32_t> functions_called(const Compilation& includer) {
    Names names;
    add_used_names(Tokens(included_.text), included_.functions, names);
    for (const Path& file : files_linked_with(includer)) {
      const auto [used, is_new] = names_by_file_.try_emplace(file);
      if (is_new) add_used_names(Tokens(includes_.text_of(file)), {}, used->second);
      names.insert(used->second.begin(), used->second.end());
    }
    add_names_of_callees(std::array{&included_}, names);
    std::set<std::uint32_t> called;
    for (std::uint32_t function = 0; function < included_.functions.size(); ++function)
      if (names.contains(short_name(included_.functions[function]))) called.insert(function);
    return called;
  }

private:
  /// Other sources and libraries call the includer's copy too.
  std::set<Path> files_linked_with(const Compilation& includer) {
    const std::set<std::string> targets = project_.with_dependencies({includer.target});
    std::set<Path> files;
    for (const Compilation& compilation : project_.compilations)
      if (targets.contains(compilation.target))
        std::ranges::copy(includes_.files_of(compilation), std::inserter(files, files.end()));
    files.erase(included_.path);
    return files;
  }

  const SourceFile& included_;
  const Project& project_;
  SourceIncludes& includes_;
  std::map<Path, Names> names_by_file_;
};

Omission omission_for(const SourceFile& file, const Project& project, SourceIncludes& includes) {
  if (file.path.extension() == ".c" && file.mutants.size() >= fewest_mutants_for_includers) {
    Omission omission{.rule = Omission::Rule::by_includer};
    CallGuess guess(file, project, includes);
    for (const Compilation* includer : includes.includers_of(file.path))
      if (includer->language == Language::c)
        omission.called_by_includer[macro_of_source(includer->source.filename().native())].merge(
            guess.functions_called(*includer));
    if (omission.called_by_includer.size() >= fewest_includers) return omission;
  }
  const bool is_large_source = file.mutants.size() >= fewest_mutants_to_map &&
                               std::ranges::count(project.compilations, file.path, &Compilation::source) > 0;
  return {.rule = is_large_source ? Omission::Rule::until_mapped : Omission::Rule::none};
}

} // namespace

void choose_omissions(Schemata& schemata, const Project& project) {
  SourceIncludes includes(project);
  std::map<std::size_t, Omission> chosen;
  for (std::size_t file = 0; file < schemata.plans().size(); ++file)
    if (schemata.omission(file).rule == Omission::Rule::undecided)
      chosen[file] = omission_for(schemata.plans()[file].file->source, project, includes);
  schemata.set_omissions(std::move(chosen));
}

bool awaits_map(const Schemata& schemata) {
  for (std::size_t file = 0; file < schemata.plans().size(); ++file)
    if (schemata.omission(file).rule == Omission::Rule::until_mapped) return true;
  return false;
}

bool add_reached_switches(Schemata& schemata, const std::set<std::uint32_t>& reached_slots) {
  std::map<std::size_t, Omission> changed;
  for (std::size_t file = 0; file < schemata.plans().size(); ++file) {
    const FilePlan& plan = schemata.plans()[file];
    const Omission& before = schemata.omission(file);
    if (!before.is_in_force()) continue;
    Omission omission = before;
    if (omission.rule == Omission::Rule::until_mapped) omission.rule = Omission::Rule::unreached;
    for (std::uint32_t section = 0; section < plan.file->sections.size(); ++section)
      if (reached_slots.contains(plan.section_slot(section))) omission.reached.insert(section);
    if (omission.rule != before.rule || omission.reached != before.reached)
      changed[file] = std::move(omission);
  }
  const bool is_changed = !changed.empty();
  schemata.set_omissions(std::move(changed));
  return is_changed;
}

} // namespace cmutate
