// The tools that explain what a run would do.
#include "plugin/mcp/answers.hpp"
#include "plugin/mcp/child.hpp"
#include "plugin/mcp/tool.hpp"
#include "plugin/mcp/toolbox.hpp"

namespace cmutate::mcp {
namespace {

constexpr const char* as_a_job = " It is a job: if it is still `running`, go on with poll_job.";

Json subjects_summary(Json printed, const Json& arguments) {
  Json functions = Json::array();
  for (Json& subject : printed.at("subjects")) {
    for (Json& function : subject.at("functions")) {
      function["subject"] = subject.at("name");
      functions.push_back(std::move(function));
    }
    subject.erase("functions");
  }
  printed = abridged(std::move(printed), {.list_items = 100});
  printed["functions"] = page_of(functions, arguments);
  return printed;
}

Json tests_summary(const Json& printed, const Json& arguments) {
  Json summary = abridged({{"warnings", printed.at("warnings")}});
  summary["choices"] = page_of(printed.at("choices"), arguments);
  return summary;
}

/// The action of a tool that runs `command` on a scope.
auto scoped_job(Toolbox& toolbox, const char* command, auto summarise) {
  return [&toolbox, command, summarise](const ToolCall& call) {
    return toolbox.start_job(call, {command, "--wait"}, call.arguments.value("scope", Words()),
                             [summarise, arguments = call.arguments](const Json& printed) {
                               return summarise(printed, arguments);
                             });
  };
}

Tool explain_subjects(Toolbox& toolbox) {
  return {.name = "explain_subjects",
          .description =
              std::string("List what can be mutated: the subjects or CMake targets, and their functions "
                          "with the number of mutants in each. It runs no test. Use it to choose a scope.") +
              as_a_job,
          .parameters =
              joined({scope_parameters(), paging_parameters(50), {build_parameter(), wait_parameter(45)}}),
          .action = scoped_job(toolbox, "subjects", subjects_summary)};
}

Tool explain_tests(Toolbox& toolbox) {
  return {.name = "explain_tests",
          .description =
              std::string("Tell which tests are chosen for each function in scope, and by which rule. It "
                          "builds the project and runs the tests unmutated.") +
              as_a_job,
          .parameters = joined({scope_parameters(),
                                test_parameters(),
                                paging_parameters(50),
                                {build_parameter(), wait_parameter(45)}}),
          .action = scoped_job(toolbox, "tests", tests_summary)};
}

Tool explain_settings(Toolbox& toolbox) {
  return {.name = "explain_settings",
          .description =
              std::string("Tell each setting in force and where it was set (settings go in .cmutate.yml "
                          "at the source root), the project's folders and compilers, and the tools found.") +
              as_a_job,
          .parameters = {build_parameter(), wait_parameter(45)},
          .action = [&](const ToolCall& call) {
            return toolbox.start_job(call, {"doctor"}, {}, [](Json printed) {
              return abridged(std::move(printed), {.list_items = 100});
            });
          }};
}

Tool list_operators(const Toolbox& toolbox) {
  return {.name = "list_operators",
          .description =
              "List the kinds of edit that CMutate makes, each with its set (light or full) and an example.",
          .only_reads = true,
          .action = [&](const ToolCall& call) {
            return run_child({toolbox.program, "operator", "list", "--format=json"}, call.stop);
          }};
}

} // namespace

std::vector<Tool> explain_tools(Toolbox& toolbox) {
  return {explain_subjects(toolbox), explain_tests(toolbox), explain_settings(toolbox),
          list_operators(toolbox)};
}

} // namespace cmutate::mcp
