// The top of the overview: the verdicts, both scores, and what needs attention.

import type { VNode } from "preact";
import { type Changes, changes } from "../data/changes";
import type { Verdict } from "../data/json";
import { files, mutants, run, summary } from "../data/report";
import { verdicts } from "../data/verdicts";
import { counted, figure, percent, scoreNames } from "../data/words";
import { hrefOf } from "../navigation/address";
import { Few } from "../parts/few";
import { Prose } from "../parts/prose";
import { Meter, Percent } from "../parts/score";

const counts = run.score.verdicts;
const sanitized = [...mutants.values()].filter((mutant) => mutant.killedBySanitizer).length;

function Verdicts(): VNode {
  const present = (Object.keys(verdicts) as Verdict[]).filter((verdict) => counts[verdict] > 0);
  const about = [run.configuration, run.scope.length > 0 && `scope: ${run.scope.join(" ")}`].filter(Boolean).join(" · ");
  return (
    <section class="verdicts" aria-label="Verdicts">
      <h2>{counted(run.score.mutants, "mutant")} in {counted(files.size, "file")} <span class="aside">{about}</span></h2>
      <span class="bar">{present.map((each) => <span key={each} class={verdicts[each].ink} style={{ flexGrow: counts[each] }} />)}</span>
      <p class="legend">
        {present.map((each) => <span key={each}><span class={`dot ${verdicts[each].ink}`} />{figure(counts[each])} {verdicts[each].label}</span>)}
        {sanitized > 0 && <a href={hrefOf({ view: "gaps", cause: "sanitized" })}>Sanitizers kill {figure(sanitized)} of the survivors</a>}
      </p>
    </section>
  );
}

function Score({ of, minimum, missed, meaning }: { of: "ms" | "msi"; minimum: number; missed: number; meaning: string }): VNode {
  const detected = counts.killed + counts.timeout;
  const range = run.score[`${of}Range`];
  return (
    <section class="score" aria-label={of.toUpperCase()}>
      <h2><span>{scoreNames[of]} ({of.toUpperCase()})</span> {range ? <span class="ink">{range.map(percent).join(" to ")}</span> : <Percent score={run.score[of]} />}</h2>
      <Meter score={run.score[of]} minimum={minimum} thresholds={run.thresholds} />
      <p>{figure(detected)} detected of {figure(detected + missed)} {meaning}{range && `, with ${figure(counts.pending)} pending`}</p>
    </section>
  );
}

function changesNotice({ since, killed, alive }: Changes): VNode {
  const link = (show: "killed" | "alive", count: number) =>
    (count === 0 ? `none newly ${show}` : <a href={hrefOf({ view: "changes", show })}>{figure(count)} newly {show}</a>);
  return <p class="notice since">Since {since}: {link("killed", killed.length)}, {link("alive", alive.length)}.</p>;
}

export function Scores(): VNode {
  const notices = [
    ...(changes ? [changesNotice(changes)] : []),
    ...summary.missedThresholds.map((text) => <p class="notice poor">{text}</p>),
    ...run.warnings.map((text) => <p class="notice fair"><Prose text={text} /></p>),
  ];
  return (
    <>
      <div class="card scores">
        <Verdicts />
        <Score of="ms" minimum={run.thresholds.low} missed={counts.survived} meaning="that tests reach" />
        <Score of="msi" minimum={run.thresholds.msi} missed={counts.survived + counts["no-coverage"] + counts.unresolved}
          meaning="mutants, covered or not" />
      </div>
      {notices.length > 0 && <Few items={notices} limit={3} class="notices">{(notice) => notice}</Few>}
    </>
  );
}
