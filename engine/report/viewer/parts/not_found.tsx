import type { VNode } from "preact";

export function NotFound({ what, name }: { what: string; name: string }): VNode {
  return (
    <div class="empty" role="alert">
      <h2>This report has no {what} <code>{name}</code></h2>
      <p>The link may be from another run.</p>
      <p>See the <a href="#gaps">gaps</a> or the <a href="#files">files</a> of this one.</p>
    </div>
  );
}
