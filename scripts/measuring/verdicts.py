"""Holds the verdicts of one run against those of another."""

from collections.abc import Callable

from .runs import Run

DETECTED = ("killed", "timeout")
# A run of every test cannot tell these apart, as it does not know which tests reach a mutant.
UNDETECTED = ("survived", "no-coverage", "neutral")


def differences(reference: Run, other: Run) -> list[str]:
    """A line for each mutant of the reference that came out otherwise, or not at all."""
    return mismatches(reference, other, lambda expected, found: kind_of(expected) != kind_of(found))


def lost_kills(reference: Run, other: Run) -> list[str]:
    return mismatches(reference, other, lambda expected, found: expected in DETECTED and found not in DETECTED)


def kind_of(verdict: str) -> str:
    return next((kind[0] for kind in (DETECTED, UNDETECTED) if verdict in kind), verdict)


def mismatches(reference: Run, other: Run, is_wrong: Callable[[str, str], bool]) -> list[str]:
    lines = []
    for key, mutant in reference.mutants.items():
        found = other.mutants[key].verdict if key in other.mutants else "missing"
        if is_wrong(mutant.verdict, found):
            lines.append(f"{mutant.description}: {found}, not {mutant.verdict}")
    return lines
