#include "engine/mutants/analysis/analyse.hpp"

#include "engine/mutants/analysis/imports.hpp"
#include "engine/mutants/analysis/merge.hpp"
#include "engine/mutants/analysis/preprocessor.hpp"
#include "engine/mutants/analysis/unit_cache.hpp"
#include "engine/mutants/analysis/unit_parser.hpp"
#include "engine/support/parallel.hpp"

#include <algorithm>
#include <atomic>

namespace cmutate {
namespace {

template <class Item>
void move_to_end(std::vector<Item>& from, std::vector<Item>& to) {
  std::ranges::move(from, std::back_inserter(to));
}

void gather(UnitFindings unit, std::map<Path, FileFindings>& files, std::vector<ParseFailure>& failures) {
  if (unit.failure) {
    if (std::ranges::count(failures, unit.failure->source, &ParseFailure::source) == 0)
      failures.push_back(std::move(*unit.failure));
    return;
  }
  for (const UnitInput& input : unit.inputs)
    if (input.is_wanted) files.try_emplace(input.path);
  for (auto& [path, found] : unit.files) {
    FileFindings& sum = files[path];
    move_to_end(found.sites, sum.sites);
    move_to_end(found.functions, sum.functions);
    move_to_end(found.loops, sum.loops);
    sum.unparsed_branches.merge(found.unparsed_branches);
    sum.unparsed_code.merge(found.unparsed_code);
  }
}

std::vector<Unit> needed_units(Planner& planner, const AnalysisRequest& request) {
  std::vector<Unit> units = planner.next_units();
  std::erase_if(units, [&](const Unit& unit) {
    return std::ranges::none_of(unit.expected, [&](const StoredSource* file) {
      return unit.searches(*file) && request.wanted(file->path);
    });
  });
  return units;
}

std::vector<AnalysedFile> merge_all(std::map<Path, FileFindings> found, const AnalysisRequest& request,
                                    SourceStore& store) {
  std::vector<AnalysedFile> files;
  for (auto& [path, findings] : found) {
    const Path name =
        request.source_root.empty() ? path.filename() : path.lexically_relative(request.source_root);
    files.push_back(merge_findings(store.get(path), name.generic_string(), std::move(findings), request));
  }
  return files;
}

} // namespace

Analysis analyse(const AnalysisRequest& request, Observer& observer) {
  SourceStore store(
      [&](const Path& file) {
        return request.wanted(file) || (request.wanted_by_whole && request.wanted_by_whole(file));
      },
      request.original_of);
  const UnitCache cache(request.cache_folder, request.mutation, store, observer);
  CommandReader reader;
  std::vector<ClangCommand> commands;
  commands.reserve(request.compilations.size());
  for (const Compilation& compilation : request.compilations) commands.push_back(reader.read(compilation));
  resolve_imports(commands, store);
  find_flag_macros(commands);

  Analysis analysis;
  std::map<Path, FileFindings> found;
  std::atomic<std::size_t> parsed_count = 0;
  Planner planner(commands, store);
  for (std::vector<Unit> units = needed_units(planner, request); !units.empty();
       units = needed_units(planner, request)) {
    observer.begin("Finding mutants", units.size());
    std::vector<UnitFindings> results(units.size());
    parallel_for(units.size(), request.jobs, [&](std::size_t index, unsigned /*slot*/) {
      if (std::optional<UnitFindings> cached = cache.load(units[index])) {
        results[index] = std::move(*cached);
      } else {
        observer.detail("parsing " + units[index].command->compilation->source.string());
        results[index] = search_unit(units[index], request.mutation, store);
        cache.save(units[index], results[index]);
        ++parsed_count;
      }
      observer.step();
    });
    for (std::size_t index = 0; index < units.size(); ++index) {
      planner.record(units[index], results[index]);
      gather(std::move(results[index]), found, analysis.failures);
    }
  }
  cache.prune();
  std::erase_if(found, [&](const auto& entry) { return !request.wanted(entry.first); });
  for (const auto& [path, findings] : found) {
    if (!findings.unparsed_branches.empty()) analysis.unparsed_branches[path] = findings.unparsed_branches;
    if (!findings.unparsed_code.empty()) analysis.unparsed_code[path] = findings.unparsed_code;
  }
  analysis.files = merge_all(std::move(found), request, store);
  analysis.files_parsed = parsed_count;
  analysis.files_read = store.files_read();
  return analysis;
}

} // namespace cmutate
