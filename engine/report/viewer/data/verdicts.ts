// What verdicts mean, and the scores that follow from them.

import type { MutantJson, Thresholds, Verdict } from "./json";

/** The name of a colour in the style sheet. */
export type Ink = "good" | "fair" | "poor" | "muted";

/** In the order in which the page lists them. */
export const verdicts: Record<Verdict, { label: string; ink: Ink }> = {
  "killed": { label: "killed", ink: "good" },
  "timeout": { label: "timed out", ink: "good" },
  "survived": { label: "survived", ink: "poor" },
  "no-coverage": { label: "not covered", ink: "fair" },
  "unresolved": { label: "unresolved", ink: "fair" },
  "neutral": { label: "neutral", ink: "muted" },
  "equivalent": { label: "equivalent", ink: "muted" },
  "ignored": { label: "ignored", ink: "muted" },
  "compile-error": { label: "did not compile", ink: "muted" },
  "runtime-error": { label: "could not run", ink: "muted" },
  "pending": { label: "pending", ink: "muted" },
};

export const isDetected = ({ verdict }: MutantJson): boolean => verdict === "killed" || verdict === "timeout";
export const isSurvivor = ({ verdict }: MutantJson): boolean => verdict === "survived";
export const isUncovered = ({ verdict }: MutantJson): boolean => verdict === "no-coverage" || verdict === "unresolved";
export const isAlive = (mutant: MutantJson): boolean => isSurvivor(mutant) || isUncovered(mutant);

export interface Tally {
  detected: number;
  survived: number;
  uncovered: number;
  ms: number | null;
  msi: number | null;
}

export function tallyOf(mutants: MutantJson[]): Tally {
  const count = (test: (mutant: MutantJson) => boolean) => mutants.filter(test).length;
  const [detected, survived, uncovered] = [count(isDetected), count(isSurvivor), count(isUncovered)];
  const share = (missed: number) => (detected + missed === 0 ? null : (100 * detected) / (detected + missed));
  return { detected, survived, uncovered, ms: share(survived), msi: share(survived + uncovered) };
}

export function inkOf(score: number | null, thresholds: Thresholds): Ink {
  if (score === null) return "muted";
  if (score < thresholds.low) return "poor";
  return score < thresholds.high ? "fair" : "good";
}
