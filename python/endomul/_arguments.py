"""Checks options, and brings lists and arrays to the three forms that the native module reads."""

import array
import io
import operator
import os
import sys
from collections.abc import Iterable, Mapping
from typing import Any, SupportsIndex

from endomul import _arrow, _native
from endomul._errors import Error, WrongType, wrong_type

MAX_THREADS = 1024
_BYTES = (bytes, bytearray, memoryview)


def is_array(value: object) -> bool:
    """Whether it is a NumPy array. There is none unless the caller has imported NumPy."""
    numpy = sys.modules.get("numpy")
    return numpy is not None and isinstance(value, numpy.ndarray)


def is_one_scalar(k: Any) -> bool:
    """Whether `k` is meant as one scalar, and not as one for each point."""
    flat_bytes = is_array(k) and k.ndim == 1 and k.dtype == "uint8"
    if flat_bytes or (isinstance(k, array.array) and k.typecode == "B"):
        raise WrongType(
            "a flat array of bytes may be one scalar or many: pass k.tobytes() or k.tolist()",
            "Type",
        )
    if is_array(k):
        return bool(k.ndim == 0)
    return isinstance(k, (*_BYTES, str)) or not (isinstance(k, Iterable) or _arrow.is_column(k))


def is_listing(value: object) -> bool:
    """Whether iterating gives separate values in the caller's order."""
    others = (*_BYTES, str, set, frozenset, Mapping)
    return isinstance(value, Iterable) and not isinstance(value, others) and not _is_table(value)


def _is_table(value: object) -> bool:
    """Whether it is a data frame, which iterates over its columns or their labels."""
    return hasattr(type(value), "columns")


def items(value: Any, what: str) -> Any:
    """Return points, scalars or messages as a `list`, a column, or rows of an array of bytes."""
    if _is_table(value):
        raise wrong_type(f"the {what} are one column, such as table[name]", value)
    if what == "scalars" and isinstance(value, io.IOBase):
        # The bytes of each line would pass for a number.
        raise wrong_type("the scalars are numbers that were read from a file", value)
    if what == "messages" and isinstance(value, io.IOBase):
        # Each line would keep its line end.
        raise wrong_type("the messages are lines without their ends, as from splitlines", value)
    if _arrow.is_column(value):
        column = _native.Column.of(value)
        if column is not None:
            return column
        if what != "scalars" or not hasattr(value, "__iter__"):
            raise WrongType(f"a column of {what} holds bytes or text", "Type")
        return value.to_pylist() if hasattr(value, "to_pylist") else list(value)
    if is_array(value):
        masked = sys.modules.get("numpy.ma")
        if masked is not None and masked.is_masked(value):
            raise Error(f"the array of {what} has masked entries: fill or drop them", "Type")
        if value.ndim == 2 and value.dtype == "uint8":
            return value
        # NumPy's own byte strings drop their trailing zeros, so only objects and ints will do.
        kinds = {"scalars": "Oiu", "messages": "OUT"}.get(what, "O")
        if value.ndim == 1 and value.dtype != "uint8" and value.dtype.kind in kinds:
            return value.tolist()
        raise WrongType(
            f"an array of {what} is uint8 with a row for each,"
            f" not {value.dtype} of shape {value.shape}",
            "Type",
        )
    if not is_listing(value):
        raise wrong_type(f"the {what} are a list or an array", value)
    # A copy, since other threads run while the job does.
    return list(value)


def require_same_length(scalars: int, points: int) -> None:
    if scalars != points:
        raise Error(f"the lists differ in length: {scalars} scalars, {points} points", "Lengths")


def is_big_endian(byteorder: str | None) -> bool | None:
    if byteorder not in (None, "big", "little"):
        raise Error("byteorder is 'big' or 'little'")
    return None if byteorder is None else byteorder == "big"


def is_compressed(format: str) -> bool:
    if format not in ("compressed", "uncompressed"):
        raise Error("format is 'compressed' or 'uncompressed'")
    return format == "compressed"


def flag(value: object, name: str) -> bool:
    """Refuse what is merely true: `vartime="no"` must not leak a secret."""
    if value not in (False, True):
        raise wrong_type(f"{name} is True or False", value)
    return bool(value)


def integer(value: object, name: str) -> int:
    if not isinstance(value, SupportsIndex):
        raise wrong_type(f"{name} is an int", value)
    return operator.index(value)


def byte_limit(max_bytes: int | None) -> int | None:
    if max_bytes is None:
        return None
    limit = integer(max_bytes, "max_bytes")
    if limit < 0:
        raise Error("max_bytes is negative")
    return min(limit, sys.maxsize)


def thread_count(threads: int | None) -> int:
    if threads is None:
        if hasattr(os, "sched_getaffinity"):
            return len(os.sched_getaffinity(0))
        return os.cpu_count() or 1
    count = integer(threads, "threads")
    if not 1 <= count <= MAX_THREADS:
        raise Error(f"threads is from 1 to {MAX_THREADS}, or None for all cores")
    return count
