#include "engine/reuse/changes.hpp"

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

} // namespace

Changes::Changes(const Snapshot& then, const Snapshot& now) : then_(then), now_(now), data_(changed_data()) {}

std::optional<std::string> Changes::changed_data() const {
  for (const Snapshot* side : {&then_, &now_})
    for (const auto& [file, digest] : side->files)
      if (!then_.code.contains(file) && !now_.code.contains(file) &&
          !same_entry(then_.files, now_.files, file))
        return file + ", which a test may read, " + (then_.files.contains(file) ? fate_of(file) : "is new");
  return std::nullopt;
}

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

const Changes::InProgram& Changes::in_program(std::uint32_t program) {
  const auto [known, is_new] = programs_.try_emplace(program);
  InProgram& changes = known->second;
  if (!is_new) return changes;
  for (const std::string& name : then_.programs.at(program).targets) {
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
    const Piece* today = find_in(after->functions, print);
    if (today != nullptr && today->digest == piece.digest) continue;
    changes.functions[print] = "the function " + piece.name + " changed";
    if (!piece.traced) changes.general = changes.functions[print];
  }
  for (const auto& [print, piece] : before->cases)
    if (const Piece* today = find_in(after->cases, print); today == nullptr || today->digest != piece.digest)
      changes.cases[print] = "the test case " + piece.name + (today == nullptr ? " is gone" : " changed");
  for (const auto& [print, piece] : after->cases)
    if (!before->cases.contains(print)) changes.cases[print] = "the test case " + piece.name + " is new";
}

std::optional<std::string> Changes::affecting(const Evidence& evidence) {
  if (data_) return data_;
  std::set<std::uint32_t> programs;
  for (const Fingerprint print : evidence.tests) {
    const TestDigest* before = find_in(then_.tests, print);
    const TestDigest* after = find_in(now_.tests, print);
    if (before == nullptr) return "its record is incomplete";
    if (after == nullptr ? configuration_changed() : before->definition != after->definition)
      return "the definition of the test " + before->name + " changed";
    programs.insert(before->program);
  }
  for (const std::uint32_t program : programs) {
    const InProgram& changes = in_program(program);
    if (changes.general) return changes.general;
    if (changes.files.contains(evidence.untraced_file)) return evidence.untraced_file + " changed";
    if (auto reason = first_used(changes.functions, evidence.functions)) return reason;
    if (auto reason = first_used(changes.cases, evidence.cases)) return reason;
    if (evidence.all_functions && !changes.functions.empty()) return changes.functions.begin()->second;
    if (evidence.all_cases && !changes.cases.empty()) return changes.cases.begin()->second;
  }
  return std::nullopt;
}

bool Changes::anything_changed() {
  if (data_ || configuration_changed()) return true;
  for (std::uint32_t program = 0; program < then_.programs.size(); ++program)
    if (const InProgram& changes = in_program(program);
        changes.general || !changes.functions.empty() || !changes.cases.empty())
      return true;
  return false;
}

} // namespace cmutate
