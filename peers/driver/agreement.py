"""Checks that everything to be timed computes the same products."""

from .endomul import Endomul
from .inputs import X25519
from .peers import Peers
from .system import Failure

# The slowest peers take milliseconds a product, so only the first cases are checked.
CHECKED = 128

# The first test vector of RFC 7748, section 5.2: scalar, u and product, little-endian.
RFC_7748 = (
    "a546e36bf0527c9d3b16154b82465edd62144c0ac1fc5a18506a2244ba449ac4",
    "e6db6867583030db3594c1a424b15f7c726624ec26b3353b10a903a6d0ab1c4c",
    "c3da55379de9c6908e94ea4df28d084f32eccf03491c71f754b4075577a28552",
)


def check(
    curve: str, cases: list[str], peers: Peers, ours: Endomul | None, methods: list[str | None]
) -> None:
    """Raises `Failure` unless the peers and both forms of each of `methods` agree."""
    cases = cases[:CHECKED]
    results: dict[str, list[str]] = {}
    if curve == X25519:
        k, u, product = (hex(int.from_bytes(bytes.fromhex(x), "little")) for x in RFC_7748)
        cases, results = [f"{k} {u}"], {"RFC 7748": [product]}
    elif ours:
        for method in methods:
            results |= ours.products(curve, method, cases)
    _compare(curve, cases, results | peers.results(curve, "mul", cases))


def _compare(curve: str, cases: list[str], results: dict[str, list[str]]) -> None:
    for name, points in results.items():
        if len(points) != len(cases):
            raise Failure(f"{curve}: {name} gave {len(points)} products for {len(cases)} inputs")
    for index, case in enumerate(cases):
        if len({points[index] for points in results.values()}) > 1:
            answers = "".join(f"\n  {name}: {points[index]}" for name, points in results.items())
            raise Failure(f"{curve}: the products differ for {case}{answers}")
