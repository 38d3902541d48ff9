// The mutants that came alive or were killed since an earlier run.

import type { VNode } from "preact";
import { changes, isNewlyAlive } from "../data/changes";
import type { Mutant } from "../data/report";
import { holdsAll, wordsOf } from "../data/search";
import { figure } from "../data/words";
import type { Address } from "../navigation/address";
import { Menu, SearchBox, Toolbar } from "../parts/controls";
import { OneLineDiff } from "../parts/diff";
import { Where } from "../parts/gap_row";
import { MutantPane } from "../parts/mutant_pane";
import { neighboursOf, Split } from "../parts/pane";
import { NoMatch, RowList } from "../parts/row_list";

function ChangeRow({ mutant }: { mutant: Mutant }): VNode {
  return (
    <span class="change-row">
      {isNewlyAlive(mutant) ? <span class="tag poor">Newly alive</span> : <span class="tag good">Newly killed</span>}
      <OneLineDiff mutant={mutant} />
      <span class="where"><Where path={mutant.file.path} line={mutant.location.start.line} name={mutant.function} /></span>
    </span>
  );
}

export function ChangesView({ address }: { address: Address }): VNode | null {
  if (!changes) return null;
  const { since, alive, killed } = changes;
  const words = wordsOf(address.q);
  const found = [...(address.show === "killed" ? [] : alive), ...(address.show === "alive" ? [] : killed)]
    .filter((mutant) => holdsAll(`${mutant.file.path} ${mutant.function} ${mutant.id}`, words));
  const open = found.findIndex(({ id }) => id === address.mutant);
  const targetOf = ({ id }: Mutant): Address => ({ ...address, mutant: id });
  return (
    <Split class="changes" pane={address.mutant && <MutantPane address={address} neighbours={neighboursOf(found, open, targetOf)} />}>
      <Toolbar status={`Since ${since}: ${figure(alive.length)} newly alive, ${figure(killed.length)} newly killed`}>
        <SearchBox address={address} label="Search by function, file or id" />
        <Menu address={address} name="show" label="Change" options={[["", "All changes"], ["alive", "Newly alive"], ["killed", "Newly killed"]]} />
      </Toolbar>
      <RowList address={address} label="Changes" items={found} open={open} targetOf={targetOf}
        empty={alive.length + killed.length === 0 ? <h2>Nothing was killed, and nothing came alive</h2> : <NoMatch address={address} />}>
        {(mutant) => <ChangeRow mutant={mutant} />}
      </RowList>
    </Split>
  );
}
