// Hands the report to the viewer, and fills the summary above it.

const report = JSON.parse(byId("report").textContent);
const summary = JSON.parse(byId("summary").textContent);
const run = report.cmutate;
fitToViewer(report);
teachViewerC();
const files = new Map(Object.entries(report.files));
const sourceAddress = addressesIn("mutant", [...files.keys()]);

const verdictInks = { killed: "good", timeout: "good", survived: "poor", "no-coverage": "fair", unresolved: "fair" };

function inkOf(score, thresholds) {
  if (score === null) return "muted";
  if (score < thresholds.low) return "poor";
  return score < thresholds.high ? "fair" : "good";
}

function meter(score, minimum) {
  const mark = minimum > 0 ? [html("i", { style: `left: ${minimum}%`, title: `Minimum: ${minimum}%` })] : [];
  return html("div", { class: "meter" }, html("div", { style: `width: ${score ?? 0}%` }), ...mark);
}

function showTitle() {
  byId("project").textContent = run.project;
  const scope = run.scope.length > 0 && `Scope: ${run.scope.join(" ")}`;
  byId("about").textContent =
    [`${counted(run.score.mutants, "mutant")} in ${counted(files.size, "file")}`, run.configuration, scope].filter(Boolean).join(" · ");
  for (const verdict of new Set([...Object.keys(verdictInks), ...Object.keys(run.score.verdicts)])) {
    const count = run.score.verdicts[verdict];
    if (count === 0) continue;
    const ink = verdictInks[verdict] ?? "muted";
    byId("verdict-bar").append(html("div", { class: ink, style: `flex: ${count}` }));
    byId("counts").append(html("span", { class: ink }, `${figure(count)} ${verdict}`), " ");
  }
}

function showScore(id, minimum, explanation) {
  const card = byId(id);
  card.classList.add(inkOf(run.score[id], run.thresholds));
  card.querySelector("output").textContent = percent(run.score[id]);
  card.querySelector(".meter").replaceWith(meter(run.score[id], minimum));
  card.querySelector("p").textContent = explanation;
}

function showScores() {
  const { killed, timeout, survived, unresolved, "no-coverage": uncovered } = run.score.verdicts;
  const detectedOf = (others) => `${figure(killed + timeout)} of ${figure(killed + timeout + others)}`;
  showScore("ms", run.thresholds.low, `${detectedOf(survived)} that tests reach`);
  showScore("msi", run.thresholds.msi, `${detectedOf(survived + uncovered + unresolved)} with the uncovered`);
}

function showNotices(id, ink, texts) {
  for (const text of texts) byId(id).append(html("li", { class: ink }, text));
}

const figureCell = (text, kinds = "") => html("td", { class: `figure ${kinds}` }, text);

function showSubjects() {
  if (run.subjects.length === 0) return;
  const pathsOf = new Map(run.subjects.map(({ name }) => [name, new Set()]));
  for (const [path, file] of files)
    for (const mutant of file.mutants) for (const name of mutant.subjects) pathsOf.get(name)?.add(path);
  showPaged(byId("subjects"), run.subjects, ({ name, score, thresholds }) =>
    html("tr", {},
      html("td", {}, viewerLink(sourceAddress(...pathsOf.get(name)), name)),
      figureCell(figure(score.mutants), "wide"),
      figureCell(figure(score.verdicts.survived), "wide"),
      html("td", { class: `bar ${inkOf(score.ms, thresholds)}` }, meter(score.ms, thresholds.low)),
      figureCell(percent(score.ms), inkOf(score.ms, thresholds)),
      figureCell(percent(score.msi), inkOf(score.msi, thresholds))));
}

/** The mutant's line, with the old code and the new side by side. */
function editLine(source, { location: { start, end }, replacement }) {
  const longest = 48;
  const squeezed = (code) => code.replace(/\s+/g, " ");
  const headOf = (code) => (code.length > longest ? `${code.slice(0, longest)}…` : code);
  const tailOf = (code) => (code.length > longest ? `…${code.slice(-longest)}` : code);
  const lines = source.split("\n", end.line).slice(start.line - 1);
  const after = lines.at(-1).slice(end.column - 1);
  const upToEnd = [...lines.slice(0, -1), lines.at(-1).slice(0, end.column - 1)].join("\n");
  const part = (tag, ink, code) => (code === "" ? "" : html(tag, { class: ink }, headOf(squeezed(code))));
  return html("code", {},
    tailOf(squeezed(upToEnd.slice(0, start.column - 1))),
    part("del", "poor", upToEnd.slice(start.column - 1)),
    part("ins", "good", replacement),
    headOf(squeezed(after)));
}

