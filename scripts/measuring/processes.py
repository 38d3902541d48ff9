"""Runs programs and measures them."""

import os
import shlex
import subprocess
import time
from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile

Words = Sequence[str | Path]

MEBIBYTE = 1 << 20


class Failure(Exception):
    """A measurement cannot be made. The text names the cause."""


@dataclass(frozen=True)
class Usage:
    """Of a process and all that it started."""

    cpu_seconds: float = 0
    wall_seconds: float = 0
    largest_process_bytes: int = 0

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(
            self.cpu_seconds + other.cpu_seconds,
            self.wall_seconds + other.wall_seconds,
            max(self.largest_process_bytes, other.largest_process_bytes),
        )


@dataclass(frozen=True)
class Finished:
    usage: Usage
    exit_code: int
    output: str


def run(
    words: Words,
    *,
    directory: Path | None = None,
    environment: Mapping[str, str] | None = None,
    accepted: Container[int] = (0,),
    prepare: Callable[[], None] | None = None,
) -> Finished:
    """Raises a Failure with the end of the output unless the exit code is accepted."""
    with TemporaryFile("w+", errors="replace") as output, TemporaryFile("w+", errors="replace") as errors:
        start = time.monotonic()
        with subprocess.Popen(
            words,
            cwd=directory,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=errors,
            preexec_fn=prepare,
        ) as process:
            _, status, used = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
        usage = Usage(used.ru_utime + used.ru_stime, time.monotonic() - start, used.ru_maxrss * 1024)
        output.seek(0)
        errors.seek(0)
        if process.returncode not in accepted:
            end = "".join(output.readlines()[-20:] + errors.readlines()[-20:]).rstrip()
            raise Failure(f"`{shlex.join(map(str, words))}` ended with {process.returncode}:\n{end}")
        return Finished(usage, process.returncode, output.read())
