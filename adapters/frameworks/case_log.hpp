#pragma once

#include "engine/ports/test_framework.hpp"

#include <optional>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace cmutate {

using CaseSpan = std::span<const TestCase* const>;

/// Compares the events in a run's output with the cases that were chosen.
class CaseLog {
public:
  explicit CaseLog(CaseSpan chosen);

  /// Tells whether it is a chosen case that had not started before.
  bool start(std::string_view name);
  /// Of the case that started last.
  void fail();
  void end() { running_.reset(); }
  /// Something ran that was not asked for.
  void spoil() { spoiled_ = true; }
  /// The framework has printed its closing words.
  void finish() { finished_ = true; }

  bool has_failure() const { return failed_.has_value(); }
  CaseProgress progress(const ProcessResult& run) const;

private:
  std::unordered_map<std::string_view, std::size_t> positions_;
  std::vector<bool> started_;
  std::optional<std::size_t> running_;
  std::optional<std::size_t> failed_;
  bool spoiled_ = false;
  bool finished_ = false;
};

/// Keeps the first case of each name.
std::vector<TestCase> without_repeats(std::vector<TestCase> cases);

/// Zero unless the text is a number.
std::uint32_t line_number(std::string_view text);

} // namespace cmutate
