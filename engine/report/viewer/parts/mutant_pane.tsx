// The mutant that the address names, among the others of its gap.

import type { VNode } from "preact";
import { type Gap, type Mutant, mutants, type Step } from "../data/report";
import { counted } from "../data/words";
import { type Address, hrefOf, inSource } from "../navigation/address";
import { Few } from "./few";
import { MutantCard } from "./mutant_card";
import { MutantLink } from "./mutant_link";
import { NotFound } from "./not_found";
import { type Neighbours, Pane } from "./pane";
import { Prose } from "./prose";
import { GapTags } from "./tags";
import { WrittenTests } from "./written_tests";

interface OpenProps {
  address: Address;
  mutant: Mutant;
}

function StepMutants({ address, mutant: open, step }: OpenProps & { step: Step }): VNode {
  const placeOf = ({ file, location }: Mutant) => `${file === open.file ? "line " : `${file.path}:`}${location.start.line}`;
  return (
    <Few items={step.mutants} limit={5} keep={open} class="mutants">
      {(mutant) => (mutant === open
        ? <MutantCard mutant={mutant} />
        : <MutantLink mutant={mutant} target={{ ...address, mutant: mutant.id }} place={placeOf(mutant)} />)}
    </Few>
  );
}

function Steps({ address, mutant, gap }: OpenProps & { gap: Gap }): VNode {
  const isOnlyStep = gap.steps.length === 1;
  const isSaidElsewhere = ({ text }: Step) => isOnlyStep && (text === gap.title || text === mutant.hint);
  return (
    <Few items={gap.steps} limit={20} keep={gap.steps.find((step) => step.mutants.includes(mutant))} class="steps">
      {(step, index) => (
        <>
          {!isSaidElsewhere(step) && (
            <h3>{!isOnlyStep && <span class="count">{index + 1}</span>}<span><Prose text={step.text} /></span></h3>
          )}
          <StepMutants address={address} mutant={mutant} step={step} />
        </>
      )}
    </Few>
  );
}

function Whereabouts({ mutant }: { mutant: Mutant }): VNode {
  const { file, gap, function: name } = mutant;
  return (
    <p class="where">
      <a href={hrefOf(inSource(mutant))} title="Show it in the file">{file.path}:{mutant.location.start.line}</a>
      {name && <> · <a href={hrefOf({ view: "gaps", file: file.path, function: name })} title="List this function's gaps">{name}</a></>}
      {gap && ` · ${counted(gap.mutants.length, "mutant")}`}
      {gap && gap.steps.length > 1 && ` in ${gap.steps.length} steps`}
    </p>
  );
}

export function MutantPane({ address, neighbours }: { address: Address; neighbours: Neighbours }): VNode {
  const id = address.mutant ?? "";
  const mutant = mutants.get(id);
  if (!mutant) return <Pane label="Mutant" id={id} neighbours={neighbours}><NotFound what="mutant" name={id} /></Pane>;
  const { gap } = mutant;
  const title = gap?.title ?? `Mutant in \`${mutant.function || mutant.file.path}\``;
  return (
    <Pane label={title.replaceAll("`", "")} id={gap?.id ?? id} neighbours={neighbours}
      tags={gap && <><span class="aside">Gap {gap.rank}</span><GapTags gap={gap} /></>}
      heading={<><h2><Prose text={title} /></h2><Whereabouts mutant={mutant} /></>}>
      {gap ? <><WrittenTests gap={gap} /><Steps address={address} mutant={mutant} gap={gap} /></> : <MutantCard mutant={mutant} />}
    </Pane>
  );
}
