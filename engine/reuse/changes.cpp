#include "engine/reuse/changes.hpp"

#include "engine/support/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cmutate {
namespace {

template <typename Map>
auto find_in(const Map& map, const typename Map::key_type& key) {
  const auto found = map.find(key);
  return found == map.end() ? nullptr : &found->second;
}

bool same_entry(const std::map<std::string, std::string>& then, const std::map<std::string, std::string>& now,
                const std::string& key) {
  const std::string* before = find_in(then, key);
  const std::string* after = find_in(now, key);
  return before == nullptr ? after == nullptr : after != nullptr && *before == *after;
}

/// The reason for the first change to something used. This runs for every mutant, so it walks the smaller
/// set.
std::optional<std::string> first_used(const std::map<Fingerprint, std::string>& changed,
                                      const std::set<Fingerprint>& used) {
  if (used.size() < changed.size()) {
    for (const Fingerprint print : used)
      if (const std::string* reason = find_in(changed, print)) return *reason;
  } else {
    for (const auto& [print, reason] : changed)
      if (used.contains(print)) return reason;
  }
  return std::nullopt;
}

/// The name in the first line "NAME=digest" that only one of the states has.
std::string_view first_changed_variable(std::string_view then, std::string_view now) {
  std::vector<std::string_view> lines;
  const auto sorted_lines = [](std::string_view state) {
    std::vector<std::string_view> sorted = split(state, '\n');
    std::ranges::sort(sorted);
    return sorted;
  };
  std::ranges::set_symmetric_difference(sorted_lines(then), sorted_lines(now), std::back_inserter(lines));
  std::erase(lines, "");
  return lines.empty() ? "" : lines.front().substr(0, lines.front().find('='));
}

std::string describe_change(const std::string& input, std::string_view then, std::string_view now) {
  const InputKind kind = kind_of_input(input);
  if (kind == InputKind::variable || kind == InputKind::variables_in)
    return fmt::format("the environment variable {} changed", first_changed_variable(then, now));
  const std::string name = replace_all(input.substr(1), "<source>/", "");
  if (then == unsteady_state) return name + ", which a test read, was saved during its last run";
  if (then.empty()) return name + ", which a test looked for, is new";
  return fmt::format("{}, which a test {}, {}", name, kind == InputKind::listed ? "listed" : "read",
                     now.empty() ? "is gone" : "changed");
}

} // namespace

const Changes::InTarget& Changes::in_target(const std::string& target) {
  const auto [known, is_new] = targets_.try_emplace(target);
  InTarget& changes = known->second;
  if (!is_new) return changes;
  if (const std::vector<std::string>* inputs = find_in(then_.inputs, target))
    for (const std::string& file : *inputs)
      if (!same_entry(then_.files, now_.files, file)) changes.files.push_back(file);
  // A new header can hide another, or answer a `__has_include`, with no edit to what includes it.
  if (const std::vector<std::string>* inputs = find_in(now_.inputs, target))
    for (const std::string& file : *inputs)
      if (!then_.files.contains(file))
        changes.general = fmt::format("{} is new in the target {}", file, target);
  if (!same_entry(then_.recipes, now_.recipes, target))
    changes.general = "the flags, sources or libraries of the target " + target + " changed";
  return changes;
}

const Changes::InProgram& Changes::in_program(std::uint32_t index) {
  const auto [known, is_new] = programs_by_index_.try_emplace(index);
  if (is_new) known->second = &in_program(then_.programs.at(index));
  return *known->second;
}

const Changes::InProgram& Changes::in_program(const Program& program) {
  const auto [known, is_new] = programs_.try_emplace(program.targets);
  InProgram& changes = known->second;
  if (!is_new) return changes;
  for (const std::string& name : program.targets) {
    const InTarget& target = in_target(name);
    if (target.general) changes.general = target.general;
    changes.files.insert(target.files.begin(), target.files.end());
  }
  for (const std::string& file : changes.files) compare_file(file, changes);
  return changes;
}

