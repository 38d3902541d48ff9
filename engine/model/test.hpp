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
  /// The targets that the test needs built. Empty if unknown, as for a script, which then needs all.
  std::vector<std::string> targets;
  /// Whether the user's filters chose the test. An unchosen test is listed because a chosen one may need it.
  bool chosen = true;
  /// Indices of the fixture tests that run before and after this one, in order, with their own fixtures.
  std::vector<std::size_t> set_up;
  std::vector<std::size_t> clean_up;
  /// Indices of the tests that must come earlier if they run at all (CTest's `DEPENDS`), in order.
  std::vector<std::size_t> follows;
  /// Tests that share a lock never overlap, and a serial one overlaps with nothing.
  std::vector<std::string> locks;
  bool serial = false;
  /// How many of the parallel jobs the test takes up.
  unsigned processors = 1;
  /// The driver's own limit, in seconds.
  std::optional<double> timeout;
  /// True if the test passes exactly when all of its cases do, so that it may be split.
  bool divisible = true;
  /// True if a pattern on the test's output decides the outcome, so that the output must not be cut.
  bool is_decided_by_output = false;
  /// True if the test has a property or hook that only the driver knows, or its program does not exist yet.
  bool needs_driver = false;
  /// True if the driver may have made this test from a program's list of cases.
  bool may_be_discovered = false;
  /// The command and properties as text, to tell when they change.
  std::string definition;
  /// How many of the command's arguments belong to an emulator or launcher, which starts the program.
  std::size_t launcher_size = 0;

  /// The command from the program on.
  Command program_command() const {
    Command own = command;
    own.arguments.erase(own.arguments.begin(), own.arguments.begin() + static_cast<long>(launcher_size));
    return own;
  }

  /// A variant of `program_command`, as it has to be started.
  Command launched(Command variant) const {
    variant.arguments.insert(variant.arguments.begin(), command.arguments.begin(),
                             command.arguments.begin() + static_cast<long>(launcher_size));
    return variant;
  }
};

enum class Outcome { passed, failed, skipped };

/// A case of a test framework.
struct TestCase {
  /// Unique within its program.
  std::string name;
  /// Where the case is written, if the framework says.
  Path file;
  std::uint32_t line = 0;
};

} // namespace cmutate
