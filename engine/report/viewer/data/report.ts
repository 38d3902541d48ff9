// The embedded report, with its ids turned into references.

import type { GapJson, MutantJson, ReportJson, SummaryJson, Test } from "./json";

export interface SourceFile {
  path: string;
  language: string;
  source: string;
  mutants: Mutant[];
}

export interface Mutant extends MutantJson {
  file: SourceFile;
  gap?: Gap;
}

export interface Step {
  line: number;
  text: string;
  mutants: Mutant[];
}

export interface Gap extends Omit<GapJson, "mutants" | "steps"> {
  /** 1 is the best. */
  rank: number;
  lead: Mutant;
  mutants: Mutant[];
  steps: Step[];
}

/** Removes the text from the page, which would otherwise hold a large report twice. */
function takeJson(id: string): unknown {
  const script = document.getElementById(id);
  script?.remove();
  return JSON.parse(script?.textContent ?? "");
}

const report = takeJson("report") as ReportJson;
export const summary = takeJson("summary") as SummaryJson;
export const run = report.cmutate;

export const files = new Map<string, SourceFile>();
export const mutants = new Map<string, Mutant>();
for (const [path, json] of Object.entries(report.files)) {
  const file: SourceFile = { ...json, path, mutants: [] };
  file.mutants = json.mutants.map((mutant) => Object.assign(mutant, { file }));
  files.set(path, file);
  for (const mutant of file.mutants) mutants.set(mutant.id, mutant);
}

export const mutantsWithIds = (ids: string[]): Mutant[] => ids.flatMap((id) => mutants.get(id) ?? []);

export const gaps: Gap[] = [];
for (const json of run.gaps ?? []) {
  const lead = mutants.get(json.id);
  if (!lead) continue;
  const steps = json.steps.map((step) => ({ ...step, mutants: mutantsWithIds(step.mutants) }));
  const gap = { ...json, rank: gaps.length + 1, lead, mutants: mutantsWithIds(json.mutants), steps };
  for (const mutant of gap.mutants) mutant.gap = gap;
  gaps.push(gap);
}

/** By name, since a test's id holds only within one report, and an address should outlive it. */
export const tests = new Map(summary.testsByKills.map((test) => [test.name, test]));

const testsById = new Map(
  Object.values(report.testFiles ?? {}).flatMap((file) => file.tests.map(({ id, name }) => [id, tests.get(name)] as const)),
);

export const testsWithIds = (ids: string[] = []): Test[] => ids.flatMap((id) => testsById.get(id) ?? []);

export const includesTest = (ids: string[] | undefined, name: string): boolean =>
  ids?.some((id) => testsById.get(id)?.name === name) ?? false;
