"""A curve, and all the work that starts from one."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from typing import Any, Literal, Self, TypeAlias, TypeVar, Unpack, overload

from endomul import _arguments, _native, _stored
from endomul._analysis import Split, read_analysis, read_split
from endomul._bases import FixedBases
from endomul._engine import Engine
from endomul._errors import Error, wrong_type
from endomul._fixed import FixedBase
from endomul._job import Job, Piece, multiples
from endomul._points import Point, Points
from endomul._scalars import Scalar
from endomul._types import (
    AnyScalar,
    Array,
    BatchOptions,
    ByteOrder,
    Bytes,
    Column,
    Encoding,
    Format,
    Message,
    Scalars,
)

AnyPoint: TypeAlias = Bytes | str | Point
AnyPoints: TypeAlias = Iterable[AnyPoint] | Array | Column
AnyArray = TypeVar("AnyArray", bound=Array)


def curves() -> list[Curve]:
    """Return every shipped curve."""
    return [Curve._wrap(raw) for raw in _native.Curve.all()]


class Curve:
    """A group of prime order on a curve.

    `name` is that of a shipped curve or an alias, in any letter case, or the path of a curve file.

    A scalar is a `Scalar`, an int, or bytes with a `byteorder`, and is taken modulo the order.
    Products are constant time unless `vartime` is set, but Python's own handling of an int is not:
    pass a secret as a `Scalar` or as bytes. `threads=None` uses all cores.
    """

    __slots__ = ("_engine", "_raw")

    def __init__(self, name: str | os.PathLike[str]) -> None:
        if isinstance(name, str):
            self._adopt(_native.Curve.find(name))
        elif isinstance(name, os.PathLike):
            self._adopt(_native.Curve.from_file(os.fsdecode(name)))
        else:
            raise wrong_type("a curve is a name or a path", name)

    @classmethod
    def from_toml(cls, text: str) -> Self:
        """Load a curve from the text of its file, and check every claim in it."""
        if not isinstance(text, str):
            raise wrong_type("the text of a curve file is a str", text)
        return cls._wrap(_native.Curve.from_toml(text))

    @classmethod
    def _wrap(cls, raw: _native.Curve) -> Self:
        curve = object.__new__(cls)
        curve._adopt(raw)
        return curve

    def _adopt(self, raw: _native.Curve) -> None:
        self._raw, self._engine = raw, Engine(raw)

    @property
    def name(self) -> str:
        """The curve's name."""
        return self._raw.name()

    @property
    def aliases(self) -> tuple[str, ...]:
        """Its other names."""
        return tuple(self._raw.aliases())

    @property
    def model(self) -> str:
        """`weierstrass`, `edwards`, `binary`, `genus2` or `kummer`."""
        return self._raw.model()

    @property
    def order(self) -> int:
        """The prime order of the group."""
        return self._engine.order

    @property
    def dimension(self) -> int:
        """The most parts that a scalar is split into."""
        return self._raw.dimension()

    @property
    def security_bits(self) -> float:
        """log2 of the cost of the cheapest known attack on the discrete logarithm."""
        return self._raw.security_bits()

    @property
    def is_standard(self) -> bool:
        """Whether it is a standard, and not a curve for study."""
        return self._raw.is_standard()

    @property
    def suite(self) -> str | None:
        """The ID of its hash-to-curve suite. Curves of genus 2 have none, nor do binary ones but gls254."""
        return self._raw.suite()

    @property
    def source(self) -> str:
        """The text of the curve file that defines it."""
        return self._raw.source()

    @property
    def backend(self) -> str:
        """The name of the kernels in use, which `ENDOMUL_BACKEND` may choose."""
        return self._raw.backend()

    @property
    def generator(self) -> Point:
        """The generator of the group."""
        return Point._wrap(self, self._raw.generator())

    @property
    def identity(self) -> Point:
        """The identity."""
        return Point._wrap(self, self._raw.identity())

    def scalar(self, k: AnyScalar, *, byteorder: ByteOrder | None = None) -> Scalar:
        """Return `k` modulo the order, as a `Scalar`."""
        return Scalar._wrap(self, _native.Residue(self._raw, self._engine.scalar(k, byteorder)))

    def random_scalar(self) -> Scalar:
        """Return a secret other than zero, from the operating system's generator."""
        return Scalar._wrap(self, _native.Residue.random(self._raw))

    def point(self, coordinates: Iterable[int]) -> Point:
        """Return the checked point that has these `Point.coordinates`."""
        if not _arguments.is_listing(coordinates):
            raise wrong_type("the coordinates are a tuple of ints", coordinates)
        numbers = [hex(_arguments.integer(number, "a coordinate")) for number in coordinates]
        if len(numbers) == 1:
            # The text of one number would be read as an encoding.
            raise Error("a point has more than one coordinate", "Encoding")
        return self.decode(",".join(numbers) or "inf")

    def decode(
        self,
        data: Bytes | str,
        *,
        encoding: Encoding = "usual",
        trusted_points: bool = False,
        clear_cofactor: bool = False,
    ) -> Point:
        """Read a point, and check that it is on the curve and in the group.

        Args:
            data: Bytes in either format, or text: their hex, coordinates joined by commas, or
                `inf`. The identity decodes; a protocol that forbids it asks `Point.is_identity`.
            encoding: Another library's bytes.
            trusted_points: Skip the subgroup test, for points that were checked before. A point
                outside the subgroup then has wrong products.
            clear_cofactor: Take any point P of the curve, and give the cofactor times P.
        """
        codec = self._engine.codec(encoding, trusted_points, clear_cofactor)
        return Point._wrap(self, codec.decode(data))

    def decode_batch(
        self,
        points: AnyPoints,
        *,
        threads: int | None = 1,
        encoding: Encoding = "usual",
        trusted_points: bool = False,
        clear_cofactor: bool = False,
    ) -> Points:
        """Read a list or a column of points, or the rows of a `uint8` array, as `decode` does."""
        codec = self._engine.codec(encoding, trusted_points, clear_cofactor)
        items = self._items(points, clear_cofactor)
        job = Job(self._engine, len(items), threads)
        return Points._wrap(self, job.join(job.points(codec, items, p)[0] for p in job.pieces()))

    @overload
    def mul_batch(  # type: ignore[overload-overlap]
        self,
        k: AnyScalar | Scalars,
        points: Points,
        *,
        keep_going: bool = False,
        **options: Unpack[BatchOptions],
    ) -> Points: ...
    @overload
    def mul_batch(
        self,
        k: AnyScalar | Scalars,
        points: Column,
        *,
        keep_going: bool = False,
        **options: Unpack[BatchOptions],
    ) -> Any: ...
    @overload
    def mul_batch(
        self,
        k: AnyScalar | Scalars,
        points: AnyArray,
        *,
        keep_going: bool = False,
        **options: Unpack[BatchOptions],
    ) -> AnyArray: ...
    @overload
    def mul_batch(
        self,
        k: AnyScalar | Scalars,
        points: Iterable[AnyPoint],
        *,
        keep_going: Literal[False] = False,
        **options: Unpack[BatchOptions],
    ) -> list[bytes]: ...
    @overload
    def mul_batch(
        self,
        k: AnyScalar | Scalars,
        points: Iterable[AnyPoint],
        *,
        keep_going: bool,
        **options: Unpack[BatchOptions],
    ) -> list[bytes | None]: ...
    def mul_batch(
        self,
        k: AnyScalar | Scalars,
        points: AnyPoints,
        *,
        byteorder: ByteOrder | None = None,
        vartime: bool = False,
        threads: int | None = 1,
        encoding: Encoding = "usual",
        format: Format = "compressed",
        trusted_points: bool = False,
        clear_cofactor: bool = False,
        keep_going: bool = False,
        allow_identity: bool = False,
    ) -> Any:
        """Multiply each point by `k`, which is one scalar or has one for each point.

        A list gives a list of bytes, a `uint8` array gives such an array, an Arrow column gives
        such a column, and `Points` give `Points`.
        `encoding` applies to the results too. See `decode` for the other options.

        Where `k` is one scalar, an encoded identity is a bad point unless `allow_identity` is set:
        everyone knows its product. A `k` of zero is then refused too, except with `Points`.

        Raises:
            Error: For the first bad point, with its `index`. With `keep_going`, a bad point or a
                null gives None or a null instead, or in an array a row of 0xff.
        """
        multiplier = self._engine.multiplier(vartime)
        keep_going = _arguments.flag(keep_going, "keep_going")
        codec = self._engine.codec(encoding, trusted_points, clear_cofactor)
        items = self._items(points, clear_cofactor)
        one = self._engine.scalar(k, byteorder) if _arguments.is_one_scalar(k) else None
        allow_identity = _arguments.flag(allow_identity, "allow_identity") or one is None
        if one is None:
            each = _arguments.items(k, "scalars")
            _arguments.require_same_length(len(each), len(items))
        elif len(items) and not (allow_identity or isinstance(points, Points)):
            self._engine.require_nonzero(one)
        job = Job(self._engine, len(items), threads)
        keep_going &= not isinstance(points, Points)

        def multiply(piece: slice) -> Piece:
            decoded, bad = job.points(codec, items, piece, keep_going, allow_identity)
            if one is not None:
                return multiplier.mul_batch(job.pool, decoded, one), bad
            scalars = job.scalars(each, byteorder, piece, keep_going)
            return multiplier.mul_each(job.pool, decoded, scalars), bad | scalars.nulls()

        return self._results(job, points, items, multiply, codec, format, keep_going)

    def hash(
        self,
        message: Message,
        *,
        dst: Message,
        suite: str | None = None,
        nonuniform: bool = False,
    ) -> Point:
        """Hash a message to the group by RFC 9380, in constant time. A str stands for its UTF-8.

        Args:
            message: It is never trimmed or normalized.
            dst: The domain separation tag, which names your protocol.
            suite: The ID that you expect. The default is `Curve.suite`.
            nonuniform: Run `encode_to_curve`, which is faster but is no random oracle.
        """
        return Point._wrap(self, self._engine.hasher(dst, suite, nonuniform).hash(message))

    def hash_batch(
        self,
        messages: Iterable[Message | None] | Array | Column,
        *,
        dst: Message,
        k: AnyScalar | None = None,
        byteorder: ByteOrder | None = None,
        suite: str | None = None,
        nonuniform: bool = False,
        threads: int | None = 1,
        encoding: Encoding = "usual",
        format: Format = "compressed",
        keep_going: bool = False,
        allow_identity: bool = False,
    ) -> Any:
        """Hash each message as `hash` does, and multiply it by `k` if that is given.

        The results are encoded points, in a list, an array or a column as the messages are. A null
        is no message: it gives an error, or with `keep_going` a null. A `k` of zero needs
        `allow_identity`.
        """
        hasher, codec = self._engine.hasher(dst, suite, nonuniform), self._engine.codec(encoding)
        keep_going = _arguments.flag(keep_going, "keep_going")
        one = None if k is None else self._engine.scalar(k, byteorder)
        items = _arguments.items(messages, "messages")
        if one and len(items) and not _arguments.flag(allow_identity, "allow_identity"):
            self._engine.require_nonzero(one)
        job = Job(self._engine, len(items), threads)

        def work(piece: slice) -> Piece:
            return hasher.hash_batch(job.pool, items[piece], piece.start, one, keep_going)

        return self._results(job, messages, items, work, codec, format, keep_going)

    def add_batch(
        self,
        points: AnyPoints,
        others: AnyPoint | AnyPoints,
        *,
        threads: int | None = 1,
        encoding: Encoding = "usual",
        format: Format = "compressed",
        trusted_points: bool = False,
        clear_cofactor: bool = False,
        keep_going: bool = False,
    ) -> Any:
        """Add `others`, which is one point or has one for each, to `points`.

        The results have the form of `points`, and the options are those of `mul_batch`.
        """
        multiplier = self._engine.multiplier(False)
        codec = self._engine.codec(encoding, trusted_points, clear_cofactor)
        keep_going = _arguments.flag(keep_going, "keep_going") and not isinstance(points, Points)
        items = self._items(points, clear_cofactor)
        is_one = isinstance(others, (bytes, bytearray, memoryview, str, Point))
        partners = codec.decode(others) if is_one else self._items(others, clear_cofactor, "others")
        if not isinstance(partners, _native.Point) and len(partners) != len(items):
            lengths = f"{len(items)} points, and {len(partners)} to add"
            raise Error(f"the lists differ in length: {lengths}", "Lengths")
        job = Job(self._engine, len(items), threads)

        def add(piece: slice) -> Piece:
            decoded, bad = job.points(codec, items, piece, keep_going)
            if isinstance(partners, _native.Point):
                return multiplier.add_batch(job.pool, decoded, partners), bad
            addends, more = job.points(codec, partners, piece, keep_going, name="others")
            return multiplier.add_each(job.pool, decoded, addends), bad | more

        return self._results(job, points, items, add, codec, format, keep_going)

    def sum(
        self,
        points: AnyPoints,
        *,
        threads: int | None = 1,
        encoding: Encoding = "usual",
        trusted_points: bool = False,
        clear_cofactor: bool = False,
    ) -> Point:
        """Return the sum of the points, which is the identity if there are none."""
        codec = self._engine.codec(encoding, trusted_points, clear_cofactor)
        items, add_up = self._items(points, clear_cofactor), self._engine.multiplier(False).add_up
        job = Job(self._engine, len(items), threads)
        sums = (add_up(job.pool, job.points(codec, items, piece)[0]) for piece in job.pieces())
        return sum((Point._wrap(self, raw) for raw in sums), self.identity)

    def convert_batch(
        self,
        points: AnyPoints,
        *,
        threads: int | None = 1,
        encoding: Encoding = "usual",
        out_encoding: Encoding | None = None,
        format: Format = "compressed",
        trusted_points: bool = False,
        clear_cofactor: bool = False,
        keep_going: bool = False,
    ) -> Any:
        """Check each point, and write it in `format` and `out_encoding`, or else `encoding`.

        The results are in a list, an array or a column as the points are.
        """
        codec = self._engine.codec(encoding, trusted_points, clear_cofactor)
        writer = self._engine.codec(encoding if out_encoding is None else out_encoding)
        keep_going = _arguments.flag(keep_going, "keep_going")
        items, compressed = self._items(points, clear_cofactor), _arguments.is_compressed(format)
        job = Job(self._engine, len(items), threads)

        def check(piece: slice) -> Piece:
            return job.points(codec, items, piece, keep_going)

        return job.like(points, items, writer, check, compressed, keep_going)

    def _results(
        self,
        job: Job,
        given: object,
        items: object,
        work: Callable[[slice], Piece],
        codec: _native.Codec,
        format: Format,
        keep_going: bool,
    ) -> Any:
        compressed = _arguments.is_compressed(format)
        if isinstance(given, Points):
            return Points._wrap(self, job.join(work(piece)[0] for piece in job.pieces()))
        return job.like(given, items, codec, work, compressed, keep_going)

    def msm(
        self,
        scalars: Scalars,
        points: AnyPoints,
        *,
        byteorder: ByteOrder | None = None,
        vartime: bool = False,
        threads: int | None = 1,
        encoding: Encoding = "usual",
        trusted_points: bool = False,
        clear_cofactor: bool = False,
    ) -> Point:
        """Return the sum of each point times its scalar. `vartime` is far faster."""
        return self._sum(
            scalars,
            points,
            (),
            byteorder=byteorder,
            vartime=vartime,
            threads=threads,
            encoding=encoding,
            trusted_points=trusted_points,
            clear_cofactor=clear_cofactor,
        )

    def _sum(
        self,
        scalars: Scalars,
        points: AnyPoints,
        more: Iterable[tuple[bytes, Point]],
        *,
        byteorder: ByteOrder | None = None,
        vartime: bool = False,
        threads: int | None = 1,
        encoding: Encoding = "usual",
        trusted_points: bool = False,
        clear_cofactor: bool = False,
    ) -> Point:
        codec = self._engine.codec(encoding, trusted_points, clear_cofactor)
        each, items = _arguments.items(scalars, "scalars"), self._items(points, clear_cofactor)
        _arguments.require_same_length(len(each), len(items))
        job = Job(self._engine, len(items), threads)
        return Point._wrap(self, job.sum(codec, items, each, byteorder, vartime, more))

    def mul_base(
        self, k: AnyScalar, *, byteorder: ByteOrder | None = None, vartime: bool = False
    ) -> Point:
        """Return `k` times the generator, from a table that is kept."""
        scalar = self._engine.scalar(k, byteorder)
        return Point._wrap(self, self._engine.multiplier(vartime).mul_base(scalar))

    def mul_base_batch(
        self,
        scalars: Scalars,
        *,
        byteorder: ByteOrder | None = None,
        vartime: bool = False,
        threads: int | None = 1,
    ) -> Points:
        """Return the generator times each scalar."""
        multiply = self._engine.multiplier(vartime).mul_base_each
        return Points._wrap(self, multiples(self._engine, multiply, scalars, byteorder, threads))

    def mul_double(
        self,
        a: AnyScalar,
        point: AnyPoint,
        b: AnyScalar,
        *,
        byteorder: ByteOrder | None = None,
        vartime: bool = False,
    ) -> Point:
        """Return `a` times the generator plus `b` times `point`."""
        first, second = self._engine.scalar(a, byteorder), self._engine.scalar(b, byteorder)
        raw = self._engine.codec().decode(point)
        return Point._wrap(self, self._engine.multiplier(vartime).mul_double(first, raw, second))

    def fixed_base(
        self, point: AnyPoint, *, max_bytes: int | None = None, vartime: bool = False
    ) -> FixedBase:
        """Build a table for many products of `point`: the fastest one of at most `max_bytes`."""
        base = Point._wrap(self, self._engine.codec().decode(point))
        return FixedBase._build(base, max_bytes, vartime)

    def fixed_bases(
        self,
        points: AnyPoints,
        *,
        max_bytes: int | None = None,
        threads: int | None = 1,
    ) -> FixedBases:
        """Build a table for many sums over `points`, of at most `max_bytes`, or else 64 MiB."""
        return FixedBases._build(self.decode_batch(points, threads=threads), max_bytes, threads)

    def fft(
        self,
        points: AnyPoints,
        root: AnyScalar,
        *,
        byteorder: ByteOrder | None = None,
        vartime: bool = False,
        threads: int | None = 1,
    ) -> Points:
        """Return the points whose number j is the sum of `root`^(i j) times point i.

        Their number is a power of two, and is the order of `root`, which is public.
        """
        return self._transform(
            points, self._engine.scalar(root, byteorder), False, vartime, threads
        )

    def ifft(
        self,
        points: AnyPoints,
        root: AnyScalar,
        *,
        byteorder: ByteOrder | None = None,
        vartime: bool = False,
        threads: int | None = 1,
    ) -> Points:
        """Return the inverse of `fft` with the same `root`, with the division by the length."""
        return self._transform(points, self._engine.scalar(root, byteorder), True, vartime, threads)

    def _transform(
        self,
        points: AnyPoints,
        root: _native.Scalars,
        inverse: bool,
        vartime: bool,
        threads: int | None,
    ) -> Points:
        multiplier = self._engine.multiplier(vartime)
        raw = self.decode_batch(points, threads=threads)._raw
        pool = Job(self._engine, len(raw), threads).pool
        return Points._wrap(self, multiplier.transform(pool, raw, root, inverse))

    def split(self, k: AnyScalar, *, byteorder: ByteOrder | None = None) -> Split:
        """Return the short parts of `k`, or its Frobenius digits, in variable time.

        The parts give `k` away.
        """
        scalar = self._engine.scalar(k, byteorder)
        return read_split(self._engine.multiplier(True).split_vartime(scalar))

    def analyze(self, *, eigenvalue: int | None = None) -> dict[str, Any]:
        """Return what `endomul analyze --json` prints, with its numbers as ints.

        With `eigenvalue`, the map that has it is the second term of the split.
        """
        text = None
        if eigenvalue is not None:
            text = hex(_arguments.integer(eigenvalue, "eigenvalue") % self._engine.order)
        return read_analysis(self._raw.analysis(text))

    def _items(self, points: object, clear_cofactor: bool, name: str = "points") -> Any:
        if not isinstance(points, Points):
            return _arguments.items(points, name)
        if points.curve != self:
            raise Error(f"the points are on {points.curve}, not on {self}", "CurveMismatch")
        if clear_cofactor:
            raise Error("clear_cofactor applies to encoded points, and these are decoded")
        return points._raw

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Curve):
            return NotImplemented
        return self._raw == other._raw

    def __hash__(self) -> int:
        return hash(self._raw)

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"Curve({self.name!r})" if self._raw.is_shipped() else f"<Curve {self.name}, loaded>"

    def __reduce__(self) -> tuple[Any, ...]:
        if self._raw.is_shipped():
            return _stored.shipped_curve, (self.name,)
        return _stored.loaded_curve, (self.source,)
