#include "engine/store/verdict_store.hpp"

#include "engine/model/serialisers.hpp"

namespace cmutate {
namespace {

constexpr std::string_view evidence_format = "evidence/1";
constexpr std::string_view explanation_format = "explanation/1";
constexpr std::string_view snapshot_format = "snapshot/2";
constexpr std::string_view input_set_format = "input set/1";

/// Evidence or a snapshot. Release 0.1.0 stored them without input sets, so what its tests read is unknown.
template <typename Value>
struct Migrated {
  Value value;

  friend void to_json(nlohmann::json& out, const Migrated& migrated) { out = migrated.value; }
  friend void from_json(const nlohmann::json& in, Migrated& migrated) {
    if (in.contains("input_sets")) {
      in.get_to(migrated.value);
    } else {
      nlohmann::json completed = in;
      completed["input_sets"] = std::set{unknown_inputs};
      completed.get_to(migrated.value);
    }
  }
};

/// The column `evidence`. The verdict is repeated here, under a digest, so that a damaged row cannot pass for
/// another verdict.
struct PackedColumns {
  std::string verdict;
  Migrated<Evidence> evidence;
  std::string settings;
  std::string selection;
  std::vector<TestFilter> filters;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PackedColumns, verdict, evidence, settings, selection, filters)

} // namespace

std::string pack_snapshot(const Snapshot& snapshot) {
  return pack(snapshot_format, snapshot);
}

VerdictStore::VerdictStore(const Database& database)
    : database_(database),
      find_(database.prepare("SELECT file, cause, detail, killer, lane, tests_completed, seconds, "
                             "snapshot, evidence, explanation FROM verdicts WHERE mutant = ?")) {}

std::optional<StoredVerdict> VerdictStore::find(const std::string& mutant) {
  std::optional<StoredVerdict> found;
  for (find_.with(mutant); find_.step();) { // stepping to the end releases the read lock
    std::optional<PackedColumns> packed = unpack<PackedColumns>(find_.bytes(8), evidence_format);
    const std::optional<Cause> cause = cause_named(find_.bytes(1));
    if (!packed || !cause || packed->verdict != name_of(verdict_of(*cause))) continue;
    found = {.mutant = mutant,
             .file = find_.bytes(0),
             .outcome = {.cause = *cause,
                         .detail = find_.bytes(2),
                         .lane = lane_named(find_.bytes(4)).value_or(Lane::none),
                         .tests_completed = static_cast<std::uint32_t>(find_.integer(5)),
                         .seconds = find_.real(6),
                         .explanation =
                             unpack<Explanation>(find_.bytes(9), explanation_format).value_or(Explanation())},
             .killer = find_.bytes(3),
             .snapshot = find_.bytes(7),
             .evidence = std::move(packed->evidence.value),
             .settings = std::move(packed->settings),
             .selection = std::move(packed->selection),
             .filters = std::move(packed->filters)};
  }
  return found;
}

std::optional<Snapshot> VerdictStore::find_snapshot(const std::string& digest) const {
  Statement query = database_.prepare("SELECT content FROM snapshots WHERE digest = ?");
  if (!query.with(digest).step()) return std::nullopt;
  auto snapshot = unpack<Migrated<Snapshot>>(query.bytes(0), snapshot_format);
  return snapshot ? std::optional(std::move(snapshot->value)) : std::nullopt;
}

std::optional<InputSet> VerdictStore::find_input_set(const std::string& snapshot, Fingerprint id) const {
  Statement query = database_.prepare("SELECT content FROM input_sets WHERE snapshot = ? AND id = ?");
  return query.with(snapshot, static_cast<std::int64_t>(id)).step()
             ? unpack<InputSet>(query.bytes(0), input_set_format)
             : std::nullopt;
}

void VerdictStore::save(const std::vector<StoredVerdict>& verdicts, std::string_view packed_snapshot,
                        const std::map<Fingerprint, InputSet>& input_sets) const {
  if (verdicts.empty()) return;
  database_.transaction([&] {
    const auto user =
        std::ranges::find_if(verdicts, [](const StoredVerdict& row) { return !row.snapshot.empty(); });
    if (!packed_snapshot.empty() && user != verdicts.end())
      database_.prepare("REPLACE INTO snapshots VALUES(?, ?)")
          .with(user->snapshot, Blob{packed_snapshot})
          .step();
    Statement insert_set = database_.prepare("REPLACE INTO input_sets VALUES(?, ?, ?)");
    if (user != verdicts.end())
      for (const auto& [id, set] : input_sets)
        insert_set.with(user->snapshot, static_cast<std::int64_t>(id), Blob{pack(input_set_format, set)})
            .step();
    Statement insert = database_.prepare("REPLACE INTO verdicts VALUES(?, ?, ?, ?, ?, ?, ?, ?, ?, ?, x'')");
    for (const StoredVerdict& row : verdicts) {
      const MutantOutcome& outcome = row.outcome;
      const PackedColumns packed{
          std::string(name_of(outcome.verdict())), {row.evidence}, row.settings, row.selection, row.filters};
      insert
          .with(row.mutant, row.file, name_of(outcome.cause), outcome.detail, row.killer,
                name_of(outcome.lane), std::int64_t{outcome.tests_completed}, outcome.seconds, row.snapshot,
                Blob{pack(evidence_format, packed)})
          .step();
    }
  });
}

void VerdictStore::save_explanations(const std::map<std::string, Explanation>& explanations) const {
  database_.transaction([&] {
    Statement update = database_.prepare("UPDATE verdicts SET explanation = ? WHERE mutant = ?");
    for (const auto& [mutant, explanation] : explanations)
      update.with(Blob{pack(explanation_format, explanation)}, mutant).step();
  });
}

void VerdictStore::forget_kills_by(const std::set<std::string>& killers) const {
  for (const std::string& killer : killers)
    database_.prepare("DELETE FROM verdicts WHERE killer = ?").with(killer).step();
}

void VerdictStore::prune(const std::function<bool(const std::string&)>& exists) const {
  std::vector<std::string> gone;
  for (Statement files = database_.prepare("SELECT DISTINCT file FROM verdicts"); files.step();)
    if (!exists(files.bytes(0))) gone.push_back(files.bytes(0));
  database_.transaction([&] {
    for (const std::string& file : gone)
      database_.prepare("DELETE FROM verdicts WHERE file = ?").with(file).step();
    forget_unused_snapshots(database_);
  });
}

void forget_unused_snapshots(const Database& database) {
  database.execute("DELETE FROM main.snapshots WHERE digest NOT IN (SELECT snapshot FROM main.verdicts);"
                   "DELETE FROM main.input_sets WHERE snapshot NOT IN (SELECT digest FROM main.snapshots)");
}

} // namespace cmutate
