// Each test sets up a project, and lets a scenario of `client/scenarios.js` act on it as an agent would.
#include "engine/os/linux/tool.hpp"
#include "engine/store/result_store.hpp"
#include "engine/support/installation.hpp"
#include "tests/end-to-end/support/tiny_project.hpp"

#include <gmock/gmock.h>

namespace cmutate::test {
namespace {

void play(const std::string& scenario, const ScratchProject& project) {
  Command command =
      cmutate_call(project, {"mcp"}, {{"NODE_PATH", installation_prefix() / "npm-mcp-client/node_modules"}});
  command.arguments.insert(command.arguments.begin(),
                           {"node", repository_path("tests/end-to-end/mcp/client/scenarios.js"), scenario});
  const ProcessResult result = run_tool(command, {.timeout = 600});
  EXPECT_TRUE(result.succeeded()) << describe_ending(result) << "\n" << result.output;
}

/// While the file `signals/hold` exists, a mutant of `gap` makes its test write `signals/held` and hang.
class HoldingProject : public TinyProject {
public:
  HoldingProject() {
    const std::string signals = root() / "signals";
    write_file(signals + "/hold", "");
    add_settings(writable_setting(signals));
    add_test("checks", "#define SIGNALS \"" + signals + R"("
int main(void) {
  if (gap(2, 1) == 3 && access(SIGNALS "/hold", F_OK) == 0 && creat(SIGNALS "/held", 0600) >= 0) pause();
  return sum(2, 3) != 5;
})");
  }
};

TEST(McpClient, AnAgentFindsASurvivorAndKillsItWithANewTest) {
  const TinyProject project;
  project.add_test("checks");
  play("loop", project);
  EXPECT_EQ(verdicts_by_function(load_results(reports_of(project)))["gap"], "killed");
}

TEST(McpClient, ACancelledRunKeepsItsVerdictsAndTheNextGoesOn) {
  const HoldingProject project;
  play("cancel", project);
  EXPECT_EQ(verdicts_by_function(load_results(reports_of(project))), usual_verdicts);
}

TEST(McpClient, NoProcessOutlivesTheServer) {
  const HoldingProject project;
  play("endings", project);
}

} // namespace
} // namespace cmutate::test
