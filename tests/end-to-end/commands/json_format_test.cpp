#include "engine/os/linux/tool.hpp"
#include "engine/support/text.hpp"
#include "plugin/cli/command.hpp"
#include "tests/end-to-end/support/tiny_project.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <set>

namespace cmutate::test {
namespace {

struct JsonCall {
  std::string command;
  /// `ID` stands for a survivor's id.
  Words arguments;
  /// One that the document must have.
  std::string member;
};

/// In an order in which each finds what it needs, after a first run.
const std::vector<JsonCall> json_calls = {
    {"run", {"-v", "--reporters=terminal,json,github"}, "survivors"},
    {"run", {"--dry-run"}, "mutants"},
    {"run", {"--help"}, "help"},
    {"gaps", {}, "gaps"},
    {"write-tests", {"ID", "--time-budget=1s"}, "scores"},
    {"show", {"ID"}, "verdict"},
    {"show", {"ID", "--patch"}, "patch"},
    {"try", {"ID"}, "noticed"},
    {"try", {"ID", "--", "echo", "not JSON"}, "exitCode"},
    {"verify", {"ID"}, "agree"},
    {"subjects", {}, "subjects"},
    {"tests", {}, "choices"},
    {"operator list", {}, "operators"},
    {"report", {}, "score"},
    {"history list", {}, "runs"},
    {"history show", {}, "mutants"},
    {"compare", {"previous", "last"}, "stillAlive"},
    {"history gc", {}, "removed"},
    {"run", {"--shard=1/1", "--reports-dir=../shard"}, "score"},
    {"merge", {"../shard"}, "score"},
    {"init", {"--config-file=new.yml"}, "file"},
    {"enable", {}, "buildRoot"},
    {"doctor", {}, "settings"},
    {"clean", {}, "removed"},
    {"completion", {"bash"}, "script"},
    {"version", {}, "version"},
};

/// The standard output of the first is a protocol. The second is not for use by hand, and prints no data.
const std::set<std::string> exempt_from_json = {"mcp", "slurm-task"};

ProcessResult call_for_json(const ScratchProject& project, const std::string& command,
                            const Words& arguments) {
  Words words = {cmutate_program()};
  for (const std::string_view word : split(command, ' ')) words.emplace_back(word);
  words.insert(words.end(), {"--format", "json"});
  words.insert(words.end(), arguments.begin(), arguments.end());
  return run_tool({words,
                   project.source(),
                   {{"XDG_CACHE_HOME", project.root() / "cache"}, {"GITHUB_STEP_SUMMARY", std::nullopt}}},
                  {.errors_apart = true});
}

/// Null unless all of standard output is one document.
nlohmann::json sole_document(const ProcessResult& result) {
  return nlohmann::json::accept(result.output) ? nlohmann::json::parse(result.output) : nlohmann::json();
}

TEST(FormatJson, TheTableCoversEveryCommand) {
  for (const CliCommand& command : all_commands())
    EXPECT_TRUE(exempt_from_json.contains(command.name) ||
                std::ranges::count(json_calls, command.name, &JsonCall::command) > 0)
        << "add `" << command.name << "` to json_calls";
}

TEST(FormatJson, EveryCommandPrintsOneDocumentAndNothingElse) {
  const TinyProject project;
  project.add_test("t");
  const nlohmann::json first =
      sole_document(call_for_json(project, "run", {})); // it also configures the project
  const std::string id = first.at("survivors").at(0).at("id");
  for (auto [command, arguments, member] : json_calls) {
    std::ranges::replace(arguments, "ID", id);
    const ProcessResult result = call_for_json(project, command, arguments);
    EXPECT_TRUE(sole_document(result).contains(member)) << command << " printed:\n"
                                                        << result.output << result.errors;
  }
}

TEST(FormatJson, EveryCommandsErrorsAreOneDocumentToo) {
  const TinyProject project;
  for (const CliCommand& command : all_commands()) {
    if (exempt_from_json.contains(command.name)) continue;
    // The first is refused as it is read, the second only once the command is at work.
    Words missing_build(command.operands.least, "1");
    missing_build.emplace_back("--build=CMakeLists.txt/missing");
    for (const Words& arguments : {Words{"--no-such-option"}, missing_build}) {
      const ProcessResult result = call_for_json(project, command.name, arguments);
      EXPECT_EQ(result.code, 2) << command.name;
      EXPECT_TRUE(sole_document(result).contains("/error/cause"_json_pointer))
          << command.name << " printed:\n"
          << result.output;
    }
  }
}

} // namespace
} // namespace cmutate::test
