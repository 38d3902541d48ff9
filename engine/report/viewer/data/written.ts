// What `cmutate write-tests` has found for each gap.

import type { WrittenTest } from "./json";
import { type Gap, type Mutant, mutantsWithIds, summary } from "./report";

const reasons = new Map(Object.entries(summary.written.reasons));
const killed = new Set(summary.written.tests.flatMap((test) => test.kills));

const testsByGap = new Map<Gap, WrittenTest[]>();
for (const test of summary.written.tests)
  for (const gap of new Set(mutantsWithIds(test.kills).map((mutant) => mutant.gap)))
    if (gap) testsByGap.set(gap, [...(testsByGap.get(gap) ?? []), test]);

export const { caution } = summary.written;

export const writtenFor = (gap: Gap): WrittenTest[] => testsByGap.get(gap) ?? [];

/** The mutants of the gap that no written test kills. */
export const leftIn = (gap: Gap): Mutant[] => gap.mutants.filter(({ id }) => !killed.has(id));

export const whyNoTest = (gap: Gap): string | undefined => leftIn(gap).map(({ id }) => reasons.get(id)).find(Boolean);
