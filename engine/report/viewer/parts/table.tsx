// Columns for a row list, with headings that sort it.

import type { ComponentChildren, VNode } from "preact";
import { compareText } from "../data/search";
import { figure } from "../data/words";
import type { Address } from "../navigation/address";
import { replaceAddress } from "../navigation/history";
import { Icon } from "./icon";

export interface Column<Item> {
  /** Its name in the address. */
  id: string;
  label: string;
  help?: string;
  /** `name` takes the spare width, and `optional` gives way where there is none. */
  class: string;
  compare: (a: Item, b: Item) => number;
  /** Whether the first click puts the largest on top. */
  descends?: boolean;
  cell: (item: Item) => ComponentChildren;
}

export function nameColumn<Item>(label: string, nameOf: (item: Item) => string, detailOf: (item: Item) => string): Column<Item> {
  return {
    id: "name", label, class: "name",
    compare: (a, b) => compareText(nameOf(a), nameOf(b)),
    cell: (item) => <span title={nameOf(item)}>{nameOf(item)} <span class="aside">{detailOf(item)}</span></span>,
  };
}

export function countColumn<Id extends string>(id: Id, label: string, kind = "", help?: string): Column<Record<Id, number>> {
  return {
    id, label, help, class: `figure ${kind}`, descends: true,
    compare: (a, b) => a[id] - b[id],
    cell: (item) => <span class={item[id] === 0 ? "aside" : ""}>{figure(item[id])}</span>,
  };
}

/** `sort` is a column's id, after a minus if the largest come first. */
export function sorted<Item>(items: Item[], columns: Column<Item>[], sort = ""): Item[] {
  const column = columns.find(({ id }) => id === sort.replace(/^-/, ""));
  const sign = sort.startsWith("-") ? -1 : 1;
  return column ? items.toSorted((a, b) => sign * column.compare(a, b)) : items;
}

export function Headings<Item>({ address, columns }: { address: Address; columns: Column<Item>[] }): VNode {
  return (
    <div class="headings">
      {columns.map(({ id, label, help, class: kind, descends }) => {
        const [first, second] = descends ? [`-${id}`, id] : [id, `-${id}`];
        const isSorted = address.sort === first || address.sort === second;
        return (
          <button key={id} type="button" class={kind} title={help} aria-label={`Sort by ${label}`} aria-pressed={isSorted}
            onClick={() => replaceAddress({ ...address, sort: address.sort === first ? second : first })}>
            {label}{isSorted && <Icon name={address.sort === id ? "up" : "down"} />}
          </button>
        );
      })}
    </div>
  );
}

export function Cells<Item>({ item, columns }: { item: Item; columns: Column<Item>[] }): VNode {
  return (
    <>
      {columns.map(({ id, label, class: kind, cell }) => (
        <span key={id} class={kind}>{id !== "name" && <span class="spoken"> {label} </span>}{cell(item)}</span>
      ))}
    </>
  );
}
