#include "engine/writer/test_groups.hpp"

#include "engine/mutants/scope/file_roles.hpp"
#include "engine/report/suggestions.hpp"
#include "engine/support/parallel.hpp"
#include "engine/support/text.hpp"
#include "engine/tokens/tokens.hpp"
#include "engine/writer/reading/merged_facts.hpp"

namespace cmutate::writer {
namespace {

struct ChosenFile {
  TestFile file;
  ClangCommand command;
  std::vector<const Gap*> gaps;
  TestFileFacts facts;
};

/// How an `#include` in the test would name the header. Empty if it cannot.
std::string include_name(const Path& header, const ClangCommand& command) {
  std::vector<Path> folders = command.folders;
  folders.insert(folders.end(), command.quote_folders.begin(), command.quote_folders.end());
  folders.push_back(command.compilation->source.parent_path());
  std::string shortest;
  for (const Path& folder : folders)
    if (const std::string name = header.lexically_relative(folder);
        is_within(header, folder) && (shortest.empty() || name.size() < shortest.size()))
      shortest = name;
  return shortest;
}

class Grouper {
public:
  Grouper(const Results& results, Workspace& workspace, std::map<std::string, std::string>& reasons)
      : results_(results), workspace_(workspace), project_(workspace.project()), reasons_(reasons),
        roles_(project_, workspace.tools().frameworks),
        compilations_(workspace.tree().shadow().compilations_with_generated_files()) {}

  std::vector<TestGroup> group(const std::vector<Gap>& gaps) {
    const TestSuggester suggester(results_, workspace_.tools().frameworks);
    for (const Gap& gap : gaps)
      if (!place(gap, suggester.suggest(*gap.file, gap.lead_mutant()).nearest_test))
        for (const MutantResult* mutant : gap.mutants())
          reasons_[mutant->id] =
              taken_for_product_.empty()
                  ? "No C or C++ test that is built with this code has a place for a new test"
                  : taken_for_product_ + " is taken for the product's code. If it is a test, put it into a "
                                         "folder or a target with \"test\" in its name";

    const std::set<const ChosenFile*> namesakes = files_named_after(gaps);
    std::vector<ChosenFile*> used;
    for (auto& [path, chosen] : chosen_)
      if (chosen && (!chosen->gaps.empty() || namesakes.contains(&*chosen))) used.push_back(&*chosen);
    workspace_.observer().begin("Reading the tests", used.size());
    parallel_for(used.size(), workspace_.settings().jobs,
                 [&](std::size_t index, unsigned) { read(*used[index]); });
    std::ranges::stable_sort(used, std::greater(), [](const ChosenFile* chosen) {
      return std::pair(chosen->facts.own_files.size(), chosen->gaps.size());
    });
    std::vector<TestGroup> groups;
    for (ChosenFile* chosen : used) add_to_groups(*chosen, groups);
    std::erase_if(groups, [](const TestGroup& each) { return each.gaps.empty(); });
    for (TestGroup& each : groups) {
      complete_api(each.facts);
      std::ranges::sort(each.gaps);
    }
    std::ranges::sort(groups, {}, [](const TestGroup& each) { return each.gaps.front().first; });
    return groups;
  }

private:
  bool is_own(const Path& file) const { return roles_.of(file).role == CodeRole::own; }

  /// In a unity build, a source has the flags of the generated file that includes it.
  std::optional<Compilation> compilation_of(const Path& source) const {
    if (const auto own = std::ranges::find(compilations_, source, &Compilation::source);
        own != compilations_.end())
      return *own;
    for (const Target* target : roles_.targets_listing(source))
      for (Compilation compilation : compilations_)
        if (compilation.target == target->name &&
            (compilation.language == Language::c) == (source.extension() == ".c")) {
          compilation.source = source;
          return compilation;
        }
    return std::nullopt;
  }

