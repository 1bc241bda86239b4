"""What could pass for a scalar or a point, and is none."""

import base64
import io
import json

import numpy
import pandas
import pytest

import endomul

KEY = bytes(range(200, 232))
SEC1 = bytes.fromhex("302e0201010420") + KEY + bytes.fromhex("a00706052b8104000a")
PKCS8 = bytes.fromhex("3047020100301006072a8648ce3d020106052b8104000a0430") + SEC1
LONG_SEC1 = bytes.fromhex("3081dc0201010442") + bytes(215)
PEM = b"-----BEGIN EC PRIVATE KEY-----\n%b-----END EC PRIVATE KEY-----\n" % base64.encodebytes(SEC1)
JWK = json.dumps({"kty": "EC", "d": base64.urlsafe_b64encode(KEY).decode()}).encode()


def as_rows(items):
    return numpy.array([list(item) for item in items], numpy.uint8)


def test_a_data_frame_is_not_its_labels(secp):
    frame, g = pandas.DataFrame([5, 6]), secp.generator
    keyed = pandas.DataFrame({g.encode().hex(): [1]})
    for call in (
        lambda: secp.mul_base_batch(frame),
        lambda: secp.mul_batch(frame, [g]),
        lambda: secp.msm(frame, [g]),
        lambda: secp.fixed_base(g).mul_batch(frame),
        lambda: secp.decode_batch(keyed),
        lambda: secp.mul_batch(2, keyed),
        lambda: secp.msm([1], keyed),
    ):
        with pytest.raises(TypeError, match="one column.*not DataFrame"):
            call()
    with pytest.raises(endomul.Error, match="not DataFrame"):
        secp.point(pandas.DataFrame(columns=g.coordinates))
    assert list(secp.mul_base_batch(frame[0])) == [5 * g, 6 * g]
    assert secp.msm(frame[0], pandas.Series([str(g)] * 2, index=[7, 8])) == 11 * g


def test_an_empty_cell_is_refused(secp):
    g = secp.generator
    for column in (pandas.Series([5, None], dtype="Int64"), numpy.array([5, None])):
        with pytest.raises(endomul.Error, match=r"scalars\[1\]"):
            secp.mul_base_batch(column)
    for empty in (None, "", b"", float("nan")):
        with pytest.raises(endomul.Error, match=r"points\[1\]"):
            secp.mul_batch([2, 3], [g, empty])
    rows = as_rows([KEY] * 2)
    with pytest.raises(endomul.Error, match="masked"):
        secp.mul_base_batch(numpy.ma.array(rows, mask=rows > 230), byteorder="big")
    assert len(secp.mul_base_batch(numpy.ma.array(rows), byteorder="big")) == 2


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        *((text, "PEM") for text in (PEM, PEM * 9, b"\xef\xbb\xbf" + PEM, JWK)),
        *((text, "hex") for text in (KEY.hex().encode("utf-16"), b"0x123456789abc\n")),
        *((text, "hex") for text in (KEY.hex().encode(), f"0x{KEY.hex()}\r\n".encode())),
        *((der, "DER") for der in (SEC1, PKCS8, LONG_SEC1)),
    ],
    ids=lambda value: len(value) if isinstance(value, bytes) else value,
)
@pytest.mark.parametrize("byteorder", ["big", "little"])
def test_a_key_file_is_not_its_key(secp, data, cause, byteorder):
    g = secp.generator
    for call in (
        lambda: g.mul(data, byteorder=byteorder),
        lambda: secp.mul_base(bytearray(data), byteorder=byteorder),
        lambda: secp.mul_batch(data, [g], byteorder=byteorder),
        lambda: secp.msm([KEY, data], [g, g], byteorder=byteorder),
        lambda: secp.mul_base_batch(as_rows([data]), byteorder=byteorder),
    ):
        with pytest.raises(endomul.Error, match=cause) as caught:
            call()
        assert KEY.hex()[:8] not in str(caught.value)


