// One file's source, with its mutants marked.

import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { linesOf } from "../data/edit";
import { type Place, rankedFiles } from "../data/places";
import { type Mutant, mutants } from "../data/report";
import { isAlive, isDetected } from "../data/verdicts";
import { counted, figure } from "../data/words";
import { type Address, hrefOf } from "../navigation/address";
import { closePane, follow } from "../navigation/history";
import { Menu } from "../parts/controls";
import { MutantPane } from "../parts/mutant_pane";
import { NotFound } from "../parts/not_found";
import { neighboursOf, Split } from "../parts/pane";
import { BothScores, TallyBar } from "../parts/score";
import { Viewer } from "../parts/viewer";

const groups = [
  { value: "", label: "Undetected", rule: isAlive },
  { value: "detected", label: "Detected", rule: isDetected },
  { value: "other", label: "Not scored", rule: (mutant: Mutant) => !isAlive(mutant) && !isDetected(mutant) },
  { value: "all", label: "All", rule: () => true },
];

const byPosition = ({ location: { start: a } }: Mutant, { location: { start: b } }: Mutant): number =>
  a.line - b.line || a.column - b.column;

/** The viewer draws every line, and checks every mutant at every character. */
const isSlowToDraw = ({ file }: Place, shown: Mutant[]): boolean =>
  linesOf(file).length > 10_000 || file.source.length * shown.length > 3e8;

function FileSource({ address, place }: { address: Address; place: Place }): VNode {
  const { file } = place;
  const [isWanted, setWanted] = useState(false);
  const group = groups.find(({ value }) => value === address.show)?.rule ?? isAlive;
  const open = mutants.get(address.mutant ?? "");
  // A link may name a mutant that the filter hides.
  const extra = open?.file === file && !group(open) ? open : undefined;
  const shown = useMemo(() => file.mutants.filter((each) => group(each) || each === extra).sort(byPosition), [file, group, extra]);
  const neighbours = neighboursOf(shown, open ? shown.indexOf(open) : -1, ({ id }) => ({ ...address, mutant: id }));
  const { next } = neighbours;
  return (
    <Split class="source" pane={address.mutant && <MutantPane address={address} neighbours={neighbours} />}>
      <div class="toolbar">
        <h2>{file.path}</h2>
        <p class="status">
          <TallyBar tally={place} /> <span><BothScores tally={place} /></span>
          <a href={hrefOf({ view: "gaps", file: file.path })}>{counted(place.gaps + place.lowGaps, "gap")}</a>
        </p>
        <Menu address={address} name="show" label="Mutants to mark"
          options={groups.map(({ value, label, rule }) => [value, `${label} (${figure(file.mutants.filter(rule).length)})`])} />
        {!address.mutant && next && <a class="next" href={hrefOf(next)}>First mutant</a>}
      </div>
      {isSlowToDraw(place, shown) && !isWanted ? (
        <div class="empty">
          <h2>This file is large</h2>
          <p>Drawing its {counted(linesOf(file).length, "line")} with {counted(shown.length, "mutant")} may hold up the page.</p>
          <p><button type="button" class="link" onClick={() => setWanted(true)}>Show it anyway</button></p>
        </div>
      ) : (
        <Viewer file={file} mutants={shown} selected={open?.file === file ? open.id : undefined}
          onSelect={(id) => (id ? follow({ ...address, mutant: id }) : closePane())} />
      )}
    </Split>
  );
}

export function SourceView({ address }: { address: Address }): VNode {
  const place = rankedFiles.find(({ name }) => name === address.file);
  return place ? <FileSource key={place.name} address={address} place={place} /> : <NotFound what="file" name={address.file ?? ""} />;
}
