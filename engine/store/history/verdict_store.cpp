#include "engine/store/history/verdict_store.hpp"

#include "engine/store/history/snapshot_json.hpp"
#include "engine/support/stored.hpp"

namespace cmutate {

namespace {

constexpr std::string_view evidence_format = "evidence/1";

/// A type of its own, because the report has its own JSON for a `TestFilter`.
struct StoredFilter {
  std::vector<std::string> names;
  std::vector<std::string> excluded_names;
  std::vector<std::string> excluded_labels;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(StoredFilter, names, excluded_names, excluded_labels)

template <typename To, typename From>
std::vector<To> converted_filters(const std::vector<From>& filters) {
  std::vector<To> converted;
  converted.reserve(filters.size());
  for (const From& filter : filters)
    converted.push_back({filter.names, filter.excluded_names, filter.excluded_labels});
  return converted;
}

/// The verdict is repeated under the digest, so that a damaged row cannot pass for another verdict.
struct Grounds {
  std::string verdict;
  Evidence evidence;
  std::string settings;
  std::string selection;
  std::vector<StoredFilter> filters;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Grounds, verdict, evidence, settings, selection, filters)

} // namespace

VerdictStore::VerdictStore(const Database& database)
    : database_(database),
      find_(database.prepare("SELECT file, verdict, reason, killer, lane, tests_completed, seconds, "
                             "snapshot, evidence FROM verdicts WHERE mutant = ?")) {}

std::optional<StoredVerdict> VerdictStore::find(const std::string& mutant) {
  std::optional<StoredVerdict> found;
  for (find_.with(mutant); find_.step();) { // to its end, which gives up the read lock
    std::optional<Grounds> grounds = unpack<Grounds>(find_.bytes(8), evidence_format);
    if (!grounds || grounds->verdict != find_.bytes(1)) continue;
    found = {.mutant = mutant,
             .file = find_.bytes(0),
             .verdict = verdict_named(grounds->verdict).value_or(Verdict::pending),
             .reason = find_.bytes(2),
             .killer = find_.bytes(3),
             .lane = lane_named(find_.bytes(4)).value_or(Lane::none),
             .tests_completed = static_cast<std::uint32_t>(find_.integer(5)),
             .seconds = find_.real(6),
             .snapshot = find_.bytes(7),
             .evidence = std::move(grounds->evidence),
             .settings = std::move(grounds->settings),
             .selection = std::move(grounds->selection),
             .filters = converted_filters<TestFilter>(grounds->filters)};
  }
  return found;
}

std::optional<Snapshot> VerdictStore::find_snapshot(const std::string& digest) const {
  Statement query = database_.prepare("SELECT content FROM snapshots WHERE digest = ?");
  return query.with(digest).step() ? unpack_snapshot(query.bytes(0)) : std::nullopt;
}

void VerdictStore::save(const std::vector<StoredVerdict>& verdicts, std::string_view packed_snapshot) const {
  if (verdicts.empty()) return;
  database_.transaction([&] {
    if (!packed_snapshot.empty())
      database_.prepare("REPLACE INTO snapshots VALUES(?, ?)")
          .with(verdicts.front().snapshot, Blob{packed_snapshot})
          .step();
    Statement insert = database_.prepare("REPLACE INTO verdicts VALUES(?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
    for (const StoredVerdict& row : verdicts) {
      const Grounds grounds{std::string(name_of(row.verdict)), row.evidence, row.settings, row.selection,
                            converted_filters<StoredFilter>(row.filters)};
      insert
          .with(row.mutant, row.file, grounds.verdict, row.reason, row.killer, name_of(row.lane),
                std::int64_t{row.tests_completed}, row.seconds, row.snapshot,
                Blob{pack(evidence_format, grounds)})
          .step();
    }
  });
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
  database.execute("DELETE FROM main.snapshots WHERE digest NOT IN (SELECT snapshot FROM main.verdicts)");
}

} // namespace cmutate