  /// Null if the file cannot take a test.
  ChosenFile* chosen_file(const std::string& name) {
    const Path path = normal_path(name, project_.source_root);
    const auto [entry, is_new] = chosen_.try_emplace(path);
    std::optional<ChosenFile>& chosen = entry->second;
    if (const auto compilation =
            is_new && is_source_file(path) && fs::exists(path) ? compilation_of(path) : std::nullopt) {
      TestFile& file = chosen.emplace(ChosenFile{{*compilation, read_file(path)}}).file;
      chosen->command = commands_.read(file.compilation);
      if (const std::vector<Path>& programs = project_.find_target(compilation->target)->artifacts;
          !programs.empty())
        file.framework =
            workspace_.tools().frameworks.detect(workspace_.tree().shadow().to_shadow(programs.front()));
      const std::optional<TestLayout> layout = layout_of(file.text, file.framework, chosen->command.dialect);
      if (layout) file.layout = *layout;
      file.layout.style.declares_first |=
          std::ranges::count(compilation->flags, "-Wdeclaration-after-statement") > 0;
      if (file.layout.style.checks.is_true.starts_with("assert(") &&
          std::ranges::count(compilation->flags, "-DNDEBUG") > 0 && !contains(file.text, "undef NDEBUG"))
        file.layout.style.checks = returning_checks();
      if (layout && is_own(path)) taken_for_product_ = name;
      // The `main` of the product is no place for a test, nor is a demonstration beside real tests.
      const bool only_demonstrates =
          file.framework == nullptr && !file.layout.has_own_checks &&
          std::ranges::any_of(results_.tests, [](const TestUnit& test) { return !test.framework.empty(); });
      if (!layout || is_own(path) || only_demonstrates) chosen.reset();
    }
    return chosen ? &*chosen : nullptr;
  }

  /// The header that declares what the file defines, going by its name.
  Path header_of(const FileResults& code, const ClangCommand& command) const {
    Path file = normal_path(code.path, project_.source_root);
    if (!is_source_file(file)) return file;
    std::vector<Path> folders = command.folders;
    folders.push_back(file.parent_path());
    const Tokens tokens(code.text);
    for (const TokenRange directive : tokens.directives())
      if (const std::optional<Include> include = include_in(tokens, directive);
          include && Path(include->name).stem() == file.stem())
        for (const Path& folder : folders)
          if (fs::exists(folder / include->name)) return normal_path(folder / include->name);
    return {};
  }

  bool is_built_with(const ChosenFile& chosen, const Path& code) const {
    const std::set<std::string> targets = project_.with_dependencies({chosen.file.compilation.target});
    return !is_source_file(code) ||
           std::ranges::any_of(roles_.targets_listing(code),
                               [&](const Target* target) { return targets.contains(target->name); });
  }

  bool place(const Gap& gap, const std::optional<TestUnit>& nearest) {
    std::vector<std::string> covering;
    if (nearest) covering.push_back(nearest->file);
    for (const MutantResult& mutant : gap.file->mutants)
      if (mutant.function == gap.lead_mutant().function)
        for (const UnitIndex unit : mutant.status.covered_by)
          covering.push_back(results_.tests.at(unit).file);
    for (const MutantResult& mutant : gap.file->mutants)
      if (mutant.status.killed_by) covering.push_back(results_.tests.at(*mutant.status.killed_by).file);
    for (const std::string& file : covering)
      if (ChosenFile* chosen = chosen_file(file)) {
        chosen->gaps.push_back(&gap);
        return true;
      }
    for (const TestUnit& test : results_.tests) {
      ChosenFile* chosen = chosen_file(test.file);
      if (chosen == nullptr || !is_built_with(*chosen, normal_path(gap.file->path, project_.source_root)))
        continue;
      const Path header = header_of(*gap.file, chosen->command);
      if (const std::string name = include_name(header, chosen->command); !name.empty())
        chosen->file.added_headers[header] = name;
      chosen->gaps.push_back(&gap);
      return true;
    }
    return false;
  }

