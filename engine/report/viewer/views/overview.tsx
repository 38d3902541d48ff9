// Where to start: the best gaps, and the files and functions that have the most.

import type { VNode } from "preact";
import { type Place, rankedFiles, rankedFunctions } from "../data/places";
import { files, gaps, run, summary } from "../data/report";
import { isSurvivor } from "../data/verdicts";
import { counted, figure } from "../data/words";
import { type Address, homeOf, hrefOf } from "../navigation/address";
import { Card } from "../parts/card";
import { Few } from "../parts/few";
import { GapRow } from "../parts/gap_row";
import { Meter, Percent, ScoreName, TallyBar } from "../parts/score";
import { NoGaps } from "./gaps";
import { functionTarget } from "./places";
import { Scores } from "./scores";
import { Trend } from "./trend";

function BestGaps(): VNode {
  if (gaps.length === 0) return <div class="card empty"><NoGaps /></div>;
  return (
    <Card heading="Tests to write first" aside={<a href="#gaps">{gaps.length === 1 ? "The gap" : `All ${figure(gaps.length)} gaps`}</a>}
      note="Each is a gap: undetected mutants that one test would kill.">
      <ol class="lines best">
        {gaps.slice(0, 10).map((gap) => <li key={gap.id}><a href={hrefOf(homeOf(gap.lead))}><GapRow gap={gap} /></a></li>)}
      </ol>
    </Card>
  );
}

function WeakPlaces({ noun, places, targetOf }: { noun: string; places: Place[]; targetOf: (place: Place) => Address }): VNode | null {
  const weak = places.filter((place) => place.gaps > 0).slice(0, 5);
  if (weak.length === 0) return null;
  return (
    <Card heading={`Weakest ${noun}`} aside={<a href={hrefOf({ view: noun })}>All {noun}</a>}>
      <ol class="lines">
        {weak.map((place, index) => (
          <li key={index}>
            <a class="line" href={hrefOf(targetOf(place))} title={place.name}>
              <span class="name keep-end"><bdi>{place.name}</bdi></span>
              <span class="size" title="Without the gaps of low priority">{counted(place.gaps, "gap")}, {counted(place.gapMutants, "mutant")}</span>
              <TallyBar tally={place} />
            </a>
          </li>
        ))}
      </ol>
    </Card>
  );
}

function Subjects(): VNode | null {
  if (run.subjects.length === 0) return null;
  return (
    <Card heading="Subjects" note="The mark on a bar is the minimum MS.">
      <Few items={run.subjects} limit={5} class="lines">
        {({ name, score, thresholds }) => (
          <a class="line" href={hrefOf({ view: "gaps", subject: name })}>
            <span class="name whole">{name} <span class="aside">{counted(score.mutants, "mutant")}, {figure(score.verdicts.survived)} survived</span></span>
            <Meter score={score.ms} minimum={thresholds.low} thresholds={thresholds} />
            <span class="labelled"><ScoreName of="ms" /> <Percent score={score.ms} thresholds={thresholds} /></span>
            <span class="labelled"><ScoreName of="msi" /> <Percent score={score.msi} thresholds={thresholds} /></span>
          </a>
        )}
      </Few>
    </Card>
  );
}

function PseudoTested(): VNode | null {
  if (summary.pseudoTested.length === 0) return null;
  return (
    <Card heading="Pseudo-tested functions" note="Tests run these, and pass without their bodies.">
      <Few items={summary.pseudoTested} limit={5} class="lines">
        {({ file, line, function: name }) => {
          const emptied = files.get(file)?.mutants.find((mutant) =>
            mutant.replacesBody && isSurvivor(mutant) && mutant.function === name && mutant.location.start.line >= line);
          return (
            <a class="line" href={hrefOf(emptied ? homeOf(emptied) : { view: "source", file })}>
              <span class="name">{name} <span class="aside">{file}:{line}</span></span>
            </a>
          );
        }}
      </Few>
    </Card>
  );
}

export function Overview(): VNode {
  return (
    <div class="overview">
      <Scores />
      <div class="columns">
        <div><BestGaps /><Trend /></div>
        <div>
          <WeakPlaces noun="files" places={rankedFiles} targetOf={({ name }) => ({ view: "gaps", file: name })} />
          <WeakPlaces noun="functions" places={rankedFunctions} targetOf={functionTarget} />
          <Subjects />
          <PseudoTested />
        </div>
      </div>
    </div>
  );
}
