"""The types of arguments. None of them needs NumPy."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Literal, Protocol, SupportsIndex, TypeAlias, TypedDict

if TYPE_CHECKING:
    from endomul._scalars import Scalar

ByteOrder: TypeAlias = Literal["big", "little"]
Format: TypeAlias = Literal["compressed", "uncompressed"]
Encoding: TypeAlias = Literal[
    "usual", "arkworks", "eip2537", "bip340", "halo2curves", "raw", "rfc8032", "crrl"
]
Bytes: TypeAlias = bytes | bytearray | memoryview
AnyScalar: TypeAlias = "SupportsIndex | Bytes | Scalar"
Scalars: TypeAlias = "Iterable[AnyScalar] | Column"
Message: TypeAlias = Bytes | str


class Array(Protocol):
    """A NumPy array."""

    @property
    def __array_interface__(self) -> dict[str, Any]: ...


class ArrowArray(Protocol):
    """An array that speaks Arrow's C data interface, as pyarrow's does."""

    def __arrow_c_array__(self, requested_schema: Any = None) -> Any: ...


class ArrowStream(Protocol):
    """A column in chunks, such as a Series of Polars or pandas."""

    def __arrow_c_stream__(self, requested_schema: Any = None) -> Any: ...


Column: TypeAlias = ArrowArray | ArrowStream


class PointOptions(TypedDict, total=False):
    """The keywords of `Curve.sum`."""

    threads: int | None
    encoding: Encoding
    trusted_points: bool
    clear_cofactor: bool


class AddOptions(PointOptions, total=False):
    """The keywords of `Curve.add_batch`."""

    format: Format
    keep_going: bool


class HashOptions(TypedDict, total=False):
    """The optional keywords of `Curve.hash_batch`, but for `k`."""

    byteorder: ByteOrder | None
    suite: str | None
    nonuniform: bool
    threads: int | None
    encoding: Encoding
    format: Format
    keep_going: bool
    allow_identity: bool


class SumOptions(PointOptions, total=False):
    """The keywords of `Curve.msm`."""

    byteorder: ByteOrder | None
    vartime: bool


class BatchOptions(SumOptions, total=False):
    """The keywords of `Curve.mul_batch`, but for `keep_going`, which changes its result's type."""

    format: Format
    allow_identity: bool
