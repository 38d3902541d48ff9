// A mutant's edit: within the lines around it, or on one line.

import type { VNode } from "preact";
import { type DiffLine, diffOf, oneLineEdit } from "../data/edit";
import type { Mutant } from "../data/report";
import { spansOf } from "./grammar";
import { Icon } from "./icon";

const signs = { same: "", removed: "-", added: "+", skipped: "" };

function Line({ line: { kind, number, before, changed, after } }: { line: DiffLine }): VNode {
  const text = before + changed + after;
  const spans = spansOf(text);
  const coloured = (from: number, to: number) =>
    spans.filter(({ begin, end }) => begin < to && end > from).map(({ kind: token, begin, end }) => (
      <span key={begin} class={token && `token ${token}`}>{text.slice(Math.max(begin, from), Math.min(end, to))}</span>
    ));
  const Mark = kind === "added" ? "ins" : "del";
  return (
    <div class={kind}>
      <span class="number">{kind === "skipped" ? "…" : number}</span>
      <span class="sign">{signs[kind]}</span>
      <code>{coloured(0, before.length)}{changed && <Mark>{changed}</Mark>}{coloured(text.length - after.length, text.length)}</code>
    </div>
  );
}

export function Diff({ mutant }: { mutant: Mutant }): VNode {
  return <div class="diff">{diffOf(mutant).map((line, index) => <Line key={index} line={line} />)}</div>;
}

export function OneLineDiff({ mutant }: { mutant: Mutant }): VNode {
  const { before, removed, added, after } = oneLineEdit(mutant);
  return (
    <code class="edit">
      <span class="before keep-end"><bdi>{before}</bdi></span>
      {removed && <del class={added ? "" : "struck"}>{removed}</del>}
      {removed && added && <Icon name="arrow" />}
      {added && <ins>{added}</ins>}
      <span class="after">{after}</span>
    </code>
  );
}
