#include "adapters/cmake/presets/choice.hpp"

#include "adapters/cmake/cache.hpp"
#include "adapters/cmake/file_state.hpp"
#include "engine/support/digest.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cmutate::cmake {
namespace {

using PresetList = std::vector<const Preset*>;

std::string word_for(PresetKind kind) {
  if (kind == PresetKind::configure) return "configure";
  return kind == PresetKind::build ? "build" : "test";
}

std::vector<std::string> preset_names(const PresetList& presets) {
  std::vector<std::string> names;
  for (const Preset* preset : presets)
    if (std::ranges::count(names, preset->name) == 0) names.push_back(preset->name);
  return names;
}

/// Looks for the name in each of `kinds` in turn. Null for an empty name and for `no_preset`.
const Preset* named_preset(const std::vector<Preset>& presets, const std::vector<PresetKind>& kinds,
                           const std::string& name) {
  for (const PresetKind kind : kinds)
    if (const Preset* found = find_preset(presets, kind, name)) return found;
  if (name.empty() || name == no_preset) return nullptr;
  PresetList others;
  for (const Preset& preset : presets)
    if (std::ranges::count(kinds, preset.kind) > 0) others.push_back(&preset);
  throw Error(fmt::format("there is no {}preset \"{}\", or it is hidden or disabled by its condition",
                          kinds.size() == 1 ? word_for(kinds.front()) + " " : "", name),
              others.empty() ? "Presets are read from CMakePresets.json and CMakeUserPresets.json at the "
                               "top of the sources."
                             : fmt::format("Choose one of {}.", join(preset_names(others), ", ")));
}

Path preset_record(const Path& folder) {
  return folder / "CMakeFiles/cmutate-preset";
}

std::string preset_record_text(const Preset& preset, const Path& folder) {
  return preset.name + "\n" +
         Key("preset/2").add("preset", preset.digest).add("cache", Cache(folder).text()).finish();
}

/// A project may spell a boolean differently, and CMake makes paths absolute.
bool is_same_value(const std::string& given, const std::string& cached) {
  const auto plain = [](const std::string& value) {
    const std::string word = to_lower(value);
    if (word == "true" || word == "on" || word == "yes") return std::string("1");
    return word == "false" || word == "off" || word == "no" ? "0" : value;
  };
  return plain(given) == plain(cached) ||
         (cached.starts_with('/') && Path(cached).filename() == Path(given).filename());
}

/// How many of the preset's cache variables and generator differ from the cache.
std::size_t differences(const Preset& preset, const Cache& cache) {
  const auto differs = [&](const auto& entry) {
    return !is_same_value(entry.second, cache.value(entry.first));
  };
  const bool other_generator =
      !preset.generator.empty() && preset.generator != cache.value("CMAKE_GENERATOR");
  return static_cast<std::size_t>(std::ranges::count_if(preset.cache_variables, differs)) +
         (other_generator ? 1 : 0);
}

/// Whether a test preset selects only the tests that start CMutate, and so leaves out the real tests.
bool runs_mutation_tests(const Preset& preset) {
  const std::vector<std::string>& filter = preset.tests.filter;
  for (std::size_t at = 0; at + 1 < filter.size(); at += 2) {
    const std::string_view pattern =
        std::string_view(filter[at + 1]).substr(filter[at + 1].starts_with('^') ? 1 : 0);
    if ((filter[at] == "-L" || filter[at] == "-R") && pattern.starts_with("mutation") &&
        pattern.find('|') == std::string_view::npos)
      return true;
  }
  return false;
}

bool has_same_effect(const Preset& one, const Preset& other) {
  TestPreset renamed = other.tests;
  renamed.name = one.tests.name;
  return one.environment == other.environment && one.tests == renamed;
}

class PresetChooser {
public:
  PresetChooser(const BuildRequest& request, const BuildLocation& location, Observer& observer)
      : request_(request), location_(location), observer_(observer), cache_(location.build_root),
        presets_(presets_for(request, location.source_root)) {
    if (presets_.empty()) return;
    const auto fill_from_cache = [&](std::string& name, PresetKind kind, const char* entry) {
      const bool is_named = find_preset(presets_, kind, request.preset) != nullptr &&
                            find_preset(presets_, PresetKind::configure, request.preset) == nullptr;
      if (name.empty()) name = is_named ? request.preset : cache_.value(entry);
    };
    fill_from_cache(request_.build_preset, PresetKind::build, "CMUTATE_BUILD_PRESET");
    fill_from_cache(request_.test_preset, PresetKind::test, "CMUTATE_TEST_PRESET");
  }

