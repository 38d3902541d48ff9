#include "engine/mutants/inventory/left_out.hpp"

#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>

namespace cmutate {

void name_what_is_left_out(Inventory& inventory, const std::vector<ParseFailure>& failures,
                           const ScopeFilter& scope, const Project& project, Observer& observer) {
  std::map<Path, std::string> reasons = scope.files_left_out();
  for (const ParseFailure& failure : failures)
    if (scope.wants(failure.source)) reasons[failure.source] = "Clang cannot parse it";
  for (const AnalysedFile& file : inventory.files) {
    if (!scope.wants(file.source.path)) continue;
    if (file.source.mutants.empty())
      reasons.try_emplace(file.source.path, "nothing to mutate");
    else
      reasons.erase(file.source.path);
  }
  for (const auto& [file, reason] : reasons) {
    inventory.left_out[project.relative(file)] = reason;
    observer.detail(fmt::format("leaving out {} ({})", project.relative(file), reason));
  }
  if (const std::vector<std::string> folders = scope.left_out(); !folders.empty())
    observer.note("Left out: " + join(folders, ", "));
}

void require_mutants(const Inventory& inventory, const ScopeFilter& filter, const Scope& scope,
                     const Project& project) {
  const bool is_named = !scope.selectors.empty() || !scope.subjects.empty() || !scope.since.empty() ||
                        !scope.survivors_from.empty() || !scope.mutants.empty() ||
                        !scope.facts.mutant_files.empty();
  if (is_named || !inventory.in_scope.empty()) return;
  if (project.compilations.empty())
    throw NothingToMutate("there is nothing to mutate, because no target compiles C or C++",
                          "Switch on the project's libraries and tests in this build folder.");
  if (!inventory.files.empty())
    throw NothingToMutate(
        fmt::format("there is nothing to mutate, because the operators find nothing to change in the "
                    "project's own code ({})",
                    counted(inventory.files.size(), "file")),
        "Try --operators full, and see with -v which files are left out.");
  throw NothingToMutate("there is nothing to mutate, because every compiled file is left out: " +
                            join(filter.left_out(), ", "),
                        "Name the files to mutate as the scope, or under `includes` in .cmutate.yml.");
}

} // namespace cmutate
