"""Every call on every shipped curve, and finding or loading one."""

import pickle

import numpy
import pytest

import endomul

every_curve = pytest.mark.parametrize("curve", endomul.curves(), ids=str)


@every_curve
def test_known_products(curve, root):
    path = root / f"crates/endomul/tests/vectors/{curve.name}.txt"
    lines = [line.split() for line in path.read_text().splitlines() if line and line[0] != "#"]
    scalars, points, products = zip(*(line[:3] for line in lines), strict=True)
    scalars = [int(k, 0) for k in scalars]
    assert [str(p) for p in curve.mul_batch(scalars, curve.decode_batch(points))] == list(products)
    assert [str(curve.decode(p)) for p in curve.mul_batch(scalars, points)] == list(products)


@every_curve
@pytest.mark.parametrize("vartime", [False, True])
def test_calls_agree(curve, vartime, rng):
    g, (a, b) = curve.generator, (rng.randrange(curve.order) for _ in range(2))
    point, scalars = a * g, [b, 0, -1]
    expected = [(a * b % curve.order) * g, curve.identity, -point]
    assert point.mul(b, vartime=vartime) == point * b == expected[0]
    assert curve.mul_base(a, vartime=vartime) == point
    assert list(curve.mul_base_batch([a * k for k in scalars], vartime=vartime)) == expected
    table = curve.fixed_base(point, max_bytes=4096, vartime=vartime)
    assert table.nbytes <= 4096
    assert list(table.mul_batch(scalars)) == expected and table.mul(b) == expected[0]
    points = curve.decode_batch([point] * 3)
    assert list(curve.mul_batch(scalars, points, vartime=vartime)) == expected
    if curve.model == "kummer":
        for call in (
            lambda: g + g,
            lambda: curve.msm([], []),
            lambda: curve.msm(scalars, points, vartime=vartime),
            lambda: curve.mul_double(a, g, b),
        ):
            with pytest.raises(endomul.Error, match="Kummer"):
                call()
    else:
        assert curve.msm(scalars, points, vartime=vartime) == expected[0] - point
        assert curve.mul_double(a, point, b, vartime=vartime) == point + expected[0]
        assert curve.msm([], []) == curve.identity


@every_curve
@pytest.mark.parametrize("format", ["compressed", "uncompressed"])
def test_arrays_hold_the_identity_and_mark_bad_points(curve, format):
    points = curve.mul_base_batch([1, 0, 2])
    rows = points.to_array(format)
    for row, encoded in zip(rows, points.encode(format), strict=True):
        assert row.tobytes() == encoded.ljust(rows.shape[1], b"\0")
    assert curve.decode_batch(rows) == curve.decode_batch(list(rows)) == points
    assert [curve.decode(row) for row in rows] == list(points)
    rows[0] = 0xFF
    products = curve.mul_batch(1, rows, format=format, keep_going=True, allow_identity=True)
    assert numpy.array_equal(products, rows)
    with pytest.raises(endomul.Error, match=r"points\[0\]"):
        curve.decode_batch(rows)


@pytest.mark.parametrize("curve", [c for c in endomul.curves() if c.name == "bk128"], ids=str)
def test_arrays_hold_divisors_of_degree_one(curve, root):
    fields = (root / "crates/endomul/tests/vectors/bk128.txt").read_text().split()
    short = curve.decode(next(f for f in fields if f.startswith("0x") and f.count(",") == 1))
    rows = curve.decode_batch([short, curve.generator]).to_array()
    assert len(short.encode()) < rows.shape[1] and curve.decode(rows[0]) == short
    assert list(curve.decode_batch(curve.mul_batch(1, rows))) == [short, curve.generator]


@every_curve
def test_coordinates_pickles_and_split(curve, rng):
    k = rng.randrange(curve.order)
    for point in (k * curve.generator, curve.identity):
        assert curve.point(point.coordinates) == point
        copy = pickle.loads(pickle.dumps(point))
        assert (copy, hash(copy), copy.curve) == (point, hash(point), curve)
    parts, eigenvalues = curve.split(k)
    assert sum(p * e for p, e in zip(parts, eigenvalues, strict=True)) % curve.order == k


def test_description(secp):
    assert endomul.Curve("K256") == secp and hash(endomul.Curve("k256")) == hash(secp)
    assert (repr(secp), secp.aliases, secp.model) == (
        "Curve('secp256k1')",
        ("k256",),
        "weierstrass",
    )
    assert secp.order == 0xFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFEBAAEDCE6AF48A03BBFD25E8CD0364141
    assert (secp.dimension, secp.is_standard, round(secp.security_bits)) == (2, True, 127)
    x, y = secp.generator.coordinates
    assert (y * y - x**3 - 7) % (2**256 - 2**32 - 977) == 0
    assert secp.identity.coordinates == ()


def test_files(root, loaded, secp):
    assert endomul.Curve(str(root / "examples/bls12-377-g1.toml")) == loaded
    assert endomul.Curve.from_toml(loaded.source) == loaded
    assert loaded not in endomul.curves()
    assert (loaded.order - 1) * loaded.generator == -loaded.generator
    assert endomul.Curve(root / "curves/secp256k1.toml") == secp


def test_refusals(tmp_path, secp):
    with pytest.raises(endomul.Error, match="did you mean secp256k1") as caught:
        endomul.Curve("secp256k2")
    assert caught.value.kind == "UnknownCurve"
    with pytest.raises(endomul.Error, match="missing.toml"):
        endomul.Curve(tmp_path / "missing.toml")
    with pytest.raises(endomul.Error, match="generator"):
        endomul.Curve.from_toml(secp.source.replace('b = "7"', 'b = "5"'))


def test_analyze(secp):
    analysis = secp.analyze()
    one, eigenvalue = analysis["eigenvalues"]
    assert (one, analysis["dimension"], analysis["order"]) == (1, 2, secp.order)
    assert all((a + b * eigenvalue) % secp.order == 0 for a, b in analysis["basis"])
    assert max(map(abs, secp.split(secp.order // 3).parts)) <= analysis["bound"] < 2**128
    other = eigenvalue**2 % secp.order
    assert secp.analyze(eigenvalue=other)["eigenvalues"] == [1, other]
    with pytest.raises(endomul.Error, match="eigenvalue"):
        secp.analyze(eigenvalue=5)


@pytest.mark.parametrize("curve", {c.model: c for c in endomul.curves()}.values(), ids=str)
def test_analyze_each_model(curve):
    analysis = curve.analyze()
    assert (analysis["name"], analysis["order"]) == (curve.name, curve.order)
