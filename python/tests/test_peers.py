"""Results equal those of other libraries, on inputs that differ in every run."""

import hashlib
import os
import random
import secrets

import coincurve
import py_arkworks_bls12381 as arkworks
import pytest

import endomul

COUNT = 200


@pytest.fixture
def rng():
    seed = os.environ.get("ENDOMUL_TEST_SEED") or secrets.token_hex(8)
    print(f"ENDOMUL_TEST_SEED={seed} repeats this test")
    return random.Random(seed)


@pytest.mark.parametrize("vartime", [False, True])
def test_coincurve(secp, rng, vartime):
    def keys():
        return [coincurve.PrivateKey.from_int(rng.randrange(1, secp.order)) for _ in range(COUNT)]

    ours, theirs = keys(), keys()
    scalars, points = [key.secret for key in ours], [key.public_key.format() for key in theirs]
    options = {"byteorder": "big", "vartime": vartime}

    shared = secp.mul_batch(scalars[0], points, **options)
    assert [hashlib.sha256(s).digest() for s in shared] == [ours[0].ecdh(p) for p in points]

    products = [coincurve.PublicKey(p).multiply(k) for k, p in zip(scalars, points, strict=True)]
    uncompressed = secp.mul_batch(scalars, points, format="uncompressed", **options)
    assert uncompressed == [product.format(compressed=False) for product in products]
    total = coincurve.PublicKey.combine_keys(products)
    assert secp.msm(scalars, points, **options).coordinates == total.point()
    assert secp.mul_base_batch(scalars, **options).encode() == [k.public_key.format() for k in ours]
    double = secp.mul_double(scalars[1], points[0], scalars[0], **options)
    assert double.encode() == products[0].add(scalars[1]).format()


GROUPS = {"bls12-381-g1": arkworks.G1Point, "bls12-381-g2": arkworks.G2Point}


@pytest.mark.parametrize("vartime", [False, True])
@pytest.mark.parametrize("curve", [c for c in endomul.curves() if c.name in GROUPS], ids=str)
def test_arkworks(curve, rng, vartime):
    def scalars():
        numbers = [rng.randrange(curve.order) for _ in range(COUNT - 1)]
        return [arkworks.Scalar(k) for k in [*numbers, 0]]

    group = GROUPS[curve.name]
    points, ks = [group() * k for k in reversed(scalars())], scalars()
    encoded, raw = [p.to_compressed_bytes() for p in points], [k.to_le_bytes() for k in ks]
    options = {"byteorder": "little", "vartime": vartime}

    each = [(p * k).to_compressed_bytes() for p, k in zip(points, ks, strict=True)]
    assert curve.mul_batch([int(k) for k in ks], encoded, vartime=vartime) == each
    same = [(p * ks[0]).to_compressed_bytes() for p in points]
    assert curve.mul_batch(raw[0], encoded, allow_identity=True, **options) == same
    total = group.multiexp_unchecked(points, ks)
    assert curve.msm(raw, encoded, **options).encode() == total.to_compressed_bytes()
    table = curve.fixed_base(encoded[1], vartime=vartime)
    multiples = [(points[1] * k).to_compressed_bytes() for k in ks]
    assert table.mul_batch(raw, byteorder="little").encode() == multiples
    difference = curve.decode(encoded[1]) - curve.decode(encoded[2])
    assert difference.encode() == (points[1] - points[2]).to_compressed_bytes()
