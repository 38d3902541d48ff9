// The scores of the stored runs, as a chart and as text.

import type { VNode } from "preact";
import type { StoredRun } from "../data/json";
import { run, summary } from "../data/report";
import { counted, figure } from "../data/words";
import { Card } from "../parts/card";
import { Few } from "../parts/few";
import { Percent, ScoreName } from "../parts/score";

const mostRunsDrawn = 60;

function changeOfScore(runs: StoredRun[]): string | undefined {
  const [before, last] = runs.flatMap(({ number, score: { ms } }) => (ms === null ? [] : { number, ms })).slice(-2);
  if (!before || !last) return undefined;
  const change = last.ms - before.ms;
  const how = change === 0 ? "stayed the same" : `${change > 0 ? "rose" : "fell"} by ${Math.abs(change).toFixed(2)} points`;
  return `MS ${how} from run ${before.number} to run ${last.number}.`;
}

/** Round values that enclose the scores. */
function scaleOf(scores: number[]): { bottom: number; top: number; ticks: number[] } {
  const [lowest, highest] = scores.length > 0 ? [Math.min(...scores), Math.max(...scores)] : [0, 100];
  const step = [5, 10, 20].find((each) => highest - lowest <= 3 * each) ?? 25;
  const top = Math.min(100, (Math.floor(highest / step) + 1) * step);
  const bottom = Math.min(Math.floor(lowest / step) * step, top - step);
  return { bottom, top, ticks: Array.from({ length: (top - bottom) / step + 1 }, (_, index) => bottom + index * step) };
}

/** All coordinates are percentages, so the chart fits any width without being drawn again. */
function Chart({ runs }: { runs: StoredRun[] }): VNode {
  const { bottom, top, ticks } = scaleOf(runs.flatMap(({ score }) => [score.ms ?? [], score.msi ?? []].flat()));
  const x = (index: number) => `${(100 * index) / (runs.length - 1)}%`;
  const y = (score: number) => `${(100 * (top - score)) / (top - bottom)}%`;
  const minimum = run.thresholds.low;
  const series = (key: "ms" | "msi") => runs.map(({ number, score }, index) => {
    const [value, previous] = [score[key], runs[index - 1]?.score[key] ?? null];
    return value !== null && (
      <g key={number} class={key}>
        {previous !== null && <line x1={x(index - 1)} y1={y(previous)} x2={x(index)} y2={y(value)} />}
        <circle cx={x(index)} cy={y(value)} r={runs.length > 20 ? 2 : 3} class={score.verdicts.pending > 0 ? "unfinished" : ""} />
      </g>
    );
  });
  return (
    <div class="chart">
      <svg role="img" aria-label={`MS and MSI of ${counted(runs.length, "run")}`}>
        {ticks.map((tick) => (
          <g key={tick}><line x2="100%" y1={y(tick)} y2={y(tick)} /><text x={-10} y={y(tick)} dy={4} text-anchor="end">{tick}%</text></g>
        ))}
        {minimum > 0 && minimum >= bottom && minimum <= top && (
          <g>
            <line class="minimum" x2="100%" y1={y(minimum)} y2={y(minimum)} />
            <text x="100%" y={y(minimum)} dx={-8} dy={-4} text-anchor="end">minimum MS</text>
          </g>
        )}
        {series("msi")}
        {series("ms")}
        <text y="100%" dy={18}>run {runs[0]?.number}</text>
        <text x="100%" y="100%" dy={18} text-anchor="end">run {runs.at(-1)?.number}</text>
      </svg>
    </div>
  );
}

function RunLine({ stored: { number, finished, revision, scope, score } }: { stored: StoredRun }): VNode {
  const details = [
    new Date(finished * 1000).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" }),
    revision.slice(0, 8),
    counted(score.mutants, "mutant"),
    score.verdicts.pending > 0 && `${figure(score.verdicts.pending)} pending`,
    scope && `scope: ${scope}`,
  ];
  return (
    <div class="line">
      <span class="name whole">Run {number} <span class="aside">{details.filter(Boolean).join(" · ")}</span></span>
      <span class="labelled"><ScoreName of="ms" /> <Percent score={score.ms} /></span>
      <span class="labelled"><ScoreName of="msi" /> <Percent score={score.msi} /></span>
    </div>
  );
}

export function Trend(): VNode | null {
  const runs = summary.trend;
  if (runs.length < 2) return null;
  const legend = (
    <p class="legend">{(["ms", "msi"] as const).map((key) => <span key={key}><span class={`dot ${key}`} /><ScoreName of={key} /></span>)}</p>
  );
  return (
    <Card heading="Trend" aside={legend} note={changeOfScore(runs)}>
      <Chart runs={runs.slice(-mostRunsDrawn)} />
      <Few items={runs.toReversed()} limit={3} class="lines">{(stored) => <RunLine stored={stored} />}</Few>
    </Card>
  );
}
