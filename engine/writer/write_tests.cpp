#include "engine/writer/write_tests.hpp"

#include "engine/os/linux/confinement.hpp"
#include "engine/os/linux/interrupt.hpp"
#include "engine/writer/proof.hpp"

namespace cmutate::writer {
namespace {

using Clock = std::chrono::steady_clock;

double seconds_until(Clock::time_point time) {
  return std::chrono::duration<double>(time - Clock::now()).count();
}

class WritingRun {
public:
  WritingRun(const Results& results, const Request& request, const Tools& tools, Observer& observer,
             Clock::time_point end)
      : results_(results), end_(end), workspace_(results, request, tools, observer),
        code_(results, request, tools, workspace_.folder() / "slots"), builder_(workspace_, code_) {}

  void write(const std::vector<Gap>& gaps, WrittenTests& written) {
    // A proof holds only for the very files that it was made with.
    if (std::exchange(written.version, workspace_.version()) != workspace_.version()) {
      written.tests.clear();
      written.possible_bugs.clear();
      std::erase_if(written.reasons,
                    [&](const auto& reason) { return !written.applied.contains(reason.first); });
    }
    try {
      std::vector<TestGroup> groups = group_by_test_file(results_, gaps, workspace_, written.reasons);
      workspace_.observer().begin("Building with sanitizers", 0);
      searches_.reserve(groups.size());
      for (TestGroup& group : groups) searches_.emplace_back(std::move(group), workspace_, code_, builder_);
      prove(written);
      while (search(written)) prove(written);
    } catch (const Interrupted&) {
      conclude(written, true);
      throw;
    }
    conclude(written, has_drafts_);
  }

private:
  /// False if there is nothing to seek, or no time to.
  bool search(const WrittenTests& written) {
    const std::set<std::string> killed = written.killed();
    const auto weight_of = [&](const GroupSearch& each) {
      return each.is_exhausted() ? 0 : static_cast<double>(each.aims(killed).size());
    };
    double weight = 0;
    for (const GroupSearch& each : searches_) weight += weight_of(each);
    // The first round finds the most, and so needs the longest proof.
    const double left = seconds_until(end_);
    const double for_proof = has_searched_ ? std::max(0.3 * left, (0.4 * proof_seconds_) + 2) : 0.65 * left;
    if (weight == 0 || (has_searched_ && left - for_proof < 3)) return false;
    const auto end = Clock::now() + std::chrono::duration_cast<Clock::duration>(
                                        std::chrono::duration<double>(left - for_proof));
    workspace_.observer().begin("Searching for inputs", 0);
    for (GroupSearch& each : searches_)
      if (const double own = weight_of(each); own > 0) {
        each.search(results_, killed, std::max(1.0, seconds_until(end) * own / weight));
        weight -= own;
      }
    return has_searched_ = true;
  }

  /// The scenarios of a refuted test that were not at fault make a new one.
  void prove(WrittenTests& written) {
    constexpr int most_attempts = 3;
    for (int attempt = 0;; ++attempt) {
      std::vector<Candidate> candidates = draft_tests(searches_, written, workspace_.project());
      has_drafts_ = !candidates.empty();
      if (!has_drafts_ || attempt == most_attempts) return;
      const Clock::time_point start = Clock::now();
      prove_tests(std::move(candidates), results_, workspace_, written);
      if (attempt == 0) proof_seconds_ = -seconds_until(start);
      for (GroupSearch& each : searches_) each.save();
    }
  }

  void conclude(WrittenTests& written, bool is_cut_short) {
    for (GroupSearch& each : searches_) {
      each.save();
      for (const auto& [gap, file] : each.group().gaps)
        for (const bool has_test = !written.tests_for(gap->mutants()).empty();
             const MutantResult* mutant : gap->mutants()) {
          if (written.applied.contains(mutant->id)) continue;
          written.reasons.erase(mutant->id);
          if (const std::string reason = each.reason_for(*mutant, has_test, is_cut_short); !reason.empty())
            written.reasons[mutant->id] = reason;
        }
      for (PossibleBug& bug : each.possible_bugs())
        if (std::ranges::none_of(written.possible_bugs, [&](const PossibleBug& known) {
              return known.function == bug.function && known.failure == bug.failure;
            }))
          written.possible_bugs.push_back(std::move(bug));
    }
    for (const WrittenTest& test : written.tests)
      for (const std::string& id : test.kills) written.reasons.erase(id);
  }

  const Results& results_;
  Clock::time_point end_;
  Workspace workspace_;
  SwitchedCode code_;
  DriverBuilder builder_;
  std::vector<GroupSearch> searches_;
  bool has_searched_ = false;
  /// False once all that could be drafted has been proved or refuted.
  bool has_drafts_ = false;
  /// How long the last round's proofs took.
  double proof_seconds_ = 0;
};

} // namespace
} // namespace cmutate::writer

namespace cmutate {

WrittenTests write_tests(const Results& results, const std::vector<Gap>& gaps, double seconds,
                         const Request& request, const Tools& tools, Observer& observer) {
  using namespace writer;
  const Path& reports_dir = request.settings.reports_dir;
  WrittenTests written = load_written_tests(reports_dir, results, tools.project().source_root);
  written.inputs_digest = results.inputs_digest;
  if (gaps.empty()) return written;
  require_confinement(request.settings.disposable_machine);
  const auto after = [start = Clock::now()](double time) {
    constexpr double longest_timer = 1e9;
    return start + std::chrono::duration_cast<Clock::duration>(
                       std::chrono::duration<double>(std::min(time, longest_timer)));
  };
  bool has_started = false;
  try {
    // Or else a very small budget would never get past one compilation.
    constexpr double seconds_to_get_on = 10;
    Deadline deadline;
    deadline.set(after(std::max(seconds, seconds_to_get_on)));
    observer.begin("Building the tests", 0);
    WritingRun run(results, request, tools, observer, after(seconds));
    has_started = true;
    run.write(gaps, written);
  } catch (const OutOfTime&) {
    observer.note("Stopped because the time budget is spent. The next call goes on from here.");
    // It is not known yet whether the earlier proofs still hold.
    if (!has_started) return {};
  } catch (const Interrupted&) {
    store_written_tests(reports_dir, written);
    throw;
  }
  store_written_tests(reports_dir, written);
  return written;
}

} // namespace cmutate
