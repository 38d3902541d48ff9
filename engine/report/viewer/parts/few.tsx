import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { figure } from "../data/words";

interface FewProps<Item> {
  items: Item[];
  limit: number;
  class?: string;
  /** An item that is shown even if it lies beyond the limit. */
  keep?: Item;
  children: (item: Item, index: number) => ComponentChildren;
}

const itemsPerClick = 100;

/** A list that shows its first items, and more on request. */
export function Few<Item>({ items, limit, class: kind, keep, children }: FewProps<Item>): VNode {
  const [count, setCount] = useState(items.length === limit + 1 ? items.length : limit);
  const list = useRef<HTMLUListElement>(null);
  const firstAdded = useRef(-1);
  // The button goes when nothing is left, and the focus must not go with it.
  useLayoutEffect(() => {
    const item = list.current?.children[firstAdded.current] as HTMLElement | undefined;
    item?.setAttribute("tabindex", "-1");
    item?.focus();
  }, [count]);
  const showMore = () => {
    firstAdded.current = count;
    setCount(count + itemsPerClick);
  };
  const rows = items.flatMap((item, index) => (index < count || item === keep ? <li key={index}>{children(item, index)}</li> : []));
  const left = items.length - rows.length;
  return (
    <ul class={kind} ref={list}>
      {rows}
      {left > 0 && <li class="more"><button type="button" class="link" onClick={showMore}>{figure(left)} more</button></li>}
    </ul>
  );
}
