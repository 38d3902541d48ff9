"""The options, the output and the ending that the scripts have in common."""

import os
import shutil
import signal
import sys
import tempfile
from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Callable, Sequence
from pathlib import Path

from .builds import BuildFolder
from .processes import Failure
from .runs import CMutate

REPOSITORY = Path(__file__).resolve().parents[2]


def common_parser(description: str | None) -> ArgumentParser:
    parser = ArgumentParser(
        usage="%(prog)s BUILD_DIR [OPTION...] [SCOPE and options of `cmutate run`...]",
        description=description,
        formatter_class=RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("build", metavar="BUILD_DIR", type=Path, help="the project's configured build folder")
    parser.add_argument("--config", metavar="NAME", help="the configuration of a multi-config build")
    add_program_option(parser)
    return parser


def add_program_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--cmutate",
        metavar="PROGRAM",
        default=str(Path(os.environ.get("CMUTATE_BUILD_DIR", REPOSITORY / "build"), "bin/cmutate")),
        help="the program to measure (default: build/bin/cmutate of this repository)",
    )


def chosen_program(arguments: Namespace) -> Path:
    program = shutil.which(arguments.cmutate)
    if program is None:
        raise Failure(f"{arguments.cmutate} is not a program. Run scripts/build, or name one with --cmutate.")
    return Path(program).absolute()


def chosen_cmutate(arguments: Namespace, passed_on: list[str]) -> CMutate:
    return CMutate(chosen_program(arguments), BuildFolder(arguments.build, arguments.config), passed_on, Path.cwd())


def exit_code_of(measure: Callable[[Path], bool]) -> int:
    """Gives `measure` a scratch folder. It returns whether its checks held."""
    try:
        with tempfile.TemporaryDirectory(prefix="cmutate-measuring-") as scratch:
            return 0 if measure(Path(scratch).resolve()) else 1
    except (Failure, OSError) as failure:
        print(f"error: {failure}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 128 + signal.SIGINT


def heading(text: str) -> None:
    print(f"\n{text}", flush=True)


def say(*lines: str) -> None:
    for line in lines:
        print(f"  {line}", flush=True)


def print_table(rows: Sequence[Sequence[str | int | float]]) -> None:
    cells = [[f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in row] for row in rows]
    first, *widths = (max(map(len, column)) for column in zip(*cells))
    for name, *figures in cells:
        say("  ".join([name.ljust(first), *(figure.rjust(width) for figure, width in zip(figures, widths))]))
