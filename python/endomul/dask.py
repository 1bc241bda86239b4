"""Batches and sums as Dask graphs, for jobs that outgrow one machine.

Each partition is one task, which makes the call of the same name on `Curve`. Dask schedules
the tasks and runs them again if a worker dies. The scalars and the messages travel to the scheduler
and the workers.
"""

from __future__ import annotations

import builtins
import copy
import itertools
import math
import os
import tempfile
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, TypeVar, Unpack

try:
    import dask.array
    import dask.bag
    import numpy
    from dask.base import is_dask_collection
    from dask.delayed import Delayed, delayed
except ImportError as missing:
    raise ImportError("endomul.dask needs Dask: install endomul with its `dask` extra") from missing

from endomul import _arguments, _native
from endomul._curve import AnyPoint, Curve
from endomul._errors import Error, wrong_type
from endomul._points import Point
from endomul._types import (
    AddOptions,
    AnyScalar,
    BatchOptions,
    Encoding,
    HashOptions,
    Message,
    PointOptions,
    SumOptions,
)

__all__ = ["add_batch", "convert_batch", "hash_batch", "msm", "mul_batch", "mul_files", "sum"]

_Collection = TypeVar("_Collection", dask.bag.Bag, dask.array.Array)

# The partial sums that one task adds.
_FAN_IN = 32
_MAX_SCALAR_BYTES = 512


def mul_batch(
    curve: Curve,
    k: AnyScalar | _Collection,
    points: _Collection,
    *,
    keep_going: bool = False,
    **options: Unpack[BatchOptions],
) -> _Collection:
    """Multiply a bag of points, or the rows of a `uint8` array, as `Curve.mul_batch` does.

    `k` is one scalar, or a collection of the same kind with one for each point. Two bags must have
    partitions of equal lengths. The result is lazy, and partitioned as `points` is.
    """
    scalars = k if is_dask_collection(k) else None
    job = _Job(curve, k if scalars is None else 0, {**options, "keep_going": keep_going})
    width = job.check()
    return _collect(
        [_task("mul", job.mul, *part) for part in _partitions(scalars, points)], points, width
    )


def hash_batch(
    curve: Curve,
    messages: _Collection,
    *,
    dst: Message,
    k: AnyScalar | None = None,
    **options: Unpack[HashOptions],
) -> _Collection:
    """Hash a bag of messages, or the rows of a `uint8` array, as `Curve.hash_batch` does."""
    secret = None if k is None else _Job(curve, k, dict(options)).k
    call = _Call(Curve.hash_batch, curve, {**options, "dst": dst, "k": secret})
    return call.on_each("hash", None, messages)


def add_batch(
    curve: Curve, points: _Collection, others: AnyPoint | _Collection, **options: Unpack[AddOptions]
) -> _Collection:
    """Add one point, or a collection like `points`, as `Curve.add_batch` does."""
    if is_dask_collection(others):
        return _Call(Curve.add_batch, curve, dict(options)).on_each("add", others, points)
    return _Call(Curve.add_batch, curve, {**options, "others": others}).on_each("add", None, points)


def convert_batch(
    curve: Curve,
    points: _Collection,
    *,
    out_encoding: Encoding | None = None,
    **options: Unpack[AddOptions],
) -> _Collection:
    """Check points and write them in another form, as `Curve.convert_batch` does."""
    call = _Call(Curve.convert_batch, curve, {**options, "out_encoding": out_encoding})
    return call.on_each("convert", None, points)


def sum(curve: Curve, points: _Collection, **options: Unpack[PointOptions]) -> Delayed:
    """Add up a bag or an array of points. It computes to a `Point`."""
    call = _Call(Curve.sum, curve, dict(options))
    call.run(0, None, [])
    return _total([_task("sum", call.run, *part) for part in _partitions(None, points)])


def _collect(parts: list[Delayed], points: _Collection, width: int) -> _Collection:
    """The results of the tasks, partitioned as `points` is."""
    results: _Collection
    if isinstance(points, dask.bag.Bag):
        results = dask.bag.from_delayed(parts)
    else:
        results = dask.array.concatenate(
            [
                dask.array.from_delayed(part, (rows, width), numpy.uint8)
                for part, rows in zip(parts, points.chunks[0], strict=True)
            ]
        )
    return results


