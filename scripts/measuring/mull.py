"""Measures Mull in its best case: -O0, all its C++ mutators, its coverage filter, one worker, no output kept,
and an empty environment, since each of its switches searches the environment."""

import json
import os
import re
import resource
import sqlite3
from collections.abc import Collection
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from .builds import BuildFolder
from .processes import Failure, Usage, run

# How Mull names a mutant, in programs and in reports: mutator, file, line, and the rest of its place.
MUTANT_NAME = re.compile(rb"(cxx_\w+):(/[^\0:]+):(\d+):(\d+:\d+:\d+)")
TIMED_OUT, NOT_COVERED = 3, 8
GIBIBYTE = 1 << 30
NOTHING_TO_RUN = "Mull has no mutant in the files that it is to run. Choose others."


@dataclass(frozen=True)
class TestCommand:
    words: tuple[str, ...]
    directory: Path
    variables: tuple[str, ...]


@dataclass(frozen=True)
class MullFigures:
    version: str
    build: Usage
    mutants_built: int
    test_commands: int
    tests_left_out: int
    run: Usage
    # For a limited run: the part of it that Mull spends once, however many mutants there are.
    start_up_cpu_seconds: float
    mutants_tested: int
    mutants_run: int
    timeouts: int

    @property
    def cpu_per_mutant(self) -> float:
        once = self.build.cpu_seconds + self.start_up_cpu_seconds
        return once / self.mutants_built + (self.run.cpu_seconds - self.start_up_cpu_seconds) / self.mutants_tested


class Mull:
    def __init__(self, folder: Path) -> None:
        self.runner = find_part(folder, r"mull-runner-\d+")
        self.llvm = self.runner.name.rpartition("-")[2]
        self.plugin = find_part(folder, f"mull-ir-frontend-{self.llvm}")
        version = re.search(r"Version: (\S+)", run([self.runner, "--version"]).output)
        self.version = f"Mull {version[1] if version else 'of unknown version'} with Clang {self.llvm}"

    def measure(
        self, project: BuildFolder, folder: Path, files: Collection[str], run_files: Collection[str], sample: float
    ) -> MullFigures:
        """Builds the mutants of `files` in a copy, and runs that share of those in `run_files`."""
        copy = project.scratch_copy(folder, self._cache_changes(project))
        write_settings(copy, files)
        build = copy.build(jobs=1)
        commands, left_out = test_commands(copy)
        libraries = [path for path in copy.root.rglob("*.so*") if path.is_file()]
        built = mutants_in({*libraries, *(Path(command.words[0]) for command in commands)})
        if not built:
            raise Failure("no test program holds a mutant of Mull's. Choose other sources.")

        start_up = Usage()
        if sample < 1 or set(run_files) != set(files):
            write_settings(copy, [])
            start_up, _ = self._run(commands, libraries, folder / "start-up")
        write_settings(copy, run_files, mark_sample(copy, built, run_files, sample) if sample < 1 else "")
        usage, results = self._run(commands, libraries, folder / "results")
        if not results:
            raise Failure(NOTHING_TO_RUN)
        return MullFigures(
            version=self.version,
            build=build,
            mutants_built=len(built),
            test_commands=len(commands),
            tests_left_out=left_out,
            run=usage,
            start_up_cpu_seconds=start_up.cpu_seconds,
            mutants_tested=len({name for name, _ in results}),
            mutants_run=len({name for name, status in results if status != NOT_COVERED}),
            timeouts=len({name for name, status in results if status == TIMED_OUT}),
        )

    def _cache_changes(self, project: BuildFolder) -> dict[str, str]:
        # Only the run that measures coverage names a file for the profile.
        flags = "-O0 -g -grecord-command-line -w -fprofile-instr-generate=/dev/null -fcoverage-mapping"
        changes = {}
        for language, compiler in (("C", "clang"), ("CXX", "clang++")):
            changes[f"CMAKE_{language}_COMPILER"] = f"{compiler}-{self.llvm}"
            last_flags = f"CMAKE_{language}_FLAGS_{project.configuration.upper()}".rstrip("_")
            changes[last_flags] = f'{project.value(last_flags)} {flags} "-fpass-plugin={self.plugin}"'
        return changes

    def _run(
        self, commands: list[TestCommand], libraries: list[Path], reports: Path
    ) -> tuple[Usage, list[tuple[str, int]]]:
        options = ["--workers=1", "--no-output", "--allow-surviving", "--timeout=1500000", "--reporters=SQLite"]
        options += [f"--ld-search-path={folder}" for folder in {library.parent for library in libraries}]
        usage = Usage()
        results: list[tuple[str, int]] = []
        for number, command in enumerate(commands):
            program, *arguments = command.words
            report = [f"--report-dir={reports}", f"--report-name={number}"]
            usage += run(
                [self.runner, *options, *report, program, "--", *arguments],
                directory=command.directory,
                environment={name: value for name, _, value in (text.partition("=") for text in command.variables)},
                prepare=limit_mutants,
            ).usage
            with closing(sqlite3.connect(reports / f"{number}.sqlite")) as database:
                results += database.execute("SELECT mutant_id, status FROM mutant")
        return usage, results


