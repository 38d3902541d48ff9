#pragma once

#include "engine/support/descriptor.hpp"
#include "engine/writer/calls/scenario.hpp"
#include "engine/writer/driver/exchange.h"

#include <array>
#include <bitset>
#include <span>

namespace cmutate::writer {

/// What memory holds before it is set. A result that depends on this is luck, for a test and for a kill.
inline constexpr std::array<std::uint32_t, 3> memory_fillings{0xBE, 0x5B, 0};

struct DriverOptions {
  /// A slot, or one of the two kinds of original.
  std::uint32_t mutant = CMUTATE_PROBED_ORIGINAL;
  std::uint32_t noise = memory_fillings[0];
  /// Whether it gets a new process, which no earlier scenario has changed.
  bool is_fresh = false;
  bool records_comparisons = false;
  std::uint32_t most_steps = 3'000'000;

  bool is_original() const { return mutant == CMUTATE_PROBED_ORIGINAL || mutant == CMUTATE_PLAIN_ORIGINAL; }
};

struct ScenarioRun {
  std::uint32_t ending = CMUTATE_DIED;
  std::uint32_t phase = CMUTATE_CALLING;
  /// The call in which it ended, or the number of calls made.
  std::size_t call = 0;
  std::uint32_t steps = 0;
  std::string failure;
  std::string log;
  std::vector<cmutate_switch_hit> hits;
  std::vector<int> releases;
  /// The calls that gave an object which an earlier one had.
  std::bitset<CMUTATE_MOST_CALLS> aliases;

  bool is_clean() const { return ending == CMUTATE_FINISHED; }
  std::vector<Observation> observations() const;
  /// Empty unless that call has returned something.
  std::optional<Value> result_of(int returning) const;
};

/// A running driver. Nothing that it writes to the shared memory is trusted as a size.
class DriverProcess {
public:
  explicit DriverProcess(const Path& program);
  ~DriverProcess();
  DriverProcess(const DriverProcess&) = delete;
  DriverProcess& operator=(const DriverProcess&) = delete;

  /// Sets the scenario for the following runs. False if it is too large.
  bool load(const Scenario& scenario, const Api& api);
  /// Sets a scenario of one call without arguments.
  void load_function(std::uint32_t function);
  /// An original that leaks is run again, since the first use of a static variable looks the same.
  ScenarioRun run(const DriverOptions& options);
  /// Runs with all these mutants on.
  ScenarioRun run_several(std::span<const std::uint32_t> slots, std::uint32_t most_steps);

  /// Of the last run of the probed original.
  std::span<const std::uint8_t> features() const { return exchange_->features; }
  std::vector<cmutate_comparison> comparisons() const;

private:
  bool put(const Value& value, const Operand& parameter, std::uint32_t at);
  bool put_text(std::string_view text, bool is_terminated, cmutate_sent_value& sent);
  ScenarioRun run_once(const DriverOptions& options);
  void restart();
  char ask(char request) const;

  cmutate_exchange* exchange_ = nullptr;
  Descriptor requests_;
  Descriptor replies_;
  pid_t pid_ = 0;
  unsigned runs_in_process_ = 0;
  std::optional<std::vector<Conversion>> conversions_;
  /// Those of the last run of the original.
  std::vector<int> releases_;
  std::uint32_t values_used_ = 0;
  std::uint32_t pool_used_ = 0;
};

} // namespace cmutate::writer
