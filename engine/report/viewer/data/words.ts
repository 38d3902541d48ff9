// How the page writes numbers, places and the report's keywords.

import type { GapKind, Missing } from "./json";

const grouped = new Intl.NumberFormat("en-US");

export const figure = (number: number): string => grouped.format(number);
export const counted = (count: number, noun: string): string => `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;
export const percent = (score: number | null): string => (score === null ? "–" : `${score.toFixed(2)}%`);
export const fileAndLine = (file: string, line: number | null): string => (line ? `${file}:${line}` : file);

export const scoreNames = { ms: "Mutation score", msi: "Mutation score indicator" };

export const kindLabels: Record<GapKind, string> = {
  "untested-function": "Untested function",
  "untaken-branch": "Untaken branch",
  "boundary": "Boundary",
  "missing-input": "Missing input",
  "unchecked-result": "Unchecked result",
  "memory-error": "Memory error",
  "test-cannot-fail": "Test cannot fail",
  "other": "Other",
};

export const missingLabels: Record<Missing, string> = {
  "needs-input": "Needs an input",
  "needs-assertion": "Needs an assertion",
  "needs-sanitizer": "Needs a sanitizer",
  "unknown": "Cause unknown",
};
