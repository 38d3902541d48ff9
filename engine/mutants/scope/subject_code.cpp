#include "engine/mutants/scope/subject_code.hpp"

#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cmutate {
namespace {

const Target& target_for_subject(const std::string& name, const Project& project) {
  const Target* target = project.find_target(name);
  if (target && target->kind != TargetKind::custom) return *target;
  std::vector<std::string> names;
  names.reserve(project.subjects.size() + project.targets.size());
  for (const Subject& subject : project.subjects) names.push_back(subject.name);
  for (const Target& other : project.targets)
    if (other.kind != TargetKind::custom) names.push_back(other.name);
  throw Error(fmt::format("there is no subject, library or program named '{}'", name),
              suggesting(near_matches(name, names), "`cmutate subjects` lists them."));
}

} // namespace

SubjectCode::SubjectCode(const std::string& name, const Project& project) : project_(project) {
  const auto declared = std::ranges::find(project.subjects, name, &Subject::name);
  declared_ = declared != project.subjects.end();
  subject_ = declared_ ? *declared : Subject{.name = name};
  if (subject_.targets.empty() &&
      (project.find_target(name) || (subject_.files.empty() && subject_.functions.empty())))
    subject_.targets = {name};
  for (const std::string& target : subject_.targets) targets_.push_back(&target_for_subject(target, project));
  for (const std::string& file : subject_.files) files_.emplace_back(file, project.source_root);
  for (const std::string& function : subject_.functions) functions_.emplace_back(function);
}

bool SubjectCode::has_file(const Path& file, const TargetFiles& target_files) const {
  const auto matches = [&](const PathPattern& pattern) { return pattern.matches(file); };
  const auto owns = [&](const Target* target) { return target_files.belongs_to(file, *target); };
  return (files_.empty() || std::ranges::any_of(files_, matches)) &&
         (targets_.empty() || std::ranges::any_of(targets_, owns));
}

bool SubjectCode::has_function(const Function* function) const {
  return functions_.empty() ||
         (function != nullptr && std::ranges::any_of(functions_, [&](const FunctionPattern& pattern) {
            return pattern.matches(*function);
          }));
}

bool SubjectCode::names_explicitly(const Path& file, const FileRoles& roles) const {
  const FileRole role = roles.of(file);
  const auto names_file = [&](const PathPattern& pattern) {
    return pattern.matches(file) && pattern.names_path(role.holder);
  };
  if (std::ranges::any_of(files_, names_file)) return true;
  if (role.role == CodeRole::generated) return false;
  return std::ranges::any_of(targets_, [&](const Target* target) {
    if (roles.is_product(*target) ||
        (role.role == CodeRole::outside && !is_within(file, target->source_directory)))
      return false;
    return std::ranges::none_of(target->sources,
                                [&](const Path& source) { return roles.of(source).role == CodeRole::own; });
  });
}

void SubjectCode::require_matches(std::span<const SourceFile* const> files) const {
  for (std::size_t at = 0; at < files_.size(); ++at)
    if (std::ranges::none_of(files, [&](const SourceFile* file) { return files_[at].matches(file->path); }))
      throw Error(fmt::format("'{}' matches no file of the subject '{}'", subject_.files[at], name()),
                  suggesting(near_paths(subject_.files[at], project_), "Correct its FILES or its TARGETS."));
  try {
    for (const FunctionPattern& function : functions_) function.require_match(files);
  } catch (const Error& error) {
    throw Error(fmt::format("in the subject '{}', {}", name(), error.what()), error.cure());
  }
}

} // namespace cmutate
