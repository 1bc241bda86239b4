"""Scan transactions for stealth payments, in the style of BIP-352 (silent payments).

A receiver publishes a scan key and a spend key. A sender multiplies the scan key by a secret of
its own, and pays to the spend key plus a multiple of G that it hashes from the product. To find
the payment, the receiver must multiply the public point of every transaction by its scan secret.

This leaves out labels, and how BIP-352 derives that point from a transaction's inputs.
"""

import hashlib
import itertools
import secrets
from collections.abc import Iterator
from typing import NamedTuple

import endomul

CURVE = endomul.Curve("secp256k1")
TAG = hashlib.sha256(b"BIP0352/SharedSecret").digest()


class Transaction(NamedTuple):
    point: bytes  # compressed
    outputs: list[bytes]  # x-only keys


class Payment(NamedTuple):
    transaction: int
    output: bytes
    tweak: bytes  # the output's secret key is the spend secret plus this


def tweak(shared: bytes, counter: int) -> bytes:
    return hashlib.sha256(TAG + TAG + shared + counter.to_bytes(4, "big")).digest()


def pay(scan_key: endomul.Point, spend_key: endomul.Point, outputs: int) -> Transaction:
    secret = secrets.token_bytes(32)
    shared = scan_key.mul(secret, byteorder="big").encode()
    offsets = CURVE.mul_base_batch([tweak(shared, n) for n in range(outputs)], byteorder="big")
    keys = [(spend_key + offset).encode(encoding="bip340") for offset in offsets]
    return Transaction(CURVE.mul_base(secret, byteorder="big").encode(), keys)


def scan(secret: bytes, spend_key: endomul.Point, chain: list[Transaction]) -> Iterator[Payment]:
    points = [transaction.point for transaction in chain]
    products = CURVE.mul_batch(secret, points, byteorder="big", threads=None, keep_going=True)
    # A bad point gives None, and so does the identity, whose product is known to all.
    pending = {i: shared for i, shared in enumerate(products) if shared}
    # Only a transaction that paid with one counter may have paid with the next.
    for counter in itertools.count():
        if not pending:
            return
        tweaks = [tweak(shared, counter) for shared in pending.values()]
        offsets = CURVE.mul_base_batch(tweaks, byteorder="big", threads=None)
        for i, scalar, offset in zip(list(pending), tweaks, offsets, strict=True):
            key = (spend_key + offset).encode(encoding="bip340")
            if key in chain[i].outputs:
                yield Payment(i, key, scalar)
            else:
                del pending[i]


def main() -> None:
    scan_secret, spend_secret = secrets.token_bytes(32), secrets.token_bytes(32)
    scan_key, spend_key = CURVE.mul_base_batch([scan_secret, spend_secret], byteorder="big")

    strangers = CURVE.mul_base_batch(secrets.randbelow(CURVE.order) for _ in range(5000))
    chain = [Transaction(point, [secrets.token_bytes(32)]) for point in strangers.encode()]
    chain[100] = pay(scan_key, spend_key, outputs=1)
    chain[2500] = Transaction(b"not a point", [])
    chain[4321] = pay(scan_key, spend_key, outputs=2)

    payments = list(scan(scan_secret, spend_key, chain))
    for payment in payments:
        print(f"transaction {payment.transaction} pays to {payment.output.hex()}")
        key = CURVE.mul_double(spend_secret, CURVE.generator, payment.tweak, byteorder="big")
        if key.encode(encoding="bip340") != payment.output:
            raise SystemExit("that output cannot be spent")
    if [payment.transaction for payment in payments] != [100, 4321, 4321]:
        raise SystemExit("the scan did not find exactly the payments that were made")


if __name__ == "__main__":
    main()
