// A list, and beside it the pane that shows one of its items.

import type { ComponentChildren, VNode } from "preact";
import type { Address } from "../navigation/address";
import { closePane, replaceAddress } from "../navigation/history";
import { IconButton } from "./icon";

export function Split({ pane, class: kind, children }: { pane: ComponentChildren; class: string; children: ComponentChildren }): VNode {
  return <div class={`split ${kind} ${pane ? "open" : ""}`}><div class="list">{children}</div>{pane}</div>;
}

export interface Neighbours {
  previous?: Address;
  next?: Address;
}

/** With an index of -1, the first item comes next. */
export function neighboursOf<Item>(items: Item[], index: number, targetOf: (item: Item) => Address): Neighbours {
  const [previous, next] = [items[index - 1], items[index + 1]];
  return { previous: previous && targetOf(previous), next: next && targetOf(next) };
}

interface PaneProps {
  label: string;
  neighbours: Neighbours;
  /** Names what is shown. Another one starts at the top, with its lists folded. */
  id: string;
  tags?: ComponentChildren;
  heading?: ComponentChildren;
  children: ComponentChildren;
}

export function Pane({ label, neighbours: { previous, next }, id, tags, heading, children }: PaneProps): VNode {
  return (
    <section class="pane" aria-label={label} tabIndex={-1}>
      <header>
        <div class="tags">{tags}</div>
        <div class="buttons">
          <IconButton icon="up" class="previous" label="Previous (k)" onClick={previous && (() => replaceAddress(previous))} />
          <IconButton icon="down" class="next" label="Next (j)" onClick={next && (() => replaceAddress(next))} />
          <IconButton icon="close" class="close" label="Close (Escape)" onClick={closePane} />
        </div>
        {heading}
      </header>
      <div class="body" key={id}>{children}</div>
    </section>
  );
}
