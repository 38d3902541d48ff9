#include "engine/mutants/scope/scope.hpp"

#include "engine/mutants/scope/mutant_ids.hpp"
#include "engine/mutants/scope/sample.hpp"
#include "engine/mutants/scope/wanted_files.hpp"
#include "engine/support/text.hpp"

#include <algorithm>

namespace cmutate {
namespace {

bool is_in_ranges(std::uint32_t line, const std::vector<LineRange>& ranges) {
  const auto range = std::ranges::lower_bound(ranges, line, {}, &LineRange::last);
  return range != ranges.end() && range->first <= line;
}

std::vector<std::string> ids_in(std::span<const SourceFile* const> files) {
  std::vector<std::string> ids;
  for (const SourceFile* file : files)
    for (const Mutant& mutant : file->mutants) ids.push_back(mutant.id);
  return ids;
}

} // namespace

class ScopeFilter::Rules {
public:
  Rules(const Project& project, const Settings& settings, const Path& current_folder,
        const TestFrameworks& frameworks)
      : project_(project), scope_(settings.scope), wanted_(project, settings, current_folder, frameworks) {}

  const WantedFiles& wanted() const { return wanted_; }

  ScopeChoice choose(std::span<const SourceFile* const> files) const {
    wanted_.require_matches(files);
    const MutantIds ids(ids_in(files));
    std::set<std::string> named;
    for (const std::string& prefix : scope_.mutants)
      named.insert(
          ids.complete(prefix, "An id changes with its function. `cmutate run --dry-run` lists today's."));

    ScopeChoice choice{.vanished = vanished_survivors(ids)};
    for (const SourceFile* file : files) {
      std::vector<ChosenMutant>& chosen = choice.files.emplace_back(choose_by_place(*file));
      std::erase_if(chosen, [&](const ChosenMutant& entry) {
        const std::string& id = file->mutants[entry.index].id;
        return (!named.empty() && !named.contains(id)) ||
               (!scope_.survivors_from.empty() && !scope_.facts.survivors.contains(id));
      });
      if (scope_.sample < 1) keep_sample(chosen, *file, scope_.sample);
    }
    return choice;
  }

private:
  /// A mutant is on the line where it starts.
  std::vector<ChosenMutant> choose_by_place(const SourceFile& file) const {
    std::vector<const Selector*> selectors;
    for (const Selector& selector : wanted_.selectors())
      if (wanted_.is_selected(file.path, selector)) selectors.push_back(&selector);
    std::vector<const SubjectCode*> subjects;
    for (const SubjectCode& subject : wanted_.subjects())
      if (wanted_.is_in_subject(file.path, subject)) subjects.push_back(&subject);
    const auto changed = scope_.facts.changed_lines.find(project_.relative(file.path));
    if (!scope_.since.empty() && changed == scope_.facts.changed_lines.end()) return {};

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
      if (!wanted_.selectors().empty() && std::ranges::none_of(selectors, selects)) continue;
      if (!scope_.since.empty() && !is_in_ranges(line, changed->second)) continue;
      if (auto names = subject_names(subjects, function)) chosen.push_back({index, std::move(*names)});
    }
    return chosen;
  }

  /// Empty if the function is out of scope for being in none of them.
  std::optional<std::vector<std::string>> subject_names(const std::vector<const SubjectCode*>& subjects,
                                                        const Function* function) const {
    std::vector<std::string> names;
    bool in_scope = !wanted_.keeps_to_subjects();
    for (const SubjectCode* subject : subjects) {
      if (!subject->has_function(function)) continue;
      in_scope = true;
      if (subject->is_declared()) names.push_back(subject->name());
    }
    return in_scope ? std::optional(std::move(names)) : std::nullopt;
  }

  std::vector<std::string> vanished_survivors(const MutantIds& ids) const {
    std::vector<std::string> vanished;
    for (const auto& [id, name] : scope_.facts.survivors) {
      const Path file = normal_path(name, project_.source_root);
      if (!ids.contains(id) && (!fs::exists(file) || wanted_.contains(file))) vanished.push_back(id);
    }
    return vanished;
  }

  const Project& project_;
  Scope scope_;
  WantedFiles wanted_;
};

ScopeFilter::ScopeFilter(const Project& project, const Settings& settings, const Path& current_folder,
                         const TestFrameworks& frameworks)
    : rules_(std::make_unique<Rules>(project, settings, current_folder, frameworks)) {}

ScopeFilter::~ScopeFilter() = default;

bool ScopeFilter::wants(const Path& file) const {
  return rules_->wanted().contains(file);
}

ScopeChoice ScopeFilter::choose(std::span<const SourceFile* const> files) const {
  return rules_->choose(files);
}

std::vector<std::string> ScopeFilter::left_out() const {
  return rules_->wanted().left_out();
}

} // namespace cmutate
