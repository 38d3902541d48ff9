"""CMake build folders, and scratch copies of their projects."""

import os
import re
import shutil
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from .processes import Failure, Finished, Usage, run

CACHE_ENTRY = re.compile(r'^(?![#/])"?(.+?)"?:([A-Z]+)=(.*)$', re.MULTILINE)
CTEST_FOUND_FAILURES = 8


@dataclass(frozen=True)
class CacheEntry:
    kind: str
    value: str


class BuildFolder:
    def __init__(self, root: Path, configuration: str | None) -> None:
        cache = root / "CMakeCache.txt"
        if not cache.is_file():
            raise Failure(f"{root} is not a CMake build folder. Configure it first, and name it before any scope.")
        entries = CACHE_ENTRY.findall(os.fsdecode(cache.read_bytes()))
        self.cache = {name: CacheEntry(kind, value) for name, kind, value in entries}
        self.root = root.absolute()
        self.sources = Path(self.value("CMAKE_HOME_DIRECTORY"))
        offered = self.value("CMAKE_CONFIGURATION_TYPES").split(";")
        self.configuration = (
            configuration or self.value("CMAKE_BUILD_TYPE") or ("Debug" if "Debug" in offered else offered[0])
        )

    def value(self, name: str) -> str:
        return self.cache[name].value if name in self.cache else ""

    def build(self, jobs: int) -> Usage:
        words = ["--build", str(self.root), "--parallel", str(jobs), *self._choose("--config")]
        return run([self.value("CMAKE_COMMAND"), *words], environment={**os.environ, "CCACHE_DISABLE": "1"}).usage

    def ctest(self, *options: str) -> Finished:
        """Tests may write into the sources, so this is for scratch copies."""
        words = [self.value("CMAKE_CTEST_COMMAND"), "--label-exclude", "^mutation$", *self._choose("-C"), *options]
        return run(words, directory=self.root, accepted=(0, CTEST_FOUND_FAILURES))

    def scratch_copy(self, folder: Path, changes: Mapping[str, str] | None = None) -> "BuildFolder":
        """Copies the sources to `folder`/source, and configures `folder`/build as this one is, but for `changes`."""
        sources, root = folder / "source", folder / "build"

        def left_out(parent: str, names: list[str]) -> list[str]:
            paths = [Path(parent, name) for name in names]
            return [p.name for p in paths if p.name == ".git" or p == folder.parent or (p / "CMakeCache.txt").exists()]

        shutil.copytree(self.sources, sources, symlinks=True, ignore=left_out)
        moves = {self.value("CMAKE_CACHEFILE_DIR"): root, str(self.sources): sources}
        definitions = [
            f"-D{name}:{entry.kind}={move_paths(entry.value, moves)}"
            for name, entry in self.cache.items()
            if entry.kind not in ("INTERNAL", "STATIC") and name not in (changes or {})
        ]
        definitions += [f"-D{name}={value}" for name, value in (changes or {}).items()]
        run([self.value("CMAKE_COMMAND"), "-S", sources, "-B", root, "-G", self.value("CMAKE_GENERATOR"), *definitions])
        return BuildFolder(root, self.configuration)

    def git(self, *words: str | Path) -> str:
        """For a scratch copy. It sees no repository around the sources, and none of the user's settings."""
        environment = {"PATH": os.environ["PATH"], "GIT_CEILING_DIRECTORIES": str(self.sources.parent)}
        return run(["git", *words], directory=self.sources, environment=environment).output.strip()

    def _choose(self, option: str) -> list[str]:
        return [option, self.configuration] if self.configuration else []


def move_paths(text: str, moves: Mapping[str, Path]) -> str:
    """Replaces each folder that the text names. Of two that hold a path, the inner one counts."""
    folders = "|".join(re.escape(folder) for folder in sorted(moves, key=len, reverse=True))
    return re.sub(rf"({folders})(?![\w.-])", lambda match: str(moves[match[1]]), text)
