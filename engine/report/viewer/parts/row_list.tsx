// A list of any length. Only the rows in sight are in the page, and the whole list is one stop for the Tab key.
// The style sheet gives all rows the same height, `--row`.

import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Address, hasPane, hrefOf, withoutPane } from "../navigation/address";
import { currentRow } from "../navigation/focus";
import { replaceAddress } from "../navigation/history";

interface RowListProps<Item> {
  address: Address;
  label: string;
  items: Item[];
  /** The index of the item that the pane shows, or -1. */
  open?: number;
  targetOf: (item: Item) => Address;
  children: (item: Item) => ComponentChildren;
}

/** Where the user was in each list, by its address. */
const bookmarks = new Map<string, { index: number; scrollTop: number; rowHeight: number }>();

const spareRows = 6;

const rowHeightIn = (box: HTMLElement): number => box.querySelector("li")?.getBoundingClientRect().height || 1;

/** Scrolls as little as will show the row. */
function reveal(box: HTMLElement, index: number): void {
  const height = rowHeightIn(box);
  box.scrollTop = Math.min(index * height, Math.max(box.scrollTop, (index + 1) * height - box.clientHeight));
}

function rowsToMove(key: string, box: HTMLElement): number | undefined {
  const page = Math.max(1, Math.floor(box.clientHeight / rowHeightIn(box)) - 1);
  return { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page, End: Infinity, Home: -Infinity }[key];
}

function Rows<Item>({ id, address, label, items, open = -1, targetOf, children }: RowListProps<Item> & { id: string }): VNode {
  const ref = useRef<HTMLDivElement>(null);
  const [cursor, setCursor] = useState(bookmarks.get(id)?.index ?? 0);
  const [inSight, setInSight] = useState({ first: 0, last: 0 });
  const current = open >= 0 ? open : cursor;
  const isBesidePane = hasPane(address);

  useLayoutEffect(() => {
    const box = ref.current;
    if (!box) return undefined;
    const measure = () => {
      const rowHeight = rowHeightIn(box);
      const { scrollTop, clientHeight } = box;
      bookmarks.set(id, { index: current, scrollTop, rowHeight });
      setInSight({ first: Math.floor(scrollTop / rowHeight), last: Math.ceil((scrollTop + clientHeight) / rowHeight) });
    };
    // Rows are taller beside the pane. The current one stays where it was on the screen.
    const [bookmark, height] = [bookmarks.get(id), rowHeightIn(box)];
    box.scrollTop = bookmark ? bookmark.scrollTop + current * (height - bookmark.rowHeight) : current * height - box.clientHeight / 3;
    const hadFocus = box.contains(document.activeElement);
    reveal(box, current);
    if (hadFocus) currentRow()?.focus({ preventScroll: true });
    setCursor(current);
    measure();
    const observer = new ResizeObserver(measure);
    observer.observe(box);
    box.addEventListener("scroll", measure);
    return () => {
      observer.disconnect();
      box.removeEventListener("scroll", measure);
    };
  }, [id, current, isBesidePane]);

  const move = (event: KeyboardEvent) => {
    const rows = ref.current && rowsToMove(event.key, ref.current);
    if (!rows || event.altKey) return;
    event.preventDefault();
    const index = Math.max(0, Math.min(items.length - 1, current + rows));
    const item = items[index];
    if (isBesidePane && item) replaceAddress(targetOf(item));
    else setCursor(index);
  };

  // A row may lead to another view, and then this list is gone before it could take note.
  const mark = (index: number) => {
    const bookmark = bookmarks.get(id);
    if (bookmark) bookmark.index = index;
  };

  // The current row and the one with the focus stay when out of sight, or the focus would be lost.
  const shown = new Set([current, cursor]);
  for (let index = inSight.first - spareRows; index < inSight.last + spareRows; ++index) shown.add(index);
  return (
    <div class="rows" ref={ref} tabIndex={-1}>
      <ul aria-label={label} style={{ "--rows": items.length }} onKeyDown={move}>
        {[...shown].sort((a, b) => a - b).map((index) => {
          const item = items[index];
          return item && (
            <li key={index} style={{ "--index": index }} aria-posinset={index + 1} aria-setsize={items.length}>
              <a href={hrefOf(targetOf(item))} tabIndex={index === current ? 0 : -1} aria-current={index === open} onClick={() => mark(index)}>
                {children(item)}
              </a>
            </li>
          );
        })}
      </ul>
    </div>
  );
}

/** Each search starts as a new list, at its top. */
export function RowList<Item>(props: RowListProps<Item> & { empty: ComponentChildren }): VNode {
  const id = hrefOf(withoutPane(props.address));
  return props.items.length === 0 ? <div class="empty">{props.empty}</div> : <Rows key={id} id={id} {...props} />;
}

export function NoMatch({ address }: { address: Address }): VNode {
  return <><h2>Nothing matches</h2><p><a href={hrefOf({ view: address.view })}>Clear the search and the filters</a></p></>;
}