function placeLine(path, mutant) {
  const link = mutantLink(sourceAddress(path), `${path}:${mutant.location.start.line}`, mutant.id);
  return html("div", {}, link, " ", html("code", {}, mutant.function));
}

function survivorRow({ path, mutant }) {
  const advice = [mutant.verdict !== "survived" && "No test reaches it.", mutant.hint].filter(Boolean).join(" ");
  return html("li", {}, placeLine(path, mutant), editLine(files.get(path).source, mutant),
    html("p", {}, ...advice.split("`").map((piece, index) => (index % 2 === 1 ? html("code", {}, piece) : piece))));
}

/** Lists all live mutants, or only the new ones if the run is compared to another. */
function showSurvivors() {
  const card = byId("survivors");
  const isListed = (mutant) => (run.comparedTo ? mutant.isNew : mutant.verdict === "survived");
  const listed = [...files].flatMap(([path, file]) => file.mutants.filter(isListed).map((mutant) => ({ path, mutant })));
  if (run.comparedTo) {
    card.querySelector(".name").textContent = "New survivors";
    card.querySelector(".note").textContent = listed.length > 0
      ? `Alive now, and not in ${run.comparedTo}.` : `Nothing is alive that was not in ${run.comparedTo}.`;
  } else if (listed.length === 0) {
    return;
  }
  card.querySelector(".count").textContent = figure(listed.length);
  showPaged(card, listed, survivorRow);
}

function showPseudoTested() {
  if (summary.pseudoTested.length === 0) return;
  const card = byId("pseudo-tested");
  card.querySelector(".count").textContent = figure(summary.pseudoTested.length);
  showPaged(card, summary.pseudoTested, ({ file, line, function: name }) => {
    const emptied = files.get(file).mutants.find((mutant) =>
      mutant.replacesBody && mutant.verdict === "survived" && mutant.function === name && mutant.location.start.line >= line);
    return html("li", {}, placeLine(file, emptied));
  });
}

function showTests() {
  const tests = summary.testsByKills;
  if (tests.length === 0) return;
  const testAddress = addressesIn("test", Object.keys(report.testFiles));
  const inViewer = new Map(Object.entries(report.testFiles).flatMap(([path, file]) =>
    file.tests.map(({ name, id }) => [name, { path, id }])));
  const testRow = ({ name, file, line, kills, covered, survived }) => {
    const { path, id } = inViewer.get(name);
    const link = testLink(testAddress(path), name, id);
    if (file) link.title = line ? `${file}:${line}` : file;
    return html("tr", {}, html("td", {}, link),
      figureCell(figure(kills), kills === 0 ? "fair" : ""), figureCell(figure(covered)), figureCell(figure(survived), "wide"));
  };
  const card = byId("tests");
  const idle = tests.filter((test) => test.kills === 0);
  card.querySelector(".count").textContent = figure(tests.length);
  card.querySelector("label").hidden = idle.length === 0;
  card.querySelector("label span").textContent = `only the ${figure(idle.length)} with no kill`;
  card.querySelector("input").onchange = (event) => showPaged(card, event.target.checked ? idle : tests, testRow);
  showPaged(card, tests, testRow);
}

function showViewer() {
  viewer.addEventListener("theme-changed", (event) => {
    document.documentElement.classList.toggle("dark", event.detail.theme === "dark");
  });
  viewer.titlePostfix = run.project;
  viewer.report = report;
}

showViewer();
showTitle();
showScores();
showNotices("missed", "poor", summary.missedThresholds);
showNotices("warnings", "fair", run.warnings);
showSubjects();
showSurvivors();
showTests();
showPseudoTested();
showTrend(byId("trend"), summary.trend, run.thresholds.low);
