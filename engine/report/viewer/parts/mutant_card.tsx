// One mutant: its edit, the reason for its verdict, and its tests.

import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { isNewlyAlive } from "../data/changes";
import { type Mutant, tests, testsWithIds } from "../data/report";
import { isSurvivor, isUncovered } from "../data/verdicts";
import { counted, fileAndLine, missingLabels } from "../data/words";
import { hrefOf } from "../navigation/address";
import { CopyButton } from "./copy_button";
import { Diff } from "./diff";
import { Few } from "./few";
import { Prose } from "./prose";
import { VerdictTag } from "./tags";

function TestLink({ name }: { name: string }): VNode {
  return tests.has(name) ? <a href={hrefOf({ view: "tests", test: name })}>{name}</a> : <>{name}</>;
}

function Reason({ mutant }: { mutant: Mutant }): VNode | null {
  const { hint, missing, statusReason } = mutant;
  const need = isUncovered(mutant) ? "Needs a test" : missing && missingLabels[missing];
  if (!need && !hint && !statusReason) return null;
  return (
    <>
      <dt>Why</dt>
      <dd class="reason">
        {(need ?? hint) && <p>{need && <strong>{need}. </strong>}<Prose text={hint ?? ""} /></p>}
        {statusReason && <p class={hint ? "aside" : ""}><Prose text={statusReason} /></p>}
      </dd>
    </>
  );
}

function Tests({ mutant }: { mutant: Mutant }): VNode {
  const { seenIn } = mutant;
  const [killer] = testsWithIds(mutant.killedBy);
  const covering = testsWithIds(mutant.coveredBy);
  const place = seenIn ?? killer;
  const name = seenIn?.test ?? killer?.name;
  return (
    <>
      {name !== undefined && (
        <>
          <dt>{seenIn ? "Seen in" : "Killed by"}</dt>
          <dd><TestLink name={name} /> {place?.file && <span class="aside">{fileAndLine(place.file, place.line)}</span>}</dd>
        </>
      )}
      <dt>{covering.length === 0 ? "Tests" : counted(covering.length, "test")}</dt>
      <dd class="tests">
        {covering.length === 0
          ? <span class="aside">{isSurvivor(mutant) ? "None is recorded." : "None ran it."}</span>
          : <Few items={covering} limit={4} class="inline">{(test) => <TestLink name={test.name} />}</Few>}
      </dd>
    </>
  );
}

export function MutantCard({ mutant }: { mutant: Mutant }): VNode {
  const card = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    card.current?.scrollIntoView({ block: "nearest" });
  }, []);
  const command = `cmutate show ${mutant.id}`;
  return (
    <article class="mutant" ref={card} tabIndex={-1} aria-label={`Mutant ${mutant.id}`}>
      <div class="facts">
        <VerdictTag mutant={mutant} />
        {isNewlyAlive(mutant) && <span class="tag poor">New</span>}
        {mutant.killedBySanitizer && <span class="tag good">Killed by a sanitizer</span>}
        <span class="aside">{mutant.mutatorName}</span>
        <span class="id"><code>{mutant.id}</code><CopyButton label={`Copy "${command}"`} text={command} /></span>
      </div>
      <Diff mutant={mutant} />
      <dl><Reason mutant={mutant} /><Tests mutant={mutant} /></dl>
    </article>
  );
}
