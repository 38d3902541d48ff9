#pragma once

#include "engine/model/probes.hpp"
#include "engine/mutants/analysis/analysed_file.hpp"

#include <map>
#include <memory>
#include <span>

namespace cmutate {

/// A header to `-include` in every C and C++ compilation that may read a rewritten file.
std::string_view prelude();

/// Where a counter of `cmutate_counters` lies: indices of a file and of one of its functions.
struct CounterSite {
  std::uint32_t file = 0;
  std::optional<std::uint32_t> function;
};

/// The mutants of one file that go into the single build.
struct Choice {
  /// Indices into the file's mutants.
  std::vector<std::uint32_t> mutants;
  /// Whether to add the counters even if none of these mutants can be switched.
  bool always_count = false;
};

/// The texts that hold all chosen mutants at once, each behind a switch. Files, mutants and functions are
/// named by their indices.
class Schemata {
public:
  /// There is one choice for each file. The files must outlive this object. `state_file` keeps slot numbers
  /// and withdrawals between runs, so that an unchanged file gets the same text; it may be empty.
  Schemata(std::span<const AnalysedFile> files, std::vector<Choice> choices, const Path& state_file);
  ~Schemata();
  Schemata(Schemata&&) noexcept;
  Schemata& operator=(Schemata&&) noexcept;

  /// The rewritten texts, by the user's path. A file with no switch or counter is left out.
  std::map<Path, std::string> texts() const;

  std::uint32_t switch_count() const;
  std::uint32_t counter_count() const;

  /// Empty if the mutant is not in the texts, and so takes a real edit.
  std::optional<SwitchSlots> slots(std::size_t file, std::size_t mutant) const;
  /// The counter that every entry into the function counts down, if there is one.
  std::optional<std::uint32_t> entry_counter(std::size_t file, std::size_t function) const;
  /// Empty for a number that no text uses.
  std::optional<CounterSite> counter_site(std::uint32_t counter) const;

  /// True if the compiler cannot have evaluated the mutant's code, so that its switch acts on every use.
  bool is_run_time_only(std::size_t file, std::size_t mutant) const;

  /// At first no `constexpr` function with a switch can be evaluated by the compiler. This allows it for
  /// those that a failed build's output points to, and for all after a few such failures. False if it points
  /// to none.
  bool allow_blamed_evaluation(std::string_view build_output);
  /// False if it was allowed already.
  bool allow_all_evaluation();

  /// Removes the probes that a failed build's errors point to, and more of them each time that the same place
  /// fails. False if the errors point to none.
  bool withdraw_blamed(std::string_view build_output);
  /// Takes the next step for a file whose text breaks something: allows evaluation, or else removes its
  /// switches, or else its counters. True if it removed the switches.
  bool withdraw_file(std::size_t file);
  /// The number of chosen mutants whose switch was withdrawn, in this run or an earlier one.
  std::size_t withdrawn_count() const;

private:
  struct State;
  std::unique_ptr<State> state_;
};

} // namespace cmutate
