#include "engine/mutants/analysis/unit_parser.hpp"
#include "engine/os/linux/tool.hpp"
#include "engine/support/text.hpp"
#include "engine/tokens/tokens.hpp"

#include <algorithm>
#include <charconv>

namespace cmutate {
namespace {

/// Finds `#if` branches that libclang and the project's compiler may decide differently. A macro that is
/// defined in such a branch, or from a compiler-dependent macro, is compiler-dependent too.
class CompilerDependentBranches {
public:
  /// Returns the file's branches whose conditions depend on the compiler.
  std::vector<Span> read(const Tokens& tokens) {
    struct Group {
      std::uint32_t branch_begin;
      bool is_dependent;
    };
    std::vector<Group> open;
    std::vector<Span> branches;
    for (const TokenRange directive : tokens.directives()) {
      const std::string_view name = tokens.directive_name(directive);
      const bool continues = name.starts_with("el") && !open.empty();
      if ((continues || name == "endif") && !open.empty() && open.back().is_dependent)
        branches.push_back({open.back().branch_begin, tokens.span(directive.first).begin});
      if (name.starts_with("if")) open.push_back({0, !open.empty() && open.back().is_dependent});
      if (name.starts_with("if") || continues)
        open.back() = {tokens.line_after(directive),
                       open.back().is_dependent || depends_on_compiler(tokens, directive)};
      if (name == "endif" && !open.empty()) open.pop_back();
      if (name == "define" &&
          ((!open.empty() && open.back().is_dependent) || depends_on_compiler(tokens, directive)))
        names_.insert(tokens[directive.first + 2]);
    }
    return branches;
  }

private:
  bool depends_on_compiler(const Tokens& tokens, TokenRange directive) const {
    for (TokenIndex index = directive.first + 2; index <= directive.last; ++index) {
      const std::string_view word = tokens[index];
      for (const std::string_view prefix :
           {"__clang", "__llvm", "__GNU", "__GCC", "__has_", "__cpp_", "__SANITIZE", "__SIZEOF_FLOAT"})
        if (word.starts_with(prefix)) return true;
      if (names_.contains(word)) return true;
    }
    return false;
  }

  std::set<std::string_view> names_;
};

/// For each wanted file, the lines for which the real preprocessor has any output.
std::optional<std::map<Path, std::set<std::uint32_t>>> live_lines(const Compilation& compilation,
                                                                  SourceStore& store) {
  std::vector<std::string> arguments = {compilation.compiler.program};
  arguments.insert(arguments.end(), compilation.flags.begin(), compilation.flags.end());
  arguments.insert(arguments.end(), {"-w", "-E", "-dD", compilation.source});
  const ProcessResult result = run_tool({.arguments = arguments,
                                         .directory = compilation.directory,
                                         .environment = compilation.compiler.environment},
                                        {.errors_apart = true});
  if (!result.succeeded()) return std::nullopt;
  std::map<Path, std::set<std::uint32_t>> lines;
  std::set<std::uint32_t>* current = nullptr;
  std::uint32_t number = 0;
  for (const std::string_view line : split_lines(result.output)) {
    const std::size_t quote = line.find('"');
    if (line.starts_with("# ") && quote != std::string_view::npos) {
      std::from_chars(line.data() + 2, line.data() + quote, number);
      const StoredSource& file =
          store.get(compilation.directory / line.substr(quote + 1, line.rfind('"') - quote - 1));
      current = file.is_wanted ? &lines[file.path] : nullptr;
      continue;
    }
    if (current != nullptr && !trim(line).empty()) current->insert(number);
    ++number;
  }
  return lines;
}

bool holds_site(const FileFindings& found, Span branch) {
  return std::ranges::any_of(found.sites,
                             [&](const Site& site) { return branch.contains(site.mutant.span); });
}

} // namespace

void drop_inactive_branches(UnitFindings& findings, const Unit& unit, SourceStore& store) {
  const auto has_branches = [&](const auto& entry) { return contains(store.get(entry.first).text, "endif"); };
  if (std::ranges::none_of(findings.files, has_branches)) return;
  CompilerDependentBranches finder;
  // From the innermost header out, and the searched files once more, so that definitions come before their
  // uses.
  std::ranges::for_each(unit.expected.rbegin(), unit.expected.rend(),
                        [&](const StoredSource* file) { finder.read(Tokens(file->text)); });
  std::map<Path, std::vector<Span>> dependent;
  for (const auto& [path, found] : findings.files)
    for (const Span branch : finder.read(Tokens(store.get(path).text)))
      if (holds_site(found, branch)) dependent[path].push_back(branch);
  if (dependent.empty()) return;
  auto live = live_lines(*unit.command->compilation, store);
  // The compiler read the files from disk, so they must still be the versions that were analysed.
  for (const UnitInput& input : findings.inputs)
    if (!input.digest.empty() && !store.get(input.path).as_read().is_current())
      throw FileWasSaved(input.path);
  if (!live) return;

  for (const auto& [path, branches] : dependent) {
    // The output may name the file differently, through escapes or `#line`. Then nothing is known of it.
    if (!live->contains(path)) continue;
    const LineIndex lines(store.get(path).text);
    const std::set<std::uint32_t>& seen = live->at(path);
    for (const Span branch : branches) {
      const auto first_live = seen.lower_bound(lines.position(branch.begin).line);
      if (first_live != seen.end() && *first_live < lines.position(branch.end).line) continue;
      std::erase_if(findings.files.at(path).sites,
                    [&](const Site& site) { return branch.contains(site.mutant.span); });
    }
  }
}

} // namespace cmutate
