#include "engine/mutants/analysis/real_branches.hpp"

#include "engine/os/linux/tool.hpp"
#include "engine/support/text.hpp"
#include "engine/tokens/tokens.hpp"

#include <algorithm>
#include <charconv>

namespace cmutate {
namespace {

/// The names that the project defines under a doubtful condition, or from a doubtful name, are doubtful too.
class Doubts {
public:
  /// Returns the file's branches whose conditions are in doubt.
  std::vector<Span> read(const Tokens& tokens) {
    struct Group {
      std::uint32_t branch_begin;
      bool is_doubtful;
    };
    std::vector<Group> open;
    std::vector<Span> branches;
    for (const TokenRange directive : tokens.directives()) {
      const std::string_view name = directive.last > directive.first ? tokens[directive.first + 1] : "";
      const bool continues = name.starts_with("el") && !open.empty();
      if ((continues || name == "endif") && !open.empty() && open.back().is_doubtful)
        branches.push_back({open.back().branch_begin, tokens.span(directive.first).begin});
      if (name.starts_with("if")) open.push_back({0, !open.empty() && open.back().is_doubtful});
      if (name.starts_with("if") || continues)
        open.back() = {tokens.line_after(directive),
                       open.back().is_doubtful || mentions_doubt(tokens, directive)};
      if (name == "endif" && !open.empty()) open.pop_back();
      if (name == "define" &&
          ((!open.empty() && open.back().is_doubtful) || mentions_doubt(tokens, directive)))
        names_.insert(tokens[directive.first + 2]);
    }
    return branches;
  }

private:
  bool mentions_doubt(const Tokens& tokens, TokenRange directive) const {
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

/// For each wanted file, the lines of which the preprocessor passes something on, in order.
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

void drop_unseen_branches(UnitFindings& findings, const Unit& unit, SourceStore& store) {
  const auto has_branches = [&](const auto& entry) {
    return store.get(entry.first).text.find("endif") != std::string::npos;
  };
  if (std::ranges::none_of(findings.files, has_branches)) return;
  Doubts doubts;
  // From the innermost header out, and the searched files once more, so that definitions come before their
  // uses.
  std::ranges::for_each(unit.expected.rbegin(), unit.expected.rend(),
                        [&](const StoredSource* file) { doubts.read(Tokens(file->text)); });
  std::map<Path, std::vector<Span>> doubtful;
  for (const auto& [path, found] : findings.files)
    for (const Span branch : doubts.read(Tokens(store.get(path).text)))
      if (holds_site(found, branch)) doubtful[path].push_back(branch);
  if (doubtful.empty()) return;
  auto live = live_lines(*unit.command->compilation, store);
  // The compiler has read the files by itself.
  for (const UnitInput& input : findings.inputs)
    if (!input.digest.empty() && !store.get(input.path).as_read().is_current())
      throw FileWasSaved(input.path);
  if (!live) return;

  for (const auto& [path, branches] : doubtful) {
    // A file under another name, through escapes or `#line`, tells nothing.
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
