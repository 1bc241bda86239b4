"""Scan transactions for silent payments, by BIP-352. `docs/scanning.md` explains the steps.

It starts from the public keys of a transaction's inputs, and leaves reading scripts to a wallet.
"""

import hashlib
import secrets
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import endomul

CURVE = endomul.Curve("secp256k1")
# The standard's limit on the outputs that one transaction pays to one scan key.
MOST_OUTPUTS = 2323


class Transaction(NamedTuple):
    keys: list[bytes]  # of the inputs that count, compressed
    outpoint: bytes  # the least of all inputs'
    outputs: list[bytes]  # x-only keys


class Payment(NamedTuple):
    transaction: int
    output: bytes
    offset: endomul.Scalar  # the output's secret key is the spend secret plus this


def tagged(name: str, data: bytes) -> endomul.Scalar:
    tag = hashlib.sha256(f"BIP0352/{name}".encode()).digest()
    return CURVE.scalar(hashlib.sha256(tag + tag + data).digest(), byteorder="big")


def offset(shared: bytes, counter: int) -> endomul.Scalar:
    return tagged("SharedSecret", shared + counter.to_bytes(4, "big"))


def label(scan_secret: endomul.Scalar, number: int) -> endomul.Scalar:
    return tagged("Label", scan_secret.to_bytes("big") + number.to_bytes(4, "big"))


def pay(scan_key: endomul.Point, spend_key: endomul.Point, outputs: int) -> Transaction:
    """Spend one made-up input to so many outputs of a receiver."""
    secret, outpoint = CURVE.random_scalar(), secrets.token_bytes(36)
    key = CURVE.mul_base(secret).encode()
    shared = (tagged("Inputs", outpoint + key) * secret * scan_key).encode()
    points = CURVE.mul_base_batch(offset(shared, counter) for counter in range(outputs))
    return Transaction(
        [key], outpoint, CURVE.add_batch(points, spend_key).encode(encoding="bip340")
    )


def tweaks(chain: Sequence[Transaction]) -> tuple[list[int], endomul.Points]:
    """Return the transactions that may hold a payment, and the public tweak of each."""
    sums = {}
    for number, transaction in enumerate(chain):
        try:
            total = CURVE.sum(transaction.keys)
        except endomul.Error:
            continue
        if not total.is_identity:
            sums[number] = total
    hashes = [tagged("Inputs", chain[i].outpoint + total.encode()) for i, total in sums.items()]
    points = CURVE.decode_batch(sums.values())
    return list(sums), CURVE.mul_batch(hashes, points, vartime=True, threads=None)


def scan(
    scan_secret: endomul.Scalar,
    spend_key: endomul.Point,
    labels: Sequence[int],
    chain: Sequence[Transaction],
) -> Iterator[Payment]:
    """Yield each output that pays to the spend key, or to one of its labelled forms."""
    numbers, points = tweaks(chain)
    shared = CURVE.mul_batch(scan_secret, points, threads=None).encode()
    pending = dict(zip(numbers, shared, strict=True))
    shifts = [CURVE.scalar(0), *(label(scan_secret, number) for number in labels)]
    keys = CURVE.add_batch(CURVE.mul_base_batch(shifts), spend_key)
    # Only a transaction that paid with one counter may have paid with the next.
    for counter in range(MOST_OUTPUTS):
        if not pending:
            return
        offsets = [offset(secret, counter) for secret in pending.values()]
        multiples, paid = CURVE.mul_base_batch(offsets, threads=None), {}
        for shift, key in zip(shifts, keys, strict=True):
            outputs = CURVE.add_batch(multiples, key).encode(encoding="bip340")
            for number, scalar, output in zip(pending, offsets, outputs, strict=True):
                if number not in paid and output in chain[number].outputs:
                    paid[number] = pending[number]
                    yield Payment(number, output, scalar + shift)
        pending = paid


def main() -> None:
    scan_secret, spend_secret = CURVE.random_scalar(), CURVE.random_scalar()
    scan_key, spend_key = CURVE.mul_base_batch([scan_secret, spend_secret])

    strangers = CURVE.mul_base_batch(CURVE.random_scalar() for _ in range(5000)).encode()
    chain = [Transaction([key], bytes(36), [secrets.token_bytes(32)]) for key in strangers]
    chain[100] = pay(scan_key, spend_key, outputs=1)
    chain[2500] = Transaction([b"not a point"], bytes(36), [])
    chain[4321] = pay(scan_key, spend_key + CURVE.mul_base(label(scan_secret, 7)), outputs=2)

    payments = list(scan(scan_secret, spend_key, [7], chain))
    for payment in payments:
        print(f"transaction {payment.transaction} pays to {payment.output.hex()}")
        key = CURVE.mul_base(spend_secret + payment.offset)
        if key.encode(encoding="bip340") != payment.output:
            raise SystemExit("that output cannot be spent")
    if [payment.transaction for payment in payments] != [100, 4321, 4321]:
        raise SystemExit("the scan did not find exactly the payments that were made")


if __name__ == "__main__":
    main()
