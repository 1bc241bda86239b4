"""The forms of scalars and points, the options, and jobs of many pieces."""

import array

import numpy
import pytest

import endomul

pytestmark = pytest.mark.usefixtures("short_pieces")


def as_rows(items):
    return numpy.frombuffer(b"".join(items), numpy.uint8).reshape(len(items), -1)


@pytest.mark.parametrize("threads", [1, 3, None])
@pytest.mark.parametrize("count", [0, 1, 16, 17, 600])
def test_pieces_and_threads(secp, rng, count, threads):
    logs, ks = ([rng.randrange(1, secp.order) for _ in range(count)] for _ in range(2))
    points = secp.mul_base_batch(logs, threads=threads)
    assert secp.fixed_base(secp.generator).mul_batch(logs, threads=threads) == points
    assert list(points) == [log * secp.generator for log in logs]
    each = [(k * point).encode() for k, point in zip(ks, points, strict=True)]
    same = [(7 * point).encode() for point in points]
    total = sum(k * log for k, log in zip(ks, logs, strict=True)) * secp.generator
    for form, encoded in [
        (points, endomul.Points.encode),
        (points.encode(), list),
        (points.to_array(), lambda rows: [row.tobytes() for row in rows]),
    ]:
        assert secp.decode_batch(form, threads=threads) == points
        for k, expected in [(ks, each), (7, same)]:
            products = secp.mul_batch(k, form, threads=threads)
            assert type(products) is type(form) and encoded(products) == expected
        for vartime in (False, True):
            assert secp.msm(ks, form, threads=threads, vartime=vartime) == total


def test_no_partial_sum_of_secrets_is_added_in_the_open(secp, monkeypatch):
    operands, add = [], endomul.Point.__add__
    monkeypatch.setattr(endomul.Point, "__add__", lambda *pair: operands.extend(pair) or add(*pair))
    # Every piece but the last sums to the identity.
    scalars, points = [1, -1] * 200 + [5], [secp.generator] * 401
    assert secp.msm(scalars, points) == 5 * secp.generator
    # The library adds the pieces, each under a mask.
    assert not operands


def test_forms_of_a_scalar(secp):
    g, k, r = secp.generator, 0x0102, secp.order
    expected = k * g
    for same in (k - r, k + (r << 3000), numpy.int64(k), numpy.array(k)):
        assert g * same == expected
        assert secp.mul_batch(same, [g]) == secp.mul_batch([same], [g]) == [expected.encode()]
    assert numpy.uint8(3) * g == g.mul(numpy.uint8(3)) == 3 * g
    for data, order in [(b"\1\2", "big"), (b"\2\1", "little"), (bytes(510) + b"\1\2", "big")]:
        for form in (data, bytearray(data), memoryview(data), numpy.frombuffer(data, numpy.uint8)):
            assert g.mul(form, byteorder=order) == expected
            assert secp.msm([form, k], [g, g], byteorder=order) == 2 * expected
        for form in (data, bytearray(data), memoryview(data)):
            assert secp.mul_batch(form, [g, g], byteorder=order) == [expected.encode()] * 2
        for form in (numpy.frombuffer(data, numpy.uint8), array.array("B", data)):
            with pytest.raises(endomul.Error, match="one scalar or many"):
                secp.mul_batch(form, [g, g], byteorder=order)
        assert secp.msm(as_rows([data] * 3), [g] * 3, byteorder=order) == 3 * expected
    for many in (range(1, 4), iter([1, 2, 3]), numpy.arange(1, 4), numpy.array([1, 2, 3], object)):
        assert secp.msm(many, [g] * 3) == 6 * g


def test_forms_of_a_point(secp):
    point = 5 * secp.generator
    data = point.encode()
    forms = [point, data, bytearray(data), memoryview(data), numpy.frombuffer(data, numpy.uint8)]
    forms += [point.encode("uncompressed"), data.hex(), str(point)]
    expected = [(2 * point).encode()]
    assert secp.mul_batch(2, iter(forms)) == expected * len(forms)
    assert all(secp.mul_batch(2, (form,)) == expected for form in forms)


def test_arrays_of_any_layout(secp):
    points = secp.mul_base_batch(range(1, 41))
    rows = points.to_array()
    wide = numpy.zeros((40, 66), numpy.uint8)
    wide[:, ::2] = rows
    for same in (numpy.asfortranarray(rows), wide[:, ::2], as_rows(points.encode())):
        assert secp.decode_batch(same) == points
    assert secp.decode_batch(rows[::-3]) == points[::-3]
    assert secp.mul_batch(1, rows, format="uncompressed").shape == (40, 65)
    assert secp.mul_batch(1, points.to_array("uncompressed")).tobytes() == rows.tobytes()