  ChosenPresets choose() {
    const Preset* requested = requested_preset(presets_, request_);
    configure_ = requested != nullptr ? PresetList{requested} : likely_presets(presets_, location_);
    if (configure_.empty()) return {};
    const Preset* configure = only_one(configure_);
    if (configure == nullptr) return {};
    configuration_ = request_.configuration;
    // A preset that the user has named settles the configuration before the other is looked for.
    const Preset* build = named(PresetKind::build, request_.build_preset);
    const Preset* test = named(PresetKind::test, request_.test_preset);
    adopt_configuration({test, build});
    if (test == nullptr && request_.test_preset.empty()) test = fitting(PresetKind::test);
    adopt_configuration({test});
    if (build == nullptr && request_.build_preset.empty()) build = fitting(PresetKind::build);
    adopt_configuration({build});

    ChosenPresets chosen{.configure_environment = configure->environment,
                         .build_environment = (build != nullptr ? build : configure)->environment,
                         .tests = test != nullptr ? test->tests
                                                  : TestPreset{.environment = configure->environment},
                         .configuration = configuration_};
    if (!chosen.tests.interactive) { // CTest sets these when interactive debugging is off
      chosen.tests.environment["DART_TEST_FROM_DART"] = "1";
      chosen.tests.environment["DASHBOARD_TEST_FROM_CTEST"] = cache_.cmake_version();
    }
    identify(chosen, {configure, build, test});
    return chosen;
  }

private:
  /// The preset that `name` names, or without a name the one that `--preset` names.
  const Preset* named(PresetKind kind, const std::string& name) const {
    if (name.empty()) {
      const Preset* same = find_preset(presets_, kind, request_.preset);
      return same != nullptr && belongs(*same) ? same : nullptr;
    }
    const Preset* preset = named_preset(presets_, {kind}, name);
    if (preset == nullptr || preset->configure_preset == configure_.front()->name) return preset;
    throw Error(fmt::format(R"(the {} preset "{}" belongs to the configure preset "{}", not to "{}")",
                            word_for(kind), name, preset->configure_preset, configure_.front()->name),
                "Name presets that go together.");
  }

  bool belongs(const Preset& preset) const {
    return std::ranges::count(configure_, preset.configure_preset, &Preset::name) > 0 &&
           !runs_mutation_tests(preset);
  }

  const Preset* fitting(PresetKind kind) const {
    PresetList found;
    for (const Preset& preset : presets_)
      if (preset.kind == kind && belongs(preset)) found.push_back(&preset);
    const auto is_for_another = [&](const Preset* preset) {
      return cache_.is_multi_config() && !preset->configuration.empty() &&
             to_lower(preset->configuration) != (configuration_.empty() ? "debug" : to_lower(configuration_));
    };
    if (!configuration_.empty()) std::erase_if(found, is_for_another);
    for (const Preset* preset : found)
      if (preset->name == configure_.front()->name) return preset;
    if (!std::ranges::all_of(found, is_for_another)) std::erase_if(found, is_for_another);
    return found.empty() ? nullptr : only_one(found);
  }

  const Preset* only_one(const PresetList& found) const {
    const Preset& first = *found.front();
    if (std::ranges::all_of(found, [&](const Preset* other) { return has_same_effect(first, *other); }))
      return &first;
    const std::string kind = word_for(first.kind);
    const std::string how = first.kind == PresetKind::configure
                                ? "--preset"
                                : fmt::format("--{}-preset or the cache entry CMUTATE_{}_PRESET", kind,
                                              first.kind == PresetKind::build ? "BUILD" : "TEST");
    observer_.warn(fmt::format("the {} presets {} all fit {} and differ, so none of them is used. Choose one "
                               "with {}",
                               kind, join(preset_names(found), ", "), location_.build_root.string(), how));
    return nullptr;
  }

  void adopt_configuration(const PresetList& presets) {
    for (const Preset* preset : presets)
      if (preset != nullptr && configuration_.empty()) configuration_ = preset->configuration;
  }

  void identify(ChosenPresets& chosen, const PresetList& used) const {
    std::vector<std::string> names;
    Key key("presets/1");
    for (const Preset* preset : used) {
      if (preset == nullptr) continue;
      names.push_back(fmt::format("{} \"{}\"", word_for(preset->kind), preset->name));
      key.add(names.back(), preset->digest);
    }
    observer_.note("Presets: " + join(names, ", "));
    chosen.identity = fmt::format("{} ({})", join(names, ", "), key.finish().substr(0, 8));
  }

  BuildRequest request_;
  const BuildLocation& location_;
  Observer& observer_;
  Cache cache_;
  std::vector<Preset> presets_;
  PresetList configure_;
  std::string configuration_;
};

std::string preset_text_in_copy(const std::string& text, const PathMap& map) {
  std::vector<std::string> items;
  for (const std::string_view item : split(text, ':')) {
    std::string mapped = map.text_to_seen(item);
    // As in `${sourceDir}/../data`, a path may leave what was copied.
    if (mapped != item && item.find("/..") != std::string_view::npos)
      mapped = map.text_to_seen(Path(item).lexically_normal().native());
    items.push_back(std::move(mapped));
  }
  return join(items, ":");
}

/// Compilers search the folders in `variable` after those on the command line. An empty item is the current
/// folder.
void add_include_folders(Compilation& compilation, const char* variable, bool is_system) {
  const auto value = compilation.compiler.environment.find(variable);
  const std::string list = value == compilation.compiler.environment.end() ? "" : value->second.value_or("");
  if (list.empty()) return;
  for (const std::string_view item : split(list, ':')) {
    const std::string folder = normal_path(item.empty() ? "." : item, compilation.directory);
    if (is_system) compilation.flags.emplace_back("-isystem");
    compilation.flags.push_back(is_system ? folder : "-I" + folder);
  }
}

} // namespace

