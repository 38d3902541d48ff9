"""Runs of CMutate, and what their reports say."""

import json
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from .builds import BuildFolder, move_paths
from .processes import Usage, run

EXIT_CODES_WITH_A_REPORT = (0, 1, 3, 4)


@dataclass(frozen=True)
class Mutant:
    file: str
    description: str
    verdict: str
    was_run: bool


@dataclass(frozen=True)
class Run:
    usage: Usage
    reports: Path
    work: dict[str, Any]
    mutants: dict[str, Mutant]
    cases: int

    @property
    def tested(self) -> int:
        return sum(mutant.verdict not in ("ignored", "pending") for mutant in self.mutants.values())

    def seconds(self, clock: str, *phases: str) -> float:
        """By the "cpu" or the "wall" clock."""
        return float(sum(phase[f"{clock}Seconds"] for phase in self.work["phases"] if phase["name"] in phases))


@dataclass(frozen=True)
class CMutate:
    """The program, set on one project with the user's scope and options."""

    program: Path
    build: BuildFolder
    options: list[str]
    directory: Path

    def remove_work_folder(self) -> None:
        run([self.program, "clean", "--build", self.build.root])

    def run(self, reports: Path, *options: str) -> Run:
        # Of an option that is given twice, the last counts.
        own = ["--build", str(self.build.root), "--reports-dir", str(reports), "--reporters", "terminal,json,html"]
        if self.build.value("CMAKE_CONFIGURATION_TYPES"):
            own += ["--config", self.build.configuration]
        words = [str(self.program), "run", *self.options, *own, *options]
        usage = run(words, directory=self.directory, accepted=EXIT_CODES_WITH_A_REPORT).usage
        report = json.loads((reports / "mutation-report.json").read_bytes())
        mutants = {
            mutant["id"]: read_mutant(path, mutant)
            for path, file in report["files"].items()
            for mutant in file["mutants"]
        }
        cases = sum(bool(test["case"]) for file in report.get("testFiles", {}).values() for test in file["tests"])
        return Run(usage, reports, report["cmutate"]["work"], mutants, cases)

    def moved_to(self, copy: BuildFolder) -> "CMutate":
        moves = {str(self.build.sources): copy.sources}
        directory = Path(move_paths(str(self.directory), moves))
        return replace(
            self,
            build=copy,
            options=[move_paths(option, moves) for option in self.options],
            directory=directory if directory.is_dir() else copy.sources,
        )


def read_mutant(path: str, mutant: dict[str, Any]) -> Mutant:
    start = mutant["location"]["start"]
    description = f"{path}:{start['line']}:{start['column']} {mutant['mutatorName']} {mutant['id']}"
    return Mutant(path, description, mutant["verdict"], "lane" in mutant and not mutant["fromCache"])
