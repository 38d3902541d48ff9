#include "plugin/cli/named_gaps.hpp"

#include "engine/mutants/scope/selector.hpp"
#include "engine/report/json_gaps.hpp"
#include "engine/support/error.hpp"
#include "plugin/cli/stored_report.hpp"

#include <fmt/core.h>

namespace cmutate {
namespace {

std::vector<const MutantResult*> mutants_named(const std::string& word, const Results& report,
                                               const Path& source_root, FileLines& lines) {
  const Project project{.source_root = source_root, .build_root = report.build_root};
  const Selector selector = read_selector(word, project, fs::current_path());
  std::vector<const MutantResult*> named;
  for (const FileResults& file : report.files) {
    if (selector.path && !selector.path->matches(normal_path(file.path, source_root))) continue;
    for (const MutantResult& mutant : file.mutants) {
      const std::uint32_t line = lines.of(file).position(mutant.span.begin).line;
      if (line >= selector.lines.first && line <= selector.lines.last &&
          (!selector.function || selector.function->matches({.name = mutant.function})))
        named.push_back(&mutant);
    }
  }
  // The scope comes first, since a function such as `add` may spell the start of an id.
  if (!named.empty()) return named;
  if (std::ranges::any_of(all_reported(report),
                          [&](const ReportedMutant& each) { return each.mutant->id.starts_with(word); }))
    return {find_reported(report, word).mutant};
  throw Error(fmt::format("the report has no mutant in '{}'", word),
              "Check the name or id, or mutate that code with `cmutate run`.");
}

} // namespace

std::vector<Gap> gaps_named(const std::vector<std::string>& words, const Results& report,
                            const Path& source_root) {
  if (words.empty()) return find_gaps(report);
  std::set<const MutantResult*> named;
  FileLines lines;
  for (const std::string& word : words)
    for (const MutantResult* mutant : mutants_named(word, report, source_root, lines)) named.insert(mutant);
  return gaps_holding(report, named);
}

} // namespace cmutate
