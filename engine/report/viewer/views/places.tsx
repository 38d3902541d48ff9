// The tables of files and of functions.

import type { VNode } from "preact";
import { type Place, rankedFiles, rankedFunctions } from "../data/places";
import { compareText, holdsAll, wordsOf } from "../data/search";
import { tallyOf } from "../data/verdicts";
import { counted, scoreNames } from "../data/words";
import { type Address, inSource } from "../navigation/address";
import { SearchBox, Toolbar } from "../parts/controls";
import { Split } from "../parts/pane";
import { NoMatch, RowList } from "../parts/row_list";
import { BothScores, Percent, TallyBar } from "../parts/score";
import { Cells, type Column, countColumn, Headings, nameColumn, sorted } from "../parts/table";

/** A place without a score sorts after those with one. */
const scoreColumn = (id: "ms" | "msi", kind: string): Column<Place> => ({
  id, label: id.toUpperCase(), help: scoreNames[id], class: `figure ${kind}`,
  compare: (a, b) => (a[id] ?? 101) - (b[id] ?? 101),
  cell: (place) => <Percent score={place[id]} />,
});

const figureColumns: Column<Place>[] = [
  countColumn("gaps", "Gaps", "", "Without those of low priority"),
  countColumn("lowGaps", "Low priority", "optional", "Gaps such as failed allocations"),
  countColumn("survived", "Survived", "optional"),
  countColumn("uncovered", "Not covered", "optional"),
  { ...countColumn("detected", "Detected", "optional with-bar"), cell: (place) => <TallyBar tally={place} /> },
  scoreColumn("ms", "optional"),
  scoreColumn("msi", ""),
];

interface TableProps {
  address: Address;
  noun: string;
  places: Place[];
  name: Column<Place>;
  targetOf: (place: Place) => Address;
}

function PlaceTable({ address, noun, places, name, targetOf }: TableProps): VNode {
  const columns = [name, ...figureColumns];
  const words = wordsOf(address.q);
  const found = sorted(places.filter((place) => holdsAll(`${place.name} ${place.file.path}`, words)), columns, address.sort);
  const tally = tallyOf(found.flatMap((place) => place.mutants));
  return (
    <Split class="table" pane={null}>
      <Toolbar status={<>{counted(found.length, noun)} · <BothScores tally={tally} /></>}>
        <SearchBox address={address} label={`Search the ${noun}s`} />
      </Toolbar>
      <Headings address={address} columns={columns} />
      <RowList address={address} label={`${name.label}s`} items={found} targetOf={targetOf}
        empty={places.length === 0 ? <h2>No {noun} has mutants</h2> : <NoMatch address={address} />}>
        {(place) => <Cells item={place} columns={columns} />}
      </RowList>
    </Split>
  );
}

const pathColumn: Column<Place> = {
  id: "name", label: "File", class: "name",
  compare: (a, b) => compareText(a.name, b.name),
  cell: ({ name }) => <span class="keep-end" title={name}><bdi>{name}</bdi></span>,
};

export function FilesView({ address }: { address: Address }): VNode {
  return (
    <PlaceTable address={address} noun="file" places={rankedFiles} name={pathColumn}
      targetOf={({ file }) => ({ view: "source", file: file.path })} />
  );
}

export function functionTarget({ name, file, mutants }: Place): Address {
  const [first] = mutants;
  const hasGaps = mutants.some((mutant) => mutant.gap);
  return first && !hasGaps ? { ...inSource(first), show: "all" } : { view: "gaps", file: file.path, function: name };
}

export function FunctionsView({ address }: { address: Address }): VNode {
  return (
    <PlaceTable address={address} noun="function" places={rankedFunctions} targetOf={functionTarget}
      name={nameColumn("Function", (place) => place.name, (place) => place.file.path)} />
  );
}
