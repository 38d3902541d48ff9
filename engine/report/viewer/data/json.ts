// The parts of the embedded JSON that the page reads. docs/reports.md describes the report's fields.

import type { MutantStatus } from "mutation-testing-report-schema/api";

export type Verdict =
  | "killed" | "timeout" | "survived" | "no-coverage" | "unresolved"
  | "neutral" | "equivalent" | "ignored" | "compile-error" | "runtime-error" | "pending";

export type Missing = "needs-input" | "needs-assertion" | "needs-sanitizer" | "unknown";

export type GapKind =
  | "untested-function" | "untaken-branch" | "boundary" | "missing-input" | "unchecked-result" | "memory-error" | "other"
  | "test-cannot-fail";

/** Both count from 1, and columns are UTF-16 code units. */
export interface Position {
  line: number;
  column: number;
}

export interface MutantJson {
  id: string;
  mutatorName: string;
  function: string;
  subjects: string[];
  location: { start: Position; end: Position };
  replacement: string;
  verdict: Verdict;
  status: MutantStatus;
  statusReason?: string;
  coveredBy?: string[];
  killedBy?: string[];
  hint?: string;
  missing?: Missing;
  seenIn?: { test: string; file: string; line: number };
  killedBySanitizer?: boolean;
  replacesBody?: boolean;
  isNew?: boolean;
  isNewlyKilled?: boolean;
}

export interface GapJson {
  id: string;
  title: string;
  kind: GapKind;
  file: string;
  line: number;
  function: string;
  mutants: string[];
  steps: { line: number; text: string; mutants: string[] }[];
  lowPriority?: string;
  isNew?: boolean;
}

export interface Score {
  ms: number | null;
  msi: number | null;
  msRange?: [number, number];
  msiRange?: [number, number];
  mutants: number;
  verdicts: Record<Verdict, number>;
}

export interface Thresholds {
  high: number;
  low: number;
  msi: number;
}

export interface RunJson {
  project: string;
  configuration: string;
  scope: string[];
  comparedTo: string;
  score: Score;
  thresholds: Thresholds;
  subjects: { name: string; score: Score; thresholds: Thresholds }[];
  warnings: string[];
  gaps?: GapJson[];
}

export interface ReportJson {
  cmutate: RunJson;
  files: Record<string, { language: string; source: string; mutants: MutantJson[] }>;
  testFiles?: Record<string, { tests: { id: string; name: string }[] }>;
}

export interface StoredRun {
  number: number;
  /** Seconds since 1970. */
  finished: number;
  revision: string;
  scope: string;
  score: Score;
}

export interface Test {
  name: string;
  file: string | null;
  line: number | null;
  kills: number;
  covered: number;
  survived: number;
}

export interface WrittenTest {
  name: string;
  file: string;
  code: string;
  /** The ids of mutants. */
  kills: string[];
}

/** What `page_summary` in html_report.cpp adds to the report. */
export interface SummaryJson {
  trend: StoredRun[];
  pseudoTested: { file: string; line: number; function: string }[];
  missedThresholds: string[];
  testsByKills: Test[];
  /** `reasons` tells, by id, why a mutant has no test. */
  written: { tests: WrittenTest[]; reasons: Record<string, string>; caution: string };
  changes?: { since: number; killed: string[]; alive: string[] } | null;
}
