// Usage: node scenarios.js SCENARIO SERVER_COMMAND...   (in the project's sources)
"use strict";
const assert = require("node:assert/strict");
const { spawn } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const { setTimeout: sleep } = require("node:timers/promises");
const { Client } = require("@modelcontextprotocol/sdk/client/index.js");
const { StdioClientTransport } = require("@modelcontextprotocol/sdk/client/stdio.js");

const [scenario, command, ...args] = process.argv.slice(2);
const hold = "../signals/hold";
const held = "../signals/held";
const patientRun = { workers: 1, timeout: 500 };

class Agent {
  static async connect() {
    const agent = new Agent();
    agent.client = new Client({ name: "scenarios", version: "1" });
    agent.client.onerror = (error) => assert.fail(error); // as for output that is no message
    await agent.client.connect(new StdioClientTransport({ command, args, env: process.env }));
    return agent;
  }

  async call(name, given = {}, options = {}) {
    const result = await this.client.callTool({ name, arguments: given }, undefined, options);
    assert.equal(result.isError, false, result.content[0].text);
    return result.structuredContent;
  }

  async refusal(name, given) {
    const result = await this.client.callTool({ name, arguments: given });
    assert.equal(result.isError, true, result.content[0].text);
    return result.structuredContent.error.cause;
  }

  async resultOf(name, given) {
    let status = await this.call(name, given);
    while (status.state === "running") status = await this.call("poll_job", { job: status.job });
    assert.equal(status.state, "finished");
    return status.result;
  }
}

async function eventually(condition) {
  while (!(await condition())) await sleep(20);
}

function readOrEmpty(read) {
  try {
    return read();
  } catch {
    return [];
  }
}

function withDescendants(pid) {
  const children = readOrEmpty(() => fs.readdirSync(`/proc/${pid}/task`)).flatMap((thread) =>
    readOrEmpty(() => fs.readFileSync(`/proc/${pid}/task/${thread}/children`, "utf8").split(" ").filter(Boolean)));
  return [pid, ...children.flatMap(withDescendants)];
}

// An orphan that has ended stays in /proc, without a command line, until it is reaped.
const runs = (pid) => readOrEmpty(() => fs.readFileSync(`/proc/${pid}/cmdline`)).length > 0;
const functionsOf = (page) => page.items.map((item) => item.function);

async function explain(agent) {
  const subjects = await agent.resultOf("explain_subjects", { limit: 2 });
  assert.deepEqual(subjects.subjects, [{ name: "calc", declared: false, mutants: 3 }]);
  assert.deepEqual(subjects.functions.items.map((item) => item.name), ["sum", "gap"]);
  assert.equal(subjects.functions.nextOffset, 2);
  const { choices } = await agent.resultOf("explain_tests", { scope: ["gap"] });
  assert.deepEqual(choices.items.map((item) => item.tests), [["checks"]]);
  const { settings } = await agent.resultOf("explain_settings", {});
  assert.match(settings.find((each) => each.name === "mutation.operators").origin, /\.cmutate\.yml:1/);
  const { operators } = await agent.call("list_operators");
  assert.ok(operators.some((each) => each.name === "arithmetic"));
}

