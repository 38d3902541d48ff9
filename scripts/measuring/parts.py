"""The parts of the benchmark. Each prints its figures and returns them."""

import os
import shutil
from argparse import Namespace
from dataclasses import asdict
from functools import cached_property
from pathlib import Path
from typing import Any

from .builds import BuildFolder
from .command_line import heading, print_table, say
from .mull import Mull
from .processes import MEBIBYTE, Failure, Usage
from .runs import CMutate, Run
from .verdicts import differences

Figures = dict[str, Any]

TESTING_PHASES = ("mutants", "rebuilds")


class Benchmark:
    def __init__(self, cmutate: CMutate, arguments: Namespace, scratch: Path) -> None:
        self.cmutate = cmutate
        self.arguments = arguments
        self.scratch = scratch
        self.jobs: int = arguments.jobs or len(os.sched_getaffinity(0))
        self.verdicts_hold = True
        self.cold_run: Run | None = None

    def cold(self) -> Figures:
        heading(f"Cold run (removes CMutate's work folder of {self.cmutate.build.root}; its reports stay)")
        self.cmutate.build.build(self.jobs)
        run = self.cold_run = self._run_cold("cold")
        if run.tested == 0:
            raise Failure("there is no mutant to measure. Choose a wider scope.")
        work, usage = run.work, run.usage
        self.jobs = work["jobs"]
        phases = [(phase["name"], phase["cpuSeconds"], phase["wallSeconds"]) for phase in work["phases"]]
        print_table([("phase", "CPU s", "wall s"), *phases, ("whole process", usage.cpu_seconds, usage.wall_seconds)])
        per_mutant = usage.cpu_seconds / run.tested
        hang_share = work["hangSeconds"] / (self.jobs * usage.wall_seconds)
        say(
            f"mutants: {run.tested}, at {per_mutant:.4f} CPU s each; test runs: {work['testRuns']}",
            "lanes: " + ", ".join(f"{lane} {count}" for lane, count in work.get("lanes", {}).items()),
            f"objects: {work['objectsCompiled']} built, {work['objectsReused']} reused",
            f"workers: {self.jobs}, with {hang_share:.1%} of their time in hangs",
            f"peak memory: {work['peakMemoryBytes'] / MEBIBYTE:.0f} MiB in CMutate, "
            f"{usage.largest_process_bytes / MEBIBYTE:.0f} MiB in the largest of all processes",
        )
        return figures_of(run) | {"cpu_per_mutant": per_mutant, "hang_share": hang_share}

    def unchanged(self) -> Figures:
        heading("Nothing changed")
        run = self.cmutate.run(self._cold.reports)
        return self._share_of_cold(run) | self._hold_against(self._cold, run)

    def reference(self) -> Figures:
        sample = min(self.arguments.reference_sample, self.arguments.sample or 1)
        options = ["--isolation", "exec", "--targeting", "all", "--sample", str(sample)]
        heading("Reference: " + " ".join(options))
        run = self.cmutate.run(self.scratch / "reference", *options)
        if run.tested == 0:
            raise Failure("the sample holds no mutant to compare. Raise --reference-sample.")
        slow, fast = (each.seconds("cpu", *TESTING_PHASES) / each.tested for each in (run, self._cold))
        # Both pay alike for analysis, build and baseline.
        estimate = self._cold.usage.cpu_seconds + (slow - fast) * self._cold.tested
        ratio = estimate / self._cold.usage.cpu_seconds
        say(
            f"mutants: {run.tested}, at {slow:.4f} CPU s of testing each, against {fast:.4f} in the cold run",
            f"all mutants would take about {estimate:.1f} CPU s, {ratio:.1f} times the cold run",
        )
        return figures_of(run) | {"estimated_ratio": ratio} | self._hold_against(run, self._cold)

    def workers(self) -> Figures:
        heading("Two workers against one, both cold")
        one, two = (
            self._cold if jobs == self.jobs else self._run_cold(f"jobs-{jobs}", "--jobs", str(jobs)) for jobs in (1, 2)
        )
        print_usages({"one": one.usage, "two": two.usage})
        speed_up = one.usage.wall_seconds / two.usage.wall_seconds
        say(f"two are {speed_up:.2f} times as fast")
        return {"one": figures_of(one), "two": figures_of(two), "speed_up": speed_up} | self._hold_against(one, two)

    def plain(self) -> Figures:
        heading("The project's own clean build and ctest, in a copy")
        copy, build = self._built_copy
        tests = copy.ctest("--parallel", str(self.jobs))
        total = build + tests.usage
        print_usages({"build": build, "ctest": tests.usage, "both": total})
        if tests.exit_code != 0:
            say("some tests failed")
        figures: Figures = {"build": asdict(build), "ctest": asdict(tests.usage)}
        if self.cold_run:
            figures["cpu_ratio"] = self.cold_run.usage.cpu_seconds / total.cpu_seconds
            figures["wall_ratio"] = self.cold_run.usage.wall_seconds / total.wall_seconds
            say("the cold run takes {cpu_ratio:.2f} times the CPU, {wall_ratio:.2f} times the wall".format(**figures))
        return figures

    def edits(self) -> Figures:
        heading("Edits, one on top of the other, in a copy")
        copy, _ = self._built_copy
        cmutate = self.cmutate.moved_to(copy)
        # With the cold run's history, the run that warms the copy has little to do.
        reports = shutil.copytree(self._cold.reports, self.scratch / "edits")
        cmutate.run(reports)
        runs = []
        for patch in self.arguments.edit:
            say(f"{patch}:")
            copy.git("apply", patch.absolute())
            runs.append({"patch": str(patch)} | self._share_of_cold(cmutate.run(reports)))
        return {"runs": runs}

    def mull(self) -> Figures:
        mull: Mull = self.arguments.mull
        heading(mull.version)
        files = self._files(self.arguments.mull_sources) or {mutant.file for mutant in self._cold.mutants.values()}
        run_files = self._files(self.arguments.mull_run) or files
        found = mull.measure(self.cmutate.build, self.scratch / "mull", files, run_files, self.arguments.mull_sample)
        print_usages({"build": found.build, "run": found.run})
        say(
            f"test commands: {found.test_commands}; tests that it cannot run: {found.tests_left_out}",
            f"mutants: {found.mutants_built} built, {found.mutants_tested} tested, "
            f"{found.mutants_run} covered and run, {found.timeouts} timed out",
            f"{found.cpu_per_mutant:.4f} CPU s per mutant, with its share of the build",
        )
        figures = asdict(found) | {"cpu_per_mutant": found.cpu_per_mutant}
        if self.cold_run:
            figures["ratio"] = found.cpu_per_mutant * self.cold_run.tested / self.cold_run.usage.cpu_seconds
            say(f"that is {figures['ratio']:.1f} times what CMutate takes")
        return figures

    @property
    def _cold(self) -> Run:
        assert self.cold_run, "the cold run comes before every part that needs it"
        return self.cold_run

    @cached_property
    def _built_copy(self) -> tuple[BuildFolder, Usage]:
        copy = self.cmutate.build.scratch_copy(self.scratch / "plain")
        return copy, copy.build(self.jobs)

    def _run_cold(self, name: str, *options: str) -> Run:
        self.cmutate.remove_work_folder()
        return self.cmutate.run(self.scratch / name, *options)

    def _files(self, patterns: list[str]) -> set[str]:
        sources = self.cmutate.build.sources
        files = set()
        for pattern in patterns:
            relative = os.path.relpath(sources / pattern, sources)
            found = {str(path.relative_to(sources)) for path in sources.glob(relative)}
            if not found:
                raise Failure(f"no file in {sources} matches {pattern}")
            files |= found
        return files

    def _share_of_cold(self, run: Run) -> Figures:
        cpu_share = run.usage.cpu_seconds / self._cold.usage.cpu_seconds
        wall_share = run.usage.wall_seconds / self._cold.usage.wall_seconds
        figures = figures_of(run) | {"cpu_share": cpu_share, "wall_share": wall_share}
        say(
            f"{run.usage.cpu_seconds:.2f} CPU s, {cpu_share:.1%} of the cold run; "
            f"{run.usage.wall_seconds:.2f} wall s, {wall_share:.1%}",
            f"objects built: {run.work['objectsCompiled']}; mutants run: {figures['mutants_run']} of {run.tested}",
        )
        return figures

    def _hold_against(self, reference: Run, other: Run) -> Figures:
        found = differences(reference, other)
        say(f"verdicts that differ: {len(found)}", *found)
        self.verdicts_hold &= not found
        return {"differences": found}


def figures_of(run: Run) -> Figures:
    mutants_run = sum(mutant.was_run for mutant in run.mutants.values())
    return asdict(run.usage) | {"mutants": run.tested, "mutants_run": mutants_run, "work": run.work}


def print_usages(usages: dict[str, Usage]) -> None:
    rows = [(name, used.cpu_seconds, used.wall_seconds) for name, used in usages.items()]
    print_table([("", "CPU s", "wall s"), *rows])
