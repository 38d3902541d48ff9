#pragma once

#include "engine/model/test.hpp"

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace cmutate {

/// What the output of a run says of its cases.
struct CaseProgress {
  /// Whether exactly the chosen cases ran, to the end. An exit code of 0 does not prove that.
  bool complete = false;
  /// The position, among the chosen cases, of the first that failed or was running when the program died.
  std::optional<std::size_t> failed_case;
};

/// How to split the programs of one test framework into cases. It runs nothing itself, and is safe on any
/// thread.
class TestFramework {
public:
  virtual ~TestFramework() = default;

  virtual std::string_view name() const = 0;

  /// Whether the command, by its arguments alone, runs one case, as those of test discovery do: then its
  /// name.
  virtual std::optional<std::string> single_case(const Command& test) const = 0;

  /// Lists the cases that `test` runs, under its own filters. It may write the list to `list_file`. Empty if
  /// the command is one that must stay whole, say because it shuffles or repeats.
  virtual std::optional<Command> list_command(const Command& test, const Path& list_file) const = 0;
  /// The cases, from the listing's output and the text of its file. Empty unless each can be chosen by
  /// itself.
  virtual std::vector<TestCase> read_list(const ProcessResult& listing, std::string_view list_text) const = 0;

  /// Runs these cases alone, stopping at the first failure where that is safe. The names of the cases hold at
  /// most `most_name_bytes` together.
  virtual Command select(const Command& test, std::span<const TestCase* const> cases) const = 0;
  virtual CaseProgress read_progress(const ProcessResult& run,
                                     std::span<const TestCase* const> cases) const = 0;

  /// Leaves room for escapes in the 128 KiB that one argument may hold.
  static constexpr std::size_t most_name_bytes = 50'000;
};

/// Tells a program's framework from its bytes, without running it. Null if it has none that is known.
using FrameworkDetector = const TestFramework* (*)(const Path& program);

} // namespace cmutate
