// Puts the keyboard's focus where the user looks after the address has changed.

import { currentEntry, type Visit } from "./history";

const find = (selector: string): HTMLElement | null => document.querySelector(selector);

export const currentRow = (): HTMLElement | null => find(".rows a[tabindex='0']");

export function placeFocus({ by }: Visit): void {
  const main = find("main");
  if (!main || (by === "edit" && document.activeElement !== document.body)) return;
  const { leftBy, scrollTop } = by === "history" ? currentEntry() : {};
  main.scrollTop = scrollTop ?? 0;
  const link = leftBy ? find(`main a[href="${CSS.escape(leftBy)}"]`) : null;
  const target = find(".pane .mutant") ?? find(".pane") ?? currentRow() ?? find(".viewer") ?? link ?? main;
  target.focus({ preventScroll: true });
}
