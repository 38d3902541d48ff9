// All code that depends on the insides of mutation-testing-elements. The page uses only its view of one file, since the
// whole viewer would take over the address.

import { FileUnderTestModel } from "mutation-testing-metrics";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Mutant, SourceFile } from "../data/report";
import "./grammar";

interface FileElement extends HTMLElement {
  model: FileUnderTestModel;
  selectedMutantStates: string[];
  selectedMutant?: { id: string };
  updateComplete: Promise<boolean>;
}

// The page has its own filter, with no emoji and with its state in the address.
const sheet = new CSSStyleSheet();
sheet.replaceSync(`
  mte-state-filter { display: none; }
  #report-code-block { margin: 0; padding: 8px 0; border: 0; overflow: visible; font: var(--code-font); }
  #report-code-block code, table { flex: 1; font: inherit; }
  .token.function { font-weight: inherit; }
  /* Its wavy line is an image that only the whole viewer defines. */
  .mutant:is(.Survived, .NoCoverage) {
    border: 0 !important; text-decoration: underline 2px var(--mut-status-color); text-underline-offset: 3px;
  }`);

function createViewer(file: SourceFile, mutants: Mutant[]): FileElement {
  const viewer = document.createElement("mte-file") as FileElement;
  viewer.selectedMutantStates = [...new Set(mutants.map((mutant) => mutant.status))];
  viewer.model = new FileUnderTestModel({ ...file, mutants }, file.path);
  return viewer;
}

/** The viewer selects a mutant only on a click, and deselects it on the next. */
async function select(viewer: FileElement, id: string | undefined): Promise<void> {
  while (!(await viewer.updateComplete));
  const dotOf = (each?: string) => viewer.shadowRoot?.querySelector(`svg[data-mutant-id="${CSS.escape(each ?? "")}"]`);
  const selected = viewer.selectedMutant?.id;
  if (selected === id) return;
  (dotOf(id) ?? dotOf(selected))?.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  dotOf(id)?.closest("tr")?.scrollIntoView({ block: "center", inline: "start" });
}

interface ViewerProps {
  file: SourceFile;
  mutants: Mutant[];
  selected: string | undefined;
  onSelect: (id: string | undefined) => void;
}

export function Viewer({ file, mutants, selected, onSelect }: ViewerProps): VNode {
  const box = useRef<HTMLDivElement>(null);
  const viewer = useRef<FileElement | null>(null);

  useLayoutEffect(() => {
    viewer.current = createViewer(file, mutants);
    box.current?.replaceChildren(viewer.current);
    viewer.current.shadowRoot?.adoptedStyleSheets.push(sheet);
  }, [file, mutants]);

  useLayoutEffect(() => {
    const element = viewer.current;
    if (!element) return undefined;
    const report = () => {
      if (element.selectedMutant?.id !== selected) onSelect(element.selectedMutant?.id);
    };
    element.addEventListener("mutant-selected", report);
    void select(element, selected);
    return () => element.removeEventListener("mutant-selected", report);
  }, [file, mutants, selected, onSelect]);

  return <div class="viewer" ref={box} tabIndex={-1} />;
}
