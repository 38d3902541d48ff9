// The tools that run mutants or write tests, and those that follow a job.
#include "engine/model/settings.hpp"
#include "plugin/mcp/answers.hpp"
#include "plugin/mcp/child.hpp"
#include "plugin/mcp/tool.hpp"
#include "plugin/mcp/toolbox.hpp"

namespace cmutate::mcp {
namespace {

/// `--wait` queues jobs at the lock. The reporters override the settings: the other tools need the JSON
/// report, and an agent's runs should not be uploaded to a dashboard.
Words run_words() {
  return {"run", "--wait", "--reporters=json,html"};
}

Json run_summary(Json printed) {
  Json summary =
      abridged({{"gaps", std::move(printed.at("gaps"))}, {"survivors", std::move(printed.at("survivors"))}},
               {.text_bytes = 300, .list_items = 10});
  for (const char* key : {"project", "scope", "score", "reused", "subjects", "warnings", "missedThresholds",
                          "reports", "exitCode"})
    summary.update(abridged({{key, printed.at(key)}}));
  return summary;
}

Parameter force_parameter() {
  return flag("force", "Reuse no verdict of an earlier run", "--force");
}

Parameter job_parameter() {
  return required(integer("job", 1, INT32_MAX, "The job's number, from the answer that started it"));
}

std::vector<Parameter> run_parameters() {
  return {
      text("since",
           "Only the code changed since the merge base with this git revision, and what changed tests now "
           "miss",
           "--since"),
      texts("mutants", "Only the mutants with these ids, as to retest several at once", "--mutant"),
      text("survivors_from", "Only the survivors of this report file or reports folder", "--survivors-from"),
      number("sample", 0.001, 1, "Only this share of each function's mutants", "--sample"),
      integer("fail_fast", 1, INT32_MAX, "Stop after this many new survivors", "--fail-fast"),
      text("time_budget", "Stop after this time, such as 90s or 10m", "--time-budget"),
      integer("workers", 1, most_jobs, "How many mutants run at once; by default one for each CPU", "--jobs"),
      number("timeout", 0.001, 86'400, "Seconds for each mutant, in place of the measured limit",
             "--timeout"),
      number("min_score", 0, 100, "The percentage of covered mutants that must be killed", "--min-score"),
      flag("confirm_survivors", "Confirm each survivor by itself, never in a group", "--confirm-survivors"),
      force_parameter(),
      build_parameter(),
      wait_parameter(0)};
}

Tool start_run(Toolbox& toolbox) {
  return {
      .name = "start_run",
      .description =
          "Start a mutation run as a job, which may take minutes: follow it with poll_job. It builds a copy "
          "of the project and runs the tests against each mutant in scope; verdicts that still hold are "
          "reused. The result has the scores in percent (ms: killed of the mutants that tests run; msi: of "
          "all), warnings, and the first gaps and survivors. It merges into the report that list_gaps reads.",
      .parameters = joined({scope_parameters(), test_parameters(), run_parameters()}),
      .action = [&](const ToolCall& call) {
        return toolbox.start_job(call, run_words(), call.arguments.value("scope", Words()), run_summary);
      }};
}

Tool poll_job(Toolbox& toolbox) {
  return {.name = "poll_job",
          .description =
              "Wait for a job and tell its state: `running` with its progress (activity, steps done "
              "and total, verdicts so far), `finished` with its result, `failed` with its error, or "
              "`cancelled`. It answers as soon as the job ends.",
          .parameters = {job_parameter(), wait_parameter(30)},
          .only_reads = true,
          .action = [&](const ToolCall& call) {
            return toolbox.jobs.find(call.arguments.at("job"))->await(call);
          }};
}

Tool cancel_job(Toolbox& toolbox) {
  return {.name = "cancel_job",
          .description =
              "Stop a job, and answer as poll_job does. A run saves the verdicts that it has; the rest "
              "are `pending`, and the next run goes on from there.",
          .parameters = {job_parameter(), wait_parameter(45)},
          .action = [&](const ToolCall& call) {
            const std::shared_ptr<Job> job = toolbox.jobs.find(call.arguments.at("job"));
            job->cancel();
            return job->await(call);
          }};
}

Json start_retest(Toolbox& toolbox, const ToolCall& call) {
  Words command = run_words();
  command.push_back("--mutant=" + call.arguments.at("id").get<std::string>());
  return toolbox.jobs.start(
      call, [&toolbox, arguments = call.arguments, words = toolbox.command_line(command, call.options)](
                const std::stop_token& stop, const Path& progress_file) {
        const Json run = run_child(with_progress_file(words, progress_file), stop);
        Json mutant = shown_mutant(toolbox, arguments, stop);
        mutant.update(abridged({{"warnings", run.at("warnings")}}));
        return mutant;
      });
}

Tool retest_mutant(Toolbox& toolbox) {
  return {
      .name = "retest_mutant",
      .description =
          "Run one mutant against the tests as they are now, after you added or changed one. It builds what "
          "changed. It is a job: if it is still `running`, go on with poll_job. The result is as from "
          "show_mutant, with the new verdict. Read its warnings: a test that fails on the real code kills "
          "nothing. Other verdicts that the change may affect become `pending` until the next start_run.",
      .parameters = joined(
          {{id_parameter()}, test_parameters(), {force_parameter(), build_parameter(), wait_parameter(45)}}),
      .action = [&](const ToolCall& call) { return start_retest(toolbox, call); }};
}

Json writing_summary(Json printed) {
  return abridged(std::move(printed), {.text_bytes = 4000, .list_items = 10});
}

Tool write_tests(Toolbox& toolbox) {
  const std::vector<Parameter> own = {
      texts("scope", "Only the gaps in these files, folders, lines, globs, functions or classes"),
      texts("ids", "Only the gaps of the mutants with these ids, or unique prefixes, and those in `scope`"),
      text("time_budget", "Stop after this time, by default 2m; the next call goes on from there",
           "--time-budget")};
  return {
      .name = "write_tests",
      .description =
          "Search for tests that close the gaps of the stored report, best first. Each passes on the real "
          "code and fails on a mutant. It is a job: if it is still `running`, go on with poll_job. It "
          "changes "
          "no source: the result names a `patch` and its `applyCommand`, and has the first tests and gaps, "
          "and `possibleBugs`, which crash the real code. A test records what the code does today, so "
          "check that this is right, and have a person agree.",
      .parameters = joined({own, test_parameters(), {build_parameter(), wait_parameter(45)}}),
      .action = [&](const ToolCall& call) {
        Words operands = call.arguments.value("scope", Words());
        for (const std::string& id : call.arguments.value("ids", Words())) operands.push_back(id);
        return toolbox.start_job(call, {"write-tests", "--wait"}, operands, writing_summary);
      }};
}

} // namespace

std::vector<Tool> run_tools(Toolbox& toolbox) {
  return {start_run(toolbox), poll_job(toolbox), cancel_job(toolbox), retest_mutant(toolbox),
          write_tests(toolbox)};
}

} // namespace cmutate::mcp
