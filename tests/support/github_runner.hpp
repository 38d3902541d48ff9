#pragma once

#include "engine/support/text.hpp"

#include <map>

namespace cmutate::test {

/// Text that means something to HTML, XML, Markdown, a terminal or GitHub's runner.
inline const std::string awkward_text = "::error::a </script> ]]> ##[error]b %0A c|d\\|e `f` ``` \"g\" 'h' "
                                        "&amp; <i>*j*</i> [k](l) {0}, \x1b[2J \xFF";
/// How a reader should see it.
inline const std::string awkward_text_shown =
    replace_all(replace_all(awkward_text, "\x1b", "\\x1b"), "\xFF", "\uFFFD");

struct RunnerCommand {
  std::string name;
  std::map<std::string, std::string> properties;
  std::string data;
};

inline std::string runner_unescaped(std::string text, bool is_property) {
  if (is_property) text = replace_all(replace_all(text, "%3A", ":"), "%2C", ",");
  return replace_all(replace_all(replace_all(text, "%0D", "\r"), "%0A", "\n"), "%25", "%");
}

/// What GitHub's runner would obey in this output: `::name key=value,…::data` at the start of a line, or else
/// `##[` anywhere in it, which is given the name "##".
inline std::vector<RunnerCommand> runner_commands(std::string_view output) {
  std::vector<RunnerCommand> commands;
  const std::string lines = replace_all(output, "\r", "\n");
  for (const std::string_view whole : split_lines(lines)) {
    const std::string_view line = trim(whole);
    const std::size_t end = line.find("::", 2);
    if (!line.starts_with("::") || end == std::string_view::npos) {
      if (line.find("##[") != std::string_view::npos)
        commands.push_back({.name = "##", .data = std::string(line)});
      continue;
    }
    const std::string head(line.substr(2, end - 2));
    RunnerCommand command{.name = head.substr(0, head.find(' ')),
                          .data = runner_unescaped(std::string(line.substr(end + 2)), false)};
    for (const std::string_view property :
         split(trim(std::string_view(head).substr(command.name.size())), ',')) {
      const std::size_t equals = property.find('=');
      command.properties[std::string(property.substr(0, equals))] =
          runner_unescaped(std::string(property.substr(equals + 1)), true);
    }
    commands.push_back(std::move(command));
  }
  return commands;
}

} // namespace cmutate::test
