#include "engine/support/installation.hpp"
#include "plugin/cli/invocation.hpp"
#include "plugin/cli/output.hpp"
#include "plugin/mcp/input.hpp"
#include "plugin/mcp/server.hpp"
#include "plugin/mcp/toolbox.hpp"

#include <csignal>

namespace cmutate {
namespace {

/// How long to go on answering, for a client that closes the input right after its last request.
constexpr std::chrono::seconds time_for_last_answers{1};

mcp::Words given_project_options(const Invocation& invocation) {
  mcp::Words words;
  for (const Option& option : project_options())
    for (const std::string& value : invocation.values(option.name()))
      words.insert(words.end(), {option.name(), value});
  return words;
}

int serve_mcp(Invocation& invocation) {
  const auto locate_reports = [&](const mcp::Words& options) {
    const CliCommand command{.name = "mcp", .option_groups = {project_options()}};
    return Invocation(parse_arguments(command, options), invocation.observer())
        .reports_settings()
        .reports_dir;
  };
  std::signal(SIGPIPE, SIG_IGN); // a client that leaves must not keep a run from saving its results
  mcp::Toolbox toolbox{own_program(), given_project_options(invocation), locate_reports};
  mcp::Server server(all_tools(toolbox), mcp::tool_instructions(), write_standard_output);
  mcp::for_each_line(STDIN_FILENO, mcp::Server::longest_message,
                     [&](std::string_view line) { server.receive(line); });
  server.finish(time_for_last_answers);
  return 0;
}

} // namespace

CliCommand mcp_command() {
  return {.name = "mcp",
          .summary = "Serve coding agents by the Model Context Protocol, on standard input and output",
          .option_groups = {project_options()},
          .action = serve_mcp,
          .examples = {"cmutate mcp", "cmutate mcp -B /home/me/shop/build"},
          .details = "An agent's client starts it. Its tools start, follow and cancel runs, list survivors, "
                     "and retest them. The options apply to every tool."};
}

} // namespace cmutate