  /// A test may suit one of these better than the file of its nearest test.
  std::set<const ChosenFile*> files_named_after(const std::vector<Gap>& gaps) {
    std::set<std::string> words;
    for (const Gap& gap : gaps)
      for (std::string& word : words_of_name(gap.lead_mutant().function)) words.insert(std::move(word));
    std::set<const ChosenFile*> found;
    for (const TestUnit& test : results_.tests) {
      std::vector<std::string> own = words_of_name(Path(test.file).stem().native());
      std::erase_if(own, [](const std::string& word) { return word.starts_with("test"); });
      const auto is_known = [&](const std::string& word) {
        return words.contains(word) ||
               (word.ends_with("rs") && words.contains(word.substr(0, word.size() - 2)));
      };
      if (!own.empty() && std::ranges::all_of(own, is_known) &&
          (own.size() == 1 || test.file.ends_with(".c")))
        found.insert(chosen_file(test.file));
    }
    return found;
  }

  static std::string key_of(const TestFile& file) {
    Key key("test-file");
    for (const auto& [header, name] : file.added_headers) key.add("header", header.native());
    return key.add("file", file.path().native()).finish();
  }

  void read(ChosenFile& chosen) const {
    const std::string name = "facts-" + key_of(chosen.file);
    if (auto known = workspace_.load<TestFileFacts>(name)) {
      chosen.facts = std::move(*known);
    } else {
      std::vector<Path> headers;
      headers.reserve(chosen.file.added_headers.size());
      for (const auto& [header, included_as] : chosen.file.added_headers) headers.push_back(header);
      chosen.facts = read_test_file(chosen.command, headers, [&](const Path& file) { return is_own(file); });
      workspace_.keep(name, chosen.facts);
    }
    chosen.file.own_files = chosen.facts.own_files;
    for (const Scenario& seed : chosen.facts.seeds)
      for (const ScenarioCall& call : seed)
        ++chosen.file.calls[chosen.facts.api.callables[call.callable].name];
    workspace_.observer().step();
  }

  std::vector<Compilation> sources_of(const TestFile& file) const {
    std::vector<Compilation> sources;
    const auto add = [&](const Compilation& compilation) {
      if (std::ranges::count(sources, compilation.source, &Compilation::source) == 0)
        sources.push_back(compilation);
    };
    const std::set<std::string> targets = project_.with_dependencies({file.compilation.target});
    for (const Compilation& compilation : compilations_) {
      const Target& target = *project_.find_target(compilation.target);
      const bool is_library = target.kind != TargetKind::program;
      if (targets.contains(target.name) && (is_library || target.name == file.compilation.target) &&
          (is_own(compilation.source) || (is_library && roles_.is_product(target))))
        add(compilation);
    }
    for (const Path& included : file.own_files) {
      if (!is_source_file(included)) continue;
      Compilation compilation = file.compilation;
      compilation.source = included;
      add(compilation);
    }
    return sources;
  }

  void add_to_groups(ChosenFile& chosen, std::vector<TestGroup>& groups) const {
    const std::vector<Compilation> sources = sources_of(chosen.file);
    auto group = std::ranges::find_if(groups, [&](const TestGroup& each) {
      return each.facts.dialect.is_cxx == chosen.facts.dialect.is_cxx &&
             std::ranges::includes(each.facts.own_files, chosen.facts.own_files) &&
             std::ranges::all_of(sources, [&](const Compilation& source) {
               return std::ranges::count(each.sources, source.source, &Compilation::source) > 0;
             });
    });
    if (group == groups.end())
      group = groups.insert(group, {.facts = std::move(chosen.facts), .sources = sources});
    else
      merge_facts(group->facts, chosen.facts);
    group->key = digest_of(group->key + key_of(chosen.file));
    for (const Gap* gap : chosen.gaps) group->gaps.emplace_back(gap, group->files.size());
    group->files.push_back(std::move(chosen.file));
  }

  const Results& results_;
  Workspace& workspace_;
  const Project& project_;
  std::map<std::string, std::string>& reasons_;
  FileRoles roles_;
  std::vector<Compilation> compilations_;
  CommandReader commands_;
  /// A file that could have taken tests otherwise.
  std::string taken_for_product_;
  std::map<Path, std::optional<ChosenFile>> chosen_;
};

} // namespace

std::vector<TestGroup> group_by_test_file(const Results& results, const std::vector<Gap>& gaps,
                                          Workspace& workspace, std::map<std::string, std::string>& reasons) {
  return Grouper(results, workspace, reasons).group(gaps);
}

} // namespace cmutate::writer
