"""Measured times, and how those of several rounds are merged."""

from collections.abc import Iterable
from dataclasses import dataclass

OURS = "endomul"


@dataclass(frozen=True)
class Subject:
    """What is timed: a peer's call, or one of endomul's methods."""

    curve: str
    op: str
    library: str
    call: str
    ct: bool


@dataclass(frozen=True)
class Timing:
    subject: Subject
    ns: float
    # The rest describes endomul only. `default`: it picks this method when none is named.
    default: bool = False
    backend: str | None = None


def best_of(timings: Iterable[Timing]) -> list[Timing]:
    """Keeps the least time of each subject, in order of first appearance."""
    best: dict[Subject, Timing] = {}
    for new in timings:
        old = best.get(new.subject, new)
        default = old.default or new.default
        best[new.subject] = Timing(new.subject, min(old.ns, new.ns), default, new.backend)
    return list(best.values())
