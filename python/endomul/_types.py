"""The types of arguments. None of them needs NumPy."""

from collections.abc import Iterable
from typing import Any, Literal, Protocol, SupportsIndex, TypeAlias, TypedDict

ByteOrder: TypeAlias = Literal["big", "little"]
Format: TypeAlias = Literal["compressed", "uncompressed"]
Encoding: TypeAlias = Literal["usual", "arkworks", "eip2537", "bip340", "halo2curves", "raw"]
Bytes: TypeAlias = bytes | bytearray | memoryview
Scalar: TypeAlias = SupportsIndex | Bytes
Scalars: TypeAlias = Iterable[Scalar]


class Array(Protocol):
    """A NumPy array."""

    @property
    def __array_interface__(self) -> dict[str, Any]: ...


class SumOptions(TypedDict, total=False):
    """The keywords of `Curve.msm`."""

    byteorder: ByteOrder | None
    vartime: bool
    threads: int | None
    encoding: Encoding
    trusted_points: bool
    clear_cofactor: bool


class BatchOptions(SumOptions, total=False):
    """The keywords of `Curve.mul_batch`, but for `keep_going`, which changes its result's type."""

    format: Format
    allow_identity: bool