void Changes::compare_file(const std::string& file, InProgram& changes) const {
  const Outline* before = find_in(then_.outlines, file);
  const Outline* after = find_in(now_.outlines, file);
  if (before == nullptr || after == nullptr || before->rest != after->rest) {
    changes.general = file + " " + fate_of(file);
    return;
  }
  // Signatures are part of `rest`, so both outlines have the same functions.
  for (const auto& [print, piece] : before->functions) {
    const BodyDigest* today = find_in(after->functions, print);
    if (today != nullptr && today->digest == piece.digest) continue;
    changes.functions[print] = "the function " + piece.name + " changed";
    if (!piece.traced) changes.general = changes.functions[print];
  }
  for (const auto& [print, piece] : before->cases)
    if (const BodyDigest* today = find_in(after->cases, print);
        today == nullptr || today->digest != piece.digest)
      changes.cases[print] = "the test case " + piece.name + (today == nullptr ? " is gone" : " changed");
  for (const auto& [print, piece] : after->cases)
    if (!before->cases.contains(print)) changes.cases[print] = "the test case " + piece.name + " is new";
}

const Changes::InInputs& Changes::in_inputs(Fingerprint id) {
  const auto [known, is_new] = input_sets_.try_emplace(id);
  InInputs& changes = known->second;
  if (!is_new) return changes;
  const std::optional<InputSet> set = id == unknown_inputs ? std::nullopt : inputs_.stored_set(id);
  changes.built = &in_program(set ? set->built : Program());
  if (!set) {
    changes.first =
        id == unknown_inputs ? "what its tests read could not be recorded" : "its record is incomplete";
    return changes;
  }
  for (const auto& [input, state] : set->states)
    if (const std::string today = inputs_.state_today(input); today != state || state == unsteady_state) {
      changes.first = describe_change(input, state, today);
      break;
    }
  return changes;
}

std::optional<std::string> Changes::InProgram::affecting(const Evidence& evidence) const {
  if (general) return general;
  if (files.contains(evidence.untraced_file)) return evidence.untraced_file + " changed";
  if (auto reason = first_used(functions, evidence.functions)) return reason;
  if (auto reason = first_used(cases, evidence.cases)) return reason;
  if (evidence.all_functions && !functions.empty()) return functions.begin()->second;
  if (evidence.all_cases && !cases.empty()) return cases.begin()->second;
  return std::nullopt;
}

std::optional<std::string> Changes::affecting(const Evidence& evidence) {
  std::set<std::uint32_t> programs;
  for (const Fingerprint print : evidence.tests) {
    const TestDigest* before = find_in(then_.tests, print);
    const TestDigest* after = find_in(now_.tests, print);
    if (before == nullptr) return "its record is incomplete";
    if (after == nullptr ? configuration_changed() : before->definition != after->definition)
      return "the definition of the test " + before->name + " changed";
    programs.insert(before->program);
  }
  for (const std::uint32_t program : programs)
    if (auto reason = in_program(program).affecting(evidence)) return reason;
  for (const Fingerprint id : evidence.input_sets) {
    const InInputs& changes = in_inputs(id);
    if (auto reason = changes.built->affecting(evidence)) return reason;
    if (changes.first) return changes.first;
  }
  return std::nullopt;
}

bool Changes::anything_changed() {
  if (configuration_changed()) return true;
  for (std::uint32_t program = 0; program < then_.programs.size(); ++program)
    if (in_program(program).any()) return true;
  return std::ranges::any_of(
      then_.input_sets, [&](Fingerprint id) { return in_inputs(id).first || in_inputs(id).built->any(); });
}

bool Changes::any_input_changed() {
  return std::ranges::any_of(then_.input_sets,
                             [&](Fingerprint id) { return id != unknown_inputs && in_inputs(id).first; });
}

} // namespace cmutate
