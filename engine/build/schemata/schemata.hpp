#pragma once

#include "engine/build/schemata/omission.hpp"
#include "engine/model/probes.hpp"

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
  /// Whether only the mutants that the probes see reached will be run, so that the others need no switch.
  bool may_omit = false;
  /// Whether to add the code that records values.
  bool traces = true;
  /// The functions that any compilation may evaluate from the start.
  std::set<std::uint32_t> evaluated_functions;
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
  /// The smallest texts that have the switches with these slots, which must be in order. Every probe keeps
  /// its number.
  std::map<Path, std::string> texts_with_only(std::span<const std::uint32_t> slots) const;
  /// Leaves out all counters and sections' probes, in this run alone. False if that was done before.
  bool stop_counting();

  std::uint32_t switch_count() const;
  std::uint32_t counter_count() const;

  /// Empty if the mutant is not in the texts, and so takes a real edit.
  std::optional<SwitchSlots> slots(std::size_t file, std::size_t mutant) const;
  /// The counter that every entry into the function counts down, if there is one.
  std::optional<std::uint32_t> entry_counter(std::size_t file, std::size_t function) const;
  /// For each of the file's mutants, the slot of its section's probe, if there is one.
  std::vector<std::optional<std::uint32_t>> section_slots(std::size_t file) const;
  /// Empty for a number that no text uses.
  std::optional<CounterSite> counter_site(std::uint32_t counter) const;

  /// What goes into each file.
  std::span<const FilePlan> plans() const;

  /// At first the compiler cannot evaluate the code of any switch. This allows it for these mutants, and
  /// returns false if there are none.
  bool allow_evaluation(std::size_t file, std::set<std::uint32_t> mutants);
  /// The same for only the compilation with this header of its own. False if nothing is new.
  bool allow_evaluation_in(const Path& own_header, std::size_t file, const std::set<std::uint32_t>& mutants);
  /// By such a header, the mutants of the file that its compilation may evaluate.
  const std::map<std::string, std::set<std::uint32_t>>& evaluated_in(std::size_t file) const;

  /// The rule is `none` for a file whose choice allows no other.
  const Omission& omission(std::size_t file) const;
  void set_omissions(std::map<std::size_t, Omission> by_file);

  /// Removes the probes that a failed build's errors point to, and more of them each time that the same place
  /// fails. False if the errors point to none.
  bool withdraw_blamed(std::string_view build_output);
  /// Takes the next step for a file whose text breaks something: allows evaluation and omits nothing, or else
  /// removes its switches, or else its counters. True only if it removed the switches, of which the user must
  /// be told.
  bool withdraw_file(std::size_t file);
  /// The number of chosen mutants whose switch was withdrawn, in this run or an earlier one.
  std::size_t withdrawn_count() const;

private:
  struct State;
  std::unique_ptr<State> state_;
};

} // namespace cmutate
