#include "plugin/cli/verification/rules.hpp"

#include "engine/support/compiler_errors.hpp"
#include "engine/support/text.hpp"

#include <algorithm>
#include <map>
#include <tuple>

namespace cmutate {
namespace {

using Seen = Observation::Kind;

/// GCC's and Clang's words for an assertion, or a constant's evaluation, that fails.
bool is_failed_check(std::string_view error) {
  return std::ranges::any_of(
      std::initializer_list<std::string_view>{"static assertion", "static_assert", "constant expression",
                                              "constexpr", "consteval", "is negative", "negative size",
                                              "negative width"},
      [&](std::string_view words) { return error.find(words) != std::string_view::npos; });
}

std::string describe_observation(const Observation& seen) {
  switch (seen.kind) {
  case Seen::passed:
    return "it builds and the tests pass";
  case Seen::test_failed:
    return seen.detail + " fails";
  case Seen::test_hung:
    return seen.detail + " hangs";
  case Seen::step_failed:
    return "a step of the build fails";
  case Seen::not_compiled:
    return "it does not build: " + seen.detail;
  case Seen::nothing_rebuilt:
    return "the edit makes the build do nothing";
  case Seen::denied:
    return "it fails, and was not allowed to " + seen.detail;
  }
  return {};
}

bool is_detection(const Observation& seen) {
  return seen.kind == Seen::test_failed || seen.kind == Seen::test_hung || seen.kind == Seen::step_failed ||
         seen.failed_a_check;
}

} // namespace

bool is_checkable(Verdict verdict) {
  return is_detected(verdict) || verdict == Verdict::survived || verdict == Verdict::no_coverage ||
         verdict == Verdict::equivalent || verdict == Verdict::compile_error;
}

std::vector<ReportedMutant> sample_to_verify(const Results& results, std::size_t count) {
  std::vector<ReportedMutant> all = all_reported(results);
  std::erase_if(all, [](const ReportedMutant& each) { return !is_checkable(each.mutant->status.verdict); });

  // Ids are hashes, so sorting by them gives a random order that is the same every time.
  std::ranges::sort(all, {}, [](const ReportedMutant& each) { return std::string_view(each.mutant->id); });
  std::map<Verdict, std::size_t> taken;
  std::map<std::pair<std::size_t, Verdict>, ReportedMutant> by_turn;
  for (const ReportedMutant& each : all) {
    const Verdict verdict = each.mutant->status.verdict;
    by_turn[{taken[verdict]++, verdict}] = each;
  }
  std::vector<ReportedMutant> sample;
  for (const auto& [turn, each] : by_turn)
    if (sample.size() < count) sample.push_back(each);
  std::ranges::sort(sample, {},
                    [](const ReportedMutant& each) { return std::tuple(each.file, each.mutant); });
  return sample;
}

Observation observe_compile_failure(std::string_view build_output) {
  // Later errors may only follow from the first.
  const std::string_view error = first_compiler_error(build_output).value_or("");
  return {.kind = Seen::not_compiled, .detail = std::string(error), .failed_a_check = is_failed_check(error)};
}

VerdictCheck compare_verdict(Verdict verdict, const Observation& seen, const std::string& obstacle) {
  const auto finding = [&](const char* expected, bool holds) {
    return VerdictCheck{holds ? Agreement::agrees : Agreement::differs, expected, describe_observation(seen)};
  };
  if (seen.kind == Seen::denied) return {Agreement::unchecked, "nothing", describe_observation(seen)};
  if (verdict == Verdict::compile_error) return finding("it does not build", seen.kind == Seen::not_compiled);
  if (is_detected(verdict)) {
    const char* expected = "a test fails or hangs";
    if (seen.kind == Seen::passed && !obstacle.empty()) return {Agreement::unchecked, expected, obstacle};
    return finding(expected, is_detection(seen));
  }
  VerdictCheck passing = finding("it builds and the tests pass", seen.kind == Seen::passed);
  // A survivor's file must have been rebuilt. An uncovered mutant's file may be in no test's program.
  if (seen.kind == Seen::nothing_rebuilt && verdict != Verdict::survived)
    passing.agreement = Agreement::unchecked;
  return passing;
}

} // namespace cmutate
