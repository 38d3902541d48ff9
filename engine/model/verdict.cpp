#include "engine/model/verdict.hpp"

#include <algorithm>
#include <numeric>

namespace cmutate {
namespace {

constexpr std::array<std::string_view, verdict_count> verdict_names = {
    "killed",     "timeout", "survived",      "no-coverage",   "unresolved", "neutral",
    "equivalent", "ignored", "compile-error", "runtime-error", "pending"};
constexpr std::array<std::string_view, 4> lane_names = {"none", "fork", "exec", "rebuild"};

struct CauseEntry {
  std::string_view name;
  Verdict verdict;
};

/// In the order of `Cause`.
constexpr std::array<CauseEntry, static_cast<std::size_t>(Cause::tool_failed) + 1> causes = {{
    {"not-run", Verdict::pending},
    {"passed-so-far", Verdict::pending},
    {"test-failed", Verdict::killed},
    {"failure-recorded", Verdict::killed},
    {"build-step-failed", Verdict::killed},
    {"loop-budget-spent", Verdict::timeout},
    {"cpu-time-spent", Verdict::timeout},
    {"deadlocked", Verdict::timeout},
    {"wall-time-spent", Verdict::timeout},
    {"tests-passed", Verdict::survived},
    {"same-value", Verdict::survived},
    {"not-reached", Verdict::no_coverage},
    {"not-mentioned", Verdict::unresolved},
    {"no-reliable-test", Verdict::neutral},
    {"does-not-compile", Verdict::compile_error},
    {"denied", Verdict::runtime_error},
    {"tool-failed", Verdict::runtime_error},
}};

template <typename Enum, typename NameOf = std::identity>
std::optional<Enum> enumerator_named(const auto& names, std::string_view name, NameOf name_of = {}) {
  const auto found = std::ranges::find(names, name, name_of);
  if (found == names.end()) return std::nullopt;
  return static_cast<Enum>(found - names.begin());
}

std::optional<double> percent(std::size_t part, std::size_t whole) {
  if (whole == 0) return std::nullopt;
  return 100.0 * static_cast<double>(part) / static_cast<double>(whole);
}

} // namespace

std::string_view name_of(Verdict verdict) {
  return verdict_names.at(static_cast<std::size_t>(verdict));
}

std::optional<Verdict> verdict_named(std::string_view name) {
  return enumerator_named<Verdict>(verdict_names, name);
}

Verdict verdict_of(Cause cause) {
  return causes.at(static_cast<std::size_t>(cause)).verdict;
}

std::string_view name_of(Cause cause) {
  return causes.at(static_cast<std::size_t>(cause)).name;
}

std::optional<Cause> cause_named(std::string_view name) {
  return enumerator_named<Cause>(causes, name, &CauseEntry::name);
}

std::string_view name_of(Lane lane) {
  return lane_names.at(static_cast<std::size_t>(lane));
}

std::optional<Lane> lane_named(std::string_view name) {
  return enumerator_named<Lane>(lane_names, name);
}

std::size_t Score::total() const {
  return std::accumulate(counts_.begin(), counts_.end(), std::size_t{0});
}

void Score::note_earlier_kill(Verdict now) {
  if (now == Verdict::pending) ++earlier_kills_.pending;
  if (is_detected(now) || is_alive(now)) ++earlier_kills_.tested;
  if (is_detected(now)) ++earlier_kills_.killed_again;
}

std::optional<double> Score::ms() const {
  return score_with(count(Verdict::survived));
}

std::optional<double> Score::msi() const {
  return score_with(count(Verdict::survived) + uncovered());
}

std::optional<double> Score::score_with(std::size_t undetected) const {
  const std::size_t counted = detected() + undetected + passed_so_far_;
  const auto [pending, tested, killed_again] = earlier_kills_;
  if (pending == 0 || tested == 0) return percent(detected(), counted);
  return percent((detected() * tested) + (pending * killed_again), (counted + pending) * tested);
}

std::optional<ScoreRange> Score::range_with(std::size_t undetected) const {
  const std::size_t pending = count(Verdict::pending);
  if (pending == 0) return std::nullopt;
  const std::size_t all = detected() + undetected + pending;
  return ScoreRange{*percent(detected(), all), *percent(detected() + pending, all)};
}

} // namespace cmutate
