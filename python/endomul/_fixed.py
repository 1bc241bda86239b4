"""Many products of one point."""

from __future__ import annotations

from typing import Any, Self

from endomul import _arguments, _native, _stored
from endomul._errors import WrongType
from endomul._job import multiples
from endomul._points import Point, Points
from endomul._types import AnyScalar, ByteOrder, Scalars


class FixedBase:
    """A point with a table of its multiples, from `Curve.fixed_base`."""

    __slots__ = ("_max_bytes", "_point", "_table", "_vartime")
    _max_bytes: int | None
    _point: Point
    _table: _native.FixedBase
    _vartime: bool

    def __init__(self, *arguments: object) -> None:
        raise WrongType("a FixedBase comes from Curve.fixed_base", "Type")

    @classmethod
    def _build(cls, point: Point, max_bytes: int | None, vartime: bool) -> Self:
        max_bytes = _arguments.byte_limit(max_bytes)
        base = object.__new__(cls)
        base._table = point.curve._engine.multiplier(vartime).fixed_base(point._raw, max_bytes)
        base._point, base._max_bytes, base._vartime = point, max_bytes, bool(vartime)
        return base

    @property
    def point(self) -> Point:
        """The point that it multiplies."""
        return self._point

    @property
    def nbytes(self) -> int:
        """The size of the table."""
        return self._table.nbytes()

    def mul(self, k: AnyScalar, *, byteorder: ByteOrder | None = None) -> Point:
        """Return `k` times the point."""
        curve = self._point.curve
        return Point._wrap(curve, self._table.mul(curve._engine.scalar(k, byteorder)))

    def mul_batch(
        self, scalars: Scalars, *, byteorder: ByteOrder | None = None, threads: int | None = 1
    ) -> Points:
        """Return the point times each scalar."""
        curve = self._point.curve
        products = multiples(curve._engine, self._table.mul_each, scalars, byteorder, threads)
        return Points._wrap(curve, products)

    def __repr__(self) -> str:
        return f"<FixedBase of {self._point.curve.name}: {self.nbytes} bytes>"

    def __reduce__(self) -> tuple[Any, ...]:
        return _stored.fixed_base, (self._point, self._max_bytes, self._vartime)
