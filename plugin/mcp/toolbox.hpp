#pragma once

#include "plugin/mcp/jobs.hpp"

// CMutate's tools. Their names, arguments and answers are a public interface: add to them, but change none.
namespace cmutate::mcp {

using Words = std::vector<std::string>;

/// What the tools share. It must outlive them.
struct Toolbox {
  /// `cmutate` itself, which does the work.
  Path program;
  /// The project options that the server was started with.
  Words project_options;
  /// Finds the reports folder that such options lead to.
  std::function<Path(const Words& options)> locate_reports;
  Jobs jobs;

  /// For `run_child`: the command with its own options, then the server's, then the call's. Later options
  /// win.
  Words command_line(const Words& command, const Words& options, const Words& operands = {}) const;

  /// Starts a job of one such command line, whose result is what `summarise` makes of its output.
  Json start_job(const ToolCall& call, const Words& command, const Words& operands,
                 const std::function<Json(Json printed)>& summarise);
};

/// In the order in which clients list them.
std::vector<Tool> all_tools(Toolbox& toolbox);

/// Tells a language model how to use the tools together.
std::string tool_instructions();

std::vector<Tool> run_tools(Toolbox& toolbox);
std::vector<Tool> result_tools(Toolbox& toolbox);
std::vector<Tool> explain_tools(Toolbox& toolbox);

/// Adds `--progress-file` to a command line.
Words with_progress_file(Words command_line, const Path& progress_file);

/// What `cmutate show` says of a mutant, abridged.
Json shown_mutant(const Toolbox& toolbox, const Json& arguments, const std::stop_token& stop);

Parameter build_parameter();
Parameter id_parameter();
/// `scope`, `subjects` and `operators`.
std::vector<Parameter> scope_parameters();
/// `tests` and `exclude_tests`.
std::vector<Parameter> test_parameters();
std::vector<Parameter> joined(const std::vector<std::vector<Parameter>>& groups);

} // namespace cmutate::mcp
