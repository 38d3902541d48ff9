#pragma once

#include "engine/model/command.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace cmutate {

/// A test as the project's test driver knows it. Its paths lie in the build that it was listed from.
struct Test {
  std::string name;
  /// No arguments if its program was not built.
  Command command;
  /// What must be built to run it. Empty if that is unknown, as for a script: then it needs everything.
  std::vector<std::string> targets;
  /// Whether the user's filters chose it. The others are listed for the chosen ones that need them.
  bool chosen = true;
  /// Indices of the tests that run before and after it, in order, with those that they need in turn.
  std::vector<std::size_t> set_up;
  std::vector<std::size_t> clean_up;
  /// Indices of the tests that only have to come earlier if they run at all, in order.
  std::vector<std::size_t> follows;
  /// Tests that share a lock never overlap, and a serial one overlaps with nothing.
  std::vector<std::string> locks;
  bool serial = false;
  /// How many of the jobs it takes.
  unsigned processors = 1;
  /// The driver's own limit, in seconds.
  std::optional<double> timeout;
  /// Whether it passes just when each part of it would pass alone, so that it may be split into cases.
  bool divisible = true;
  /// Whether its output, all of it, decides the outcome.
  bool judged_by_output = false;
  /// All of its definition as text, to tell when that changes.
  std::string definition;
};

enum class Outcome { passed, failed, skipped };

/// A case of a test framework.
struct TestCase {
  /// Unique within its program.
  std::string name;
  /// Where it is written, if the framework tells.
  Path file;
  std::uint32_t line = 0;
};

} // namespace cmutate
