// Files and functions, ranked by how much there is to do in them.

import { files, type Mutant, type SourceFile } from "./report";
import { type Tally, tallyOf } from "./verdicts";

export interface Place extends Tally {
  name: string;
  file: SourceFile;
  mutants: Mutant[];
  /** These two leave out the gaps of low priority. */
  gaps: number;
  gapMutants: number;
  lowGaps: number;
}

function placeOf(name: string, file: SourceFile, mutants: Mutant[]): Place {
  const gaps = mutants.flatMap((mutant) => (mutant.gap?.lead === mutant ? mutant.gap : []));
  const urgent = gaps.filter((gap) => !gap.lowPriority);
  const gapMutants = urgent.reduce((sum, gap) => sum + gap.mutants.length, 0);
  return { name, file, mutants, gaps: urgent.length, gapMutants, lowGaps: gaps.length - urgent.length, ...tallyOf(mutants) };
}

const ranked = (places: Place[]): Place[] =>
  places.sort((a, b) => b.gaps - a.gaps || b.gapMutants - a.gapMutants || b.lowGaps - a.lowGaps);

const functionsIn = (file: SourceFile): Place[] =>
  [...Map.groupBy(file.mutants, (mutant) => mutant.function)]
    .filter(([name]) => name !== "")
    .map(([name, mutants]) => placeOf(name, file, mutants));

export const rankedFiles = ranked([...files.values()].map((file) => placeOf(file.path, file, file.mutants)));
export const rankedFunctions = ranked([...files.values()].flatMap(functionsIn));