def test_the_lines_of_a_file_are_not_scalars(secp):
    with pytest.raises(TypeError, match="read from a file"):
        secp.mul_base_batch(io.BytesIO(b"5\n6\n"), byteorder="big")


@pytest.mark.parametrize("format", ["compressed", "uncompressed"])
def test_public_keys_are_not_scalars(secp, format):
    keys = secp.mul_base_batch(range(1, 9)).encode(format)
    for form in (keys, as_rows(keys)):
        with pytest.raises(endomul.Error, match="SEC 1 point"):
            secp.mul_base_batch(form, byteorder="big")
    padded = secp.mul_base_batch([b"\0" + key for key in keys], byteorder="big")
    assert padded == secp.mul_base_batch([int.from_bytes(key) for key in keys])


def test_true_scalars_pass(secp, rng):
    odd = [b"a" * 32, b"\2" + KEY, SEC1 + b"\0", b"\x7f" * 64, b"a" * 63 + b"\x80", bytes(64)]
    scalars = odd + [rng.randbytes(size) for size in (33, 48, 64, 65) for _ in range(200)]
    expected = secp.mul_base_batch([int.from_bytes(k) for k in scalars])
    assert secp.mul_base_batch(scalars, byteorder="big") == expected
    assert [secp.mul_base(k, byteorder="big") for k in scalars] == list(expected)


def test_one_secret_refuses_an_encoded_identity(secp, bad):
    g, zero = secp.generator, secp.identity
    good, products = g.encode(), [(7 * g).encode(), b"\0"]
    for points in ([good, b"\0"], [str(g), "inf"], [g, "00"], as_rows([good, bytes(33)])):
        with pytest.raises(endomul.Error, match=r"points\[1\]: .*allow_identity") as caught:
            secp.mul_batch(7, points)
        assert caught.value.kind == "Identity"
        for allowed in (
            secp.mul_batch(7, points, allow_identity=True),
            secp.mul_batch([7, 7], points),
        ):
            assert [secp.decode(item).encode() for item in allowed] == products
    assert secp.mul_batch(7, [good, b"\0", bad], keep_going=True) == [products[0], None, None]
    assert (secp.mul_batch(7, as_rows([bytes(33)]), keep_going=True) == 0xFF).all()
    for points, kind in [([bad, b"\0"], "OffCurve"), ([b"\0", bad], "Identity")]:
        with pytest.raises(endomul.Error) as caught:
            secp.mul_batch(7, points)
        assert (caught.value.index, caught.value.kind) == (0, kind)
    assert secp.mul_batch(7, [g, zero]) == secp.mul_batch(7, secp.decode_batch([g, zero])).encode()
    with pytest.raises(TypeError, match="allow_identity"):
        secp.mul_batch(7, [good], allow_identity="no")


def test_a_secret_of_zero_is_refused(secp):
    points = [secp.generator.encode()]
    for zero in (0, secp.order):
        with pytest.raises(endomul.Error, match="zero modulo the order"):
            secp.mul_batch(zero, points)
        assert secp.mul_batch(zero, points, allow_identity=True) == [b"\0"]


def test_clearing_the_cofactor_may_leave_the_identity(bls):
    order_three = b"\x80" + bytes(47)
    with pytest.raises(endomul.Error, match="identity"):
        bls.mul_batch(7, [order_three], clear_cofactor=True)


def test_ethereums_keys(secp):
    key, shared = ((k * secp.generator).encode("uncompressed")[1:] for k in (153, 306))
    assert secp.mul_batch(2, [key], encoding="raw") == [shared]
    with pytest.raises(endomul.Error, match="the raw encoding"):
        secp.mul_batch(2, [key])


def test_halo2curves_points():
    curve = endomul.Curve("bn254-g1")
    assert curve.generator.encode(encoding="halo2curves") == b"\1" + bytes(31)
    assert curve.decode(b"\1" + bytes(30) + b"\x80", encoding="halo2curves") == -curve.generator
