#include "engine/reuse/fingerprints.hpp"

#include "engine/model/report_files.hpp"
#include "engine/support/digest.hpp"
#include "engine/support/glob.hpp"
#include "engine/support/shell.hpp"
#include "engine/support/text.hpp"

#include <algorithm>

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

/// Files at the top of a project that are meant for people or for other tools.
bool is_project_document(const std::string& top_name) {
  static constexpr std::array patterns = {"readme*",  "changelog*", "changes.md", "news.md",
                                          "license*", "licence*",   "copying*",   "contributing*",
                                          "authors*", ".git*",      ".clang*",    ".editorconfig"};
  return std::ranges::any_of(patterns,
                             [&](const char* pattern) { return name_matches(pattern, to_lower(top_name)); });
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
      list_(list),
      outside_(tools.work_folder(), build.build_tree().shadow().root(), build.build_tree().opened_at()) {
  add_files();
  add_configuration();
  add_recipes();
  add_outlines();
  for (const Test& test : list.tests()) {
    Key definition("test/1");
    definition.add("definition", test.definition).add("needs", shell_join(test.targets));
    for (const auto* steps : {&test.set_up, &test.clean_up})
      for (const std::size_t step : *steps) definition.add("with", list.tests()[step].name);
    for (const std::string& word : test.command.arguments)
      definition.add("file", digest_of_argument(word, test));
    // A test that this run has not built has no command, so its definition is unknown.
    if (!test.command.arguments.empty())
      snapshot_.tests[fingerprint_of(test.name)] = {test.name, definition.finish()};
  }
}

/// A test's argument may name an interpreter, a script kept elsewhere, or a source file that serves as data.
std::string Fingerprints::digest_of_argument(const std::string& word, const Test& test) {
  const ShadowBuild& shadow = build_.build_tree().shadow();
  if (word.starts_with('/') && !is_within(shadow.to_shadow(word), shadow.root()))
    return outside_.argument_digest(word, fingerprint_of(test.name));
  const Path file = shadow.to_user((test.command.directory / word).lexically_normal().native());
  const auto digest = snapshot_.files.find(name_of(file));
  return digest == snapshot_.files.end() ? "" : digest->second;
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
    snapshot_.code.insert(name);
    // A file that is named through a link was copied under another name.
    if (!snapshot_.files.contains(name))
      if (const auto real = snapshot_.files.find(name_of(shadow.to_user(shadow.to_shadow(file).native())));
          real != snapshot_.files.end())
        snapshot_.files[name] = real->second;
    if (snapshot_.files.contains(name))
      own_inputs_.insert(file);
    else
      snapshot_.files[name] = outside_.build_input_digest(shadow.to_shadow(file));
  }
  for (const Compilation& compilation : project_.compilations)
    snapshot_.code.insert(name_of(compilation.source));
  for (const AnalysedFile& file : inventory_.files) snapshot_.code.insert(name_of(file.source.path));
}

void Fingerprints::add_configuration() {
  Key configuration("configuration/1");
  for (const Path& file : std::set(project_.configure_inputs.begin(), project_.configure_inputs.end())) {
    const auto digest = snapshot_.files.find(name_of(file));
    if (digest == snapshot_.files.end()) continue;
    configuration.add(digest->first, digest->second);
    if (std::ranges::count(project_.build_scripts, file) > 0) snapshot_.code.insert(digest->first);
  }
  if (!project_.presets.empty()) configuration.add("presets", project_.presets);
  snapshot_.configuration = configuration.finish();
}

void Fingerprints::add_recipes() {
  std::map<std::string, Key> keys;
  const auto key_of = [&](const std::string& target) -> Key& {
    return keys.try_emplace(target, "recipe/1").first->second;
  };
  for (const Compilation& compilation : project_.compilations)
    key_of(compilation.target)
        .add("compiler",
             compilation.compiler.version + outside_.build_input_digest(compilation.compiler.program))
        .add("source", name_of(compilation.source))
        .add("flags", project_.without_roots(join(compilation.flags, "\n") +
                                             environment_key(compilation.compiler.environment)));
  const ShadowBuild& shadow = build_.build_tree().shadow();
  for (const Target& target : project_.targets) {
    Key& key = key_of(target.name);
    for (const std::string& word : target.link_arguments) {
      key.add("link", project_.without_roots(word));
      if (word.starts_with('/') && shadow.to_shadow(word) == word)
        key.add("library", outside_.build_input_digest(word));
    }
    for (const std::string& needed : std::set(target.dependencies.begin(), target.dependencies.end()))
      key.add("needs", needed);
    for (const Path& source : target.sources) key.add("lists", name_of(source));
    snapshot_.recipes[target.name] = key.finish();
  }
}

/// A document that no source or test definition names is not read by tests, unless some test is a script.
void Fingerprints::mark_unread_documents(const std::vector<std::string>& sources) {
  if (std::ranges::any_of(list_.tests(),
                          [](const Test& test) { return test.chosen && test.targets.empty(); }))
    return;
  std::map<std::string, std::vector<std::string>> by_top_name;
  for (const auto& [name, digest] : snapshot_.files) {
    const std::string top = name.substr(0, name.find('/'));
    if (is_project_document(top) && (top == name || top.starts_with('.'))) by_top_name[top].push_back(name);
  }
  const auto drop_those_in = [&](std::string_view text) {
    std::erase_if(by_top_name,
                  [&](const auto& entry) { return text.find(entry.first) != std::string_view::npos; });
  };
  for (const std::string& text : sources) drop_those_in(text);
  for (const Test& test : list_.tests()) drop_those_in(test.definition);
  for (const Compilation& compilation : project_.compilations) drop_those_in(join(compilation.flags, " "));
  for (const auto& [top, names] : by_top_name) snapshot_.code.insert(names.begin(), names.end());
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
  mark_unread_documents(texts);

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

Changes Fingerprints::changes_since(const Snapshot& then) {
  // Outside files that only this run's unchosen tests are built from have no digest yet.
  for (const auto& [name, digest] : then.files)
    if (name.starts_with('/') && !snapshot_.files.contains(name)) {
      snapshot_.files[name] = outside_.build_input_digest(name);
      snapshot_.code.insert(name);
    }
  return {then, snapshot_};
}

} // namespace cmutate
