#pragma once

#include "plugin/cli/help.hpp"

// The reference of all commands, from which the man page and docs/commands.md are made.
namespace cmutate {

/// A section's parts are shown in this order, and any may be empty. Within prose, code stands between
/// backticks.
struct ManualSection {
  std::string title;
  bool is_subsection = false;
  std::string usage;
  std::vector<std::string> paragraphs;
  /// The heading of the column of terms, such as "Option".
  std::string term_kind;
  std::vector<HelpEntry> entries;
  std::vector<std::string> examples;
};

std::vector<ManualSection> manual_sections(const std::vector<CliCommand>& commands);

/// The man page, cmutate(1).
std::string manual_as_roff(const std::vector<ManualSection>& sections);

} // namespace cmutate
