#include "engine/mutants/analysis/unit_cache.hpp"

#include "engine/model/preset.hpp"
#include "engine/model/serialisers.hpp"
#include "engine/mutants/operators/catalogue.hpp"
#include "engine/support/digest.hpp"
#include "engine/support/installation.hpp"
#include "engine/support/shell.hpp"
#include "engine/support/stored.hpp"
#include "engine/support/text.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace cmutate {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Exemption, verdict, reason)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Mutant, operator_name, span, replacement, statement, evaluation,
                                   runs_elsewhere, may_not_compile, replaces_body, hint, exemption)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(OperatorSwap, from, to, operands)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(OperatorChange, symbol, from, to)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Switch, region, form, mutated, swap, differs, may_be_constant, target,
                                   change, copy_cost)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(OperatorUse, rank, is_thorough)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Site, mutant, recipe, operator_uses, owner, owner_span, only_objects,
                                   is_from_c, user)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Function, name, signature, base_classes, whole, body, acts_without_call)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Body, can_count, can_copy, may_be_constant, is_inline)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(FoundFunction, function, body, sections)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Loop, offset, may_be_constant)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(FileFindings, sites, functions, loops, unparsed_branches)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(UnitInput, path, digest, is_wanted)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ParseFailure, source, first_diagnostic, missing_include)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(UnitFindings, inputs, files, failure)

constexpr std::string_view findings_format = "analysis/5";

UnitCache::UnitCache(Path folder, const MutationSettings& mutation, SourceStore& store, Observer& observer)
    : folder_(std::move(folder)),
      settings_(fmt::format("{} {} {} {}", join(expand_operators(mutation.operators), ","),
                            mutation.ignore_noise, mutation.skip_raw_strings,
                            shell_join(mutation.ignore_calls))),
      store_(store), observer_(observer) {}

Path UnitCache::entry_of(const Unit& unit) const {
  const Compilation& compilation = *unit.command->compilation;
  Key key(findings_format);
  key.add("program", version()).add("settings", settings_).add("source", compilation.source.native());
  key.add("compiler", compilation.compiler.program.native())
      .add("compiler-version", compilation.compiler.version)
      .add("environment", environment_key(compilation.compiler.environment));
  for (const std::string& argument : unit.command->arguments({})) key.add("argument", argument);
  // Any flag may change which branches the compiler takes.
  for (const std::string& flag : compilation.flags) key.add("flag", flag);
  // A new header may hide one that was read before.
  for (const StoredSource* file : unit.expected)
    key.add(unit.skipped.contains(file->path) ? "skipped" : "expected", file->path.native());
  return folder_ / key.finish();
}

std::optional<UnitFindings> UnitCache::load(const Unit& unit) const {
  if (folder_.empty()) return std::nullopt;
  const Path file = entry_of(unit);
  std::error_code missing;
  fs::last_write_time(file, fs::file_time_type::clock::now(), missing); // keeps it from `prune`
  std::optional<UnitFindings> findings = load_stored<UnitFindings>(file, findings_format);
  if (!findings) {
    set_aside_if_damaged(file, observer_);
    return std::nullopt;
  }
  const bool is_fresh = std::ranges::all_of(findings->inputs, [&](const UnitInput& input) {
    const StoredSource& now = store_.get(input.path);
    return now.digest == input.digest && now.is_wanted == input.is_wanted;
  });
  return is_fresh ? std::move(findings) : std::nullopt;
}

void UnitCache::save(const Unit& unit, const UnitFindings& findings) const {
  // A unit with a missing include is not cached, since none of its inputs would change when the file appears.
  if (folder_.empty() || findings.inputs.empty() || (findings.failure && findings.failure->missing_include))
    return;
  store(entry_of(unit), findings_format, findings);
}

void UnitCache::prune() const {
  const fs::file_time_type limit = fs::file_time_type::clock::now() - std::chrono::days(30);
  std::error_code failure; // an entry that stays does no harm
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_, failure))
    if (entry.last_write_time(failure) < limit && !failure) fs::remove(entry, failure);
}

} // namespace cmutate
