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

// These go without the names of their members, since an unchanged run spends much of its time reading them.
#define CMUTATE_PACK_AS_LIST(Type, ...)                                                                      \
  void to_json(nlohmann::json& out, const Type& value) {                                                     \
    out = std::tie(__VA_ARGS__);                                                                             \
  }                                                                                                          \
  void from_json(const nlohmann::json& in, Type& value) {                                                    \
    std::size_t index = 0;                                                                                   \
    std::apply([&](auto&... members) { (in.at(index++).get_to(members), ...); }, std::tie(__VA_ARGS__));     \
  }
CMUTATE_PACK_AS_LIST(ValueChange, value.kind, value.expression.begin, value.expression.end, value.left.begin,
                     value.left.end, value.right.begin, value.right.end, value.from, value.to, value.number,
                     value.has_exact_probe)
CMUTATE_PACK_AS_LIST(TracePoint, value.form, value.region.begin, value.region.end, value.kind, value.type)
CMUTATE_PACK_AS_LIST(TracedResult, value.form, value.keyword, value.value.begin, value.value.end,
                     value.is_string)
CMUTATE_PACK_AS_LIST(TracedResults, value.kind, value.type, value.enumerators, value.returns)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Exemption, verdict, reason)
CMUTATE_PACK_AS_LIST(Mutant, value.operator_name, value.span, value.replacement, value.statement,
                     value.evaluation, value.runs_elsewhere, value.may_not_compile, value.replaces_body,
                     value.hint, value.is_ruled_out, value.exemption)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(OperatorSwap, from, to, operands)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(OperatorChange, symbol, from, to)
CMUTATE_PACK_AS_LIST(Switch, value.region, value.form, value.mutated, value.swap, value.differs,
                     value.may_be_constant, value.target, value.change, value.copy_cost, value.value_change,
                     value.trace_point, value.may_change_effects)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(OperatorUse, rank, is_thorough)
CMUTATE_PACK_AS_LIST(Site, value.mutant, value.recipe, value.operator_uses, value.owner, value.owner_span,
                     value.only_objects, value.is_from_c, value.user)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Function, name, signature, base_classes, whole, body, acts_without_call,
                                   is_internal)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Body, can_count, can_copy, may_be_constant, is_inline, results)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(FoundFunction, function, body, sections)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Loop, offset, may_be_constant)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(UnparsedCode, function, diagnostic)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(FileFindings, sites, functions, loops, unparsed_branches, unparsed_code)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(UnitInput, path, digest, is_wanted)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ParseFailure, source, first_diagnostic, missing_include)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(UnitFindings, inputs, files, failure)

constexpr std::string_view findings_format = "analysis/9";

UnitCache::UnitCache(Path folder, const MutationSettings& mutation, SourceStore& store, Observer& observer)
    : folder_(std::move(folder)),
      settings_(fmt::format("{} {} {} {}", join(expand_operators(mutation.operators), ","),
                            mutation.ignore_noise ? join(mutation.noise_rules, ",") : "",
                            mutation.skip_raw_strings, shell_join(mutation.ignore_calls))),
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
