"""Scalar multiplication on curves, in constant time, through their endomorphisms.

>>> import endomul
>>> curve = endomul.Curve("secp256k1")
>>> curve.mul_batch(3, [curve.generator.encode()]) == [(3 * curve.generator).encode()]
True
"""

from endomul import _native
from endomul._analysis import Split
from endomul._bases import FixedBases
from endomul._curve import Curve, curves
from endomul._errors import Error
from endomul._fixed import FixedBase
from endomul._points import Point, Points
from endomul._scalars import Scalar

__all__ = [
    "Curve",
    "Error",
    "FixedBase",
    "FixedBases",
    "Point",
    "Points",
    "Scalar",
    "Split",
    "curves",
]
__version__ = _native.VERSION
