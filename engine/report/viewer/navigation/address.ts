// The whole state of the page is its address, as in `#gaps?q=parse&mutant=1a85`. So a reload, a shared link and the
// Back button all show the same, and no control can disagree with its list.

import type { Mutant } from "../data/report";

const keys = ["q", "kind", "cause", "new", "subject", "file", "function", "idle", "show", "sort", "test", "mutant"] as const;

export type Key = (typeof keys)[number];
export type Address = { view: string } & Partial<Record<Key, string>>;

export function hrefOf(address: Address): string {
  const pairs = keys.flatMap((key) => (address[key] ? [[key, address[key]]] : []));
  const query = new URLSearchParams(pairs).toString().replaceAll("%2F", "/").replaceAll("%3A", ":");
  return `#${address.view}${query && "?"}${query}`;
}

export function addressOf(href: string): Address {
  const [, view, query] = /^#?([^?]*)\??(.*)$/s.exec(href) ?? [];
  const values = new URLSearchParams(query);
  const address: Address = { view: view || "overview" };
  for (const key of keys) address[key] = values.get(key) ?? undefined;
  return address;
}

/** The key that names what is open in the pane beside a view's list. */
const paneKey = (address: Address): Key => (address.view === "tests" ? "test" : "mutant");

export const hasPane = (address: Address): boolean => Boolean(address[paneKey(address)]);
export const withoutPane = (address: Address): Address => ({ ...address, [paneKey(address)]: undefined });

export const inSource = (mutant: Mutant): Address => ({ view: "source", file: mutant.file.path, mutant: mutant.id });
export const homeOf = (mutant: Mutant): Address => (mutant.gap ? { view: "gaps", mutant: mutant.id } : inSource(mutant));
