#include "engine/run/run_origin.hpp"

#include "engine/mutants/operators/catalogue.hpp"
#include "engine/reuse/decide_reuse.hpp"
#include "engine/support/digest.hpp"
#include "engine/support/shell.hpp"

namespace cmutate {
namespace {

void add_settings(Key& key, const Settings& settings, const Path& source_root) {
  const MutationSettings& mutation = settings.mutation;
  key.add("verdicts", digest_of_settings(settings, source_root))
      .add("operators", shell_join(expand_operators(mutation.operators)))
      .add("noise", mutation.ignore_noise ? shell_join(mutation.noise_rules) : "");
  for (const auto* list :
       {&settings.includes, &settings.excludes, &mutation.ignore_patterns, &mutation.ignore_calls,
        &settings.tests.names, &settings.tests.excluded_names, &settings.tests.excluded_labels})
    key.add("list", shell_join(*list));
}

/// The names, as in a snapshot, of all that was compiled, and that configuring or a test looked at.
std::set<std::string> used_files(const Project& project, const MeasuredTests& tests) {
  Fingerprints& fingerprints = *tests.fingerprints;
  std::set<std::string> names;
  for (const auto& [target, files] : fingerprints.snapshot().inputs) names.insert(files.begin(), files.end());
  for (const Path& file : project.configure_inputs) names.insert(fingerprints.name_of(file));
  for (const auto& [id, set] : fingerprints.input_sets().with_ids(fingerprints.snapshot().input_sets))
    for (const auto& [input, state] : set.states) names.insert(replace_all(input.substr(1), "<source>/", ""));
  return names;
}

} // namespace

std::string base_key_of(const Request& request, const Project& project) {
  Key key("base/1");
  key.add("configuration", project.configuration).add("presets", project.presets);
  // A set, so that a branch which adds or moves sources keeps the key.
  std::set<std::string> options;
  for (const Compilation& compilation : project.compilations) {
    options.insert(compilation.compiler.version);
    for (const std::string& flag : compilation.flags) options.insert(project.without_roots(flag));
  }
  for (const std::string& option : options) key.add("option", option);
  // The run's own settings may be those of the one subject that it is about.
  if (request.subject_settings.empty()) add_settings(key, request.settings, project.source_root);
  for (const auto& [name, settings] : request.subject_settings)
    add_settings(key.add("subject", name), settings, project.source_root);
  return key.finish();
}

bool is_as_committed(const ChangedFiles& uncommitted, const Project& project, const MeasuredTests& tests) {
  if (uncommitted.commit.empty()) return false;
  if (uncommitted.names.empty()) return true;
  const std::set<std::string> used = used_files(project, tests);
  return std::ranges::all_of(uncommitted.names, [&](const std::string& name) {
    return uncommitted.is_new(name) && !used.contains(name);
  });
}

bool covers_whole_project(const Request& request, const std::set<std::string>& subjects) {
  Scope rest = request.settings.scope;
  if (rest.facts.takes_unchanged_code) rest.since.clear();
  const bool is_by_subject = !std::exchange(rest.subjects, {}).empty();
  if (!scope_words(rest).empty()) return false;
  if (!is_by_subject) return request.settings.tests.names.empty();
  return !subjects.empty() && subjects.size() == request.subject_settings.size();
}

} // namespace cmutate
