#pragma once

#include "engine/ports/test_framework.hpp"

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

// Reading the output of test programs.
namespace cmutate {

using CaseSpan = std::span<const TestCase* const>;

/// Compares the events in a run's output with the cases that were chosen.
class CaseLog {
public:
  explicit CaseLog(CaseSpan chosen);

  /// Records that a case started. Returns true if it was chosen and had not started before.
  bool start(std::string_view name);
  /// Records a failure of the running case.
  void fail();
  void end() { running_.reset(); }
  /// Records that a case ran which was not chosen, or ran twice.
  void mark_unexpected() { has_unexpected_ = true; }
  /// Records the framework's final summary.
  void finish() { finished_ = true; }

  bool has_failure() const { return failed_.has_value(); }
  CaseProgress progress(const ProcessResult& run) const;

private:
  std::unordered_map<std::string_view, std::size_t> positions_;
  std::vector<bool> started_;
  std::optional<std::size_t> running_;
  std::optional<std::size_t> failed_;
  bool has_unexpected_ = false;
  bool finished_ = false;
};

/// Keeps the first case of each name.
std::vector<TestCase> without_repeats(std::vector<TestCase> cases);

/// Zero unless the text is a number.
std::uint32_t line_number(std::string_view text);

/// A tag in a framework's XML report. An XML parser would refuse such a report: the tests' own output is
/// mixed in, and a crash cuts it off.
struct XmlTag {
  /// Starts with a slash in a closing tag.
  std::string_view name;
  /// The text from the end of the name to the next tag.
  std::string_view rest;

  /// Both resolve entities, and return an empty string for a missing value.
  std::string attribute(std::string_view key) const;
  std::string text() const;
};

std::vector<XmlTag> xml_tags(std::string_view report);

} // namespace cmutate
