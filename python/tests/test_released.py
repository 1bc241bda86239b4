"""Every public name, with its arguments and defaults. Add to these, and never change or remove one."""

import inspect
import pkgutil
from collections.abc import Sequence

import endomul
import endomul.dask

SCALAR = "byteorder=None, vartime=False"
CHECKS = "encoding='usual', trusted_points=False, clear_cofactor=False"
ENCODE = "(self, format='compressed', *, encoding='usual')"

CALLS = {
    "curves": "()",
    "Curve": "(name)",
    "Curve.from_toml": "(text)",
    "Curve.point": "(self, coordinates)",
    "Curve.decode": f"(self, data, *, {CHECKS})",
    "Curve.decode_batch": f"(self, points, *, threads=1, {CHECKS})",
    "Curve.mul_batch": f"(self, k, points, *, {SCALAR}, threads=1, encoding='usual',"
    " format='compressed', trusted_points=False, clear_cofactor=False, keep_going=False,"
    " allow_identity=False)",
    "Curve.msm": f"(self, scalars, points, *, {SCALAR}, threads=1, {CHECKS})",
    "Curve.mul_base": f"(self, k, *, {SCALAR})",
    "Curve.mul_base_batch": f"(self, scalars, *, {SCALAR}, threads=1)",
    "Curve.mul_double": f"(self, a, point, b, *, {SCALAR})",
    "Curve.fixed_base": "(self, point, *, max_bytes=None, vartime=False)",
    "Curve.fixed_bases": "(self, points, *, max_bytes=None, threads=1)",
    "Curve.fft": f"(self, points, root, *, {SCALAR}, threads=1)",
    "Curve.ifft": f"(self, points, root, *, {SCALAR}, threads=1)",
    "Curve.add_batch": "(self, points, others, *, threads=1, encoding='usual',"
    " format='compressed', trusted_points=False, clear_cofactor=False, keep_going=False)",
    "Curve.convert_batch": "(self, points, *, threads=1, encoding='usual', out_encoding=None,"
    " format='compressed', trusted_points=False, clear_cofactor=False, keep_going=False)",
    "Curve.sum": f"(self, points, *, threads=1, {CHECKS})",
    "Curve.hash": "(self, message, *, dst, suite=None, nonuniform=False)",
    "Curve.hash_batch": "(self, messages, *, dst, k=None, byteorder=None, suite=None,"
    " nonuniform=False, threads=1, encoding='usual', format='compressed', keep_going=False,"
    " allow_identity=False)",
    "Curve.random_scalar": "(self)",
    "Curve.scalar": "(self, k, *, byteorder=None)",
    "Curve.split": "(self, k, *, byteorder=None)",
    "Curve.analyze": "(self, *, eigenvalue=None)",
    "FixedBase.mul": "(self, k, *, byteorder=None)",
    "FixedBase.mul_batch": "(self, scalars, *, byteorder=None, threads=1)",
    "FixedBases.msm": f"(self, scalars, *, {SCALAR}, threads=1)",
    "Point.encode": ENCODE,
    "Point.mul": f"(self, k, *, {SCALAR})",
    "Points.encode": ENCODE,
    "Points.to_array": ENCODE,
    "Points.to_arrow": ENCODE,
    "Scalar.inverse": "(self)",
    "Scalar.to_bytes": "(self, byteorder)",
    "dask.add_batch": "(curve, points, others, **options)",
    "dask.convert_batch": "(curve, points, *, out_encoding=None, **options)",
    "dask.hash_batch": "(curve, messages, *, dst, k=None, **options)",
    "dask.sum": "(curve, points, **options)",
    "dask.mul_batch": "(curve, k, points, *, keep_going=False, **options)",
    "dask.msm": "(curve, scalars, points, **options)",
    "dask.mul_files": "(curve, k, paths, folder, *, keep_going=False, **options)",
}
ATTRIBUTES = {
    "Curve": "aliases backend dimension generator identity is_standard model name order"
    " security_bits source suite",
    "Error": "add_note args with_traceback",
    "FixedBase": "nbytes point",
    "FixedBases": "nbytes points",
    "Point": "coordinates curve is_identity",
    "Points": "count curve index",
    "Scalar": "curve",
    "Split": "count eigenvalues index parts",
}


def public(names):
    return {name for name in names if not name.startswith("_")}


def test_signatures():
    for name, expected in CALLS.items():
        parameters = inspect.signature(pkgutil.resolve_name(f"endomul.{name}")).parameters
        plain = [parameter.replace(annotation=parameter.empty) for parameter in parameters.values()]
        assert str(inspect.Signature(plain)) == expected, name


def test_names():
    assert public(dir(endomul)) == {*endomul.__all__, "dask"} == {*ATTRIBUTES, "curves", "dask"}
    assert public(module.name for module in pkgutil.iter_modules(endomul.__path__)) == {"dask"}
    found = {f"{owner}.{n}" for owner in ATTRIBUTES for n in public(dir(getattr(endomul, owner)))}
    found |= {"curves", "Curve", *(f"dask.{name}" for name in endomul.dask.__all__)}
    listed = {f"{owner}.{name}" for owner, names in ATTRIBUTES.items() for name in names.split()}
    assert found == listed | set(CALLS)
    assert set(vars(endomul.Error("why"))) == {"argument", "index", "kind", "reason"}
    assert endomul.Split._fields == ("parts", "eigenvalues")
    assert issubclass(endomul.Error, ValueError) and issubclass(endomul.Points, Sequence)