async function loop() {
  const agent = await Agent.connect();
  const { tools } = await agent.client.listTools();
  assert.deepEqual(tools.map((tool) => tool.name), [
    "start_run", "poll_job", "cancel_job", "retest_mutant", "write_tests", "list_gaps", "list_survivors", "show_mutant",
    "compare_runs", "list_runs", "explain_subjects", "explain_tests", "explain_settings", "list_operators"]);
  assert.match(await agent.refusal("list_survivors", {}), /not a CMake build folder/);

  const run = await agent.resultOf("start_run", {});
  assert.equal(run.score.ms, 50);
  assert.equal(run.missedThresholds.length, 1);
  const all = await agent.call("list_survivors", { include_uncovered: true });
  assert.deepEqual(functionsOf(all.survivors), ["gap", "unused"]);
  const gaps = (await agent.call("list_gaps", { file: "src" })).gaps.items;
  assert.deepEqual(gaps.flatMap((gap) => gap.mutants).sort(), all.survivors.items.map((each) => each.id).sort());
  const [survivor] = (await agent.call("list_survivors", { detail: "full", file: "src" })).survivors.items;
  assert.match(survivor.patch, /^\+int gap.*a \+ b/m);
  assert.equal(survivor.suggestion.framework, "C");
  assert.deepEqual((await agent.call("show_mutant", { id: survivor.id.slice(0, 6) })).coveredBy, ["checks"]);
  await explain(agent);

  const checks = fs.readFileSync("tests/checks.c", "utf8");
  const written = await agent.resultOf("write_tests", { ids: [survivor.id.slice(0, 6)], time_budget: "1s" });
  assert.deepEqual(written.gaps.map((gap) => gap.id), [survivor.id]);
  assert.deepEqual([written.scores.now.ms, written.applied], [50, false]);
  assert.equal(fs.readFileSync("tests/checks.c", "utf8"), checks);
  assert.match(await agent.refusal("write_tests", { scope: ["--apply"], wait_seconds: 50 }), /no mutant in '--apply'/);

  assert.match(await agent.refusal("show_mutant", { id: "--help" }), /--help/);
  assert.match(await agent.refusal("start_run", { scope: ["--dry-run"], wait_seconds: 50 }), /--dry-run/);
  assert.match(await agent.refusal("list_survivors", { build_dir: "--patch" }), /--patch is not a CMake build/);

  fs.writeFileSync("tests/exact.c", "int gap(int, int);\nint main(void) { return gap(5, 3) != 2; }\n");
  fs.appendFileSync("CMakeLists.txt", "add_executable(exact tests/exact.c)\ntarget_link_libraries(exact calc)\n" +
                                      "add_test(NAME exact COMMAND exact)\n");
  const retested = await agent.resultOf("retest_mutant", { id: survivor.id });
  assert.deepEqual([retested.verdict, retested.killedBy], ["killed", ["exact"]]);
  assert.deepEqual(functionsOf((await agent.call("compare_runs")).newlyKilled), ["gap"]);
  assert.deepEqual((await agent.call("list_runs")).runs.items.map((each) => each.run), [2, 1]);
  assert.equal((await agent.call("list_survivors")).survivors.total, 0);
  await agent.client.close();
}

async function cancel() {
  const agent = await Agent.connect();
  const { job } = await agent.call("start_run", patientRun);
  await eventually(() => fs.existsSync(held));
  assert.deepEqual((await agent.call("poll_job", { job, wait_seconds: 0 })).progress,
                   { activity: "Running mutants", done: 1, total: 3, verdicts: { killed: 1 } });

  // A poll tells of progress and holds up no ping; to give it up leaves the run alone.
  const impatience = new AbortController();
  let poll;
  const told = await new Promise((onprogress) => {
    poll = agent.call("poll_job", { job }, { signal: impatience.signal, onprogress });
  });
  assert.equal(told.message, "Running mutants 1/3");
  await agent.client.ping();
  impatience.abort();
  await assert.rejects(poll);

  const second = await agent.call("start_run", patientRun);
  await eventually(async () =>
    /waiting/.test((await agent.call("poll_job", { job: second.job, wait_seconds: 0.1 })).progress.note));
  assert.equal((await agent.call("cancel_job", { job: second.job })).state, "cancelled");
  assert.equal((await agent.call("poll_job", { job, wait_seconds: 0 })).state, "running");

  assert.equal((await agent.call("cancel_job", { job })).state, "cancelled");
  const { verdicts } = (await agent.call("list_survivors")).score;
  assert.deepEqual([verdicts.killed, verdicts.pending], [1, 2]);
  fs.rmSync(hold);
  assert.ok((await agent.resultOf("start_run", patientRun)).reused >= 1);
  await agent.client.close();
}

// Without the SDK, which knows only the old style and sends signals of its own.
async function endings() {
  const _meta = { "io.modelcontextprotocol/protocolVersion": "2026-07-28", "io.modelcontextprotocol/clientCapabilities": {} };
  const params = { name: "start_run", arguments: { ...patientRun, wait_seconds: 50 }, _meta };
  for (const [end, status] of [[(server) => server.stdin.end(), [0, null]],
                               [(server) => server.kill("SIGTERM"), [143, null]],
                               [(server) => server.kill("SIGKILL"), [null, "SIGKILL"]]]) {
    fs.rmSync(held, { force: true });
    const server = spawn(command, args, { stdio: ["pipe", "ignore", "inherit"] });
    server.stdin.write(JSON.stringify({ jsonrpc: "2.0", id: 0, method: "tools/call", params }) + "\r\n");
    await eventually(() => fs.existsSync(held));
    const processes = withDescendants(server.pid);
    assert.ok(processes.length >= 5, "the server, a run, a test and their supervisors");
    end(server);
    assert.deepEqual(await once(server, "exit"), status);
    await eventually(() => !processes.some(runs));
  }
}

({ loop, cancel, endings })[scenario]().catch((error) => {
  console.error(error);
  process.exit(1);
});
