"""Checked points, alone and in lists."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, Self, SupportsIndex, overload

from endomul import _arguments, _native, _stored
from endomul._errors import WrongType
from endomul._job import Job, Piece
from endomul._scalars import Scalar
from endomul._types import AnyScalar, ArrowArray, ByteOrder, Encoding, Format

if TYPE_CHECKING:
    import numpy
    from numpy.typing import NDArray

    from endomul._curve import Curve


class _OnCurve:
    """A native value with its curve. Only the package makes one."""

    __slots__ = ("_curve",)
    _curve: Curve

    @property
    def curve(self) -> Curve:
        """The curve that it lies on."""
        return self._curve


class Point(_OnCurve):
    """A point of a curve's subgroup of prime order. It is immutable, and comes from a `Curve`."""

    __slots__ = ("_value",)
    # A sum stays projective until it is looked at, so that a chain of them takes one inversion.
    _value: _native.Point | _native.Accumulator

    def __init__(self, *arguments: object) -> None:
        raise WrongType("a Point comes from Curve.decode, Curve.point or Curve.generator", "Type")

    @classmethod
    def _wrap(cls, curve: Curve, value: _native.Point | _native.Accumulator) -> Self:
        point = object.__new__(cls)
        point._curve, point._value = curve, value
        return point

    @property
    def _raw(self) -> _native.Point:
        value = self._value
        if isinstance(value, _native.Accumulator):
            value = self._value = value.to_point()
        return value

    @property
    def is_identity(self) -> bool:
        """Whether it is the identity, which a protocol such as ECDH must refuse."""
        return self._raw.is_identity()

    @property
    def coordinates(self) -> tuple[int, ...]:
        """Its coordinates in the base field, such as `(x, y)`. The identity has none."""
        if self.is_identity:
            return ()
        return tuple(int(number, 16) for number in self._raw.text().split(","))

    def encode(self, format: Format = "compressed", *, encoding: Encoding = "usual") -> bytes:
        """Return the bytes that `Curve.decode` reads."""
        return self._curve._engine.codec(encoding).encode(
            self._raw, _arguments.is_compressed(format)
        )

    def mul(
        self, k: AnyScalar, *, byteorder: ByteOrder | None = None, vartime: bool = False
    ) -> Point:
        """Return `k * self`, for a scalar in bytes or with `vartime`."""
        curve = self._curve
        product = curve._engine.multiplier(vartime).mul(
            self._raw, curve._engine.scalar(k, byteorder)
        )
        return Point._wrap(curve, product)

    def __mul__(self, k: Scalar | SupportsIndex) -> Point:
        if isinstance(k, (bytes, bytearray, memoryview)):
            raise WrongType("a scalar in bytes needs point.mul(k, byteorder=...)", "Type")
        if not (isinstance(k, Scalar) or hasattr(k, "__index__")):
            return NotImplemented
        return self.mul(k)

    __rmul__ = __mul__

    def __add__(self, other: Point) -> Point:
        if not isinstance(other, Point):
            return NotImplemented
        return Point._wrap(self._curve, _native.Accumulator(self._value, other._value, False))

    def __sub__(self, other: Point) -> Point:
        if not isinstance(other, Point):
            return NotImplemented
        return Point._wrap(self._curve, _native.Accumulator(self._value, other._value, True))

    def __neg__(self) -> Point:
        return Point._wrap(self._curve, self._raw.neg())

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Point):
            return NotImplemented
        return self._raw == other._raw

    def __hash__(self) -> int:
        return hash(self._raw)

    def __str__(self) -> str:
        return self._raw.text()

    def __repr__(self) -> str:
        return f"<Point of {self._curve.name}: {self}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return _stored.point, (self._curve, self.encode("uncompressed"))


class Points(_OnCurve, Sequence[Point]):
    """An immutable list of checked points, with no Python object for each.

    Batches and sums take it as it is, so points that are used again are decoded once.
    """

    __slots__ = ("_raw",)
    _raw: _native.Points

    def __init__(self, *arguments: object) -> None:
        raise WrongType("Points come from Curve.decode_batch", "Type")

    @classmethod
    def _wrap(cls, curve: Curve, raw: _native.Points) -> Self:
        points = object.__new__(cls)
        points._curve, points._raw = curve, raw
        return points

    def encode(self, format: Format = "compressed", *, encoding: Encoding = "usual") -> list[bytes]:
        """Return the bytes of each point."""
        job, codec = Job(self._curve._engine, len(self), 1), self._curve._engine.codec(encoding)
        return job.to_list(codec, self._piece, _arguments.is_compressed(format))

    def to_array(
        self, format: Format = "compressed", *, encoding: Encoding = "usual"
    ) -> NDArray[numpy.uint8]:
        """Return a NumPy array with a row for each point. A short encoding ends in zeros."""
        job, codec = Job(self._curve._engine, len(self), 1), self._curve._engine.codec(encoding)
        return job.to_array(codec, self._piece, _arguments.is_compressed(format))

    def to_arrow(
        self, format: Format = "compressed", *, encoding: Encoding = "usual"
    ) -> ArrowArray:
        """Return an Arrow array of their bytes, for `pyarrow.array` or `polars.Series`."""
        job, codec = Job(self._curve._engine, len(self), 1), self._curve._engine.codec(encoding)
        return job.to_column(codec, self._piece, _arguments.is_compressed(format))

    def _piece(self, piece: slice) -> Piece:
        return self[piece]._raw, set()

    def __len__(self) -> int:
        return len(self._raw)

    @overload
    def __getitem__(self, index: SupportsIndex) -> Point: ...
    @overload
    def __getitem__(self, index: slice) -> Points: ...
    def __getitem__(self, index: SupportsIndex | slice) -> Point | Points:
        if isinstance(index, slice):
            places = range(len(self))[index]
            if len(places) == len(self) and places.step > 0:
                return self
            step = places.step if len(places) > 1 else 1
            raw = self._raw.slice(max(places.start, 0), step, len(places))
            return Points._wrap(self._curve, raw)
        place = _arguments.integer(index, "an index")
        if not -len(self) <= place < len(self):
            raise IndexError("Points index out of range")
        return Point._wrap(self._curve, self._raw.get(place % len(self)))

    def __iter__(self) -> Iterator[Point]:
        return (Point._wrap(self._curve, self._raw.get(place)) for place in range(len(self)))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Points):
            return NotImplemented
        return self._raw == other._raw

    def __repr__(self) -> str:
        return f"<Points of {self._curve.name}: {len(self)}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return _stored.points, (self._curve, self.encode("uncompressed"))
