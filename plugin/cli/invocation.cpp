#include "plugin/cli/invocation.hpp"

#include "engine/report/progress_writer.hpp"
#include "engine/support/error.hpp"
#include "plugin/cli/output.hpp"

#include <fmt/core.h>

#include <charconv>
#include <unistd.h>

namespace cmutate {
namespace {

Arguments arguments_of_subject(const Subject& subject) {
  const CliCommand run{
      .name = "run", .operands = {.most = Operands::unlimited}, .option_groups = {setting_options()}};
  return parse_arguments(run, subject.arguments);
}

} // namespace

Invocation::Invocation(Arguments arguments, Console& console)
    : arguments_(std::move(arguments)), console_(console), style_(TerminalStyle::of(STDOUT_FILENO)) {
  const std::string format = value("--format").value_or("text");
  if (format != "text" && format != "json")
    throw Error(fmt::format("--format cannot be \"{}\"", format), "It must be text or json.");
  apply_output_options(arguments_.options);
  if (const std::optional<std::string> file = value("--progress-file"))
    console_.relay_to(std::make_unique<ProgressWriter>(*file));
  with_command_line(LayeredSettings({})); // refuses a bad value before any slow work begins
}

std::vector<std::string> Invocation::values(std::string_view option) const {
  const auto found = arguments_.options.find(option);
  return found == arguments_.options.end() ? std::vector<std::string>{} : found->second;
}

std::optional<std::string> Invocation::value(std::string_view option) const {
  const std::vector<std::string> all = values(option);
  return all.empty() ? std::nullopt : std::optional(all.back());
}

std::optional<std::size_t> Invocation::count(std::string_view option) const {
  const std::optional<std::string> text = value(option);
  if (!text) return std::nullopt;
  std::size_t number = 0;
  const char* end = text->data() + text->size();
  if (std::from_chars(text->data(), end, number).ptr != end || number == 0)
    throw Error(fmt::format("{} cannot be \"{}\"", option, *text), "It must be a whole number from 1.");
  return number;
}

BuildRequest Invocation::build_request() const {
  return {.build_dir = value("--build"),
          .preset = value("--preset").value_or(""),
          .build_preset = value("--build-preset").value_or(""),
          .test_preset = value("--test-preset").value_or(""),
          .definitions = values("-D"),
          .configuration = value("--config").value_or(""),
          .test_commands = values("--test-command")};
}

Settings Invocation::settings(const Project& project, const Subject& subject) {
  LayeredSettings subject_layers = file_layers({project.source_root, project.build_root});
  Arguments arguments;
  try {
    arguments = arguments_of_subject(subject);
    subject_layers.apply_options(arguments.settings, project.source_root, "subject " + subject.name);
  } catch (const Error& error) {
    throw Error(fmt::format("in cmutate_add_subject({}): {}", subject.name, error.what()), error.cure());
  }
  Settings result = with_command_line(std::move(subject_layers)).settings();
  result.scope.selectors = arguments.operands;
  return result;
}

void Invocation::take_output_options(const Subject& subject) {
  apply_output_options(arguments_of_subject(subject).options);
  apply_output_options(arguments_.options);
}

BuildLocation Invocation::reports_location() const {
  if (has("--reports-dir") && !names_build()) return {fs::current_path(), {}};
  return locate_build(build_request());
}

LayeredSettings Invocation::layers(const BuildLocation& location) {
  return with_command_line(file_layers(location));
}

Path Invocation::settings_file(const Path& source_root) const {
  const std::optional<std::string> given = value("--config-file");
  return given ? normal_path(*given) : settings_file_in(source_root);
}

void Invocation::print(std::string_view text) {
  console_.end_activity();
  write_standard_output(text);
}

void Invocation::print_json(const nlohmann::ordered_json& document) {
  print(json_text(document));
}

void Invocation::apply_output_options(const GivenOptions& options) {
  if (options.contains("--quiet")) console_.set_verbosity(Verbosity::quiet);
  if (options.contains("--verbose")) console_.set_verbosity(Verbosity::verbose);
  if (options.contains("--no-progress")) console_.hide_progress();
}

LayeredSettings Invocation::file_layers(const BuildLocation& location) {
  if (file_layers_) return *file_layers_;
  LayeredSettings read(location.build_root);
  const Path file = settings_file(location.source_root);
  if (has("--config-file") || fs::exists(fs::symlink_status(file)))
    read.apply_file(file, location.source_root, console_);
  return file_layers_.emplace(std::move(read));
}

LayeredSettings Invocation::with_command_line(LayeredSettings lower) const {
  lower.apply_options(arguments_.settings, fs::current_path(), "command line");
  return lower;
}

} // namespace cmutate
