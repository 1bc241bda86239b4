"""What a pickle calls. Pickles are stored data: this module's name and signatures never change.

Each function checks what it is given, as it would any other input.
"""

from __future__ import annotations

import endomul
from endomul import _native


def shipped_curve(name: str) -> endomul.Curve:
    """Unlike `Curve(name)`, this never reads a file."""
    return endomul.Curve._wrap(_native.Curve.named(name))


def loaded_curve(source: str) -> endomul.Curve:
    return endomul.Curve.from_toml(source)


def point(curve: endomul.Curve, encoded: bytes) -> endomul.Point:
    return curve.decode(encoded)


def points(curve: endomul.Curve, encoded: list[bytes]) -> endomul.Points:
    return curve.decode_batch(encoded)


def fixed_base(base: endomul.Point, max_bytes: int | None, vartime: bool) -> endomul.FixedBase:
    return base.curve.fixed_base(base, max_bytes=max_bytes, vartime=vartime)


def fixed_bases(points: endomul.Points, max_bytes: int | None) -> endomul.FixedBases:
    return points.curve.fixed_bases(points, max_bytes=max_bytes)


def scalar(curve: endomul.Curve, value: bytes) -> endomul.Scalar:
    return curve.scalar(value, byteorder="big")
