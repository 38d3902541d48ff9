// The keys that work anywhere on the page. A list handles its own arrow keys.

import { currentRow } from "./focus";

const selectorsByKey = new Map([
  ["/", "input[type=search]"],
  ["j", ".next"],
  ["k", ".previous"],
  ["Escape", ".close"],
]);

export function handleKey(event: KeyboardEvent): void {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const target = event.target as Element;
  if (target.matches("input[type=search]") && (event.key === "ArrowDown" || event.key === "Enter")) {
    event.preventDefault();
    currentRow()?.focus();
  }
  // The viewer listens on the window, and would drop its selection a second time.
  if (event.key === "Escape") event.stopPropagation();
  const selector = selectorsByKey.get(event.key);
  if (!selector || target.matches("input[type=search], select")) return;
  const control = document.querySelector<HTMLElement>(selector);
  if (!control) return;
  event.preventDefault();
  if (control instanceof HTMLInputElement) control.focus();
  else control.click();
}
