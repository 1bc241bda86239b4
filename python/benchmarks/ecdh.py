"""Time compressed secp256k1 points times one secret, on one thread.

It compares `mul_batch` with a loop over coincurve's `ecdh`, and with the same job in Rust
(crates/py/examples/batch.rs, which it builds). Install a release build of the package first.
The contenders take turns, each figure is the least of its rounds, and all results must agree.
"""

import argparse
import hashlib
import secrets
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import coincurve
import numpy

import endomul

ROOT = Path(__file__).resolve().parents[2]
RUST = ["cargo", "run", "--quiet", "--release", "--package", "endomul-py", "--example", "batch"]


def timed(work: Callable[[], Any]) -> tuple[float, Any]:
    start = time.perf_counter()
    result = work()
    return time.perf_counter() - start, result


def in_rust(command: list[str], job: bytes) -> tuple[float, bytes]:
    output = subprocess.run(command, input=job, stdout=subprocess.PIPE, cwd=ROOT, check=True).stdout
    seconds, _, products = output.partition(b"\n")
    return float(seconds), products


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=100_000, help="points in the job")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--rust", type=Path, help="the Rust example, if it is built already")
    arguments = parser.parse_args()
    rust = [str(arguments.rust.resolve())] if arguments.rust else RUST

    curve, key = endomul.Curve("secp256k1"), coincurve.PrivateKey()
    keys = curve.mul_base_batch(secrets.randbelow(curve.order) for _ in range(arguments.count))
    points, rows, secret = keys.encode(), keys.to_array(), key.secret

    def batch(points: Any) -> Any:
        return curve.mul_batch(secret, points, byteorder="big")

    contenders: dict[str, Callable[[], tuple[float, Any]]] = {
        "Rust": lambda: in_rust(rust, secret + rows.tobytes()),
        "list": lambda: timed(lambda: batch(points)),
        "array": lambda: timed(lambda: batch(rows)),
        # `ecdh` returns the SHA-256 of the compressed product.
        "list, hashed": lambda: timed(lambda: [hashlib.sha256(p).digest() for p in batch(points)]),
        "coincurve": lambda: timed(lambda: [key.ecdh(point) for point in points]),
    }
    best = dict.fromkeys(contenders, float("inf"))
    for _ in range(arguments.rounds):
        results = {}
        for name, run in contenders.items():
            seconds, results[name] = run()
            best[name] = min(best[name], seconds)
        same = results["Rust"] == b"".join(results["list"]) == numpy.ravel(results["array"]).data
        if not same or results["list, hashed"] != results["coincurve"]:
            raise SystemExit("the results differ")

    print(f"{arguments.count} points, backend {curve.backend}, coincurve {coincurve.__version__}")
    print(f"{'':14}{'us a point':>12}{'over Rust':>12}{'speed-up on coincurve':>24}")
    for name, seconds in best.items():
        each, over = seconds / arguments.count * 1e6, seconds / best["Rust"] - 1
        print(f"{name:14}{each:12.2f}{over:+12.1%}{best['coincurve'] / seconds:23.2f}x")


if __name__ == "__main__":
    main()
