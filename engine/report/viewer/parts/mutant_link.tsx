import type { VNode } from "preact";
import type { Mutant } from "../data/report";
import { verdicts } from "../data/verdicts";
import { type Address, hrefOf } from "../navigation/address";
import { OneLineDiff } from "./diff";

export function MutantLink({ mutant, target, place }: { mutant: Mutant; target: Address; place: string }): VNode {
  const { label, ink } = verdicts[mutant.verdict];
  return (
    <a class="mutant-link" href={hrefOf(target)}>
      <span class={`dot ${ink}`} role="img" aria-label={label} title={label} />
      <OneLineDiff mutant={mutant} />
      <span class="aside">{place}</span>
    </a>
  );
}
