#include "engine/mutants/scope/scope.hpp"

#include "engine/diff/changed_code.hpp"
#include "engine/mutants/scope/mutant_ids.hpp"
#include "engine/mutants/scope/wanted_files.hpp"
#include "engine/support/digest.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace cmutate {
namespace {

std::vector<std::string> ids_in(std::span<const SourceFile* const> files) {
  std::vector<std::string> ids;
  for (const SourceFile* file : files)
    for (const Mutant& mutant : file->mutants) ids.push_back(mutant.id);
  return ids;
}

/// The names of the declared subjects that contain the function. Empty if the function is out of scope
/// because no subject contains it.
std::optional<std::vector<std::string>> subject_names(const std::vector<const SubjectCode*>& subjects,
                                                      const Function* function, bool keeps_to_subjects) {
  std::vector<std::string> names;
  bool in_scope = !keeps_to_subjects;
  for (const SubjectCode* subject : subjects) {
    if (!subject->has_function(function)) continue;
    in_scope = true;
    if (subject->is_declared()) names.push_back(subject->name());
  }
  return in_scope ? std::optional(std::move(names)) : std::nullopt;
}

} // namespace

ScopeFilter::ScopeFilter(const Project& project, const Settings& settings, const Path& current_folder,
                         const TestFrameworks& frameworks)
    : project_(project), scope_(settings.scope),
      wanted_(std::make_unique<WantedFiles>(project, settings, current_folder, frameworks)) {}

ScopeFilter::~ScopeFilter() = default;

bool ScopeFilter::wants(const Path& file) const {
  return wanted_->contains(file);
}

std::vector<std::string> ScopeFilter::left_out() const {
  return wanted_->left_out();
}

std::map<Path, std::string> ScopeFilter::files_left_out() const {
  return wanted_->files_left_out();
}

std::vector<std::string> ScopeFilter::idle_patterns() const {
  return wanted_->idle_patterns();
}

ScopeChoice ScopeFilter::choose(std::span<const SourceFile* const> files) const {
  wanted_->require_matches(files);
  const MutantIds ids(ids_in(files));
  std::set<std::string> named;
  for (const std::string& prefix : scope_.mutants)
    named.insert(
        ids.complete(prefix, "An id changes with its function. `cmutate run --dry-run` lists today's."));

  ScopeChoice choice{.vanished = vanished_survivors(ids)};
  std::optional<ChangedCode> changed;
  if (scope_.keeps_to_changed_code()) changed.emplace(scope_.facts.changes, files);
  for (const SourceFile* file : files) {
    std::vector<ChosenMutant>& chosen = choice.files.emplace_back(choose_by_place(*file));
    std::erase_if(chosen, [&](const ChosenMutant& entry) {
      const std::string& id = file->mutants[entry.index].id;
      return (!named.empty() && !named.contains(id)) ||
             (changed && !changed->is_changed(*file, file->mutants[entry.index])) ||
             (!scope_.survivors_from.empty() && !scope_.facts.survivors.contains(id));
    });
    if (scope_.sample < 1) keep_sample(chosen, *file, scope_.sample, scope_.seed);
  }
  return choice;
}

/// A mutant is on the line where it starts.
std::vector<ChosenMutant> ScopeFilter::choose_by_place(const SourceFile& file) const {
  std::vector<const Selector*> selectors;
  for (const Selector& selector : wanted_->selectors())
    if (wanted_->is_selected(file.path, selector)) selectors.push_back(&selector);
  std::vector<const SubjectCode*> subjects;
  for (const SubjectCode& subject : wanted_->subjects())
    if (wanted_->is_in_subject(file.path, subject)) subjects.push_back(&subject);

  const LineIndex lines(file.text);
  std::vector<ChosenMutant> chosen;
  for (std::uint32_t index = 0; index < file.mutants.size(); ++index) {
    const Mutant& mutant = file.mutants[index];
    const Function* function = mutant.function ? &file.functions.at(*mutant.function) : nullptr;
    const std::uint32_t line = lines.position(mutant.span.begin).line;
    const auto selects = [&](const Selector* selector) {
      if (selector->function) return function && selector->function->matches(*function);
      return selector->lines.first <= line && line <= selector->lines.last;
    };
    if (!wanted_->selectors().empty() && std::ranges::none_of(selectors, selects)) continue;
    if (auto names = subject_names(subjects, function, wanted_->keeps_to_subjects()))
      chosen.push_back({index, std::move(*names)});
  }
  return chosen;
}

std::vector<std::string> ScopeFilter::vanished_survivors(const MutantIds& ids) const {
  std::vector<std::string> vanished;
  for (const auto& [id, name] : scope_.facts.survivors) {
    const Path file = normal_path(name, project_.source_root);
    if (!ids.contains(id) && (!fs::exists(file) || wanted_->contains(file))) vanished.push_back(id);
  }
  return vanished;
}

void keep_sample(std::vector<ChosenMutant>& chosen, const SourceFile& file, double share,
                 std::uint64_t seed) {
  // Exempt mutants form a group of their own, or they could fill a function's whole sample.
  std::map<std::pair<std::optional<std::uint32_t>, bool>, std::vector<std::uint32_t>> groups;
  for (const ChosenMutant& entry : chosen) {
    const Mutant& mutant = file.mutants[entry.index];
    groups[{mutant.function, mutant.exemption.has_value()}].push_back(entry.index);
  }
  std::set<std::uint32_t> kept;
  for (auto& [function, members] : groups) {
    std::ranges::sort(members, {}, [&](std::uint32_t index) {
      const std::string& id = file.mutants[index].id;
      return seed == 0 ? id : digest_of(id + std::to_string(seed));
    });
    constexpr double rounding_error = 1e-12; // 0.07 * 100 is a little over 7
    const double count = std::ceil(share * static_cast<double>(members.size()) * (1 - rounding_error));
    kept.insert(members.begin(), members.begin() + static_cast<std::ptrdiff_t>(count));
  }
  std::erase_if(chosen, [&](const ChosenMutant& entry) { return !kept.contains(entry.index); });
}

std::vector<std::string> scope_words(const Scope& scope) {
  std::vector<std::string> words = scope.selectors;
  const auto add = [&](const char* option, const std::string& value) {
    if (!value.empty()) words.insert(words.end(), {option, value});
  };
  for (const std::string& subject : scope.subjects) add("--subject", subject);
  add("--since", scope.since);
  add("--survivors-from", scope.survivors_from);
  for (const std::string& id : scope.mutants) add("--mutant", id);
  if (scope.sample < 1) add("--sample", fmt::format("{}", scope.sample));
  if (scope.sample < 1 && scope.seed != 0) add("--seed", std::to_string(scope.seed));
  return words;
}

} // namespace cmutate