def msm(
    curve: Curve, scalars: _Collection, points: _Collection, **options: Unpack[SumOptions]
) -> Delayed:
    """Sum each point times its scalar, from two bags or two arrays. It computes to a `Point`."""
    if not is_dask_collection(scalars):
        raise wrong_type("the scalars are a Dask bag or array", scalars)
    _require_curve(curve)
    curve.msm([], [], **options)
    parts = _partitions(scalars, points)
    # Each task adds a random multiple of the generator, which the next takes away. The masks are
    # drawn here, so that a task that runs again gives the same point.
    masks: list[bytes | None] = [None] * (len(parts) + 1)
    if not options.get("vartime"):
        # Modulo the order, the extra bytes make a mask as good as uniform.
        width = min(curve.order.bit_length() // 8 + 16, _MAX_SCALAR_BYTES)
        masks[1:-1] = [os.urandom(width) for _ in parts[1:]]
    shares = [_Share(curve, pair, options) for pair in itertools.pairwise(masks)]
    sums = [_task("msm", share.msm, *part) for share, part in zip(shares, parts, strict=True)]
    return _total(sums)


def _total(sums: list[Delayed]) -> Delayed:
    while len(sums) > 1:
        sums = [_task("add", _add, *sums[i : i + _FAN_IN]) for i in range(0, len(sums), _FAN_IN)]
    return sums[0]


def mul_files(
    curve: Curve,
    k: AnyScalar,
    paths: Iterable[str | os.PathLike[str]],
    folder: str | os.PathLike[str],
    *,
    keep_going: bool = False,
    **options: Unpack[BatchOptions],
) -> Delayed:
    """Multiply text files of points into files of the same names in `folder`, one task for each.

    A file is read as `endomul mul --scalar-file` reads its input, with a point on each line. A
    result is a line of hex, or with `keep_going` the word `error`. Each file appears whole or not
    at all. The workers must see the same paths. It computes to the list of the new files.
    """
    job = _Job(curve, k, {**options, "keep_going": keep_going})
    job.check()
    if isinstance(paths, (str, os.PathLike)):
        raise wrong_type("the paths are a list", paths)
    sources = [Path(path).absolute() for path in paths]
    targets = [Path(folder).absolute() / source.name for source in sources]
    written = {_file_identity(path) for path in targets}
    if len(written) < len(targets):
        raise Error("two of the files have the same name, so their results would too")
    # A task that ran twice would multiply twice.
    if written & {_file_identity(path) for path in sources}:
        raise Error("the results would replace the files of points: choose another folder")
    files = [_task("file", job.mul_file, *pair) for pair in zip(sources, targets, strict=True)]
    return _task("files", list, files)


class _Job:
    """What each task needs. Dask logs a failed task's arguments, and this `repr` shows nothing."""

    def __init__(self, curve: Curve, k: Any, options: dict[str, Any]) -> None:
        _require_curve(curve)
        if not _arguments.is_one_scalar(k):
            raise wrong_type("k is one scalar, or a Dask collection like that of the points", k)
        self.curve, self.options = curve, options
        curve._engine.scalar(k, options.get("byteorder"))
        # The caller may wipe a buffer before the tasks run.
        self.k = bytes(k) if isinstance(k, memoryview) else copy.copy(k)

    def check(self) -> int:
        """Fail before any task does on a bad option. Return the width of a result."""
        return int(self.mul(0, None, numpy.empty((0, 0), numpy.uint8)).shape[1])

    def mul(self, place: int | str, scalars: Any, points: Any) -> Any:
        try:
            return self.curve.mul_batch(
                self.k if scalars is None else scalars, points, **self.options
            )
        except Error as error:
            raise _located(error, place) from None

    def mul_file(self, source: Path, target: Path) -> Path:
        target.parent.mkdir(parents=True, exist_ok=True)
        # A link stays, and leads to the results. Only their owner can read them.
        real = target.resolve()
        handle, draft = tempfile.mkstemp(prefix=".endomul-", dir=real.parent)
        try:
            with open(handle, "w", encoding="ascii") as results:
                file = _native.PointFile(self._codec(), os.fspath(source))
                while (lines := file.read()) is not None:
                    results.writelines(self._mul_lines(source, lines))
                results.flush()
                os.fsync(handle)
            os.replace(draft, real)
        finally:
            Path(draft).unlink(missing_ok=True)
        return target

    def _codec(self) -> _native.Codec:
        names = self.options.keys() & {"encoding", "trusted_points", "clear_cofactor"}
        return self.curve._engine.codec(**{name: self.options[name] for name in names})

    def _mul_lines(self, source: Path, lines: list[tuple[int, str, str | None]]) -> list[str]:
        try:
            # The text of a line with a fault is empty, which is no point.
            products = self.mul(0, None, [text for _, text, _ in lines])
        except Error as error:
            number, _, fault = lines[error.index or 0]
            raise Error(f"{source}, line {number}: {fault or error.reason}", error.kind) from None
        return ["error\n" if product is None else f"{product.hex()}\n" for product in products]


class _Call:
    """A method of a curve, with its options. Its `repr` shows none of them."""

    def __init__(self, method: Callable[..., Any], curve: Curve, options: dict[str, Any]) -> None:
        _require_curve(curve)
        self.method, self.curve, self.options = method, curve, options

    def on_each(self, name: str, others: Any, items: _Collection) -> _Collection:
        """Make a task for each partition. A bad option fails before any task does."""
        empty = numpy.empty((0, 0), numpy.uint8)
        width = self.run(0, None if others is None else empty, empty).shape[1]
        parts = _partitions(others, items, "others", "messages" if name == "hash" else "points")
        # Dask would log a failed task's messages, which are its arguments.
        guarded = [(place, rest, _task("hide", _Hidden, own)) for place, rest, own in parts]
        return _collect([_task(name, self.run, *part) for part in guarded], items, width)

    def run(self, place: int | str, others: Any, items: Any) -> Any:
        items = items.value if isinstance(items, _Hidden) else items
        lists = [items] if others is None else [items, others]
        try:
            return self.method(self.curve, *lists, **self.options)
        except Error as error:
            raise _located(error, place) from None


class _Hidden:
    """A partition whose `repr` shows nothing."""

    def __init__(self, value: Any) -> None:
        self.value = list(value) if isinstance(value, Iterator) else value


class _Share:
    """One task's part of a sum. Its `repr` shows no mask."""

    def __init__(self, curve: Curve, masks: Iterable[bytes | None], options: SumOptions) -> None:
        self.curve, self.masks, self.options = curve, masks, options

    def msm(self, place: int | str, scalars: Any, points: Any) -> Point:
        g = self.curve.generator
        masks = [(k, base) for k, base in zip(self.masks, (-g, g), strict=True) if k is not None]
        try:
            return self.curve._sum(scalars, points, masks, **self.options)
        except Error as error:
            raise _located(error, place) from None


def _file_identity(path: Path) -> object:
    """What all names of one file share."""
    try:
        status = path.stat()
    except FileNotFoundError:
        return path.resolve()
    return status.st_dev, status.st_ino


def _require_curve(curve: object) -> None:
    if not isinstance(curve, Curve):
        raise wrong_type("the curve is an endomul.Curve", curve)


def _task(name: str, function: Any, *arguments: Any) -> Delayed:
    """A task with a random key. The key of a pure one is a hash of its secret, among the rest."""
    key = f"endomul-{name}-{os.urandom(16).hex()}"
    task: Delayed = delayed(function, pure=False)(*arguments, dask_key_name=key)
    return task


def _partitions(
    scalars: Any, points: Any, first: str = "scalars", second: str = "points"
) -> list[tuple[int | str, Any, Any]]:
    """For each task: its first row or else its partition's name, its scalars and its points."""
    if not isinstance(points, (dask.bag.Bag, dask.array.Array)):
        raise wrong_type(f"the {second} are a Dask bag or array", points)
    if scalars is not None and not isinstance(scalars, type(points)):
        raise wrong_type(f"the {first} are a Dask {type(points).__name__} too", scalars)
    places: list[int | str]
    if isinstance(points, dask.bag.Bag):
        places = [f"partitions[{i}]" for i in range(points.npartitions)]
    else:
        if points.ndim != 2 or points.dtype != numpy.uint8:
            raise Error(f"an array of {second} is uint8 with a row for each", "Type")
        rows, points = points.chunks[0], points.rechunk({1: -1})
        known = not math.isnan(builtins.sum(rows))
        starts = itertools.accumulate(rows[:-1], initial=0)
        places = [start if known else f"blocks[{i}]" for i, start in enumerate(starts)]
        if scalars is not None:
            scalars = _in_blocks(scalars, rows)
    blocks = _blocks(points)
    each = [None] * len(blocks) if scalars is None else _blocks(scalars)
    if len(each) != len(blocks):
        raise Error(f"the {first} have {len(each)} partitions, the points {len(blocks)}", "Lengths")
    return list(zip(places, each, blocks, strict=True))


def _in_blocks(scalars: Any, rows: tuple[float, ...]) -> Any:
    """Give an array of scalars whole rows, in the blocks of the points where those are known."""
    if scalars.ndim != (2 if scalars.dtype == numpy.uint8 else 1):
        raise Error("an array of scalars is uint8 with a row for each, or holds ints", "Type")
    scalars = scalars.rechunk({1: -1}) if scalars.ndim == 2 else scalars
    if math.isnan(builtins.sum(rows) + scalars.shape[0]):
        return scalars
    _arguments.require_same_length(scalars.shape[0], int(builtins.sum(rows)))
    return scalars.rechunk({0: rows})


def _blocks(collection: Any) -> list[Any]:
    # Scalars and points may come from one source, which optimising each alone would read twice.
    blocks = collection.to_delayed(optimize_graph=False)
    return blocks if isinstance(blocks, list) else list(blocks.ravel())


def _located(error: Error, place: int | str) -> Error:
    """Turn an index within one partition into a place in the whole collection."""
    if isinstance(place, int):
        index = None if error.index is None else place + error.index
        return type(error)(error.reason, error.kind, error.argument, index)
    if error.index is None:
        return type(error)(f"{place}: {error.reason}", error.kind)
    return type(error)(error.reason, error.kind, f"{error.argument}.{place}", error.index)


def _add(first: Point, *others: Point) -> Point:
    return builtins.sum(others, first)
