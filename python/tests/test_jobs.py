import pickle

import dask.array
import dask.bag
import numpy
import pytest

import endomul
import endomul.dask
from endomul import _native

DST = b"endomul"


def refusal(call, *arguments, **options):
    with pytest.raises(endomul.Error) as caught:
        call(*arguments, **options)
    return caught.value.kind, caught.value.argument, caught.value.index


def test_hashes_are_the_pinned_ones(root):
    lines = (root / "crates/endomul/tests/vectors/hashes.txt").read_text().splitlines()
    for name, suite, uniform, nonuniform in (line.split() for line in lines if line[0] != "#"):
        curve = endomul.Curve(name)
        assert curve.suite == suite
        assert curve.hash("abc", dst=DST, suite=suite).encode().hex() == uniform
        assert curve.hash_batch([b"abc"], dst="endomul", nonuniform=True)[0].hex() == nonuniform


def test_a_suite_is_never_overridden(secp):
    assert refusal(secp.hash, "a", dst=DST, suite=secp.suite, nonuniform=True)[0] == "Suite"


@pytest.mark.parametrize("threads", [1, 2])
def test_hash_batch(secp, short_pieces, threads):
    messages, k = [str(i) * i for i in range(70)], secp.random_scalar()
    expected = [(k * secp.hash(message.encode(), dst=DST)).encode() for message in messages]
    assert secp.hash_batch(iter(messages), dst=DST, k=k, threads=threads) == expected
    assert secp.hash_batch(numpy.array(messages), dst=DST, k=k) == expected
    rows = secp.hash_batch(numpy.frombuffer(b"2222", numpy.uint8).reshape(2, 2), dst=DST, k=k)
    assert rows.tobytes() == expected[2] * 2

    messages[50] = None
    assert refusal(secp.hash_batch, messages, dst=DST) == ("Null", "messages", 50)
    expected[50] = None
    assert secp.hash_batch(messages, dst=DST, k=k, keep_going=True) == expected


def test_bad_hashes(secp, tmp_path):
    assert refusal(secp.hash, "a", dst=b"")[0] == "Suite"
    assert refusal(secp.hash, "a", dst=DST, suite="other")[0] == "Suite"
    assert refusal(endomul.Curve("bk61").hash, "a", dst=DST)[0] == "Suite"
    assert refusal(secp.hash_batch, "one message", dst=DST)[0] == "Type"
    assert refusal(secp.hash_batch, ["a", 5], dst=DST) == ("Type", "messages", 1)
    assert refusal(secp.hash_batch, ["a"], dst=DST, k=secp.order)[0] == "Identity"
    with open(tmp_path / "lines", "w+") as file:
        assert refusal(secp.hash_batch, file, dst=DST)[0] == "Type"
    with pytest.raises(endomul.Error) as caught:
        secp.hash("secret\ud800", dst=DST)
    assert "secret" not in repr(caught.value) and caught.value.__context__ is None


def test_additions(secp, short_pieces, bad):
    left, right = range(-20, 20), [(-1) ** i * i for i in range(-20, 20)]
    points, others = (secp.mul_base_batch([int(k) for k in ks]) for ks in (left, right))
    sums = secp.mul_base_batch([int(a + b) for a, b in zip(left, right, strict=True)])
    assert secp.add_batch(points, others, threads=2) == sums
    assert secp.add_batch(points.encode(), others.to_array()) == sums.encode()
    assert (secp.add_batch(points.to_array(), others) == sums.to_array()).all()
    for one in (secp.generator, secp.generator.encode(), str(secp.generator)):
        assert secp.add_batch(points, one)[:-1] == points[1:]
    assert secp.sum(points) == secp.sum(points.encode(), threads=2) == -20 * secp.generator
    assert secp.sum([]).is_identity

    spoiled = others.encode()
    spoiled[33] = bad
    assert refusal(secp.add_batch, points, spoiled) == ("OffCurve", "others", 33)
    assert refusal(secp.add_batch, points, spoiled, keep_going=True)[0] == "OffCurve"
    assert secp.add_batch(points.encode(), spoiled, keep_going=True)[33] is None
    assert refusal(secp.add_batch, points, others[1:])[0] == "Lengths"
    assert refusal(secp.sum, spoiled) == ("OffCurve", "points", 33)
    converted = secp.convert_batch(spoiled, out_encoding="raw", keep_going=True)
    assert converted[32:34] == [others[32].encode(encoding="raw"), None]


