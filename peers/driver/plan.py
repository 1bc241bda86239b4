"""Decides what a run times."""

from dataclasses import dataclass

from . import inputs
from .endomul import Endomul
from .operations import MUL, OPERATIONS, Operation
from .peers import Peers
from .system import Failure, curve_file, note
from .targets import Target


@dataclass(frozen=True)
class Step:
    """One operation on one curve."""

    curve: str
    op: Operation
    # endomul's methods. `None` stands for its defaults.
    methods: tuple[str | None, ...]
    with_peers: bool = True


def make(
    curves: list[str], ops: list[str], targets: list[Target], peers: Peers, ours: Endomul | None
) -> list[Step]:
    """Without `curves`, takes all that have a target or a peer; without `ops`, all operations."""
    wanted = []
    for op in (OPERATIONS[name] for name in dict.fromkeys(ops or OPERATIONS)):
        known = [t.curve for t in targets if t.op == op.name] + peers.curves(op)
        # A curve that is asked for by name gets `mul` even if nothing competes with it.
        named = [curve for curve in curves if op == MUL or curve in known]
        wanted += [(curve, op) for curve in dict.fromkeys(named if curves else known)]

    obstacles = {curve: _obstacle(curve, peers, ours) for curve, _ in wanted}
    for curve, reason in obstacles.items():
        if reason:
            note(f"Skipping {curve}: {reason}.")
    steps = {
        (curve, op.name): Step(curve, op, _methods(curve, op, targets, ours))
        for curve, op in wanted
        if not obstacles[curve]
    }
    if not steps:
        raise Failure("no curve is left to run")

    for target in targets:
        if ours and target.singles and (target.curve, target.op) in steps:
            steps.setdefault((target.curve, MUL.name), Step(target.curve, MUL, (None,), False))
    # Every run has the yardstick, so that runs on other days and machines can be compared.
    steps.setdefault((inputs.X25519, MUL.name), Step(inputs.X25519, MUL, ()))
    return list(steps.values())


def _obstacle(curve: str, peers: Peers, ours: Endomul | None) -> str | None:
    if curve == inputs.X25519:
        return None
    if ours:
        return None if curve in ours.methods else "`endomul curves` does not list it"
    if curve not in peers.curves(MUL):
        return "no peer implements it"
    return None if curve_file(curve).exists() else "curves/ has no file for it"


def _methods(
    curve: str, op: Operation, targets: list[Target], ours: Endomul | None
) -> tuple[str | None, ...]:
    if not ours or curve == inputs.X25519:
        return ()
    here = [t for t in targets if (t.curve, t.op) == (curve, op.name)]
    named = {method for t in here for method in (t.method, t.own)}
    return (None, *(method for method in ours.methods[curve] if method in named))
