"""Picks the comparisons that the chart shows."""

from dataclasses import dataclass

from .operations import MUL
from .report import Run
from .timing import OURS, Subject, Timing


@dataclass(frozen=True)
class Bar:
    ours: Subject
    rival: Subject
    speedup: float
    # False for a slower peer that is shown because a target names it.
    fastest: bool


def of(run: Run) -> dict[tuple[str, str], list[Bar]]:
    """Returns the bars of each curve and operation on which endomul met a peer."""
    places = dict.fromkeys((t.subject.curve, t.subject.op) for t in run.timings)
    return {place: found for place in places if (found := _contest(run, *place))}


def _contest(run: Run, curve: str, op: str) -> list[Bar]:
    targets = [o.target for o in run.outcomes if (o.target.curve, o.target.op) == (curve, op)]
    targets = [target for target in targets if target.peer]
    timings = sorted(run.timings, key=lambda t: t.ns)

    # One product is always shown in constant time, and bulk work unless its targets say otherwise.
    ct = op == MUL.name or not targets or any(target.ct for target in targets)
    defaults = [t for t in timings if t.default and (t.subject.curve, t.subject.op) == (curve, op)]
    ours = next((t for t in defaults if t.subject.ct == ct), next(iter(defaults), None))

    place = next((target.place for target in targets if target.on), (curve, op))
    peers = [t for t in timings if t.subject.library != OURS]
    peers = [t for t in peers if (t.subject.curve, t.subject.op) == place]
    if not ours or not peers:
        return []
    named = (target.judge(timings).rival for target in targets if target.ct == ours.subject.ct)
    rivals: dict[Timing, None] = dict.fromkeys([peers[0], *filter(None, named)])
    return [Bar(ours.subject, r.subject, r.ns / ours.ns, r == peers[0]) for r in rivals]
