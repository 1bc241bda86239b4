"""The project's speed targets, and whether a run meets them."""

import tomllib
from dataclasses import dataclass

from .system import PEERS
from .timing import OURS, Timing

ANY_PEER = "fastest"


@dataclass(frozen=True)
class Target:
    """A line of `targets.toml`, which explains the fields."""

    op: str
    curve: str
    ct: bool
    speedup: float
    method: str | None = None
    peer: str | None = None
    own: str | None = None
    on: str | None = None

    def judge(self, timings: list[Timing]) -> "Outcome":
        timings = sorted((t for t in timings if t.subject.op == self.op), key=lambda t: t.ns)
        ours = next((t for t in timings if self._is_ours(t, self.method)), None)
        rival = next((t for t in timings if self._is_rival(t)), None)
        return Outcome(self, ours, rival)

    def _is_ours(self, timing: Timing, method: str | None) -> bool:
        subject = timing.subject
        if (subject.library, subject.curve, subject.ct) != (OURS, self.curve, self.ct):
            return False
        return subject.call == method if method else timing.default

    def _is_rival(self, timing: Timing) -> bool:
        subject = timing.subject
        if self.own:
            return self._is_ours(timing, self.own)
        if subject.library == OURS or subject.curve != (self.on or self.curve):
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
        return self.rival.ns / self.ours.ns if self.ours and self.rival else None

    @property
    def verdict(self) -> str:
        if self.speedup is None:
            return "not measured"
        return "met" if self.speedup >= self.target.speedup else "missed"


def load() -> list[Target]:
    lists = tomllib.loads((PEERS / "targets.toml").read_text())
    return [Target(op, **line) for op, lines in lists.items() for line in lines]
