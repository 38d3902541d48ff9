import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { changes } from "../data/changes";
import { causes, findGaps, type Hit, orders } from "../data/gap_search";
import { gaps, mutants } from "../data/report";
import { counted, figure, kindLabels } from "../data/words";
import { type Address, addressOf, hrefOf, withoutPane } from "../navigation/address";
import { Chip, Menu, SearchBox, Tick, Toolbar } from "../parts/controls";
import { GapRow } from "../parts/gap_row";
import { MutantPane } from "../parts/mutant_pane";
import { neighboursOf, Split } from "../parts/pane";
import { NoMatch, RowList } from "../parts/row_list";

type Option = [value: string, label: string];

const kindOptions = Object.entries(kindLabels);
const causeOptions = [...causes].map(([value, { label }]): Option => [value, label]);
const orderOptions = [...orders].map(([value, { label }]): Option => [value, label]);

function Filters({ address, hits }: { address: Address; hits: Hit[] }): VNode {
  const share = hits.length === gaps.length ? "" : `${figure(hits.length)} of `;
  const size = hits.reduce((sum, { gap }) => sum + gap.mutants.length, 0);
  return (
    <Toolbar status={`${share}${counted(gaps.length, "gap")}, with ${counted(size, "mutant")}`}>
      <SearchBox address={address} label="Search by function, file, text or id" />
      <Menu address={address} name="kind" label="Kind" options={[["", "Any kind"], ...kindOptions]} />
      <Menu address={address} name="cause" label="Cause" options={[["", "Any cause"], ...causeOptions]} />
      <Menu address={address} name="sort" label="Order" options={[["", "Best first"], ...orderOptions]} />
      {(changes ?? address.new) && <Tick address={address} name="new" label="Only new" />}
      <Chip address={address} name="subject" label="Subject" />
      <Chip address={address} name="file" label="File" />
      <Chip address={address} name="function" label="Function" />
      <Chip address={address} name="test" label="Test" />
    </Toolbar>
  );
}

export function NoGaps(): VNode {
  return <><h2>No gaps</h2><p>No mutant survived, and none is uncovered.</p></>;
}

export function GapsView({ address }: { address: Address }): VNode {
  const search = hrefOf(withoutPane(address));
  const hits = useMemo(() => findGaps(addressOf(search)), [search]);
  const openGap = mutants.get(address.mutant ?? "")?.gap;
  const open = hits.findIndex(({ gap }) => gap === openGap);
  const targetOf = ({ mutant }: Hit): Address => ({ ...address, mutant: mutant.id });
  return (
    <Split class="gaps" pane={address.mutant && <MutantPane address={address} neighbours={neighboursOf(hits, open, targetOf)} />}>
      <Filters address={address} hits={hits} />
      <RowList address={address} label="Gaps" items={hits} open={open} targetOf={targetOf}
        empty={gaps.length === 0 ? <NoGaps /> : <NoMatch address={address} />}>
        {({ gap }) => <GapRow gap={gap} />}
      </RowList>
    </Split>
  );
}
