// The ways in which a score is drawn.

import type { VNode } from "preact";
import type { Thresholds } from "../data/json";
import { run } from "../data/report";
import { inkOf, type Tally } from "../data/verdicts";
import { figure, percent, scoreNames } from "../data/words";

export function Percent({ score, thresholds = run.thresholds }: { score: number | null; thresholds?: Thresholds }): VNode {
  return <span class={`ink ${inkOf(score, thresholds)}`}>{percent(score)}</span>;
}

export function Meter({ score, minimum, thresholds }: { score: number | null; minimum: number; thresholds: Thresholds }): VNode {
  return (
    <span class={`meter ${inkOf(score, thresholds)}`}>
      <span style={{ width: `${score ?? 0}%` }} />
      {minimum > 0 && <i style={{ left: `${minimum}%` }} title={`Minimum: ${minimum}%`} />}
    </span>
  );
}

export function TallyBar({ tally: { detected, survived, uncovered } }: { tally: Tally }): VNode {
  const parts = Object.entries({ good: detected, poor: survived, fair: uncovered }).filter(([, count]) => count > 0);
  return (
    <span class="bar" title={`${figure(detected)} detected, ${figure(survived)} survived, ${figure(uncovered)} not covered`}>
      {parts.map(([ink, count]) => <span key={ink} class={ink} style={{ flexGrow: count }} />)}
    </span>
  );
}

export function ScoreName({ of }: { of: "ms" | "msi" }): VNode {
  return <abbr title={scoreNames[of]}>{of.toUpperCase()}</abbr>;
}

export function BothScores({ tally }: { tally: Tally }): VNode {
  return <><ScoreName of="ms" /> <Percent score={tally.ms} /> · <ScoreName of="msi" /> <Percent score={tally.msi} /></>;
}
