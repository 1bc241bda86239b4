"""Secret scalars with arithmetic."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Self, SupportsIndex

from endomul import _arguments, _native, _stored
from endomul._errors import Error, WrongType
from endomul._types import ByteOrder

if TYPE_CHECKING:
    from endomul._curve import Curve


class Scalar:
    """A secret integer modulo a curve's order, from `Curve.scalar` or `Curve.random_scalar`.

    It serves wherever a scalar does. `+`, `-`, `*`, `==` and `inverse` run in constant time, with
    another `Scalar` or an int. It is immutable, never prints its value, and is wiped when freed.
    """

    __slots__ = ("_curve", "_raw")
    _curve: Curve
    _raw: _native.Residue

    def __init__(self, *arguments: object) -> None:
        raise WrongType("a Scalar comes from Curve.scalar or Curve.random_scalar", "Type")

    @classmethod
    def _wrap(cls, curve: Curve, raw: _native.Residue) -> Self:
        scalar = object.__new__(cls)
        scalar._curve, scalar._raw = curve, raw
        return scalar

    @property
    def curve(self) -> Curve:
        """The curve whose order it is taken modulo."""
        return self._curve

    def inverse(self) -> Scalar:
        """Return the scalar whose product with this one is 1. Zero has none."""
        return self._wrap(self._curve, self._raw.inverse())

    def to_bytes(self, byteorder: ByteOrder) -> bytes:
        """Return its value, in as many bytes as the order has."""
        big_endian = _arguments.is_big_endian(byteorder)
        if big_endian is None:
            raise Error("byteorder is 'big' or 'little'")
        return self._raw.to_bytes(big_endian)

    def _combine(
        self, operation: Callable[[_native.Scalars], _native.Residue], other: object
    ) -> Any:
        if not isinstance(other, (Scalar, SupportsIndex)):
            return NotImplemented
        return self._wrap(self._curve, operation(self._curve._engine.scalar(other, None)))

    def __add__(self, other: Scalar | SupportsIndex) -> Scalar:
        total: Scalar = self._combine(self._raw.add, other)
        return total

    def __sub__(self, other: Scalar | SupportsIndex) -> Scalar:
        difference: Scalar = self._combine(self._raw.sub, other)
        return difference

    def __rsub__(self, other: SupportsIndex) -> Scalar:
        return (-self).__add__(other)

    def __mul__(self, other: Scalar | SupportsIndex) -> Scalar:
        product: Scalar = self._combine(self._raw.mul, other)
        return product

    __radd__ = __add__
    __rmul__ = __mul__

    def __neg__(self) -> Scalar:
        return self * -1

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Scalar) and other._curve.order != self._curve.order:
            return False
        if not isinstance(other, (Scalar, int)):
            return NotImplemented
        return self._raw.equal(self._curve._engine.scalar(other, None))

    def __bool__(self) -> bool:
        return self != 0

    def __repr__(self) -> str:
        return f"<Scalar of {self._curve.name}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return _stored.scalar, (self._curve, self.to_bytes("big"))
