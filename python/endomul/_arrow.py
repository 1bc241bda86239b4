"""Columns of pyarrow, Polars and pandas, without a Python object for an item."""

import sys
from typing import Any

from endomul import _native


def _library(value: object) -> str:
    return type(value).__module__.partition(".")[0]


def is_column(value: Any) -> bool:
    """Whether it offers Arrow's memory. A Series of Python objects would have to be converted."""
    if _library(value) == "pandas":
        dtype = getattr(value, "dtype", None)
        is_arrow = getattr(dtype, "storage", None) == "pyarrow"
        return is_arrow and hasattr(type(value), "__arrow_c_stream__")
    return any(hasattr(type(value), f"__arrow_c_{kind}__") for kind in ("array", "stream"))


def like(model: Any, results: _native.Column) -> Any:
    """Return `results` as the kind of column that `model` is, or else as a bare Arrow array."""
    name = _library(model)
    if name == "polars":
        return sys.modules[name].Series(results).alias(model.name)
    if name not in ("pyarrow", "pandas"):
        return results
    pyarrow = sys.modules["pyarrow"]
    array = pyarrow.array(results)
    if name == "pandas":
        pandas = sys.modules[name]
        values = pandas.arrays.ArrowExtensionArray(array)
        return pandas.Series(values, index=model.index, name=model.name)
    return pyarrow.chunked_array([array]) if isinstance(model, pyarrow.ChunkedArray) else array
