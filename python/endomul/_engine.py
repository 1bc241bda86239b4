"""The native objects that the calls on one curve share."""

from endomul import _arguments, _native
from endomul._errors import Error, wrong_type


class Engine:
    """A curve's multipliers and codecs, chosen by options that it checks."""

    def __init__(self, raw: _native.Curve) -> None:
        self.raw = raw
        self.order = int.from_bytes(raw.order_be_bytes(), "big")
        self._multipliers = _native.Multiplier(raw, False), _native.Multiplier(raw, True)
        self._codecs: dict[tuple[str, bool, bool], _native.Codec] = {}
        # Roughly how many products on a 256-bit curve, whose points take 65 bytes, one costs here.
        size = self.codec().width(False)
        self.cost = max(1, round(self.order.bit_length() / 256 * (size / 65) ** 2))

    def multiplier(self, vartime: bool) -> _native.Multiplier:
        return self._multipliers[_arguments.flag(vartime, "vartime")]

    def codec(
        self, encoding: str = "usual", trusted_points: bool = False, clear_cofactor: bool = False
    ) -> _native.Codec:
        if not isinstance(encoding, str):
            raise wrong_type("encoding is a name", encoding)
        key = (
            encoding,
            _arguments.flag(trusted_points, "trusted_points"),
            _arguments.flag(clear_cofactor, "clear_cofactor"),
        )
        if key not in self._codecs:
            self._codecs[key] = _native.Codec(self.raw, *key)
        return self._codecs[key]

    def scalar(self, k: object, byteorder: str | None) -> _native.Scalars:
        big_endian = _arguments.is_big_endian(byteorder)
        return _native.Scalars([k], self.raw, self.order, big_endian, None, False)

    def require_nonzero(self, k: _native.Scalars) -> None:
        if k.is_zero(self.raw):
            raise Error(
                "the scalar is zero modulo the order, so every product is the identity;"
                " pass allow_identity=True if that is no concern",
                "Identity",
            )

    def hasher(self, dst: object, suite: object, nonuniform: bool) -> _native.Hasher:
        if not isinstance(dst, (str, bytes, bytearray, memoryview)):
            raise wrong_type("dst is bytes or a str", dst)
        if not isinstance(suite, str | None):
            raise wrong_type("suite is an ID", suite)
        tag = dst.encode() if isinstance(dst, str) else bytes(dst)
        return _native.Hasher(self.raw, tag, suite, _arguments.flag(nonuniform, "nonuniform"))
