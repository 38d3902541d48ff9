// The scores of the stored runs, as a line chart.

const mostRunsDrawn = 60;

const isUnfinished = (run) => run.score.verdicts.pending > 0;

function runDetails(run) {
  return [
    `Run ${run.number}, ${new Date(run.finished * 1000).toLocaleString()}`,
    `MS ${percent(run.score.ms)}, MSI ${percent(run.score.msi)}, ${counted(run.score.mutants, "mutant")}`,
    isUnfinished(run) && `${figure(run.score.verdicts.pending)} pending`,
    run.revision && `Commit ${run.revision.slice(0, 12)}`,
    run.scope && `Scope: ${run.scope}`,
  ].filter(Boolean).join("\n");
}

function trendNote(runs) {
  const [before, last] = runs.filter((run) => run.score.ms !== null).slice(-2);
  if (!last) return "Each finished run adds a point.";
  const change = last.score.ms - before.score.ms;
  const how = change === 0 ? "stayed the same" : `${change > 0 ? "rose" : "fell"} by ${Math.abs(change).toFixed(2)} points`;
  return `MS ${how} from run ${before.number} to run ${last.number}.`;
}

/** Round values that enclose the scores, from the lowest up. */
function scoreTicks(scores) {
  const [lowest, highest] = [Math.min(...scores), Math.max(...scores)];
  const step = [5, 10, 20].find((each) => highest - lowest <= 3 * each) ?? 25;
  const top = Math.min(100, (Math.floor(highest / step) + 1) * step);
  const ticks = [];
  for (let tick = Math.min(Math.floor(lowest / step) * step, top - step); tick <= top; tick += step) ticks.push(tick);
  return ticks;
}

/** A run without a score leaves a gap. */
function scoreLine(runs, key, x, y) {
  const line = svg("g", { class: key });
  let path = "";
  runs.forEach((run, index) => {
    const score = run.score[key];
    if (score === null) return;
    path += `${index > 0 && runs[index - 1].score[key] !== null ? "L" : "M"}${x(index)} ${y(score)}`;
    line.append(svg("circle", { cx: x(index), cy: y(score), r: runs.length > 20 ? 1.5 : 3, class: isUnfinished(run) ? "unfinished" : "" }));
  });
  line.prepend(svg("path", { d: path }));
  return line;
}

function trendChart(runs, minimum, { width, height }) {
  const [left, top, bottom] = [38, 8, height - 20];
  const scores = runs.flatMap((run) => [run.score.ms, run.score.msi]).filter((score) => score !== null);
  const ticks = scoreTicks(scores.length > 0 ? scores : [0, 100]);
  const slot = (width - left) / runs.length;
  const x = (index) => left + (index + 0.5) * slot;
  const y = (score) => bottom - ((score - ticks[0]) / (ticks.at(-1) - ticks[0])) * (bottom - top);
  const across = (score, kind) => svg("line", { x1: left, x2: width, y1: y(score), y2: y(score), class: kind });

  const chart = svg("svg", { role: "img", "aria-label": `MS and MSI of ${counted(runs.length, "run")}` });
  for (const tick of ticks)
    chart.append(across(tick, "grid"), svg("text", { x: left - 6, y: y(tick) + 4, "text-anchor": "end" }, `${tick}%`));
  if (minimum > 0 && minimum >= ticks[0] && minimum <= ticks.at(-1))
    chart.append(across(minimum, "minimum"), svg("text", { x: width, y: y(minimum) - 4, "text-anchor": "end" }, "minimum MS"));
  chart.append(scoreLine(runs, "msi", x, y), scoreLine(runs, "ms", x, y));
  const labelEvery = Math.ceil(64 / slot);
  runs.forEach((run, index) => {
    if ((runs.length - 1 - index) % labelEvery === 0)
      chart.append(svg("text", { x: x(index), y: height - 3, "text-anchor": "middle" }, `run ${run.number}`));
    chart.append(svg("rect", { x: x(index) - slot / 2, y: top, width: slot, height: bottom - top }, svg("title", {}, runDetails(run))));
  });
  return chart;
}

function showTrend(card, allRuns, minimum) {
  if (allRuns.length === 0) return;
  const runs = allRuns.slice(-mostRunsDrawn);
  const cut = runs.length < allRuns.length ? ` These are the last ${runs.length} of ${counted(allRuns.length, "run")}.` : "";
  card.querySelector(".note").textContent = trendNote(runs) + cut;
  card.hidden = false;
  const box = card.querySelector(".chart");
  const draw = () => box.replaceChildren(trendChart(runs, minimum, box.getBoundingClientRect()));
  draw();
  new ResizeObserver(draw).observe(box);
}
