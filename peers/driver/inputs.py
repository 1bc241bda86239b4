"""Lines `K POINT` for the peers to multiply."""

import random
import tomllib

from .endomul import Endomul
from .operations import MUL, OPERATIONS
from .peers import Peers
from .system import curve_file

X25519 = "x25519"
SEED = 1


def lines(curve: str, count: int, peers: Peers, ours: Endomul | None) -> list[str]:
    rng = random.Random(SEED)
    if curve == X25519:
        return [f"{rng.getrandbits(255):#x} {rng.getrandbits(255):#x}" for _ in range(count)]
    if ours:
        return ours.random(curve, count, SEED)
    return _from_curve_file(curve, count, peers, rng)


def _from_curve_file(curve: str, count: int, peers: Peers, rng: random.Random) -> list[str]:
    """Lets a peer multiply the generator, so that this works while endomul does not build."""
    definition = tomllib.loads(curve_file(curve).read_text())
    order = int(definition["order"], 0)
    generator = ",".join(hex(int(part, 0)) for part in definition["generator"])

    def with_scalars(points: list[str]) -> list[str]:
        return [f"{rng.randrange(1, order):#x} {point}" for point in points]

    fixed = OPERATIONS["mul_base"]
    op = fixed if curve in peers.curves(fixed) else MUL
    return with_scalars(peers.one_opinion(curve, op, with_scalars([generator] * count)))
