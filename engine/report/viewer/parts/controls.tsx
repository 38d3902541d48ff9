// Each control shows and sets one key of the address, and has no state of its own.

import type { ComponentChildren, VNode } from "preact";
import type { Address, Key } from "../navigation/address";
import { replaceAddress } from "../navigation/history";
import { Icon } from "./icon";

interface ControlProps {
  address: Address;
  name: Key;
  label: string;
}

const set = (address: Address, name: Key, value: string): void => replaceAddress({ ...address, [name]: value });

export function SearchBox({ address, label }: Omit<ControlProps, "name">): VNode {
  return (
    <input type="search" aria-label={label} placeholder={label} autocomplete="off" spellcheck={false} value={address.q ?? ""}
      onInput={(event) => set(address, "q", event.currentTarget.value)} />
  );
}

/** The first option has the empty value, and is the default. */
export function Menu({ address, name, label, options }: ControlProps & { options: [value: string, label: string][] }): VNode {
  const value = options.some(([each]) => each === address[name]) ? address[name] : "";
  return (
    <select aria-label={label} autocomplete="off" class={value ? "set" : ""} value={value}
      onChange={(event) => set(address, name, event.currentTarget.value)}>
      {options.map(([each, text]) => <option key={each} value={each}>{text}</option>)}
    </select>
  );
}

export function Tick({ address, name, label }: ControlProps): VNode {
  return (
    <label class="tick">
      <input type="checkbox" autocomplete="off" checked={Boolean(address[name])}
        onChange={(event) => set(address, name, event.currentTarget.checked ? "1" : "")} />
      {label}
    </label>
  );
}

/** A filter that a link has set. */
export function Chip({ address, name, label }: ControlProps): VNode | null {
  if (!address[name]) return null;
  return (
    <button type="button" class="chip" title="Remove this filter" onClick={() => set(address, name, "")}>
      <span>{label} <code>{address[name]}</code></span><Icon name="close" />
    </button>
  );
}

export function Toolbar({ status, children }: { status: ComponentChildren; children: ComponentChildren }): VNode {
  return <div class="toolbar">{children}<p class="status" role="status">{status}</p></div>;
}