def test_points_are_a_sequence(secp):
    points = secp.mul_base_batch(range(10))
    plain = [k * secp.generator for k in range(10)]
    for cut in numpy.s_[:, 2:5, ::-1, 7:1:-2, 5:5, -20::-1, 20:, :: 10**30]:
        assert list(points[cut]) == plain[cut]
    assert (points[-1], points.index(plain[3]), plain[4] in points) == (plain[9], 3, True)
    with pytest.raises(IndexError):
        points[10]


def test_a_bad_point_has_its_index_and_spares_the_rest(secp, bad):
    items = secp.mul_base_batch(range(1, 201)).encode()
    expected = secp.mul_batch(3, items)
    for index in (150, 199):
        items[index], expected[index] = bad, None
    texts = [item.hex() for item in items]
    for form in (items, as_rows(items), texts, items[:145] + texts[145:]):
        for call in (
            secp.decode_batch,
            lambda points: secp.mul_batch(3, points, threads=2),
            lambda points: secp.msm([3] * 200, points),
        ):
            with pytest.raises(
                endomul.Error, match=r"^points\[150\]: .*not on the curve"
            ) as caught:
                call(form)
            assert (caught.value.index, caught.value.kind) == (150, "OffCurve")
        if isinstance(form, list):
            assert secp.mul_batch(3, form, keep_going=True) == expected
    marked = as_rows([item or b"\xff" * 33 for item in expected])
    assert numpy.array_equal(secp.mul_batch(3, as_rows(items), keep_going=True), marked)


def test_only_whole_rows_of_zeros_are_the_identity(secp):
    almost = numpy.zeros((1, 33), numpy.uint8)
    almost[0, 32] = 1
    for rows in (almost, numpy.zeros((1, 32), numpy.uint8), numpy.zeros((1, 0), numpy.uint8)):
        with pytest.raises(endomul.Error, match=r"points\[0\]"):
            secp.decode_batch(rows)
    for item in (bytes(33), bytearray(33), almost[0], numpy.zeros(32, numpy.uint8)):
        with pytest.raises(endomul.Error):
            secp.decode_batch([item])


def test_encodings(secp, bls):
    key = secp.generator.encode()[1:]
    assert secp.mul_batch(2, [key], encoding="bip340") == [(2 * secp.generator).encode()[1:]]
    with pytest.raises(endomul.Error, match="bip340"):
        secp.decode(key)
    with pytest.raises(endomul.Error, match=r"results\[1\]: .*identity"):
        secp.mul_batch([1, 0], [key, key], encoding="bip340")
    assert secp.mul_batch([1, 0], [key, key], encoding="bip340", keep_going=True) == [key, None]

    padded = b"".join(c.to_bytes(64, "big") for c in bls.generator.coordinates)
    assert bls.mul_batch([1, 0], [padded] * 2, encoding="eip2537") == [padded, bytes(128)]
    assert bls.msm([2], as_rows([padded]), encoding="eip2537") == 2 * bls.generator


def test_points_outside_the_subgroup(bls):
    # (0, 2) has order 3, which divides the cofactor.
    outside, g = (2).to_bytes(96, "big"), bls.generator.encode()
    with pytest.raises(endomul.Error) as caught:
        bls.mul_batch(5, [g, outside])
    assert (caught.value.index, caught.value.kind) == (1, "OutsideSubgroup")
    assert bls.decode(outside, trusted_points=True).coordinates == (0, 2)
    assert bls.mul_batch(5, [g], trusted_points=True) == [(5 * bls.generator).encode()]
    cleared = 5 * 0x396C8C005555E1568C00AAAB0000AAAB * bls.generator
    products = bls.mul_batch(5, [g, outside], clear_cofactor=True, allow_identity=True)
    assert products == [cleared.encode(), bls.identity.encode()]
    assert bls.msm([5, 1], [g, outside], clear_cofactor=True) == cleared


@pytest.mark.parametrize("nothing", [b"", "", set(), {}])
def test_empty_text_is_not_the_coordinates_of_the_identity(secp, nothing):
    with pytest.raises(endomul.Error, match="tuple of ints"):
        secp.point(nothing)