def find_part(folder: Path, name: str) -> Path:
    for path in sorted(folder.rglob("mull-*")):
        if re.fullmatch(name, path.name) and path.is_file():
            return path.absolute()
    raise Failure(f"{folder} holds no file named like {name}. Name the folder that Mull is installed in.")


def limit_mutants() -> None:
    """Mull limits only their time."""
    limits = {resource.RLIMIT_DATA: 4 * GIBIBYTE, resource.RLIMIT_FSIZE: GIBIBYTE, resource.RLIMIT_CORE: 0}
    for kind, most in limits.items():
        resource.setrlimit(kind, (most, most))


def write_settings(copy: BuildFolder, files: Collection[str], changed_since: str = "") -> None:
    """Mull takes the nearest mull.yml above its working folder. JSON is YAML."""
    settings = {
        "mutators": ["cxx_all"],
        "includePaths": [f"^{re.escape(str(copy.sources / file))}$" for file in files] or ["^$"],
        "includeNotCovered": True,  # listed, not run
        "parallelization": {"workers": 1, "executionWorkers": 1},
        "quiet": True,
    }
    if changed_since:
        settings |= {"gitDiffRef": changed_since, "gitProjectRoot": str(copy.sources)}
    for folder in (copy.sources, copy.root):
        (folder / "mull.yml").write_text(json.dumps(settings, ensure_ascii=False))


def test_commands(copy: BuildFolder) -> tuple[list[TestCommand], int]:
    """What CTest runs of the project's programs, and the number of tests that are scripts or must not pass."""
    commands = []
    tests = json.loads(copy.ctest("--show-only=json-v1").output)["tests"]
    for test in tests:
        properties = {entry["name"]: entry["value"] for entry in test.get("properties", [])}
        # A program whose cases CTest knows one by one runs once, whole.
        words = tuple(word for word in test.get("command", []) if not word.startswith("--gtest_filter="))
        if words and is_own_program(copy, Path(words[0])) and not any(map(properties.get, ("DISABLED", "WILL_FAIL"))):
            directory = Path(properties.get("WORKING_DIRECTORY", copy.root))
            commands.append(TestCommand(words, directory, tuple(properties.get("ENVIRONMENT", []))))
    return list(dict.fromkeys(commands)), len(tests) - len(commands)


def is_own_program(copy: BuildFolder, path: Path) -> bool:
    if not path.is_relative_to(copy.root.parent):
        return False
    with path.open("rb") as file:
        return file.read(4) == b"\x7fELF"


def mutants_in(binaries: Collection[Path]) -> set[tuple[bytes, ...]]:
    return {name for binary in binaries for name in MUTANT_NAME.findall(binary.read_bytes())}


def mark_sample(copy: BuildFolder, built: set[tuple[bytes, ...]], files: Collection[str], share: float) -> str:
    """Mull cannot sample, but it can keep to changed lines. So this returns a git tree that differs from the sources
    in that share of the lines with mutants, evenly spread."""
    wanted = {copy.sources / file for file in files}
    places = sorted({(Path(os.fsdecode(file)), int(line)) for _, file, line, _ in built})
    places = [place for place in places if place[0] in wanted]
    if not places:
        raise Failure(NOTHING_TO_RUN)
    chosen = {places[int(step / share)] for step in range(max(1, int(len(places) * share)))}
    originals = {file: file.read_bytes() for file, _ in chosen}
    for file, text in originals.items():
        lines = enumerate(text.splitlines(keepends=True), start=1)
        file.write_bytes(b"".join(b"sampled " + line if (file, number) in chosen else line for number, line in lines))
    copy.git("init")
    copy.git("add", "--force", "--", *originals)
    for file, text in originals.items():
        file.write_bytes(text)
    return copy.git("write-tree")