def test_a_chain_of_additions_inverts_once(secp):
    g = total = secp.generator
    for _ in range(50):
        total = total + g + g - g
    assert isinstance(total._value, _native.Accumulator)
    assert {total, pickle.loads(pickle.dumps(total + secp.identity))} == {51 * g}
    assert (g - g).is_identity and secp.msm([1, 2], [g + g, -(g + g)]) == -2 * g


@pytest.mark.parametrize("name", ["secp256k1", "ed25519", "sect163k1", "kummer61"])
def test_scalars(name, rng):
    curve = endomul.Curve(name)
    r, g = curve.order, curve.generator
    a, b = rng.randrange(r), rng.randrange(r)
    s, t = curve.scalar(a), curve.scalar(b.to_bytes(40, "little"), byteorder="little")
    for found, expected in [
        (s + t, a + b),
        (s - t, a - b),
        (s * t, a * b),
        (3 - s, 3 - a),
        (2 * s + 1, 2 * a + 1),
        (-s, -a),
        (s.inverse(), pow(a, -1, r)),
        (pickle.loads(pickle.dumps(s)), a),
    ]:
        assert found == expected and found != expected + 1
        assert found.to_bytes("little") == (expected % r).to_bytes(
            (r.bit_length() + 7) // 8, "little"
        )
    assert s * g == g * s == g.mul(s, byteorder="little") == curve.mul_base(s) == a * g
    assert curve.mul_batch([s, b], [g, g]) == [(a * g).encode(), (b * g).encode()]
    assert repr(s) == f"<Scalar of {name}>" and s and not s - s
    assert curve.random_scalar() != curve.random_scalar()
    assert refusal((s - s).inverse)[0] == "NoInverse"
    assert refusal(endomul.Curve("pallas").mul_base, s)[0] == "CurveMismatch"


def test_the_groups_of_a_pairing_share_scalars(bls):
    other = endomul.Curve("bls12-381-g2")
    assert bls.scalar(5) * other.generator == 5 * other.generator


def test_dask(secp, bad):
    def done(job):
        return job.compute(scheduler="sync")

    messages, k = [f"m{i}" for i in range(9)], secp.random_scalar()
    points = secp.hash_batch(messages, dst=DST, k=k)
    bag = endomul.dask.hash_batch(secp, dask.bag.from_sequence(messages, 4), dst=DST, k=k)
    assert done(bag) == points
    assert done(endomul.dask.add_batch(secp, bag, bag)) == secp.mul_batch(2, points)
    assert done(endomul.dask.add_batch(secp, bag, points[0])) == secp.add_batch(points, points[0])
    assert done(endomul.dask.sum(secp, bag)) == secp.sum(points)

    decoded = secp.decode_batch(points)
    rows = dask.array.from_array(decoded.to_array(), chunks=(4, 33))
    raw = done(endomul.dask.convert_batch(secp, rows, out_encoding="raw"))
    assert (raw == decoded.to_array(encoding="raw")).all()
    assert done(endomul.dask.sum(secp, endomul.dask.add_batch(secp, rows, rows))) == 2 * secp.sum(
        points
    )
    spoiled = endomul.dask.sum(secp, dask.bag.from_sequence([*points, bad], 4))
    assert refusal(done, spoiled) == ("OffCurve", "points.partitions[2]", 1)
    assert refusal(endomul.dask.hash_batch, secp, bag, dst=b"")[0] == "Suite"
