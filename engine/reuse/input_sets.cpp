#include "engine/reuse/input_sets.hpp"

#include "engine/sandbox/sandbox_view.hpp"
#include "engine/support/digest.hpp"
#include "engine/support/text.hpp"

#include <algorithm>
#include <array>

namespace cmutate {
namespace {

/// Inputs are kept in groups, so that a test's own data file or a random name does not make a new copy of the
/// long list of system files.
enum InputGroup : std::size_t { system_group, project_group, temporary_group, group_count };

/// The loader, libc and sanitizers read these without a call of `getenv` that the runtime could see.
constexpr std::string_view implicit_variables =
    "LD_LIBRARY_PATH LD_PRELOAD LD_AUDIT GLIBC_TUNABLES MALLOC_CHECK_ MALLOC_PERTURB_ POSIXLY_CORRECT TZ "
    "TZDIR "
    "LANG LANGUAGE LOCPATH LC_ALL LC_COLLATE LC_CTYPE LC_MESSAGES LC_MONETARY LC_NUMERIC LC_TIME "
    "ASAN_OPTIONS LSAN_OPTIONS MSAN_OPTIONS TSAN_OPTIONS UBSAN_OPTIONS";

/// Files that differ on each machine or in each checkout, and tell nothing new: the network's names, and what
/// Python has compiled from a source that it also looks at.
bool is_untracked(const Path& path) {
  return path.parent_path().filename() == "__pycache__" || path.filename() == "__pycache__" ||
         is_among(path.native(), {"/etc/hosts", "/etc/hostname", "/etc/resolv.conf"});
}

} // namespace

InputSets::InputSets(const Project& project, const ShadowBuild& shadow, InputStates& states)
    : project_(project), shadow_(shadow), states_(states), temporary_folders_(temporary_folders()) {}

void InputSets::add(const RunInputs& inputs, std::set<Fingerprint>& ids) {
  for (const RunInputs::List& list : inputs.lists) {
    const auto [known, is_new] = ids_by_list_digest_.try_emplace(digest_of(*list));
    if (is_new) known->second = make_sets(*list);
    ids.insert(known->second.begin(), known->second.end());
  }
}

std::vector<Fingerprint> InputSets::make_sets(std::string_view list) {
  std::vector<std::string_view> recorded = split(list, '\0');
  std::erase(recorded, "");
  if (std::erase(recorded, input_text(InputKind::unknown)) > 0) return {unknown_inputs};
  const bool goes_by_names =
      std::erase(recorded, input_text(InputKind::unreported_variables)) > 0 || !trusts_reports_;

  std::array<InputSet, group_count> groups;
  const auto add_to = [&](InputSet& set, const std::string& input) {
    set.states.try_emplace(input, states_.state_of(input));
  };
  for (const std::string_view name : split(implicit_variables, ' '))
    add_to(groups[system_group], input_text(InputKind::variable, name));
  std::vector<std::string> targets;
  for (const std::string_view text : recorded) {
    if (kind_of_input(text) == InputKind::variable) {
      add_to(groups[project_group], std::string(text));
      continue;
    }
    const Use& use = use_of(text);
    InputSet& set = groups.at(group_of(use.name));
    if (!use.input.empty()) add_to(set, use.input);
    if (!use.is_steady) set.states[use.input] = unsteady_state;
    if (goes_by_names && use.may_name_variables) add_to(set, input_text(InputKind::variables_in, use.name));
    if (use.target != nullptr) targets.push_back(use.target->name);
  }
  const std::set<std::string> needed = project_.with_dependencies(targets);
  groups[project_group].built.targets = {needed.begin(), needed.end()};

  std::vector<Fingerprint> ids;
  for (InputSet& set : groups)
    if (!set.states.empty() || !set.built.targets.empty()) ids.push_back(keep(std::move(set)));
  return ids;
}

const InputSets::Use& InputSets::use_of(std::string_view recorded) {
  const auto [known, is_new] = uses_.try_emplace(std::string(recorded));
  if (is_new) known->second = examine(kind_of_input(recorded), recorded.substr(1));
  return known->second;
}

InputSets::Use InputSets::examine(InputKind kind, const Path& seen) {
  const InputNames& names = states_.names();
  const std::optional<std::string> name = names.name_of(seen);
  if (!name || is_untracked(seen)) return {};
  const Path path = names.path_of(*name);
  if (kind != InputKind::listed && names.is_above_project(path)) return {};
  const Path file = shadow_.to_shadow(path);
  std::error_code missing;
  Use use{.name = *name, .may_name_variables = kind == InputKind::read && fs::is_regular_file(file, missing)};
  // A built program holds the mutants, so its sources stand for it.
  if (const Target* target = names.target_of(file)) {
    if (kind == InputKind::read) use.target = target;
    return use;
  }
  const bool exists = fs::exists(fs::symlink_status(file, missing));
  if (exists && states_.is_build_record(file)) return use;
  use.input = input_text(kind == InputKind::missing ? InputKind::found : kind, *name);
  // An outside file may have come or gone since the run looked for it.
  if (!is_within(file, shadow_.root()) && !is_within(seen, shadow_.root()))
    use.is_steady = kind == InputKind::missing ? !states_.digests().is_recent(file) : exists;
  return use;
}

std::size_t InputSets::group_of(const std::string& name) const {
  if (!name.starts_with('/')) return project_group;
  const Path path = name;
  return std::ranges::any_of(temporary_folders_, [&](const Path& folder) { return is_within(path, folder); })
             ? temporary_group
             : system_group;
}

Fingerprint InputSets::keep(InputSet set) {
  Key key("input set/1");
  for (const auto& [input, state] : set.states) key.add(input, state);
  for (const std::string& target : set.built.targets) key.add("target", target);
  const Fingerprint id = fingerprint_of(key.finish());
  sets_[id] = std::move(set);
  return id;
}

std::map<Fingerprint, InputSet> InputSets::with_ids(const std::set<Fingerprint>& ids) const {
  std::map<Fingerprint, InputSet> sets;
  for (const Fingerprint id : ids)
    if (id != unknown_inputs) sets.emplace(id, sets_.at(id));
  return sets;
}

std::set<Fingerprint> InputSets::outdated_among(const std::set<Fingerprint>& ids) {
  std::unordered_map<std::string_view, bool> changed;
  const auto has_changed = [&](const auto& entry) {
    const auto [known, is_new] = changed.try_emplace(entry.first);
    if (is_new) known->second = states_.has_changed(entry.first);
    return known->second;
  };
  std::set<Fingerprint> outdated;
  for (const Fingerprint id : ids)
    if (id != unknown_inputs && std::ranges::any_of(sets_.at(id).states, has_changed)) outdated.insert(id);
  return outdated;
}

} // namespace cmutate
