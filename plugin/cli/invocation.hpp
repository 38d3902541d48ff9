#pragma once

#include "adapters/cmake/cmake_project.hpp"
#include "engine/report/console.hpp"
#include "plugin/cli/command_line.hpp"
#include "plugin/settings/layered_settings.hpp"

#include <nlohmann/json_fwd.hpp>

#include <optional>

namespace cmutate {

/// One call of a command: what it was given, and where it prints.
class Invocation {
public:
  Invocation(Arguments arguments, Console& console);

  const std::vector<std::string>& operands() const { return arguments_.operands; }
  /// Options go by their long names, such as "--build".
  bool has(std::string_view option) const { return arguments_.options.contains(option); }
  std::vector<std::string> values(std::string_view option) const;
  /// The option's value. If it is given more than once, the last counts.
  std::optional<std::string> value(std::string_view option) const;
  /// The option's value, which must be a whole number of at least 1.
  std::optional<std::size_t> count(std::string_view option) const;

  /// For `locate_build` and `open_cmake_project`.
  BuildRequest build_request() const;
  /// Whether the command line says which build folder it means, by its path or by a preset.
  bool names_build() const { return has("--build") || build_request().names_preset(); }

  /// The defaults, then the settings file, then the command line. Operands are left to the command.
  Settings settings(const BuildLocation& location) { return layers(location).settings(); }
  Settings settings(const Project& project) {
    return settings(BuildLocation{project.source_root, project.build_root});
  }
  /// A subject's settings: its own arguments override the file, and the command line overrides them.
  Settings settings(const Project& project, const Subject& subject);
  /// For a run of this subject alone: applies its `-q`, `-v` and `--no-progress`, unless the command line
  /// overrides them.
  void take_output_options(const Subject& subject);
  /// For a command that needs only the reports folder: with `--reports-dir` there need be no build folder.
  BuildLocation reports_location() const;
  Settings reports_settings() { return settings(reports_location()); }
  LayeredSettings layers(const BuildLocation& location);
  /// The path of the settings file, which need not exist.
  Path settings_file(const Path& source_root) const;

  /// Progress, notes and warnings, on the error stream.
  Console& observer() { return console_; }
  bool quiet() const { return console_.verbosity() == Verbosity::quiet; }
  bool verbose() const { return console_.verbosity() == Verbosity::verbose; }
  bool json() const { return value("--format") == "json"; }
  /// The colours and width of standard output.
  const TerminalStyle& style() const { return style_; }
  /// Writes to standard output, unchanged: pass users' text through `printable` first.
  void print(std::string_view text);
  void print_json(const nlohmann::ordered_json& document);

private:
  void apply_output_options(const GivenOptions& options);
  LayeredSettings file_layers(const BuildLocation& location);
  LayeredSettings with_command_line(LayeredSettings lower) const;

  Arguments arguments_;
  Console& console_;
  TerminalStyle style_;
  /// The parsed settings file, kept so that its warnings are given only once.
  std::optional<LayeredSettings> file_layers_;
};

} // namespace cmutate