std::vector<Preset> presets_for(const BuildRequest& request, const Path& source_root) {
  if (request.preset != no_preset) return read_presets(source_root);
  try {
    // A project's own preset of that name comes first.
    std::vector<Preset> presets = read_presets(source_root);
    if (std::ranges::count(presets, no_preset, &Preset::name) == 0) presets.clear();
    return presets;
  } catch (const Error&) {
    return {};
  }
}

const Preset* requested_preset(const std::vector<Preset>& presets, const BuildRequest& request) {
  const PresetList named = {
      named_preset(presets, {PresetKind::configure, PresetKind::test, PresetKind::build}, request.preset),
      named_preset(presets, {PresetKind::test}, request.test_preset),
      named_preset(presets, {PresetKind::build}, request.build_preset)};
  for (const Preset* preset : named)
    if (preset != nullptr) return find_preset(presets, PresetKind::configure, preset->configure_preset);
  return nullptr;
}

void note_configured_by(const Preset& preset, const Path& folder) {
  write_file(preset_record(folder), preset_record_text(preset, folder));
}

bool is_configured_by(const Preset& preset, const Path& folder) {
  return read_or_empty(preset_record(folder)) == preset_record_text(preset, folder);
}

std::vector<const Preset*> likely_presets(const std::vector<Preset>& presets, const BuildLocation& location) {
  const Path& folder = location.build_root;
  const Path record = preset_record(folder);
  const std::string recorded = read_or_empty(record);
  std::error_code missing;
  // Whoever has run CMake since may have used another preset.
  const bool is_latest = fs::last_write_time(record, missing) >=
                         fs::last_write_time(folder / "CMakeFiles/cmake.check_cache", missing);
  PresetList found;
  for (const Preset& preset : presets) {
    if (preset.kind != PresetKind::configure) continue;
    const bool is_recorded = recorded.starts_with(preset.name + "\n");
    if (is_recorded && is_latest) return {&preset};
    if (is_recorded || (preset.binary_dir && fs::equivalent(*preset.binary_dir, folder, missing)))
      found.push_back(&preset);
  }
  if (found.empty()) return found;

  // The fewest differences win, and then the preset that explains most of the cache.
  const Cache cache(folder);
  const auto rank = [&](const Preset* preset) {
    return std::pair(differences(*preset, cache), -std::ssize(preset->cache_variables));
  };
  const auto best = rank(std::ranges::min(found, {}, rank));
  std::erase_if(found, [&](const Preset* preset) { return rank(preset) != best; });
  // A folder named `build` may have been configured without a preset. Require at least half of the preset's
  // choices in its cache.
  const bool is_usual_folder = folder == location.source_root / "build" || folder == location.source_root;
  const std::size_t choices =
      found.front()->cache_variables.size() + (found.front()->generator.empty() ? 0 : 1);
  if (is_usual_folder && 2 * best.first > choices) found.clear();
  return found;
}

ChosenPresets choose_presets(const BuildRequest& request, const BuildLocation& location, Observer& observer) {
  return PresetChooser(request, location, observer).choose();
}

EnvironmentChanges with_preset_environment(EnvironmentChanges own, const EnvironmentChanges& preset,
                                           const PathMap& map) {
  for (const auto& [name, value] : preset)
    own.try_emplace(name, preset_text_in_copy(value.value_or(""), map));
  return own;
}

TestPreset test_preset_in_copy(TestPreset preset, const PathMap& map) {
  preset.environment = with_preset_environment({}, preset.environment, map);
  preset.numbers = preset_text_in_copy(preset.numbers, map);
  preset.resource_file = preset_text_in_copy(preset.resource_file, map);
  for (std::string& argument : preset.test_arguments) argument = preset_text_in_copy(argument, map);
  return preset;
}

Project with_presets(Project project, const ChosenPresets& presets) {
  project.presets = presets.identity;
  for (Compilation& compilation : project.compilations) {
    compilation.compiler.environment = presets.build_environment;
    add_include_folders(compilation, "CPATH", false);
    add_include_folders(compilation,
                        compilation.language == Language::c ? "C_INCLUDE_PATH" : "CPLUS_INCLUDE_PATH", true);
  }
  return project;
}

} // namespace cmutate::cmake
