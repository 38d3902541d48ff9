// Keeps the address and the browser's history in step.

import { type Address, addressOf, hasPane, hrefOf, withoutPane } from "./address";

export interface Visit {
  address: Address;
  /** An `edit` changes the address under the user's hands, as typing in the search box does. */
  by: "load" | "link" | "history" | "edit";
}

/** What is stored with an entry of the history. */
interface Entry {
  /** The address of the entry before this one. */
  previous?: string;
  /** The link by which the user left, and how far the view was scrolled then. */
  leftBy?: string;
  scrollTop?: number;
}

export const currentEntry = (): Entry => (history.state as Entry | null) ?? {};

let visit: Visit = { address: addressOf(location.hash), by: "load" };
let show: (visit: Visit) => void;

function arrive(address: Address, by: Visit["by"]): void {
  visit = { address, by };
  show(visit);
}

/** Changes the address without adding to the history. */
export function replaceAddress(address: Address, by: Visit["by"] = "edit"): void {
  // Safari throws when a held key changes the address too often, so the page goes first.
  arrive(address, by);
  history.replaceState(history.state, "", hrefOf(address));
}

/** Going from one mutant to the next adds nothing to the history, so that Back always leads to the list. */
export function follow(address: Address): void {
  const from = visit.address;
  const staysInPane = hasPane(from) && hasPane(address) && from.view === address.view;
  if (staysInPane || hrefOf(address) === hrefOf(from)) {
    replaceAddress(address, "link");
    return;
  }
  const scrollTop = document.querySelector("main")?.scrollTop;
  history.replaceState({ ...currentEntry(), leftBy: hrefOf(address), scrollTop } satisfies Entry, "");
  history.pushState({ previous: hrefOf(from) } satisfies Entry, "", hrefOf(address));
  arrive(address, "link");
}

export function closePane(): void {
  const list = withoutPane(visit.address);
  const cameFromList = currentEntry().previous === hrefOf(list);
  if (!cameFromList) {
    replaceAddress(list, "link");
    return;
  }
  // Going back takes a moment, in which a second press of Escape must not go back again.
  history.replaceState({}, "");
  history.back();
}

function followClick(event: MouseEvent): void {
  const href = (event.target as Element).closest("a")?.getAttribute("href");
  if (!href || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  follow(addressOf(href));
}

/** Calls `onVisit` now, and whenever the address changes. */
export function watchAddress(onVisit: (visit: Visit) => void): void {
  show = onVisit;
  document.addEventListener("click", followClick);
  addEventListener("popstate", () => arrive(addressOf(location.hash), "history"));
  show(visit);
}
