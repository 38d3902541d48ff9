// A mutant's edit, as lines of source that fit on a screen.

import type { Mutant, SourceFile } from "./report";

const splitSources = new Map<SourceFile, string[]>();

export function linesOf(file: SourceFile): string[] {
  const lines = splitSources.get(file) ?? file.source.replace(/\n$/, "").split(/\r?\n/);
  splitSources.set(file, lines);
  return lines;
}

const headOf = (text: string, length: number): string => (text.length > length ? `${text.slice(0, length)}…` : text);
const tailOf = (text: string, length: number): string => (text.length > length ? `…${text.slice(-length)}` : text);

/** The old and the new code, between the rest of the mutant's first and last line. */
export interface Edit {
  before: string;
  removed: string;
  added: string;
  after: string;
}

function editOf({ file, location: { start, end }, replacement }: Mutant): Edit {
  const lines = linesOf(file);
  const last = lines[end.line - 1] ?? "";
  const upToEnd = [...lines.slice(start.line - 1, end.line - 1), last.slice(0, end.column - 1)].join("\n");
  return {
    before: upToEnd.slice(0, start.column - 1),
    removed: upToEnd.slice(start.column - 1),
    added: replacement.replaceAll("\r\n", "\n"),
    after: last.slice(end.column - 1),
  };
}

export function oneLineEdit(mutant: Mutant): Edit {
  const { before, removed, added, after } = editOf(mutant);
  const squeezed = (code: string) => code.replace(/\s+/g, " ");
  return {
    before: tailOf(squeezed(before).trimStart(), 60),
    removed: headOf(squeezed(removed), 60),
    added: headOf(squeezed(added), 60),
    after: headOf(squeezed(after), 60),
  };
}

export interface DiffLine {
  kind: "same" | "removed" | "added" | "skipped";
  number?: number;
  before: string;
  changed: string;
  after: string;
}

const longestPart = 160;

/** One side of the edit. Of a long one, such as a function's body, only both ends are kept. */
function sideOf(kind: "removed" | "added", edit: Edit, firstNumber?: number): DiffLine[] {
  const lines = edit[kind].split("\n").map((changed, index, all): DiffLine => ({
    kind,
    number: firstNumber && firstNumber + index,
    before: index === 0 ? tailOf(edit.before, longestPart) : "",
    changed: headOf(changed, longestPart),
    after: index === all.length - 1 ? headOf(edit.after, longestPart) : "",
  }));
  if (lines.length > 5) lines.splice(3, lines.length - 4, { kind: "skipped", before: "", changed: "", after: "" });
  return lines;
}

const textOf = (line: DiffLine): string => line.before + line.changed + line.after;

function dedented(lines: DiffLine[]): DiffLine[] {
  const indents = lines.map((line) => textOf(line).search(/\S/)).filter((indent) => indent >= 0);
  const common = Math.min(...indents);
  return lines.map((line) => {
    const { before, changed, after } = line;
    const left = Math.max(0, common - before.length);
    return { ...line, before: before.slice(common), changed: changed.slice(left), after: after.slice(Math.max(0, left - changed.length)) };
  });
}

export function diffOf(mutant: Mutant): DiffLine[] {
  const { start, end } = mutant.location;
  const edit = editOf(mutant);
  const context = (first: number, last: number) =>
    linesOf(mutant.file).slice(first - 1, last).map((text, index): DiffLine =>
      ({ kind: "same", number: first + index, before: headOf(text, longestPart), changed: "", after: "" }));
  return dedented([
    ...context(Math.max(1, start.line - 3), start.line - 1),
    ...sideOf("removed", edit, start.line),
    ...sideOf("added", edit).filter((line) => line.kind === "skipped" || textOf(line).trim() !== ""),
    ...context(end.line + 1, end.line + 2),
  ]);
}
