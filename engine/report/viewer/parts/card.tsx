import type { ComponentChildren, VNode } from "preact";

interface CardProps {
  heading: string;
  /** What stands at the right of the heading. */
  aside?: ComponentChildren;
  note?: string;
  children: ComponentChildren;
}

export function Card({ heading, aside, note, children }: CardProps): VNode {
  return (
    <section class="card" aria-label={heading}>
      <div class="heading"><h2>{heading}</h2>{aside}</div>
      {note && <p class="note">{note}</p>}
      {children}
    </section>
  );
}
