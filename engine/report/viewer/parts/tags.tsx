import type { VNode } from "preact";
import { isNewGap } from "../data/changes";
import type { Gap, Mutant } from "../data/report";
import { verdicts } from "../data/verdicts";
import { kindLabels } from "../data/words";
import { writtenFor } from "../data/written";

export function GapTags({ gap }: { gap: Gap }): VNode {
  return (
    <>
      {isNewGap(gap) && <span class="tag poor">New</span>}
      {writtenFor(gap).length > 0 && <span class="tag good">Test written</span>}
      <span class={`tag kind ${gap.kind}`}>{kindLabels[gap.kind]}</span>
      {gap.lowPriority && <span class="tag muted" title={`Low priority: ${gap.lowPriority}`}>Low priority: {gap.lowPriority}</span>}
    </>
  );
}

export function VerdictTag({ mutant }: { mutant: Mutant }): VNode {
  const { label, ink } = verdicts[mutant.verdict];
  return <span class={`tag verdict ${ink}`}>{label}</span>;
}
