#include "engine/plan/lexical_chooser.hpp"

#include <algorithm>

namespace cmutate {

TestTexts LexicalChooser::read_tests() const {
  const Project& project = tools_.project();
  std::set<Path> mutated;
  for (const AnalysedFile& file : inventory_.files) mutated.insert(file.source.path);
  // What a library is compiled from is code under test, even where it is out of this run's scope.
  for (const Target& target : project.targets)
    if (target.kind != TargetKind::program) mutated.insert(target.sources.begin(), target.sources.end());

  const auto is_test_text = [&](const Path& file) {
    std::error_code unusable;
    return !mutated.contains(file) && is_within(file, project.source_root) &&
           fs::is_regular_file(shadow_.to_shadow(file), unusable);
  };

  TestTexts texts;
  std::map<std::pair<std::vector<std::string>, std::vector<Path>>, std::size_t> programs;
  for (const Test& test : tests_.list->tests()) {
    std::vector<Path> files; // scripts first
    for (const std::string& word : test.command.arguments)
      if (Path file = shadow_.to_user(word); is_test_text(file)) files.push_back(std::move(file));
    const auto [program, is_new] = programs.try_emplace({test.targets, files}, programs.size());
    texts.program_by_test[test.name] = program->second;
    if (!is_new) continue;
    for (const std::string& name : test.targets)
      if (const Target* target = project.find_target(name))
        std::ranges::copy_if(target->sources, std::back_inserter(files), is_test_text);
    std::vector<std::string>& names = texts.programs.emplace_back();
    for (const Path& file : files) {
      const std::string& name = names.emplace_back(project.relative(file));
      if (!texts.by_file.contains(name)) texts.by_file[name] = read_file(shadow_.to_shadow(file));
    }
  }
  return texts;
}

const LexicalTargeting& LexicalChooser::index_for(const std::string& subject) {
  if (const auto known = by_subject_.find(subject); known != by_subject_.end()) return known->second;
  std::vector<TestUnit> units;
  units.reserve(tests_.baseline.units.size());
  for (const MeasuredUnit& unit : tests_.baseline.units) units.push_back(unit.description);
  const NameMatcher matches = [&](const std::string& pattern, const std::string& name) {
    return tools_.test_driver.matches(pattern, name);
  };
  return by_subject_
      .try_emplace(subject, units, read_tests(), request_.settings_of(subject), matches, tools_.frameworks)
      .first->second;
}

const UnitChoice& LexicalChooser::choose(const SourceFile& file, const Mutant& mutant,
                                         const std::string& subject) {
  const std::string_view function = file.function_name(mutant);
  const auto [known, is_new] = choices_.try_emplace({subject, file.path, std::string(function)});
  UnitChoice& choice = known->second;
  if (!is_new) return choice;
  LexicalChoice found = index_for(subject).choose(tools_.project().relative(file.path), function);
  choice = UnitChoice::of(without_repeats(tests_.baseline, std::move(found.units)), std::move(found.rule));
  choice.if_uncovered = Cause::not_mentioned;
  return choice;
}

std::vector<std::string> LexicalChooser::best_guess(const SourceFile& file) {
  std::vector<std::string> names;
  std::set<std::string_view> seen;
  for (const UnitIndex unit : index_for({}).best_guess(tools_.project().relative(file.path), file.functions))
    if (const std::string& name = tests_.baseline.units[unit].description.test; seen.insert(name).second)
      names.push_back(name);
  return names;
}

} // namespace cmutate
