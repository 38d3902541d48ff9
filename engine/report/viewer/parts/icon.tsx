// Icons are drawn, since a machine may have no font with such signs.

import type { VNode } from "preact";

const paths = {
  up: "M3.5 10 8 5.5 12.5 10",
  down: "M3.5 6 8 10.5 12.5 6",
  arrow: "M2.5 8h11M10 4.5 13.5 8 10 11.5",
  close: "M4 4l8 8M12 4l-8 8",
  copy: "M5.5 5.5h8v8h-8zM2.5 10.5v-8h8",
  done: "M3 8.5 6.5 12 13 4.5",
  theme: "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2v12M10 3v10M12 4v8",
};

export type IconName = keyof typeof paths;

export function Icon({ name }: { name: IconName }): VNode {
  return <svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d={paths[name]} /></svg>;
}

interface IconButtonProps {
  icon: IconName;
  label: string;
  class?: string;
  /** Without it the button is greyed out. It is not disabled, which would drop the focus. */
  onClick: (() => void) | undefined;
}

export function IconButton({ icon, label, class: role = "", onClick }: IconButtonProps): VNode {
  return (
    <button type="button" class={`icon-button ${role}`} title={label} aria-label={label} aria-disabled={!onClick} onClick={onClick}>
      <Icon name={icon} />
    </button>
  );
}
