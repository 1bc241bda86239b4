"""Many sums over the same points."""

from __future__ import annotations

from typing import Any, Self

from endomul import _arguments, _native, _stored
from endomul._errors import WrongType
from endomul._job import Job
from endomul._points import Point, Points
from endomul._types import ByteOrder, Scalars


class FixedBases:
    """Points with a table that makes their sums faster, from `Curve.fixed_bases`."""

    __slots__ = ("_max_bytes", "_points", "_table")
    _max_bytes: int | None
    _points: Points
    _table: _native.FixedBases

    def __init__(self, *arguments: object) -> None:
        raise WrongType("FixedBases come from Curve.fixed_bases", "Type")

    @classmethod
    def _build(cls, points: Points, max_bytes: int | None, threads: int | None) -> Self:
        bases, engine = object.__new__(cls), points.curve._engine
        bases._points, bases._max_bytes = points, _arguments.byte_limit(max_bytes)
        pool = Job(engine, len(points), threads).pool
        bases._table = engine.multiplier(True).fixed_bases(pool, points._raw, bases._max_bytes)
        return bases

    @property
    def points(self) -> Points:
        """The points that it sums."""
        return self._points

    @property
    def nbytes(self) -> int:
        """The size of the table."""
        return self._table.nbytes()

    def msm(
        self,
        scalars: Scalars,
        *,
        byteorder: ByteOrder | None = None,
        vartime: bool = False,
        threads: int | None = 1,
    ) -> Point:
        """Return the sum of each point times its scalar. Only `vartime` uses the table."""
        curve, count = self._points.curve, len(self._points)
        if not (_arguments.flag(vartime, "vartime") and self.nbytes):
            return curve.msm(
                scalars, self._points, byteorder=byteorder, vartime=vartime, threads=threads
            )
        each = _arguments.items(scalars, "scalars")
        _arguments.require_same_length(len(each), count)
        job = Job(curve._engine, count, threads)
        raw = self._table.msm(job.pool, job.scalars(each, byteorder, slice(0, count)))
        return Point._wrap(curve, raw)

    def __repr__(self) -> str:
        name, count = self._points.curve.name, len(self._points)
        return f"<FixedBases of {name}: {count} points, {self.nbytes} bytes>"

    def __reduce__(self) -> tuple[Any, ...]:
        return _stored.fixed_bases, (self._points, self._max_bytes)
