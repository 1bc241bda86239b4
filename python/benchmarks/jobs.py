"""Time two whole jobs beside other libraries, on one thread.

One is a private set intersection of two sets of identifiers, against one on X25519. The other adds
up compressed secp256k1 keys, against coincurve. Install a release build of the package first.
The contenders take turns, each figure is the least of its rounds, and all results must agree.
"""

import argparse
import hashlib
import time
from collections.abc import Callable

import coincurve
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey

import endomul

CURVE = endomul.Curve("secp256k1")


def intersect(ours: list[bytes], theirs: list[bytes]) -> list[bytes]:
    a, b = CURVE.random_scalar(), CURVE.random_scalar()
    twice = CURVE.mul_batch(b, CURVE.hash_batch(ours, dst="jobs", k=a))
    known = set(CURVE.mul_batch(a, CURVE.hash_batch(theirs, dst="jobs", k=b)))
    return [item for item, point in zip(ours, twice, strict=True) if point in known]


def intersect_on_x25519(ours: list[bytes], theirs: list[bytes]) -> list[bytes]:
    """Any 32 bytes are an input of X25519, so SHA-256 is its whole hash to the curve."""
    a, b = X25519PrivateKey.generate(), X25519PrivateKey.generate()

    def times(secret: X25519PrivateKey, points: list[bytes]) -> list[bytes]:
        return [secret.exchange(X25519PublicKey.from_public_bytes(point)) for point in points]

    hashed = [[hashlib.sha256(item).digest() for item in items] for items in (ours, theirs)]
    twice, known = times(b, times(a, hashed[0])), set(times(a, times(b, hashed[1])))
    return [item for item, point in zip(ours, twice, strict=True) if point in known]


def race(name: str, count: int, rounds: int, contenders: dict[str, Callable[[], object]]) -> None:
    best = dict.fromkeys(contenders, float("inf"))
    for _ in range(rounds):
        results = []
        for contender, run in contenders.items():
            start = time.perf_counter()
            results.append(run())
            best[contender] = min(best[contender], time.perf_counter() - start)
        if any(result != results[0] for result in results):
            raise SystemExit("the results differ")
    for contender, seconds in best.items():
        each, ratio = seconds / count * 1e6, seconds / best["endomul"]
        print(f"{name:14}{contender:14}{each:10.2f} us an item{ratio:8.2f}x the time of endomul")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=100_000, help="items in each set")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--alone", action="store_true", help="leave the other libraries out")
    arguments = parser.parse_args()
    count, rounds = arguments.count, arguments.rounds
    ours, theirs = ([b"user%d@example.org" % (i * step) for i in range(count)] for step in (1, 2))
    keys = CURVE.hash_batch(ours, dst="keys")

    def combine() -> bytes:
        return coincurve.PublicKey.combine_keys([coincurve.PublicKey(key) for key in keys]).format()

    jobs: dict[str, dict[str, Callable[[], object]]] = {
        "intersection": {
            "endomul": lambda: intersect(ours, theirs),
            "cryptography": lambda: intersect_on_x25519(ours, theirs),
        },
        "sum of keys": {"endomul": lambda: CURVE.sum(keys).encode(), "coincurve": combine},
    }
    print(f"{count} items, backend {CURVE.backend}")
    for name, contenders in jobs.items():
        race(
            name,
            count,
            rounds,
            {"endomul": contenders["endomul"]} if arguments.alone else contenders,
        )


if __name__ == "__main__":
    main()
