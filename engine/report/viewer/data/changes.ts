// What was killed and what came alive, against an earlier run.

import { type Gap, type Mutant, mutants, mutantsWithIds, run, summary } from "./report";

export interface Changes {
  /** Such as "run 3", or the path of a report. */
  since: string;
  alive: Mutant[];
  killed: Mutant[];
}

/** The run that the user named with `--compare-to` goes before the one that merely came last. */
function findChanges(): Changes | undefined {
  if (run.comparedTo) {
    const all = [...mutants.values()];
    return { since: run.comparedTo, alive: all.filter((each) => each.isNew), killed: all.filter((each) => each.isNewlyKilled) };
  }
  if (!summary.changes) return undefined;
  const { since, alive, killed } = summary.changes;
  return { since: `run ${since}`, alive: mutantsWithIds(alive), killed: mutantsWithIds(killed) };
}

export const changes = findChanges();

const newlyAlive = new Set(changes?.alive);

export const isNewlyAlive = (mutant: Mutant): boolean => newlyAlive.has(mutant);
export const isNewGap = (gap: Gap): boolean => gap.isNew ?? gap.mutants.some(isNewlyAlive);
