#pragma once

#include "plugin/cli/help.hpp"

// The reference of all commands, and its two forms.
namespace cmutate {

/// Its parts are shown in this order, and any may be empty. Within prose, code stands between backticks.
struct ManualSection {
  std::string title;
  bool is_subsection = false;
  std::string usage;
  std::vector<std::string> paragraphs;
  /// What the terms of `entries` are, for a table's head.
  std::string term_kind;
  std::vector<HelpEntry> entries;
  std::vector<std::string> examples;
};

std::vector<ManualSection> manual_sections(const std::vector<CliCommand>& commands);

/// docs/commands.md.
std::string manual_as_markdown(const std::vector<ManualSection>& sections);

/// cmutate(1).
std::string manual_as_roff(const std::vector<ManualSection>& sections);

} // namespace cmutate
