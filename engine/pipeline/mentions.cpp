#include "engine/pipeline/mentions.hpp"

#include "engine/selection/probe_map.hpp"

#include <algorithm>

namespace cmutate {

TestTexts Mentions::read_tests() const {
  const Project& project = context_.project();
  std::set<Path> mutated;
  for (const AnalysedFile& file : inventory_.files) mutated.insert(file.source.path);
  // What a library is compiled from is code under test, even where it is out of this run's scope.
  for (const Target& target : project.targets)
    if (target.kind != TargetKind::program) mutated.insert(target.sources.begin(), target.sources.end());

  TestTexts texts;
  for (const Test& test : bench_.list->tests()) {
    std::vector<Path> files;
    for (const std::string& name : test.targets)
      if (const Target* target = project.find_target(name))
        files.insert(files.end(), target->sources.begin(), target->sources.end());
    for (const std::string& word : test.command.arguments)
      files.emplace_back(shadow_.to_user(word)); // a script
    for (const Path& file : files) {
      std::error_code unusable;
      if (mutated.contains(file) || !is_within(file, project.source_root) ||
          !fs::is_regular_file(file, unusable))
        continue;
      const auto [known, is_new] = texts.by_file.try_emplace(project.relative(file));
      if (is_new) known->second = read_file(file);
      texts.files_by_test[test.name].push_back(known->first);
    }
  }
  return texts;
}

const LexicalTargeting& Mentions::index_for(const Settings& settings) {
  if (const auto known = indexes_.find(&settings); known != indexes_.end()) return known->second;
  std::vector<TestUnit> units;
  units.reserve(bench_.baseline.units.size());
  for (const MeasuredUnit& unit : bench_.baseline.units) units.push_back(unit.description);
  const NameMatcher matches = [&](const std::string& pattern, const std::string& name) {
    return context_.test_driver.matches(pattern, name);
  };
  return indexes_.try_emplace(&settings, units, read_tests(), settings, matches).first->second;
}

UnitChoice Mentions::choose(const SourceFile& file, const Mutant& mutant, const Settings& settings) {
  LexicalChoice found =
      index_for(settings).choose(context_.project().relative(file.path), file.function_name(mutant));
  UnitChoice choice =
      UnitChoice::of(without_repeats(bench_.baseline, std::move(found.units)), std::move(found.rule));
  choice.if_uncovered = Verdict::unresolved;
  return choice;
}

std::vector<std::string> Mentions::best_guess(const SourceFile& file) {
  std::vector<std::string> names;
  for (const UnitIndex unit :
       index_for(context_.settings).best_guess(context_.project().relative(file.path), file.functions))
    if (const std::string& name = bench_.baseline.units[unit].description.test;
        std::ranges::count(names, name) == 0)
      names.push_back(name);
  return names;
}

} // namespace cmutate
