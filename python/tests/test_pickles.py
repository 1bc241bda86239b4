import copy
import pickle
import subprocess
import sys

import pytest

import endomul
from endomul import _stored

# Written by version 0.1. Every later version must read it: add new forms, and keep these.
CURVE = b"cendomul._stored\nshipped_curve\n(Vsecp256k1\ntR"
G = bytes.fromhex(
    "0479be667ef9dcbbac55a06295ce870b07029bfcdb2dce28d959f2815b16f81798"
    "483ada7726a3c4655da4fbfc0e1108a8fd17b448a68554199c47d08ffb10d4b8"
)
POINT = b"cendomul._stored\npoint\n(" + CURVE + b"CA" + G + b"tR"
POINTS = b"cendomul._stored\npoints\n(" + CURVE + b"(CA" + G + b"C\x01\x00ltR"
TABLE = b"cendomul._stored\nfixed_base\n(" + POINT + b"I5000\nI00\ntR"
SPLIT = b"\x80\x02cendomul\nSplit\n(K\x05K\x00t(K\x01K\x07t\x86\x81"
ERROR = b"(Vwhy\ntR(Vreason\nVwhy\nVkind\nVType\nVargument\nVpoints\nVindex\nI3\ndb"


def loaded_curve(source):
    text = source.encode()
    return b"cendomul._stored\nloaded_curve\n(X" + len(text).to_bytes(4, "little") + text + b"tR."


def test_stored_forms_load(secp, loaded):
    assert pickle.loads(CURVE + b".") == secp
    assert pickle.loads(loaded_curve(loaded.source)) == loaded
    assert pickle.loads(POINT + b".") == secp.generator
    assert list(pickle.loads(POINTS + b".")) == [secp.generator, secp.identity]
    assert pickle.loads(TABLE + b".").mul(9) == 9 * secp.generator
    split = pickle.loads(SPLIT + b".")
    assert (split.parts, split.eigenvalues) == ((5, 0), (1, 7))
    for name in (b"cendomul\nError\n", b"cendomul._errors\nWrongType\n"):
        error = pickle.loads(name + ERROR + b".")
        assert isinstance(error, endomul.Error)
        assert (str(error), error.kind) == ("points[3]: why", "Type")


def test_a_stored_identity_with_gnarks_older_flags_loads(loaded):
    curve = loaded_curve(f"encoding = 'gnark'\n{loaded.source}")[:-1]
    point = pickle.loads(b"cendomul._stored\npoint\n(" + curve + b"C\x60" + bytes(96) + b"tR.")
    assert point.is_identity and point.encode("uncompressed") == b"\x40" + bytes(95)


def test_those_forms_are_written(secp, loaded):
    g = secp.generator
    assert secp.__reduce__() == (_stored.shipped_curve, ("secp256k1",))
    assert loaded.__reduce__() == (_stored.loaded_curve, (loaded.source,))
    assert g.__reduce__() == (_stored.point, (secp, G))
    assert secp.mul_base_batch([1, 0]).__reduce__() == (_stored.points, (secp, [G, b"\0"]))
    assert secp.fixed_base(g, max_bytes=5000).__reduce__() == (_stored.fixed_base, (g, 5000, False))
    assert pickle.dumps(secp.split(5), 2).startswith(b"\x80\x02cendomul\nSplit\n")


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_round_trips(secp, loaded, protocol):
    values = [secp, loaded, 3 * loaded.generator, secp.identity, loaded.mul_base_batch([0, 5])]
    assert pickle.loads(pickle.dumps(values, protocol)) == values == copy.deepcopy(values)


def test_loading_checks(bls, loaded, root):
    outside = pickle.dumps(bls.generator).replace(
        bls.generator.encode("uncompressed"), (2).to_bytes(96, "big")
    )
    path = str(root / "curves/secp256k1.toml").encode()
    for damaged, kind in [
        (POINT.replace(G, G[:-1] + b"\0") + b".", "OffCurve"),
        (POINTS.replace(G, G[:-1] + b"\0") + b".", "OffCurve"),
        (outside, "OutsideSubgroup"),
        (loaded_curve(loaded.source.replace('b = "1"', 'b = "2"')), "CurveFile"),
        (CURVE.replace(b"secp256k1", path) + b".", "UnknownCurve"),
    ]:
        with pytest.raises(endomul.Error) as caught:
            pickle.loads(damaged)
        assert caught.value.kind == kind


def test_a_loaded_curve_needs_no_file_at_the_other_end(loaded, tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text(loaded.source.replace("bls12-377-g1", "mine"))
    point = endomul.Curve(path).generator
    path.unlink()
    script = "import pickle, sys; pickle.dump(7 * pickle.load(sys.stdin.buffer), sys.stdout.buffer)"
    answer = subprocess.check_output([sys.executable, "-c", script], input=pickle.dumps(point))
    assert pickle.loads(answer) == 7 * point
