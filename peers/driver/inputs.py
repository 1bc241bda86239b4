"""Lines `K POINT` for the peers to multiply."""

import random
import tomllib
from pathlib import Path

from .endomul import Endomul
from .peers import Peers
from .system import ROOT

X25519 = "x25519"

# Enough that a branch predictor cannot learn the digits of the scalars.
COUNT = 1024
SEED = 1


def curve_file(curve: str) -> Path:
    return ROOT / "curves" / f"{curve}.toml"


def cases(curve: str, peers: Peers, ours: Endomul | None) -> list[str]:
    rng = random.Random(SEED)
    if curve == X25519:
        return [f"{rng.getrandbits(255):#x} {rng.getrandbits(255):#x}" for _ in range(COUNT)]
    if ours:
        return ours.random(curve, COUNT, SEED)
    return _from_curve_file(curve, peers, rng)


def _from_curve_file(curve: str, peers: Peers, rng: random.Random) -> list[str]:
    """Lets a peer multiply the generator, so that this works while endomul does not build."""
    definition = tomllib.loads(curve_file(curve).read_text())
    order = int(definition["order"], 0)
    generator = ",".join(hex(int(part, 0)) for part in definition["generator"])

    def lines(points: list[str]) -> list[str]:
        return [f"{rng.randrange(1, order):#x} {point}" for point in points]

    points, *_ = peers.results(curve, "mul", lines([generator] * COUNT)).values()
    return lines(points)
