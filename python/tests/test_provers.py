"""Prepared sums, transforms and long lists of points."""

import pickle

import pytest

import endomul
from endomul import _stored


def root_of(curve, count):
    return pow(7, (curve.order - 1) // count, curve.order)


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("max_bytes", [None, 0, 800_000])
@pytest.mark.parametrize("count", [0, 3, 200])
def test_prepared_sums(bls, rng, count, max_bytes, threads):
    logs = [rng.choice([0, 1, -1, rng.randrange(bls.order)]) for _ in range(count)]
    points = bls.mul_base_batch(logs)
    bases = bls.fixed_bases(points.encode(), max_bytes=max_bytes, threads=threads)
    assert bases.points == points
    assert bases.nbytes <= (64 << 20 if max_bytes is None else max_bytes)
    assert (bases.nbytes > 0) == (count == 200 and max_bytes != 0)
    ks = [rng.choice([0, 1, 1, rng.randrange(bls.order)]) for _ in range(count)]
    total = sum(k * log for k, log in zip(ks, logs, strict=True)) * bls.generator
    for vartime in (False, True):
        assert bases.msm(ks, vartime=vartime, threads=4 - threads) == total
        with pytest.raises(endomul.Error, match=f"{count + 1} scalars, {count} points"):
            bases.msm([*ks, 1], vartime=vartime)
    little = [k.to_bytes(32, "little") for k in ks]
    assert pickle.loads(pickle.dumps(bases)).msm(little, byteorder="little", vartime=True) == total


def test_prepared_points_are_stored_without_their_table(bls):
    points = bls.mul_base_batch(range(20))
    stored = bls.fixed_bases(points, max_bytes=1 << 20).__reduce__()
    assert stored == (_stored.fixed_bases, (points, 1 << 20))


@pytest.mark.parametrize(("count", "threads"), [(1, 1), (8, 1), (64, 2)])
@pytest.mark.parametrize("vartime", [False, True])
def test_transforms(bls, rng, count, threads, vartime):
    logs, root = [rng.randrange(bls.order) for _ in range(count)], root_of(bls, count)
    sums = [
        sum(log * pow(root, i * j, bls.order) for i, log in enumerate(logs)) for j in range(count)
    ]
    points, expected = bls.mul_base_batch(logs), bls.mul_base_batch(sums)
    assert bls.fft(points.encode(), root, vartime=vartime, threads=threads) == expected
    in_bytes = root.to_bytes(32, "big")
    assert bls.ifft(expected, in_bytes, byteorder="big", vartime=vartime, threads=threads) == points


def test_a_commitment_is_the_same_in_both_bases(bls, rng):
    root, secret = root_of(bls, 16), rng.randrange(bls.order)
    powers = bls.mul_base_batch([pow(secret, i, bls.order) for i in range(16)])
    coefficients = [rng.randrange(bls.order) for _ in range(16)]
    values = [
        sum(c * root ** (i * j) for i, c in enumerate(coefficients)) % bls.order for j in range(16)
    ]
    lagrange = bls.fixed_bases(bls.ifft(powers, root))
    assert lagrange.msm(values, vartime=True) == bls.msm(coefficients, powers)


def test_refusals(bls, secp):
    points = bls.mul_base_batch(range(4))
    for call, cause in [
        (lambda: bls.fft(points[:3], 1), "power of two"),
        (lambda: bls.ifft(points, root_of(bls, 8)), "order modulo r is not 4"),
        (lambda: secp.fft(points, 1), "on bls12-381-g1"),
        (lambda: secp.fixed_bases(points), "on bls12-381-g1"),
        (lambda: bls.fixed_bases(points, max_bytes=-1), "negative"),
        (lambda: endomul.Curve("kummer61").fixed_bases([]), "Kummer"),
        (lambda: endomul.FixedBases(points), "come from"),
    ]:
        with pytest.raises(endomul.Error, match=cause):
            call()


def test_a_long_list_names_its_point_outside_the_subgroup(bls):
    encoded = bls.mul_base_batch(range(1000)).encode()
    assert len(bls.decode_batch(encoded)) == 1000
    # (0, 2) has order 3.
    encoded[777] = b"\x80" + bytes(47)
    with pytest.raises(endomul.Error, match="outside the subgroup") as refusal:
        bls.decode_batch(encoded)
    assert refusal.value.index == 777
