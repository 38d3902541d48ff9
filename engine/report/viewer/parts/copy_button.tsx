import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { IconButton } from "./icon";

export function CopyButton({ label, text }: { label: string; text: string }): VNode | null {
  const [isCopied, setCopied] = useState(false);
  // A page that is served without TLS has no clipboard.
  if (!isSecureContext) return null;
  const copy = () => void navigator.clipboard.writeText(text).then(() => setCopied(true), () => setCopied(false));
  return <IconButton icon={isCopied ? "done" : "copy"} label={isCopied ? "Copied" : label} onClick={copy} />;
}
