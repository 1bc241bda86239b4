"""Checks that everything to be timed computes the same points."""

from .endomul import Endomul
from .inputs import X25519
from .peers import Peers
from .plan import Step
from .system import Failure

# The first test vector of RFC 7748, section 5.2: scalar, u and product, little-endian.
RFC_7748 = (
    "a546e36bf0527c9d3b16154b82465edd62144c0ac1fc5a18506a2244ba449ac4",
    "e6db6867583030db3594c1a424b15f7c726624ec26b3353b10a903a6d0ab1c4c",
    "c3da55379de9c6908e94ea4df28d084f32eccf03491c71f754b4075577a28552",
)


def check(step: Step, cases: list[str], peers: Peers, ours: Endomul | None) -> None:
    """Raises `Failure` unless the peers and both forms of each of the step's methods agree."""
    cases = cases[: step.op.checked]
    results: dict[str, list[str]] = {}
    if step.curve == X25519:
        k, u, product = (hex(int.from_bytes(bytes.fromhex(x), "little")) for x in RFC_7748)
        cases, results = [f"{k} {u}"], {"RFC 7748": [product]}
    elif ours:
        for method in step.methods:
            results |= ours.results(step.curve, step.op, method, cases)
    _compare(f"{step.curve}, {step.op.name}", results | peers.results(step.curve, step.op, cases))


def _compare(place: str, results: dict[str, list[str]]) -> None:
    counts = {name: len(points) for name, points in results.items()}
    if len(set(counts.values())) > 1 or 0 in counts.values():
        raise Failure(f"{place}: results are missing; their numbers are {counts}")
    for index, points in enumerate(zip(*results.values(), strict=True)):
        if len(set(points)) > 1:
            answers = "".join(f"\n  {name}: {each[index]}" for name, each in results.items())
            raise Failure(f"{place}: result {index + 1} differs{answers}")
