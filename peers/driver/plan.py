"""Decides what a run times."""

from . import inputs
from .endomul import Endomul
from .peers import Peers
from .system import Failure, note
from .targets import Target

# The curves to run, each with endomul's methods to time on it. `None` stands for its defaults.
Plan = dict[str, list[str | None]]


def make(requested: list[str], targets: list[Target], peers: Peers, ours: Endomul | None) -> Plan:
    """Without `requested` curves, takes all that have a target or a peer."""
    plan: Plan = {}
    for curve in dict.fromkeys(requested or [t.curve for t in targets] + peers.curves()):
        if reason := _obstacle(curve, peers, ours):
            note(f"Skipping {curve}: {reason}.")
        else:
            plan[curve] = _methods(curve, targets, ours)
    if not plan:
        raise Failure("no curve is left to run")
    yardsticks: Plan = {t.on: [] for t in targets if t.on and t.curve in plan}
    return plan | yardsticks


def _obstacle(curve: str, peers: Peers, ours: Endomul | None) -> str | None:
    if curve == inputs.X25519:
        return None
    if ours:
        return None if curve in ours.methods else "`endomul curves` does not list it"
    if curve not in peers.curves():
        return "no peer implements it"
    return None if inputs.curve_file(curve).exists() else "curves/ has no file for it"


def _methods(curve: str, targets: list[Target], ours: Endomul | None) -> list[str | None]:
    if not ours or curve == inputs.X25519:
        return []
    named = {method for t in targets if t.curve == curve for method in (t.method, t.own)}
    return [None, *(method for method in ours.methods[curve] if method in named)]
