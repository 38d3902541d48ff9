import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { Test } from "../data/json";
import { includesTest, type Mutant, mutants, summary, tests } from "../data/report";
import { holdsAll, wordsOf } from "../data/search";
import { isSurvivor } from "../data/verdicts";
import { counted, figure, fileAndLine } from "../data/words";
import { type Address, homeOf, hrefOf } from "../navigation/address";
import { SearchBox, Tick, Toolbar } from "../parts/controls";
import { Few } from "../parts/few";
import { MutantLink } from "../parts/mutant_link";
import { NotFound } from "../parts/not_found";
import { type Neighbours, neighboursOf, Pane, Split } from "../parts/pane";
import { NoMatch, RowList } from "../parts/row_list";
import { Cells, type Column, countColumn, Headings, nameColumn, sorted } from "../parts/table";

const placeOf = ({ file, line }: Test): string => fileAndLine(file ?? "", file ? line : null);

const columns: Column<Test>[] = [
  nameColumn("Test", (test) => test.name, placeOf),
  countColumn("kills", "Kills", "", "The mutants that this test was the first to detect"),
  countColumn("covered", "Covered", "optional", "The mutants that this test was chosen for"),
  countColumn("survived", "Survived", "", "Those of them that survived"),
];

function MutantGroup({ heading, members }: { heading: string; members: Mutant[] }): VNode | null {
  if (members.length === 0) return null;
  return (
    <section>
      <h3>{heading} <span class="count">{figure(members.length)}</span></h3>
      <Few items={members} limit={8} class="mutants">
        {(mutant) => (
          <MutantLink mutant={mutant} target={homeOf(mutant)} place={`${mutant.file.path.replace(/.*\//s, "")}:${mutant.location.start.line}`} />
        )}
      </Few>
    </section>
  );
}

function TestMutants({ name }: { name: string }): VNode {
  const { seen, missed, killed } = useMemo(() => {
    const all = [...mutants.values()];
    return {
      seen: all.filter((mutant) => mutant.seenIn?.test === name),
      missed: all.filter((mutant) => isSurvivor(mutant) && mutant.seenIn?.test !== name && includesTest(mutant.coveredBy, name)),
      killed: all.filter((mutant) => includesTest(mutant.killedBy, name)),
    };
  }, [name]);
  return (
    <>
      <MutantGroup heading="It got another value, and passed" members={seen} />
      <MutantGroup heading={seen.length > 0 ? "Other survivors that it runs" : "Survivors that it runs"} members={missed} />
      <MutantGroup heading="It was the first to kill" members={killed} />
    </>
  );
}

function TestPane({ name, neighbours }: { name: string; neighbours: Neighbours }): VNode {
  const test = tests.get(name);
  if (!test) return <Pane label="Test" id={name} neighbours={neighbours}><NotFound what="test" name={name} /></Pane>;
  const heading = (
    <>
      <h2>{name}</h2>
      <p class="where">
        {[placeOf(test), `chosen for ${counted(test.covered, "mutant")}`].filter(Boolean).join(" · ")}
        {test.survived > 0 && <> · <a href={hrefOf({ view: "gaps", test: name })}>the gaps that it reaches</a></>}
      </p>
    </>
  );
  return <Pane label={name} id={name} neighbours={neighbours} tags={<span class="aside">Test</span>} heading={heading}><TestMutants name={name} /></Pane>;
}

export function TestsView({ address }: { address: Address }): VNode {
  const all = summary.testsByKills;
  const idle = all.filter((test) => test.kills === 0);
  const words = wordsOf(address.q);
  const found = sorted((address.idle ? idle : all).filter((test) => holdsAll(`${test.name} ${placeOf(test)}`, words)), columns, address.sort);
  const open = found.findIndex((test) => test.name === address.test);
  const targetOf = (test: Test): Address => ({ ...address, test: test.name });
  return (
    <Split class="table" pane={address.test && <TestPane name={address.test} neighbours={neighboursOf(found, open, targetOf)} />}>
      <Toolbar status={`${found.length === all.length ? "" : `${figure(found.length)} of `}${counted(all.length, "test")}`}>
        <SearchBox address={address} label="Search the tests" />
        <Tick address={address} name="idle" label={`Only the ${figure(idle.length)} with no kill`} />
      </Toolbar>
      {address.idle && <p class="note">Only a mutant's first killer is credited, so a test with no kill may still be able to kill.</p>}
      <Headings address={address} columns={columns} />
      <RowList address={address} label="Tests" items={found} open={open} targetOf={targetOf}
        empty={all.length === 0 ? <h2>No test was run</h2> : <NoMatch address={address} />}>
        {(test) => <Cells item={test} columns={columns} />}
      </RowList>
    </Split>
  );
}
