#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// Why a mutant survived.
namespace cmutate {

/// What the tests lack.
enum class Missing { unknown, input, assertion, sanitizer };

/// How far another value was seen to get: to the edited expression, to a function's result, to a result that
/// the test itself receives, to what the test prints, or to a failure that it reports and still passes with.
enum class Spread { none, edit, result, test, output, failure };

/// What `--sanitize` found.
enum class SanitizerVerdict { untried, survived, killed };

/// How a finding on a run with the mutant begins. A text that names the edit puts that in its place.
inline constexpr std::string_view with_the_edit = "With the edit";

struct Explanation {
  Missing missing = Missing::unknown;
  Spread spread = Spread::none;
  /// What was measured, as a sentence without its full stop. May be empty.
  std::string finding;
  /// What to do. If it is empty, the mutant's hint says that.
  std::string action;
  /// The id of the test that showed the finding, and the place in it. Each may be empty, or 0.
  std::string test;
  std::string file;
  std::uint32_t line = 0;
  /// The line on which that test began, by which `line` follows it when it moves.
  std::uint32_t test_line = 0;
  SanitizerVerdict sanitizers = SanitizerVerdict::untried;

  bool operator==(const Explanation&) const = default;
};

/// As reports spell them: "needs-input", "result".
std::string_view name_of(Missing missing);
std::string_view name_of(Spread spread);
/// Any other name gives the first enumerator.
Missing missing_named(std::string_view name);
Spread spread_named(std::string_view name);

} // namespace cmutate
