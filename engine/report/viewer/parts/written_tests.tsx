// The tests that were written for a gap, or why it has none.

import type { VNode } from "preact";
import type { WrittenTest } from "../data/json";
import type { Gap } from "../data/report";
import { counted } from "../data/words";
import { caution, leftIn, whyNoTest, writtenFor } from "../data/written";
import { CopyButton } from "./copy_button";
import { spansOf } from "./grammar";
import { Prose } from "./prose";

function TestCode({ test: { name, file, code } }: { test: WrittenTest }): VNode {
  return (
    <article aria-label={`Test ${name}`}>
      <div class="facts">
        <strong>{name}</strong>
        <span class="id"><code>{file}</code><CopyButton key={code} label="Copy the test" text={code} /></span>
      </div>
      <pre><code>{spansOf(code).map(({ kind, begin, end }) => (
        <span key={begin} class={kind && `token ${kind}`}>{code.slice(begin, end)}</span>
      ))}</code></pre>
    </article>
  );
}

export function WrittenTests({ gap }: { gap: Gap }): VNode | null {
  const tests = writtenFor(gap);
  const reason = whyNoTest(gap);
  if (tests.length === 0 && !reason) return null;
  const size = gap.mutants.length;
  const left = leftIn(gap).length;
  const [noun, verb] = tests.length === 1 ? ["test", "s"] : ["tests", ""];
  return (
    <section class="written" aria-label="Written tests">
      {tests.length > 0 && (
        <>
          <h3>Written {noun} that {left === 0 ? `close${verb} this gap` : `kill${verb} ${size - left} of ${counted(size, "mutant")}`}</h3>
          {tests.map((test, index) => <TestCode key={index} test={test} />)}
          <p class="aside">{caution}</p>
        </>
      )}
      {reason && <p class="reason"><strong>No test was written{tests.length > 0 && " for the rest"}: </strong><Prose text={reason} />.</p>}
    </section>
  );
}
