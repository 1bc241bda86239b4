"""Many products of one point."""

from __future__ import annotations

import sys
from typing import Any

from endomul import _arguments, _stored
from endomul._errors import Error
from endomul._job import Job
from endomul._points import Point, Points
from endomul._types import ByteOrder, Scalar, Scalars


class FixedBase:
    """A point with a table of its multiples, from `Curve.fixed_base`."""

    __slots__ = ("_max_bytes", "_point", "_table", "_vartime")

    def __init__(self, point: Point, max_bytes: int | None, vartime: bool) -> None:
        if max_bytes is not None:
            max_bytes = min(_arguments.integer(max_bytes, "max_bytes"), sys.maxsize)
            if max_bytes < 0:
                raise Error("max_bytes is negative")
        self._table = point.curve._multiplier(vartime).fixed_base(point._raw, max_bytes)
        self._point, self._max_bytes, self._vartime = point, max_bytes, bool(vartime)

    @property
    def point(self) -> Point:
        """The point that it multiplies."""
        return self._point

    @property
    def nbytes(self) -> int:
        """The size of the table."""
        return self._table.nbytes()

    def mul(self, k: Scalar, *, byteorder: ByteOrder | None = None) -> Point:
        """Return `k` times the point."""
        curve = self._point.curve
        return Point._wrap(curve, self._table.mul(curve._scalar(k, byteorder)))

    def mul_batch(
        self, scalars: Scalars, *, byteorder: ByteOrder | None = None, threads: int | None = 1
    ) -> Points:
        """Return the point times each scalar."""
        curve, items = self._point.curve, _arguments.items(scalars, "scalars")
        job = Job(curve, len(items), threads)
        products = (
            self._table.mul_each(job.pool, job.scalars(items, byteorder, piece))
            for piece in job.pieces()
        )
        return Points._wrap(curve, job.join(products))

    def __repr__(self) -> str:
        return f"<FixedBase of {self._point.curve.name}: {self.nbytes} bytes>"

    def __reduce__(self) -> tuple[Any, ...]:
        return _stored.fixed_base, (self._point, self._max_bytes, self._vartime)
