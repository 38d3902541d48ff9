#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

// The values that a traced run of a test has seen. Such runs explain survivors, and decide no verdict.
namespace cmutate {

/// How the 64 bits of a traced value are read. The first three are in the runtime's order.
enum class ValueKind { signed_integer, unsigned_integer, floating, truth, pointer, text };

struct TraceRequest {
  /// The slots whose values are wanted.
  std::vector<std::uint32_t> slots;
  /// The gates of the functions to trace throughout. Any other function is traced in its first calls.
  std::vector<std::uint32_t> gates;
};

/// The two operands of an operator, or one value and 0.
struct ValuePair {
  std::int64_t left = 0;
  std::int64_t right = 0;
  bool operator==(const ValuePair&) const = default;
};

/// The values at one place. A pointer counts as 0 or 1, and a text as 0 for null, 1 if empty, and else 2.
struct SeenValues {
  /// Of all the values, in their order.
  std::uint64_t digest = 0;
  /// The first few that differ.
  std::vector<ValuePair> distinct;
  bool has_more = false;
  /// The first with the left value less than, equal to and greater than the right.
  std::array<std::optional<ValuePair>, 3> by_order;
  ValuePair least;
  ValuePair most;
};

/// One of the first returns to a place in the caller.
struct TracedReturn {
  /// The slot of the function's gate, and that of a mutant of the `return` statement, or 0.
  std::uint32_t function = 0;
  std::uint32_t statement = 0;
  /// The `program_id` of the program that holds the caller, and the return address as its file has it. For a
  /// caller in a shared library, 0 and the address within its page.
  std::uint32_t program = 0;
  std::uint64_t caller = 0;
  /// For a text: 0 for null, and otherwise a digest of all of it.
  std::int64_t value = 0;
  /// The start of a text.
  std::string text;
};

struct Trace {
  /// By slot. A place that was not reached is absent.
  std::map<std::uint32_t, SeenValues> values;
  std::vector<TracedReturn> returns;
  /// The heap in use at the end of the processes that exited.
  std::uint64_t heap_bytes = 0;
};

} // namespace cmutate
