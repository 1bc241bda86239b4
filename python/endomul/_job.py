"""Cuts a batch or a sum into pieces. Python handles a Ctrl-C between two native calls."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any

from endomul import _arguments, _arrow, _native
from endomul._engine import Engine

if TYPE_CHECKING:
    import numpy
    from numpy.typing import NDArray


# Points for each thread in one piece, on a 256-bit curve. A batch gains nothing from more. The
# buckets of a sum do, so its pieces are as long as a wait after Ctrl-C may be: about a second.
BATCH = 1 << 13
SUM_VARTIME = 1 << 18
# Fewer points than this do not repay starting a thread.
_LEAST = 16

Piece = tuple[_native.Points, set[int]]


class Job:
    """The threads and the pieces of one call on `count` items."""

    def __init__(self, engine: Engine, count: int, threads: int | None) -> None:
        self.engine = engine
        self.count = count
        self.threads = max(1, min(_arguments.thread_count(threads), count // _LEAST))
        self.pool = _native.Pool(self.threads)

    def _step(self, size: int) -> int:
        return self.threads * max(_LEAST, size // self.engine.cost)

    def pieces(self) -> Iterator[slice]:
        """Yield at least one piece, so that an empty job meets the same checks as any other."""
        step = self._step(BATCH)
        for first in range(0, max(self.count, 1), step):
            yield slice(first, min(first + step, self.count))

    def scalars(
        self, items: Any, byteorder: str | None, piece: slice, keep_going: bool = False
    ) -> _native.Scalars:
        engine, big_endian = self.engine, _arguments.is_big_endian(byteorder)
        return _native.Scalars(
            items[piece], engine.raw, engine.order, big_endian, piece.start, keep_going
        )

    def points(
        self,
        codec: _native.Codec,
        items: Any,
        piece: slice,
        keep_going: bool = False,
        allow_identity: bool = True,
        name: str = "points",
    ) -> Piece:
        """Return a piece's points, and the places of the bad ones in it."""
        if not isinstance(items, _native.Points):
            return codec.decode_batch(
                self.pool, items[piece], (name, piece.start), keep_going, allow_identity
            )
        count = piece.stop - piece.start
        return items if count == len(items) else items.slice(piece.start, 1, count), set()

    def join(self, pieces: Iterable[_native.Points]) -> _native.Points:
        lists = list(pieces)
        return lists[0] if len(lists) == 1 else _native.Points.join(lists)

    def sum(
        self,
        codec: _native.Codec,
        points: Any,
        scalars: Any,
        byteorder: str | None,
        vartime: bool,
        more: Iterable[tuple[bytes, object]],
    ) -> _native.Point:
        """Return the sum of each point times its scalar, and of `more` big-endian terms."""
        total = self.engine.multiplier(vartime).sum(self._step(SUM_VARTIME if vartime else BATCH))
        for k, point in more:
            one, _ = self.points(self.engine.codec(), [point], slice(0, 1))
            total.add(self.pool, one, self.engine.scalar(k, "big"))
        for piece in self.pieces():
            decoded, _ = self.points(codec, points, piece)
            total.add(self.pool, decoded, self.scalars(scalars, byteorder, piece))
        return total.finish(self.pool)

    def like(
        self,
        given: object,
        items: object,
        codec: _native.Codec,
        work: Callable[[slice], Piece],
        compressed: bool,
        keep_going: bool,
    ) -> Any:
        """Encode what `work` gives for each piece, in the form of the input `given`."""
        if isinstance(items, _native.Column):
            return _arrow.like(given, self.to_column(codec, work, compressed, keep_going))
        collect = self.to_array if _arguments.is_array(items) else self.to_list
        return collect(codec, work, compressed, keep_going)

    def to_column(
        self,
        codec: _native.Codec,
        work: Callable[[slice], Piece],
        compressed: bool,
        keep_going: bool = False,
    ) -> _native.Column:
        """Like `to_list`, as an Arrow array."""
        results = _native.ColumnBuilder(self.count, codec.width(compressed))
        for piece in self.pieces():
            points, bad = work(piece)
            codec.encode_onto(results, points, compressed, piece.start, bad if keep_going else None)
        return results.finish()

    def to_list(
        self,
        codec: _native.Codec,
        work: Callable[[slice], Piece],
        compressed: bool,
        keep_going: bool = False,
    ) -> list[Any]:
        """Encode what `work` gives for each piece."""
        results: list[bytes | None] = []
        for piece in self.pieces():
            points, bad = work(piece)
            results += codec.encode_list(
                points, compressed, piece.start, bad if keep_going else None
            )
        return results

    def to_array(
        self,
        codec: _native.Codec,
        work: Callable[[slice], Piece],
        compressed: bool,
        keep_going: bool = False,
    ) -> NDArray[numpy.uint8]:
        """Like `to_list`, with a row for each point."""
        import numpy

        results = numpy.empty((self.count, codec.width(compressed)), numpy.uint8)
        for piece in self.pieces():
            points, bad = work(piece)
            codec.encode_into(
                results[piece], points, compressed, piece.start, bad if keep_going else None
            )
        return results


def multiples(
    engine: Engine,
    multiply: Callable[[_native.Pool, _native.Scalars], _native.Points],
    scalars: object,
    byteorder: str | None,
    threads: int | None,
) -> _native.Points:
    """Return the products of one point, which `multiply` gives for each piece of the scalars."""
    items = _arguments.items(scalars, "scalars")
    job = Job(engine, len(items), threads)
    return job.join(multiply(job.pool, job.scalars(items, byteorder, p)) for p in job.pieces())
