"""The project's speed targets, and whether a run meets them."""

import tomllib
from dataclasses import dataclass

from .operations import MUL
from .system import PEERS
from .timing import OURS, Timing

ANY_PEER = "fastest"


@dataclass(frozen=True)
class Target:
    """A line of `targets.toml`, which explains the fields."""

    op: str
    curve: str
    speedup: float
    ifma: float | None = None
    ct: bool | None = None
    method: str | None = None
    peer: str | None = None
    own: str | None = None
    on: str | None = None
    singles: int | None = None

    @property
    def place(self) -> tuple[str, str]:
        """The peers' curve and operation. On another curve they take one product at a time."""
        return (self.on, MUL.name) if self.on else (self.curve, self.op)

    def judge(self, timings: list[Timing]) -> "Outcome":
        timings = sorted(timings, key=lambda t: t.ns)
        ours = next((t for t in timings if self._is_ours(t, self.op, self.method)), None)
        rival = next((t for t in timings if self._is_rival(t)), None)
        return Outcome(self, ours, rival)

    def _is_ours(self, timing: Timing, op: str, method: str | None) -> bool:
        subject = timing.subject
        if (subject.library, subject.curve, subject.op) != (OURS, self.curve, op):
            return False
        named = subject.call == method if method else timing.default
        return named and self.ct in (None, subject.ct)

    def _is_rival(self, timing: Timing) -> bool:
        subject = timing.subject
        if self.singles:
            return self._is_ours(timing, MUL.name, None)
        if self.own:
            return self._is_ours(timing, self.op, self.own)
        if subject.library == OURS or (subject.curve, subject.op) != self.place:
            return False
        return self.peer == ANY_PEER or (
            subject.library == self.peer and (subject.ct or not self.ct)
        )


@dataclass(frozen=True)
class Outcome:
    target: Target
    ours: Timing | None
    rival: Timing | None

    @property
    def speedup(self) -> float | None:
        if not (self.ours and self.rival):
            return None
        return self.rival.ns * (self.target.singles or 1) / self.ours.ns

    @property
    def goal(self) -> float:
        """The speed-up that is asked of the backend that ran."""
        has_ifma = self.ours is not None and self.ours.backend == "ifma"
        return self.target.ifma if has_ifma and self.target.ifma else self.target.speedup

    @property
    def verdict(self) -> str:
        if self.speedup is None:
            return "not measured"
        return "met" if self.speedup >= self.goal else "missed"


def load() -> list[Target]:
    lists = tomllib.loads((PEERS / "targets.toml").read_text())
    return [Target(op, **line) for op, lines in lists.items() for line in lines]
