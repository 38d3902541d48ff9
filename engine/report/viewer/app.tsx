// The frame of the page: its tabs, and the view that the address names.

import type { FunctionComponent, VNode } from "preact";
import { useEffect } from "preact/hooks";
import { changes } from "./data/changes";
import { files, gaps, run, tests } from "./data/report";
import { figure } from "./data/words";
import { type Address, hrefOf } from "./navigation/address";
import { NotFound } from "./parts/not_found";
import { ThemeSwitch } from "./parts/theme_switch";
import { ChangesView } from "./views/changes";
import { GapsView } from "./views/gaps";
import { Overview } from "./views/overview";
import { FilesView, FunctionsView } from "./views/places";
import { SourceView } from "./views/source";
import { TestsView } from "./views/tests";

interface View {
  label: string;
  Body: FunctionComponent<{ address: Address }>;
  count?: number;
  /** For a view with no tab of its own: the tab that stands for it. */
  under?: string;
}

const views = new Map<string, View>([
  ["overview", { label: "Overview", Body: Overview }],
  ["gaps", { label: "Gaps", Body: GapsView, count: gaps.length }],
  ["files", { label: "Files", Body: FilesView, count: files.size }],
  ["source", { label: "Source", Body: SourceView, under: "files" }],
  ["functions", { label: "Functions", Body: FunctionsView }],
  ["tests", { label: "Tests", Body: TestsView, count: tests.size }],
]);
if (changes) views.set("changes", { label: "Changes", Body: ChangesView, count: changes.alive.length + changes.killed.length });

function Tabs({ current }: { current: string }): VNode {
  return (
    <nav aria-label="Views">
      {[...views].filter(([, view]) => !view.under).map(([name, { label, count }]) => (
        <a key={name} href={hrefOf({ view: name })} aria-current={name === current ? "page" : undefined}>
          {label} {count !== undefined && <span class="count">{figure(count)}</span>}
        </a>
      ))}
    </nav>
  );
}

export function App({ address }: { address: Address }): VNode {
  const view = views.get(address.view);
  const title = [address.mutant, address.file ?? view?.label, run.project, "CMutate"].filter(Boolean).join(" · ");
  useEffect(() => {
    document.title = title;
  }, [title]);
  return (
    <>
      <header class="top">
        <h1><span class="brand">CMutate</span> <span title={run.project}>{run.project}</span></h1>
        <Tabs current={view?.under ?? address.view} />
        <ThemeSwitch />
      </header>
      <main tabIndex={-1} aria-label={view?.label}>
        {view ? <view.Body key={address.view} address={address} /> : <NotFound what="page" name={address.view} />}
      </main>
    </>
  );
}
