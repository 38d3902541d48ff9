// The page follows the system's theme until the user picks the other one.

import type { VNode } from "preact";
import { IconButton } from "./icon";

const storageKey = "cmutate-theme";
const { style } = document.documentElement;

function withStorage(act: (storage: Storage) => void): void {
  try {
    act(localStorage);
  } catch {
    // A sandboxed frame, as some CI servers use, has no storage. The choice then lasts until a reload.
  }
}

export function restoreTheme(): void {
  withStorage((storage) => (style.colorScheme = storage.getItem(storageKey) ?? ""));
}

function switchTheme(): void {
  const opposite = matchMedia("(prefers-color-scheme: dark)").matches ? "light" : "dark";
  style.colorScheme = style.colorScheme === opposite ? "" : opposite;
  withStorage((storage) => storage.setItem(storageKey, style.colorScheme));
}

export function ThemeSwitch(): VNode {
  return <IconButton icon="theme" label="Switch between light and dark" onClick={switchTheme} />;
}
