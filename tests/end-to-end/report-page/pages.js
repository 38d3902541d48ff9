// Has the real program write the pages.

const assert = require("node:assert/strict");
const { spawnSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { pathToFileURL } = require("node:url");

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "cmutate-page-"));
process.on("exit", () => fs.rmSync(scratch, { recursive: true, force: true }));

/** Exit code 1 is CMutate's for a missed threshold. */
function call(cwd, program, ...words) {
  const result = spawnSync(program, words, { cwd, encoding: "utf8", env: { ...process.env, XDG_CACHE_HOME: scratch } });
  assert.ok(result.status === 0 || (result.status === 1 && program !== "cmake"), `${program} failed: ${result.error ?? result.stderr}`);
}

const addressIn = (folder) => pathToFileURL(path.join(folder, "mutation-report.html")).href;

/** The report within a page. The tests take the gaps from there, whatever the rules that make them. */
function contentsOf(url) {
  const [, json] = fs.readFileSync(new URL(url), "utf8").split('id="report">');
  const report = JSON.parse(json.slice(0, json.indexOf("<")));
  const mutants = Object.values(report.files).flatMap((each) => each.mutants);
  return { url, files: report.files, gaps: report.cmutate.gaps, mutants };
}

/** Gives the page's address. */
function pageOf(report) {
  const folder = fs.mkdtempSync(path.join(scratch, "reports-"));
  fs.writeFileSync(path.join(folder, "mutation-report.json"), JSON.stringify(report));
  call(folder, process.env.CMUTATE_PROGRAM, "report", "--reports-dir", folder, "--reporters", "html");
  return addressIn(folder);
}

/** A copy of a page with these written tests. Their own file is in a format that only CMutate writes. */
function withWritten(url, written) {
  const folder = fs.mkdtempSync(path.join(scratch, "reports-"));
  const page = fs.readFileSync(new URL(url), "utf8").replace(/(id="summary">)([^<]*)/, (_, opening, json) => {
    const summary = JSON.parse(json);
    Object.assign(summary.written, written);
    return opening + JSON.stringify(summary).replaceAll("<", "\\u003c");
  });
  fs.writeFileSync(path.join(folder, "mutation-report.html"), page);
  return addressIn(folder);
}

/** A C library with one mutant in `sum` and one in `gap`. `run` takes the test's condition for passing. */
function tinyProject() {
  const source = fs.mkdtempSync(path.join(scratch, "calc-"));
  const build = `${source}-build`;
  const reports = `${source}-reports`;
  const write = (name, text) => fs.writeFileSync(path.join(source, name), `${text}\n`);
  write("CMakeLists.txt", `cmake_minimum_required(VERSION 3.20)
    project(calc C)
    enable_testing()
    add_library(calc calc.c)
    add_executable(checks tests/checks.c)
    target_link_libraries(checks calc)
    add_test(NAME checks COMMAND checks)`);
  write("calc.c", "int sum(int a, int b) { return a + b; }\nint gap(int a, int b) { return a - b; }");
  write(".cmutate.yml", "mutation: {operators: arithmetic}");
  fs.mkdirSync(path.join(source, "tests"));
  return {
    run(condition) {
      write("tests/checks.c", `int sum(int, int), gap(int, int);\nint main(void) { return !(${condition}); }`);
      if (!fs.existsSync(build)) call(source, "cmake", "-S", source, "-B", build, "-G", "Ninja");
      call(source, process.env.CMUTATE_PROGRAM, "run", "--build", build, "--reports-dir", reports);
      return addressIn(reports);
    },
  };
}

module.exports = { contentsOf, pageOf, tinyProject, withWritten };
