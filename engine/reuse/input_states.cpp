#include "engine/reuse/input_states.hpp"

#include "engine/model/snapshot.hpp"
#include "engine/os/linux/supervisor.hpp"
#include "engine/support/digest.hpp"
#include "engine/support/glob.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <unistd.h>

namespace cmutate {
namespace {

/// Enough to notice a change. A secret cannot be worked out from it, though a guess can be checked.
constexpr std::size_t digits_for_a_variable = 8;

std::map<std::string, std::string> inherited_environment() {
  std::map<std::string, std::string> variables;
  for (const std::string& entry : child_environment({}))
    if (const std::size_t sign = entry.find('='); sign != std::string::npos && !entry.starts_with("CMUTATE_"))
      variables.try_emplace(entry.substr(0, sign), entry.substr(sign + 1));
  return variables;
}

std::set<std::string> names_of_variables(const std::map<std::string, std::string>& environment) {
  std::set<std::string> names;
  for (const auto& [name, value] : environment) names.insert(name);
  return names;
}

} // namespace

InputStates::InputStates(const Project& project, const ShadowBuild& shadow, const Path& work_folder,
                         CopiedDigest copied_digest)
    : project_(project), shadow_(shadow), copied_build_root_(shadow.to_shadow(project.build_root)),
      copied_digest_(std::move(copied_digest)), names_(project, shadow, work_folder),
      environment_(inherited_environment()),
      digests_(work_folder / "file-digests", names_of_variables(environment_)) {}

const std::string& InputStates::state_of(const std::string& input) {
  const auto [known, is_new] = states_.try_emplace(input);
  if (is_new) known->second = current_state(input);
  return known->second;
}

bool InputStates::has_changed(const std::string& input) {
  const InputKind kind = kind_of_input(input);
  if (kind == InputKind::variable || kind == InputKind::variables_in) return false;
  return !is_within(shadow_.to_shadow(names_.path_of(input.substr(1))), shadow_.root()) &&
         state_of(input) != current_state(input);
}

std::string InputStates::current_state(const std::string& input) {
  const InputKind kind = kind_of_input(input);
  if (kind == InputKind::variable) return state_of_variable(input.substr(1));
  const Path path = names_.path_of(input.substr(1));
  const Path file = shadow_.to_shadow(path);
  if (kind == InputKind::variables_in) {
    std::string state;
    for (const std::string& name : digests_.variables_in(file)) state += state_of_variable(name);
    return state;
  }
  std::string state = state_of_file(kind, file);
  std::error_code no_link;
  const Path target = fs::read_symlink(shadow_.to_shadow(path.parent_path()) / path.filename(), no_link);
  if (no_link || state == unsteady_state) return state;
  return state + " at " + project_.without_roots(shadow_.to_user(target.native()));
}

std::string InputStates::state_of_file(InputKind kind, const Path& file) {
  std::error_code missing;
  const fs::file_status status = fs::status(file, missing);
  if (missing) return {};
  // The rights of others depend on the checkout's umask.
  std::string mode = fmt::format("{}{:o} ", fs::is_directory(status) ? 'd' : '-',
                                 static_cast<unsigned>(status.permissions() & fs::perms::owner_all));
  const bool is_copy = is_within(file, shadow_.root());
  if (kind == InputKind::listed && fs::is_directory(status))
    return !is_copy && digests_.is_recent(file) ? std::string(unsteady_state)
                                                : mode + digest_of_entries(file);
  if (kind != InputKind::read || !fs::is_regular_file(status)) return mode;
  if (is_copy) return mode + digest_in_copy(file);
  const FileDigests::Digest digest = digests_.of(file);
  return digest.is_steady ? mode + digest.text : std::string(unsteady_state);
}

std::string InputStates::state_of_variable(const std::string& name) const {
  const auto found = environment_.find(name);
  if (found == environment_.end()) return {};
  return name + '=' + digest_of(project_.without_roots(found->second)).substr(0, digits_for_a_variable) +
         '\n';
}

std::string InputStates::digest_in_copy(const Path& file) {
  const std::string* known = copied_digest_(file);
  if (known != nullptr) return *known;
  if (kind_of_file(file) != FileKind::other || access(file.c_str(), R_OK) != 0) return digests_.of(file).text;
  return digest_of(project_.without_roots(shadow_.to_user(read_file(file))));
}

std::string InputStates::digest_of_entries(const Path& folder) const {
  std::set<std::string> entries;
  std::error_code unreadable;
  for (fs::directory_iterator entry(folder, unreadable), end; entry != end; entry.increment(unreadable))
    if (!is_build_record(entry->path()) && entry->path().filename() != "__pycache__")
      entries.insert(entry->path().filename().native() + (entry->is_directory(unreadable) ? "/" : ""));
  return digest_of(fmt::format("{}", fmt::join(entries, "\n")));
}

bool InputStates::is_build_record(const Path& file) const {
  static constexpr std::array patterns = {"**/CMakeFiles",
                                          "**/CTestTestfile.cmake",
                                          "**/*_tests*.cmake",
                                          "**/Testing/Temporary",
                                          "**/Testing/TAG",
                                          "**/.ninja_*",
                                          "**/DartConfiguration.tcl",
                                          "cmutate"};
  if (!is_within(file, copied_build_root_) || copied_digest_(file) != nullptr) return false;
  const std::string name = file.lexically_relative(copied_build_root_);
  return std::ranges::any_of(patterns, [&](const char* pattern) { return path_matches(pattern, name); });
}

} // namespace cmutate
