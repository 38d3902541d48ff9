#include "engine/reuse/fingerprints.hpp"

#include "engine/build/tree/linked_files.hpp"
#include "engine/model/report_files.hpp"
#include "engine/support/digest.hpp"
#include "engine/support/glob.hpp"
#include "engine/support/shell.hpp"
#include "engine/support/text.hpp"

#include <algorithm>
#include <cctype>

namespace cmutate {
namespace {

/// Files that editors, indexers and CMutate itself keep writing. CMutate's settings are compared separately.
bool is_ignored_file(const std::string& name) {
  static constexpr std::array patterns = {
      "**/.cache",       "**/.vscode",     "**/.idea", "**/__pycache__",
      "**/.*.sw?",       "**/*~",          "**/.#*",   "**/compile_commands.json",
      "**/.cmutate.yml", "**/cmutate.lock"};
  return std::ranges::any_of(split(name, '/'), is_report_file) ||
         std::ranges::any_of(patterns, [&](const char* pattern) { return path_matches(pattern, name); });
}

/// The file that an option of the compiler names, such as a response file or a sanitizer's ignore list.
std::optional<Path> file_in_flag(const std::string& flag, const Compilation& compilation) {
  const bool may_name_file = flag.starts_with('@') || flag.starts_with("-f") || contains(flag, "-specs=");
  const std::size_t sign = flag.find_first_of("@=");
  if (!may_name_file || sign == std::string::npos) return std::nullopt;
  return normal_path(flag.substr(sign + 1), compilation.directory);
}

/// CMutate does not learn from a compiler that such a source, or anything that it includes, was read.
bool is_in_another_language(const Path& source) {
  return is_among(to_lower(source.extension().native()),
                  {".s", ".asm", ".nasm", ".inc", ".cu", ".cuh", ".hip", ".ispc", ".m", ".mm", ".swift", ".f",
                   ".for", ".f77", ".f90", ".f95", ".f03", ".f08"});
}

/// True if the code may go through the whole environment, where no `getenv` reports what it looks for: it
/// uses `environ`, or the third parameter of `main`.
bool may_walk_environment(std::string_view code) {
  if (code.find("parse_environment") != std::string_view::npos) return true; // Boost.ProgramOptions
  for (std::size_t at = 0; (at = code.find("environ", at + 1)) != std::string_view::npos;)
    if (!code.substr(at).starts_with("environm")) return true;
  for (std::size_t at = 0; (at = code.find("main", at + 1)) != std::string_view::npos;) {
    const std::string_view rest = code.substr(at);
    if (std::isspace(static_cast<unsigned char>(code[at - 1])) != 0 &&
        (rest.starts_with("main(") || rest.starts_with("main (")) &&
        std::ranges::count(rest.substr(0, rest.find(')')), ',') == 2)
      return true;
  }
  return false;
}

/// A bundled test framework uses line numbers only in its messages.
bool is_test_framework(const std::string& name, const TestFrameworks& frameworks) {
  const std::string lower = to_lower(name);
  return frameworks.any_of(&FrameworkTraits::path_words,
                           [&](std::string_view word) { return lower.find(word) != std::string::npos; });
}

} // namespace

Fingerprints::Fingerprints(const Tools& tools, const Inventory& inventory, const SingleBuild& build,
                           const TestList& list)
    : project_(tools.project()), frameworks_(tools.frameworks), inventory_(inventory), build_(build),
      list_(list), states_(project_, build.build_tree().shadow(), tools.work_folder(),
                           [this](const Path& file) { return digest_in_snapshot(file); }),
      input_sets_(project_, build.build_tree().shadow(), states_),
      outside_(states_.digests(), tools.work_folder(), build.build_tree().shadow().root(),
               build.build_tree().opened_at()) {
  add_files();
  add_configuration();
  add_recipes();
  add_outlines();
  for (std::size_t index = 0; index < list.tests().size(); ++index) {
    const Test& test = list.tests()[index];
    Key definition("test/1");
    definition.add("definition", test.definition).add("needs", shell_join(test.targets));
    for (const auto* steps : {&test.set_up, &test.clean_up})
      for (const std::size_t step : *steps) definition.add("with", list.tests()[step].name);
    for (const Path& file : list.required_files(index))
      if (const std::optional<std::string> name = states_.names().name_of(file))
        definition.add("requires", states_.state_of(input_text(InputKind::found, *name)));
    for (const auto& [name, value] : test.command.environment) // these come from a file of resources
      if (name.starts_with("CTEST_RESOURCE_GROUP")) definition.add(name, value.value_or(""));
    // A test that this run has not built has no command, so its definition is unknown.
    if (!test.command.arguments.empty())
      snapshot_.tests[fingerprint_of(test.name)] = {test.name, definition.finish()};
  }
}

const std::string* Fingerprints::digest_in_snapshot(const Path& file_in_copy) const {
  const auto known =
      snapshot_.files.find(name_of(build_.build_tree().shadow().to_user(file_in_copy.native())));
  return known == snapshot_.files.end() ? nullptr : &known->second;
}

/// For a path in a command of the build. Empty if it is no file, or if a target's sources stand for it.
const std::string& Fingerprints::digest_of_named_file(const Path& file) {
  const auto [known, is_new] = named_files_.try_emplace(file);
  if (!is_new) return known->second;
  const ShadowBuild& shadow = build_.build_tree().shadow();
  const Path stored = shadow.to_shadow(file);
  if (std::error_code missing; fs::is_regular_file(stored, missing) &&
                               states_.names().target_of(stored) == nullptr &&
                               !states_.is_build_record(stored))
    known->second =
        is_within(stored, shadow.root()) ? states_.digest_in_copy(stored) : outside_.digest(stored);
  return known->second;
}

std::string Fingerprints::name_of(const Path& file) const {
  if (is_within(file, project_.build_root) && !is_within(project_.source_root, project_.build_root))
    return "<build>/" + file.lexically_relative(project_.build_root).native();
  return build_.build_tree().shadow().to_shadow(file) == file ? file.native() : project_.relative(file);
}

/// The user's own file may have been saved since the copy was made and its digest taken.
std::string Fingerprints::copied_text(const Path& file) const {
  const ShadowBuild& shadow = build_.build_tree().shadow();
  return shadow.to_user(read_file(shadow.to_shadow(file)));
}

void Fingerprints::add_files() {
  const ShadowBuild& shadow = build_.build_tree().shadow();
  for (auto& [file, digest] : shadow.file_digests())
    if (std::string name = name_of(file); !is_ignored_file(name))
      snapshot_.files[std::move(name)] = std::move(digest);

  std::map<Path, std::string> inputs;
  for (const auto& [target, files] : build_.inputs_by_target())
    for (const Path& file : files) {
      const auto [known, is_new] = inputs.try_emplace(file);
      if (is_new) known->second = name_of(file);
      snapshot_.inputs[target].push_back(known->second);
    }
  for (const auto& [file, name] : inputs) {
    // A file that is named through a link was copied under another name.
    if (!snapshot_.files.contains(name))
      if (const auto real = snapshot_.files.find(name_of(shadow.to_user(shadow.to_shadow(file).native())));
          real != snapshot_.files.end())
        snapshot_.files[name] = real->second;
    if (snapshot_.files.contains(name))
      own_inputs_.insert(file);
    else
      snapshot_.files[name] = outside_.digest(shadow.to_shadow(file));
  }
}

void Fingerprints::add_configuration() {
  Key configuration("configuration/1");
  for (const Path& file : std::set(project_.configure_inputs.begin(), project_.configure_inputs.end())) {
    const auto digest = snapshot_.files.find(name_of(file));
    if (digest != snapshot_.files.end()) configuration.add(digest->first, digest->second);
  }
  if (!project_.presets.empty()) configuration.add("presets", project_.presets);
  snapshot_.configuration = configuration.finish();
}

void Fingerprints::add_recipes() {
  std::map<std::string, Key> keys;
  const auto key_of = [&](const std::string& target) -> Key& {
    return keys.try_emplace(target, "recipe/1").first->second;
  };
  for (const Compilation& compilation : project_.compilations) {
    key_of(compilation.target)
        .add("compiler", compilation.compiler.version + outside_.digest(compilation.compiler.program))
        .add("source", name_of(compilation.source))
        .add("flags", project_.without_roots(join(compilation.flags, "\n") +
                                             environment_key(compilation.compiler.environment)));
    for (const std::string& flag : compilation.flags)
      if (const std::optional<Path> file = file_in_flag(flag, compilation))
        key_of(compilation.target).add("reads", digest_of_named_file(*file));
  }
  LinkedFiles linked_files(project_);
  for (const Target& target : project_.targets) {
    Key& key = key_of(target.name);
    for (const std::string& word : target.link_arguments) key.add("link", project_.without_roots(word));
    // In the order of their digests, since that of their paths differs between checkouts.
    std::set<std::string> linked;
    for (const Path& file : linked_files.of(target)) linked.insert(digest_of_named_file(file));
    linked.erase("");
    for (const std::string& digest : linked) key.add("links", digest);
    for (const std::string& needed : std::set(target.dependencies.begin(), target.dependencies.end()))
      key.add("needs", needed);
    for (const Path& source : target.sources) {
      key.add("lists", name_of(source));
      if (is_in_another_language(source)) key.add("reads", digest_of_named_file(source));
    }
    snapshot_.recipes[target.name] = key.finish();
  }
}

/// A compiler does not list the files that the assembler's `.incbin` reads. So where a target uses it, each
/// file of the project that its code names counts.
void Fingerprints::add_embedded_files(const std::map<std::string, std::string_view>& texts) {
  std::set<std::string> embedding;
  for (const auto& [name, text] : texts)
    if (contains(text, ".incbin")) embedding.insert(name);
  if (embedding.empty()) return;
  for (auto& [target, inputs] : snapshot_.inputs) {
    if (std::ranges::none_of(inputs, [&](const std::string& name) { return embedding.contains(name); }))
      continue;
    std::string code;
    for (const std::string& name : inputs)
      if (const auto text = texts.find(name); text != texts.end()) code += text->second;
    for (const Compilation& compilation : project_.compilations)
      if (compilation.target == target) code += join(compilation.flags, " ");
    for (const auto& [name, digest] : snapshot_.files)
      if (!name.starts_with('/') && !texts.contains(name) && contains(code, Path(name).filename().native()))
        inputs.push_back(name);
  }
}

void Fingerprints::add_outlines() {
  std::map<Path, const std::string*> analysed;
  for (const AnalysedFile& file : inventory_.files) analysed[file.source.path] = &file.source.text;
  std::vector<Path> files;
  std::vector<std::string> texts;
  for (const Path& file : own_inputs_) {
    if (is_test_framework(name_of(file), frameworks_) && !analysed.contains(file)) continue;
    files.push_back(file);
    texts.push_back(analysed.contains(file) ? *analysed.at(file) : copied_text(file));
  }
  const LineMacros line_macros(texts);
  std::map<std::string, std::string_view> texts_by_name;
  for (std::size_t index = 0; index < files.size(); ++index)
    texts_by_name[name_of(files[index])] = texts[index];
  add_embedded_files(texts_by_name);
  if (std::ranges::any_of(texts, may_walk_environment)) input_sets_.distrust_reported_variables();

  for (std::size_t index = 0; index < files.size(); ++index) {
    if (analysed.contains(files[index]) || !is_within(files[index], project_.source_root) ||
        name_of(files[index]).starts_with('<'))
      continue;
    TestSource source(texts[index], frameworks_);
    if (source.cases().empty()) continue;
    const std::string name = name_of(files[index]);
    snapshot_.outlines[name] = outline_of_tests(name, texts[index], source, line_macros);
    test_sources_.emplace(name, std::move(source));
  }

  const Schemata& schemata = build_.schemata();
  counter_functions_.resize(schemata.counter_count());
  for (std::size_t index = 0; index < inventory_.files.size(); ++index) {
    const SourceFile& file = inventory_.files[index].source;
    const std::string name = name_of(file.path);
    std::vector<bool> traced;
    for (std::size_t function = 0; function < file.functions.size(); ++function) {
      const std::optional<std::uint32_t> counter = schemata.entry_counter(index, function);
      traced.push_back(counter.has_value());
      if (counter) counter_functions_[*counter] = fingerprint_of(file.functions[function].signature, name);
    }
    snapshot_.outlines[name] = outline_of_code(name, file, traced, line_macros);
  }
}

void Fingerprints::add_programs(const BuildGraph& graph, const Baseline& baseline) {
  generator_inputs_ = graph.generator_inputs();
  std::map<const BuildGraph::Program*, std::uint32_t> indices;
  for (std::size_t test = 0; test < list_.tests().size(); ++test) {
    const BuildGraph::Program& made_of = graph.program_of(test);
    const auto [index, is_new] = indices.try_emplace(&made_of, snapshot_.programs.size());
    if (is_new) snapshot_.programs.push_back({.targets = {made_of.begin(), made_of.end()}});
    if (const auto print = snapshot_.tests.find(fingerprint_of(list_.tests()[test].name));
        print != snapshot_.tests.end())
      print->second.program = index->second;
  }
  add_units(baseline);
}

void Fingerprints::add_units(const Baseline& baseline) {
  CaseIndex cases(frameworks_);
  std::vector<const decltype(test_sources_)::value_type*> sources;
  for (const auto& named_source : test_sources_) {
    cases.add(named_source.second);
    sources.push_back(&named_source);
  }
  for (const MeasuredUnit& unit : baseline.units) {
    UnitFingerprints& fingerprints = units_.emplace_back();
    input_sets_.add(unit.inputs, fingerprints.input_sets);
    snapshot_.input_sets.insert(fingerprints.input_sets.begin(), fingerprints.input_sets.end());
    const std::vector<std::size_t> steps = steps_for(list_.tests(), baseline, unit.test);
    for (const std::size_t step : steps)
      fingerprints.tests.push_back(fingerprint_of(list_.tests()[step].name));
    if (unit.description.case_name.empty() || steps.size() > 1) continue;
    const auto add_blocks = [&](const auto& named_source) {
      const auto& [name, source] = named_source;
      for (const std::size_t block : source.blocks_of(unit.description.case_name))
        fingerprints.cases.push_back(fingerprint_of(source.cases()[block].name, name));
    };
    // The framework may say where the case is written; if not, any case of that name counts.
    if (const auto written = test_sources_.find(unit.description.file); written != test_sources_.end())
      add_blocks(*written);
    else
      for (const std::size_t source : cases.sources_of(unit.description.case_name))
        add_blocks(*sources[source]);
  }
}

void Fingerprints::add_unit(UnitIndex unit, Evidence& evidence) const {
  const UnitFingerprints& fingerprints = units_[unit];
  evidence.tests.insert(fingerprints.tests.begin(), fingerprints.tests.end());
  evidence.cases.insert(fingerprints.cases.begin(), fingerprints.cases.end());
  evidence.input_sets.insert(fingerprints.input_sets.begin(), fingerprints.input_sets.end());
  evidence.all_cases |= fingerprints.cases.empty();
}

void Fingerprints::add_counter(std::uint32_t counter, Evidence& evidence) const {
  if (const std::optional<Fingerprint>& function = counter_functions_[counter])
    evidence.functions.insert(*function);
}

std::string Fingerprints::inputs_digest() const {
  Key key("inputs/1");
  for (const auto& [name, digest] : snapshot_.files)
    if (!name.starts_with('/') && !name.starts_with('<')) key.add(name, digest);
  for (const auto& [target, recipe] : snapshot_.recipes) key.add(target, recipe);
  if (!project_.presets.empty()) key.add("presets", project_.presets);
  return key.finish();
}

Changes Fingerprints::changes_since(const Snapshot& then,
                                    std::function<std::optional<InputSet>(Fingerprint)> stored_set) {
  // Outside files that only this run's unchosen tests are built from have no digest yet.
  for (const auto& [name, digest] : then.files)
    if (name.starts_with('/') && !snapshot_.files.contains(name))
      snapshot_.files[name] = outside_.digest(name);
  return {then, snapshot_, {std::move(stored_set), [this](const std::string& input) {
                              return states_.state_of(input);
                            }}};
}

} // namespace cmutate
