import type { VNode } from "preact";
import type { Gap } from "../data/report";
import { counted } from "../data/words";
import { Prose } from "./prose";
import { GapTags } from "./tags";

/** The inside of a link to a gap. */
export function GapRow({ gap }: { gap: Gap }): VNode {
  const isNamedInTitle = gap.title.includes(`\`${gap.function}\``);
  return (
    <span class="gap-row">
      <span class="rank">{gap.rank}</span>
      <span class="title"><Prose text={gap.title} /></span>
      <span class="where"><Where path={gap.file} line={gap.line} name={isNamedInTitle ? "" : gap.function} /></span>
      <span class="tags"><GapTags gap={gap} /></span>
      <span class="size">{counted(gap.mutants.length, "mutant")}</span>
    </span>
  );
}

/** The folder is apart so that a narrow row can drop it, and keep the file's name. */
export function Where({ path, line, name }: { path: string; line: number; name: string }): VNode {
  const cut = path.lastIndexOf("/") + 1;
  return <><span class="folder">{path.slice(0, cut)}</span>{path.slice(cut)}:{line}{name && ` · ${name}`}</>;
}
