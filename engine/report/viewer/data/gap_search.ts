// Chooses and orders the gaps that an address asks for.

import type { Address } from "../navigation/address";
import { isNewlyAlive } from "./changes";
import { type Gap, gaps, includesTest, type Mutant } from "./report";
import { compareText, holdsAll, wordsOf } from "./search";
import { isSurvivor, isUncovered } from "./verdicts";
import { missingLabels } from "./words";

interface Choice<Rule> {
  label: string;
  rule: Rule;
}

export const causes = new Map<string, Choice<(mutant: Mutant) => boolean>>([
  ["survived", { label: "Survived", rule: isSurvivor }],
  ["uncovered", { label: "Not covered", rule: isUncovered }],
  ...Object.entries(missingLabels).map(
    ([missing, label]) => [missing, { label, rule: (mutant: Mutant) => mutant.missing === missing }] as const,
  ),
  ["sanitized", { label: "Killed by a sanitizer", rule: (mutant) => mutant.killedBySanitizer === true }],
]);

const byPlace = (a: Gap, b: Gap): number => compareText(a.file, b.file) || a.line - b.line;

export const orders = new Map<string, Choice<(a: Gap, b: Gap) => number>>([
  ["mutants", { label: "Most mutants", rule: (a, b) => b.mutants.length - a.mutants.length }],
  ["file", { label: "By file and line", rule: byPlace }],
  ["function", { label: "By function", rule: (a, b) => compareText(a.function, b.function) || byPlace(a, b) }],
]);

/** A gap, and the mutant of it that fits the search. */
export interface Hit {
  gap: Gap;
  mutant: Mutant;
}

const textOf = (gap: Gap): string =>
  [gap.title, `${gap.file}:${gap.line}`, gap.function, gap.lowPriority, ...gap.steps.map((step) => step.text)]
    .join("\n").replaceAll("`", "");

/** Shorter words, such as "add" or "18", would match ids by chance. */
const mayBeId = (word: string): boolean => word.length >= 6;

export function findGaps(address: Address): Hit[] {
  const { kind, file, subject, test } = address;
  const words = wordsOf(address.q);
  const ids = words.filter(mayBeId);
  const cause = causes.get(address.cause ?? "");
  const order = orders.get(address.sort ?? "");

  const fitsGap = (gap: Gap) =>
    (!kind || gap.kind === kind) && (!file || gap.file === file) && (!address.function || gap.function === address.function);
  const fitsMutant = (mutant: Mutant) =>
    (!cause || cause.rule(mutant)) && (!address.new || isNewlyAlive(mutant)) &&
    (!subject || mutant.subjects.includes(subject)) && (!test || includesTest(mutant.coveredBy, test));
  const isNamed = (mutant: Mutant) => ids.some((id) => mutant.id.startsWith(id));

  const hits = gaps.filter(fitsGap).flatMap((gap) => {
    const fitting = [gap.lead, ...gap.mutants].filter(fitsMutant);
    const mutant = fitting.find(isNamed) ?? (words.length === 0 || holdsAll(textOf(gap), words) ? fitting[0] : undefined);
    return mutant ? { gap, mutant } : [];
  });
  return order ? hits.sort((a, b) => order.rule(a.gap, b.gap)) : hits;
}
